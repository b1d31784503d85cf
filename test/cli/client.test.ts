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

  it('chooses a side and a clock, makes and answers offers, and watches', async () => {
    const server = await serve(['chess']);
    const ann = terminal([server.url.href, '--name', 'Ann']);
    await ann.type('new chess clock=soon', 'Write a clock as minutes');
    const [link] = /http\S+#match=\w+/.exec(
      await ann.type('new chess side=black clock=60+0 private=true', 'Type "bot"'),
    );
    const bob = terminal([server.url.href, '--name', 'Bob']);
    await bob.type(`join ${link}`, 'you are White, against Ann.');
    await bob.type('e4\noffer take-back', 'You ask to take back a move. Waiting for Ann.');
    await ann.until('Bob asks to take back a move. Type "accept" or "decline".');
    await ann.type('accept', 'The move is taken back.');
    expect(await bob.until('The move is taken back.').then(() => bob.until('It is your turn.'))).toMatch(
      /White \S+, Black \S+/,
    );
    await bob.type('d4\nhistory', '1. d4');
    await bob.type('rules', 'Moving\n  A king moves one square in any direction.');
    await bob.type('board 0', '2  P P P P P P P P');
    const sam = terminal([server.url.href, '--name', 'Sam']);
    await sam.type(`watch ${link}`, 'you are watching Bob and Ann.');
    await ann.type('offer draw', 'You offer a draw.');
    await bob.type('wait\ndecline');
    await ann.until('The offer is declined.');
    await ann.type('resign');
    await sam.until('Bob won (Resignation).');
  });

  it('plays against a bot', async () => {
    const ann = terminal([(await serve(['tic-tac-toe'])).url.href, '--name', 'Ann']);
    await ann.type('new tic-tac-toe side=O\nbot', 'you are O, against X bot.');
    expect(await ann.until('It is your turn.')).toMatch(/X marks [a-c][1-3]/);
  });

  it('takes sealed bids in either order, by what is written on the cards', async () => {
    const { url } = await serve(['goofspiel', '--seed', '1']);
    const [ann, bob] = ['Ann', 'Bob'].map((name) => terminal([url.href, '--name', name]));
    await ann.type('new goofspiel', 'Waiting');
    await bob.type('wait\njoin', "Bob's hand: 1 2 3 4 5 6 7 8 9 10 11 12 13\nBob's turn\nIt is your turn.");
    await bob.type('bid 14', 'That is not one of your moves.');
    await bob.type('bid 2', 'It is not your turn: Ann is to move.');
    expect(await ann.until("Bob's stake: 1 unseen")).not.toMatch(/Bob bids \w*2|BobCard/);
    await ann.type('1', "Bob's spent pile: 2");
    for (let value = 2; value <= 13; value++) {
      await ann.type(`wait\nbid ${value}`, 'It is not your turn: Bob is to move.');
      await bob.type(`wait\nbid ${(value % 13) + 1}`);
    }
    await ann.until('Bob won');
  });

  it('refuses what is not an address', () => {
    expect(playout(['client', 'ftp://127.0.0.1'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is not the address of a server'),
    });
  });
});
