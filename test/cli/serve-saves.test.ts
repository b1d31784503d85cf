import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile, restore } from '../../index.ts';
import { unpack } from '../../protocols/offers.ts';
import { BEGGING } from '../support/first-edition.ts';
import { caughtUp, notations, playAll, serve } from './match-server.ts';
import { folderOf, playout } from './playout.ts';

const ticTacToe = bundled.get('tic-tac-toe')!.sources;
const UNREADABLE = [{ file: 'a.lsc', text: 'When when.' }];

function savedGame(moves) {
  const game = compile(ticTacToe).program!.start({ seed: 1 });
  for (const move of moves) game.play(move);
  return game.save();
}

describe("the server's saves", () => {
  it('lose no acknowledged move, and repeat none, when it is killed in mid-play', async () => {
    const server = await serve(['chess', '--without', 'Draws']);
    const pairs = await Promise.all([1, 2, 3, 4].map(() => server.pair('chess')));
    const picks = fc.sample(fc.nat(), { numRuns: 997, seed: 1 });
    const acknowledged = pairs.map((): object[] => []);
    let [total, isDone] = [0, false];
    const playing = pairs.flatMap((pair, index) =>
      pair.map(async (client) => {
        for (;;) {
          await client.until(() => client.scene!.moves.length > 0);
          if (isDone) return;
          const events = unpack(client.scene!.moves);
          const event = events[picks[(index * 131 + client.match!.plays) % picks.length] % events.length];
          const answer = await client.play(event);
          if (isDone) return;
          expect(answer).toEqual({});
          acknowledged[index].push(event);
          total++;
        }
      }),
    );
    const onDisk = ([{ match }]) => server.saveOf(match.id).moves.flatMap(({ events }) => events);
    for (const more of [7, 23, 11]) {
      const goal = total + more;
      await expect.poll(() => total, { timeout: 50_000, interval: 1 }).toBeGreaterThanOrEqual(goal);
      await server.kill();
      for (const [index, pair] of pairs.entries()) {
        // Two players' acknowledgements can be heard in either order, and one move may be on disk without one.
        const written = onDisk(pair);
        expect(written).toEqual(expect.arrayContaining(acknowledged[index]));
        expect(written.length).toBeGreaterThanOrEqual(acknowledged[index].length);
      }
      await server.restart();
    }
    const before = acknowledged.map(({ length }) => length);
    await expect
      .poll(
        () =>
          pairs.every(
            (pair, index) => pair[0].scene!.view.result || acknowledged[index].length > before[index] + 2,
          ),
        { timeout: 50_000 },
      )
      .toBe(true);
    isDone = true;
    for (const client of pairs.flat()) client.close();
    await Promise.all(playing);
    await server.kill();
    for (const [index, pair] of pairs.entries()) {
      expect(onDisk(pair).length - acknowledged[index].length).toBeOneOf([0, 1, 2]);
      expect(restore(server.saveOf(pair[0].match!.id)).history.length).toBeGreaterThan(2);
    }
  });

  it('refuse a move that cannot be written, and take it once it can', async () => {
    const server = await serve(['tic-tac-toe'], { saves: join(folderOf({}), 'saves') });
    const [ann, bob] = await server.pair('tic-tac-toe');
    await playAll([ann, bob], ['X marks a1']);
    renameSync(server.saves, `${server.saves}-away`);
    const { error } = await bob.play('O marks b2');
    expect(error).toEqual({ code: 'unsaved', message: expect.not.stringContaining(server.saves) });
    for (const type of ['save', 'resign']) expect((await ann.ask({ type })).error?.code).toBe('unsaved');
    expect([notations(ann), ann.match?.phase]).toEqual([['X marks a1'], 'playing']);
    renameSync(`${server.saves}-away`, server.saves);
    await playAll([bob, ann], ['O marks c3', 'X marks b2']);
    expect(notations(ann)).toEqual(['X marks a1', 'O marks c3', 'X marks b2']);
    expect(server.saveOf(ann.match!.id).moves.map(({ text }) => text)).toEqual(notations(ann));
    await expect.poll(server.stderr).toContain('ENOENT');
  });

  it.skipIf(process.platform === 'win32')('go on after the signal for a file that is too large', async () => {
    const server = await serve(['tic-tac-toe']);
    server.process().kill('SIGXFSZ');
    const pair = await server.pair('tic-tac-toe');
    await playAll(pair, ['X marks a1']);
    expect(server.saveOf(pair[0].match!.id).moves).toHaveLength(1);
  });

  it('carry their charts, and go on by them when their text can no longer be read', async () => {
    const old = { ...savedGame(['X marks a1']), sources: UNREADABLE };
    const server = await serve(['tic-tac-toe'], { saves: folderOf({ 'old.json': JSON.stringify(old) }) });
    const [ann, bob] = [await server.player('Ann'), await server.player('Bob')];
    for (const client of [ann, bob]) await client.ask({ type: 'join', match: 'old' });
    await caughtUp(ann);
    await playAll([ann], [unpack(ann.scene!.moves)[0]]);
    expect(server.saveOf('old')).toMatchObject({ charts: old.charts, moves: [{}, {}] });
    const [{ match }] = await server.pair('tic-tac-toe');
    expect(server.saveOf(match!.id).charts).toBe(old.charts);
  });

  it('of version 1 go on as their rules were then read, also after a restart', async () => {
    const server = await serve(['tic-tac-toe'], { saves: folderOf({ 'old.json': JSON.stringify(BEGGING) }) });
    const [ann, bob] = [await server.player('Ann'), await server.player('Bob')];
    for (const client of [ann, bob]) await client.ask({ type: 'join', match: 'old' });
    await playAll([ann], BEGGING.moves[0].events);
    await bob.ask({ type: 'save' });
    await server.restart();
    const [again, too] = [
      await server.player('Ann', ann.identity.token),
      await server.player('Bob', bob.identity.token),
    ];
    for (const client of [again, too]) expect(await client.ask({ type: 'join', match: 'old' })).toEqual({});
    await playAll([again], BEGGING.moves[0].events);
    expect(restore(server.saveOf('old')).state.Eve.purse).toBe(5);
  });

  it('are reported and left alone if damaged, while the others load', async () => {
    const good = savedGame(['X marks a1', 'O marks b2']);
    const json = JSON.stringify(good);
    const unreadable = {
      'cut.json': json.slice(0, 300),
      'empty.json': '',
      'binary.json': Buffer.from([0xff, 0xfe, 0, 1]),
      'list.json': '[]',
      'future.json': JSON.stringify({ ...good, version: 999 }),
      'seats.json': JSON.stringify({ ...good, match: { phase: 'playing' } }),
    };
    const unplayable = {
      'move.json': JSON.stringify({ ...good, moves: [good.moves[0], good.moves[0]] }),
      'rules.json': JSON.stringify({ ...good, charts: undefined, sources: UNREADABLE }),
      'charts.json': JSON.stringify({ ...good, charts: '[]' }),
    };
    const files = { ...unreadable, ...unplayable };
    const saves = folderOf({
      ...files,
      'good.json': `\ufeff${JSON.stringify(good, null, '\t').replaceAll('\n', '\r\n')}`,
      'good.json.half-written': '{',
    });
    const server = await serve(['chess'], { saves });
    const [ann, bob] = [await server.player('Ann'), await server.player('Bob')];
    expect(ann.lobby.saved.map(({ id }) => id)).toEqual(['charts', 'good', 'move', 'rules']);
    for (const match of ['charts', 'move', 'rules'])
      expect((await ann.ask({ type: 'join', match })).error?.code).toBe('damaged');
    await caughtUp(ann);
    expect(ann.lobby.saved.map(({ id }) => id)).toEqual(['good']);
    for (const client of [ann, bob]) await client.ask({ type: 'join', match: 'good' });
    await playAll([ann, bob], ['X marks a2']);
    expect(notations(bob)).toHaveLength(3);
    for (const [name, content] of Object.entries(files)) {
      await expect.poll(server.stderr).toContain(`${name}: That saved game is damaged.`);
      expect(readFileSync(join(saves, name))).toEqual(Buffer.from(content));
    }
    expect(server.files().sort()).toEqual([...Object.keys(files), 'good.json'].sort());
  });

  it('come back after a read that failed, and once a damaged file is mended', async () => {
    const json = JSON.stringify(savedGame(['X marks a1']));
    const saves = folderOf({ 'shy.json': json, 'cut.json': json.slice(0, 300) });
    const server = await serve(['tic-tac-toe'], { saves });
    const [ann, bob] = [await server.player('Ann'), await server.player('Bob')];
    const listed = () => ann.lobby.saved.map(({ id }) => id).sort();
    renameSync(saves, `${saves}-away`);
    const { error } = await ann.ask({ type: 'join', match: 'shy' });
    renameSync(`${saves}-away`, saves);
    expect(error?.message).toBe('That saved game could not be read just now. Try again.');
    writeFileSync(join(saves, 'cut.json'), json);
    await caughtUp(ann);
    expect(listed()).toEqual(['cut', 'shy']);
    for (const client of [ann, bob]) expect(await client.ask({ type: 'join', match: 'shy' })).toEqual({});
    await playAll([ann, bob], ['O marks b2']);
    expect(server.saveOf('shy').moves).toHaveLength(2);
  });

  it('carry their rules, are private, and open in replay', async () => {
    const rules = join(folderOf({ 'noughts.lsc': ticTacToe[0].text }), 'noughts.lsc');
    const server = await serve([rules]);
    const [ann, bob] = await server.pair('noughts');
    const { id } = ann.match!;
    await playAll([ann, bob], ['X marks a1', 'O marks b1', 'X marks a2', 'O marks b2']);
    await bob.ask({ type: 'save' });
    await caughtUp(ann);
    writeFileSync(rules, ticTacToe[0].text.replace('line of 3', 'line of 2'));
    await server.restart();
    const [again, too] = [
      await server.player('Ann', ann.identity.token),
      await server.player('Bob', bob.identity.token),
    ];
    for (const client of [too, again])
      expect(await client.ask({ type: 'join', match: client.lobby.saved[0].id })).toEqual({});
    await playAll([again, too], ['X marks a3']);
    expect(too.scene!.view.result).toEqual({ winner: 'X', rule: 'Win' });
    expect(statSync(server.fileOf(id)).mode & 0o077).toBe(0);
    expect(playout(['replay', 'tic-tac-toe', server.fileOf(id), '--json']).json()).toMatchObject([
      { plies: 5, error: null },
    ]);
  });

  it('keep a match that waits, and one that was resigned, through a restart', async () => {
    const server = await serve(['tic-tac-toe']);
    const [ann, bob] = await server.pair('tic-tac-toe');
    const eve = await server.player('Eve');
    await eve.ask({ type: 'start', game: 'tic-tac-toe' });
    await ann.ask({ type: 'resign' });
    await server.kill();
    await Promise.all([bob, eve].map((client) => client.until(() => client.status === 'reconnecting')));
    await server.restart();
    await Promise.all([bob, eve].map((client) => client.until(() => client.status === 'online')));
    expect(bob.scene!.view.result).toEqual({ winner: 'O', rule: 'Resignation' });
    expect(await bob.ask({ type: 'join', match: eve.match!.id })).toEqual({});
    await playAll([eve, bob], ['X marks a1']);
  });
});

