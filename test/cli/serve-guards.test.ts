import { once } from 'node:events';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MATCH_LIMITS } from '../../server/matches/limits.ts';
import { isFromOwnPage } from '../../server/site-server.ts';
import { playAll, serve } from './match-server.ts';
import { folderOf, playout } from './playout.ts';

const hello = (name) => ({ type: 'hello', version: 1, name });

describe('the match server', () => {
  it('listens on loopback, for its own page and for programs', async () => {
    const server = await serve(['tic-tac-toe']);
    const { origin, hostname, port } = server.url;
    expect(hostname).toBe('127.0.0.1');
    expect(await (await fetch(server.url)).text()).toContain('<playout-match>');
    expect(await (await server.socket({ origin })).ask(hello('Ann'))).toEqual({ type: 'reply', id: 1 });
    const rebound = { origin: `http://other.example:${port}`, headers: { host: `other.example:${port}` } };
    for (const options of [
      { origin: 'http://other.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1' },
      rebound,
    ])
      await expect(server.socket(options)).rejects.toThrow('403');
    const second = playout(['serve', 'tic-tac-toe', '--port', port, '--saves', server.saves]);
    expect([second.status, second.stderr]).toEqual([1, expect.stringContaining('is in use')]);
  });

  it.each([
    ['192.0.2.1:7529', 'http://192.0.2.1:7529', {}, false],
    ['192.0.2.1:7529', 'http://192.0.2.1:7529', { address: '0.0.0.0' }, true],
    ['[2001:db8::1]:7529', 'http://[2001:db8::1]:7529', { address: '::' }, true],
    ['192.0.2.1:7529', 'http://other.example', { address: '0.0.0.0' }, false],
    ['other.example:7529', 'http://other.example:7529', { address: '0.0.0.0' }, false],
    ['games.example', 'https://games.example', { origins: ['https://games.example'] }, true],
    ['127.0.0.1:7529', 'https://games.example', { origins: ['https://games.example'] }, true],
    ['games.example', 'http://games.example', { origins: ['https://games.example'] }, false],
  ])('judges the host %s and the origin %s under %j', (host, origin, reach, isOwn) => {
    expect(isFromOwnPage({ method: 'GET', headers: { host, origin } }, reach)).toBe(isOwn);
  });

  it('answers whatever it is sent, while another match goes on', async () => {
    const server = await serve(['tic-tac-toe']);
    const players = await server.pair('tic-tac-toe');
    const [socket, opponent] = [await server.socket(), await server.player('Bob')];
    for (const text of [
      '',
      '{',
      'null',
      '[]',
      '{"type":"list"}',
      '{"id":1}',
      '{"id":1,"type":"constructor"}',
    ])
      expect((await socket.ask(text)).error.code).toBe('invalid');
    expect((await socket.ask({ type: 'list' })).error.message).toBe('Say hello first.');
    expect((await socket.ask({ ...hello('Ann'), version: 2 })).error.message).toContain('version 1');
    for (const name of ['', ' \u00a0', '\u200b', 'a'.repeat(33), 'A\u001b[2Jn', 'A\u202en', 7])
      expect((await socket.ask(hello(name))).error.code).toBe('invalid');
    expect((await socket.ask({ ...hello('Ann'), token: 'guess' })).error.code).toBe('invalid');
    expect((await socket.ask(hello('../../<b>$(x)'))).error).toBeUndefined();
    await opponent.until(() => opponent.status === 'online');
    await socket.ask({ type: 'start', game: 'tic-tac-toe' });
    await opponent.until(() => opponent.lobby.open.length > 0);
    const [{ id: match, names }] = opponent.lobby.open;
    expect(names).toEqual(['../../<b>$(x)']);
    await opponent.ask({ type: 'join', match });

    const word = fc.oneof(
      fc.constantFrom(
        'marks',
        'object',
        'X',
        'O',
        'Square',
        '__proto__',
        'constructor',
        '#set',
        '#increase',
        '#elapse',
        'Square.mark',
        'game.turn',
      ),
      fc.string(),
    );
    const input = fc.oneof(
      word,
      fc.jsonValue({ maxDepth: 2 }),
      fc.record(
        {
          verb: word,
          property: word,
          sender: word,
          args: fc.dictionary(word, fc.oneof(word, fc.double(), fc.constant(null)), { maxKeys: 2 }),
        },
        { requiredKeys: ['verb'] },
      ),
    );
    const request = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.record({
          type: fc.constant('play'),
          match: fc.constant(match),
          number: fc.constant(0),
          input,
        }),
      },
      fc.record({ type: fc.constant('why'), squares: fc.array(word, { maxLength: 2 }) }),
      fc.record({
        type: fc.constantFrom('join', 'start', 'take-back'),
        match: word,
        game: word,
        number: fc.nat(),
      }),
    );
    for (const each of fc.sample(request, { numRuns: 150, seed: 1 }))
      expect((await socket.ask(each)).error?.code).not.toBe('rules');
    expect(server.saveOf(match).moves).toEqual([]);
    expect(server.files().filter((name) => !/^[\da-f]{16}\.json$/.test(name))).toEqual([]);
    await playAll(players, ['X marks a1']);
  });

  it('cuts off a request that is too large, and a flood', async () => {
    const server = await serve(['tic-tac-toe']);
    const players = await server.pair('tic-tac-toe');
    const large = await server.socket();
    large.send('x'.repeat(MATCH_LIMITS.requestBytes + 1));
    expect((await once(large, 'close'))[0]).toBe(1009);
    const flood = await server.socket();
    for (let count = 0; count < 20 * MATCH_LIMITS.burst; count++) flood.send('{}');
    await expect.poll(() => flood.readyState, { timeout: 50_000 }).not.toBe(flood.OPEN);
    await playAll(players, ['X marks a1', 'O marks b2']);
  });

  it('holds only so many matches, and only so many of one player', async () => {
    const { matchesPerPlayer } = MATCH_LIMITS;
    const server = await serve(['tic-tac-toe', '--max-matches', String(matchesPerPlayer + 2)]);
    const { token } = (await server.player('Ann')).identity;
    const starting = async (count, held?) => {
      const clients = await Promise.all(Array.from({ length: count }, () => server.player('Ann', held)));
      const answers = await Promise.all(
        clients.map((client) => client.ask({ type: 'start', game: 'tic-tac-toe' })),
      );
      return answers.flatMap(({ error }) => error?.code ?? []);
    };
    expect(await starting(matchesPerPlayer + 1, token)).toEqual(['limit']);
    expect(await starting(4)).toEqual(['limit', 'limit']);
  });
});

