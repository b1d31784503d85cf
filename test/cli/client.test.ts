import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { restore } from '../../index.ts';
import { notations, serve, terminal } from './match-server.ts';
import { playout } from './playout.ts';

describe('playout client', () => {
  it('plays a match, keeps its seat from one run to the next, and outlasts the server', async () => {
    const server = await serve(['chess']);
    const first = terminal([server.url.href]);
    await first.type('Ann', 'new chess');
    await first.type('e4', 'There is no command "e4".');
    await first.type('NEW Chess\r', 'Waiting for an opponent to join.');
    const bob = await server.player('<b>Bob</b>');
    await bob.ask({ type: 'join', match: bob.lobby.open[0].id });
    expect(await first.until('It is your turn.')).toContain(
      'you are White, against <b>Bob</b>.\n8  r n b q k b n r\n',
    );
    await first.type('moves g1', 'White moves from g1 to {f3|h3}');
    await first.type('Ra2', 'OwnPiece');
    // As notation this is the pawn's move, though the knight's has the same word.
    await first.type('f3', 'It is not your turn: <b>Bob</b> is to move.');
    await first.type('g4', 'It is not your turn.');
    await bob.play('e5');
    await first.until('Black: e5');
    await first.type('save', 'You saved the game.');
    await first.type('quit');
    expect(await first.exited).toBe(0);

    const second = terminal([`localhost:${server.url.port}`, '--name', 'Ann'], first.state);
    await second.until('1) Chess, Ann and <b>Bob</b>');
    await second.type('resume 1', 'Waiting for <b>Bob</b> to join.');
    await server.restart();
    await second.until('Connected again.');
    await bob.until(() => bob.status === 'online' && bob.lobby.open.length > 0);
    await bob.ask({ type: 'join', match: bob.lobby.open[0].id });
    await second.type('wait\nmove g2 g4', 'White: g4');
    await bob.play('Qh4');
    await second.until('<b>Bob</b> won (Checkmate). You made 2 moves.');
    await second.type('download game.json', 'The game is in game.json.');
    await second.type('download game.json', 'file already exists');
    expect(restore(JSON.parse(readFileSync(join(first.state, 'game.json'), 'utf8'))).history).toHaveLength(4);
    expect(notations(bob)).toEqual(['f3', 'e5', 'g4', 'Qh4#']);
  });

  it('refuses what is not an address', () => {
    expect(playout(['client', 'ftp://127.0.0.1'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is not the address of a server'),
    });
  });
});