describe('a folder of saves', () => {
  it('is taken over from a dead server even if its lock is dated ahead', async () => {
    const saves = folderOf({});
    const tomorrow = new Date(Date.now() + 86_400_000);
    mkdirSync(join(saves, '.server.lock'));
    utimesSync(join(saves, '.server.lock'), tomorrow, tomorrow);
    const ann = await (await serve(['tic-tac-toe'], { saves })).player('Ann');
    expect(await ann.ask({ type: 'start', game: 'tic-tac-toe' })).toEqual({});
  });

  it('turns a second server away, under any name, and admits one after the first is killed', async () => {
    const first = await serve(['tic-tac-toe']);
    const [ann, bob] = await first.pair('tic-tac-toe');
    const alias = join(folderOf({}), 'alias');
    symlinkSync(first.saves, alias, 'junction');
    const draft = join(first.saves, 'a.json.half-written');
    writeFileSync(draft, '{');
    const second = playout(['serve', 'tic-tac-toe', '--port', '0', '--saves', alias]);
    expect(second).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('Another server is using'),
    });
    expect(existsSync(draft)).toBe(true);
    await playAll([ann, bob], ['X marks a1']);

    first.process().kill('SIGKILL');
    await once(first.process(), 'exit');
    const third = await serve(['tic-tac-toe'], { saves: first.saves });
    expect((await third.player('Ann', ann.identity.token)).lobby.current).toHaveLength(1);
    third.process().kill('SIGINT');
    await once(third.process(), 'exit');
    expect(existsSync(join(first.saves, '.server.lock'))).toBe(false);
  });

  it.skipIf(process.platform === 'win32')(
    'is never written again by a server that slept while another had it',
    async () => {
      const first = await serve(['tic-tac-toe']);
      const pair = await first.pair('tic-tac-toe');
      const { id } = pair[0].match!;
      first.process().kill('SIGSTOP');
      void pair[0].play('X marks c3');
      const second = await serve(['tic-tac-toe'], { saves: first.saves });
      const moved = await Promise.all(
        pair.map(({ identity }) => second.player(identity.name, identity.token)),
      );
      for (const client of moved) await client.ask({ type: 'join', match: id });
      await playAll(moved, ['X marks a1', 'O marks b2']);
      first.process().kill('SIGCONT');
      expect((await once(first.process(), 'close'))[0]).toBe(1);
      expect(first.stderr()).toContain('Another server has taken over');
      expect(second.saveOf(id).moves.map(({ text }) => text)).toEqual(['X marks a1', 'O marks b2']);
      await playAll(moved, ['X marks a2']);
    },
  );
});