describe('rules that hang or crash', () => {
  /** The trouble comes as the next moves are tried: the methods write what decides whether a pass is legal. */
  function unruly() {
    const folder = folderOf({
      'unruly.lsc': `The players are First and Second.
        The player may pass. The player may ponder. The player may sulk.
        When the player passes, the turn passes.
        When the player ponders, the oracle mood changes to dreamy.
        When the player sulks, the oracle mood changes to gloomy.
        When the player passes, if the oracle mood is dreamy, the oracle dreams.
        When the player passes, if the oracle mood is gloomy, the oracle vanishes.
        When the player passes, in the end the oracle mood must not be cross.`,
      'host.js': `const forever = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        const writes = ['oracle.mood'];
        export default { dreams: { writes, run: forever }, vanishes: { writes, run: () => process.exit(1) } };`,
    });
    return [join(folder, 'unruly.lsc'), '--host', join(folder, 'host.js'), '--also', 'tic-tac-toe'];
  }

  it('stop no match of other rules', async () => {
    const server = await serve([...unruly(), '--rule-seconds', '3600']);
    const [ann] = await server.pair('unruly');
    void ann.play('First ponders');
    await playAll(await server.pair('tic-tac-toe'), ['X marks a1', 'O marks b2']);
    expect(server.saveOf(ann.match!.id).moves).toEqual([]);
  });

  it('lose that move, and the matches of the same rules go on', async () => {
    const server = await serve([...unruly(), '--rule-seconds', '2']);
    const [[ann, bob], others] = [await server.pair('unruly'), await server.pair('unruly')];
    await playAll(others, ['First passes', 'Second passes']);
    expect((await ann.play('First sulks')).error?.message).toBe('The rules failed. Nothing has changed.');
    await playAll([ann, bob], ['First passes']);
    const [hung] = await Promise.all([bob.play('Second ponders'), playAll(others, ['First passes'])]);
    expect(hung.error?.message).toBe('The rules took too long. Nothing has changed.');
    await playAll([bob, ann], ['Second passes']);
  });
});
