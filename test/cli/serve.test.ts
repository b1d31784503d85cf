import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile, restore } from '../../index.ts';
import { countOf } from '../../protocols/offers.ts';
import { caughtUp, notations, playAll, serve, sharedServer } from './match-server.ts';
import { folderOf, playout } from './playout.ts';

const server = sharedServer([]);

const moving = (from, to, sender?) => ({ verb: 'moves', sender, args: { from, to } });

describe('a match', () => {
  it('can be of any bundled game for two or more', async () => {
    const names = [...bundled]
      .filter(([, { sources, host }]) => compile(sources, { host }).program!.model.players.length >= 2)
      .map(([name]) => name);
    const { games } = await server.player('Ann');
    expect(games.map(({ name }) => name)).toEqual(names);
    expect(names).toEqual(expect.arrayContaining(['chess', 'tic-tac-toe']));
  });

  it('is played to its end, and then again', async () => {
    const [ann, bob] = await server.pair('chess');
    expect([ann.match.you, countOf(ann.scene.moves), bob.match.you, countOf(bob.scene.moves)]).toEqual([
      'White',
      20,
      'Black',
      0,
    ]);
    expect((await ann.ask({ type: 'download' })).error.code).toBe('not-now');
    await playAll([ann, bob], ['f3', moving('e7', 'e5'), 'White moves from g2 to g4', 'd8h4']);
    for (const client of [ann, bob]) {
      expect(notations(client)).toEqual(['f3', 'e5', 'g4', 'Qh4#']);
      expect(client.scene.view.result).toEqual({ winner: 'Black', rule: 'Checkmate' });
      expect(client.match.phase).toBe('over');
    }
    const { save } = await ann.ask({ type: 'download' });
    expect(save.match).toBeUndefined();
    expect(restore(save).result.winner).toBe('Black');

    await bob.ask({ type: 'again' });
    await ann.until(() => ann.match.isInvited);
    const stranger = await server.player('Eve');
    expect((await stranger.ask({ type: 'join', match: bob.match.id })).error.code).toBe('unknown');
    await ann.ask({ type: 'again' });
    await playAll([bob, ann], ['e4']);
    expect([ann.match.you, notations(ann)]).toEqual(['Black', ['e4']]);
  });

  it('names the rule that refuses a move', async () => {
    const [ann] = await server.pair('chess');
    expect((await ann.play(moving('a1', 'a2'))).refusal.rule).toBe('OwnPiece');
    expect((await ann.ask({ type: 'why', squares: ['a1', 'a2'] })).explained.refusal.rule).toBe('OwnPiece');
    expect(server.saveOf(ann.match.id).moves).toEqual([]);
  });

  it('keeps half a move, which only its player can finish or take back', async () => {
    const [ann, bob] = await server.pair('chess');
    await playAll([ann, bob], 'a4 b5 axb5 h6 b6 h5 bxa7 h4'.split(' '));
    await ann.play(moving('a7', 'b8'));
    expect(countOf(ann.scene.moves)).toBe(4);
    expect((await bob.takeBack()).refusal).toBeDefined();
    expect((await bob.play('N')).refusal.kind).toBe('not-your-turn');
    expect(await ann.takeBack()).toEqual({});
    expect((await ann.takeBack()).refusal).toBeDefined();
    expect(server.saveOf(ann.match.id).moves).toHaveLength(8);
    await ann.play(moving('a7', 'b8'));
    await playAll([ann, bob], ['N']);
    expect(notations(bob).slice(7)).toEqual(['h4', 'axb8=N']);
    expect(restore(server.saveOf(ann.match.id)).get('b8', 'kind')).toBe('knight');
  });

  it.each([
    ['chess', 'White', 1],
    ['tic-tac-toe', 'X', 0],
  ])('of %s can be resigned out of turn', async (game, winner, moves) => {
    const [ann, bob] = await server.pair(game);
    expect(await bob.ask({ type: 'resign' })).toEqual({});
    await caughtUp(ann);
    expect(ann.scene.view.result).toEqual({ winner, rule: 'Resignation' });
    expect(ann.scene.moves).toEqual([]);
    expect(server.saveOf(ann.match.id).moves).toHaveLength(moves);
    expect((await ann.ask({ type: 'resign' })).error.message).toBe('The game is over.');
  });

  it('is withdrawn if its starter leaves before anyone comes', async () => {
    const ann = await server.player('Ann');
    await ann.ask({ type: 'start', game: 'chess' });
    const { id } = ann.match;
    expect(readdirSync(server.saves)).toContain(`${id}.json`);
    await ann.leave();
    expect(readdirSync(server.saves)).not.toContain(`${id}.json`);
    expect((await ann.ask({ type: 'join', match: id })).error.code).toBe('unknown');
  });
});

describe('a seat', () => {
  it('plays for nobody else, never out of turn, and cannot move the clock', async () => {
    const [ann, bob] = await server.pair('chess');
    const elapse = { verb: '#elapse', args: { seconds: 5 } };
    const resigning = (sender) => ({ verb: 'resigns', sender });
    const asBob = [
      'e4',
      'e5',
      'the player resigns',
      'White resigns',
      resigning('White'),
      moving('e2', 'e4', 'White'),
      moving('e7', 'e5'),
      elapse,
    ];
    for (const input of asBob) expect((await bob.play(input)).refusal?.kind).toBe('not-your-turn');
    for (const input of ['Black resigns', resigning('Black'), resigning('black'), '5 seconds elapse', elapse])
      expect((await ann.play(input)).refusal?.kind).toBe('not-offered');
    expect(server.saveOf(ann.match.id).moves).toEqual([]);
  });

  it('plays a request that is sent again only once', async () => {
    const [ann, bob] = await server.pair('chess');
    const request = { type: 'play', match: ann.match.id, number: 0, input: 'Nf3' };
    expect(await Promise.all([ann.ask(request), ann.ask(request)])).toEqual([{}, {}]);
    await playAll([bob, ann], ['Nf6', 'Ng1', 'Ng8']);
    expect(await ann.ask(request)).toEqual({});
    expect((await ann.ask({ ...request, number: 7 })).error.code).toBe('invalid');
    expect((await ann.ask({ ...request, number: 2, match: 'another' })).error.code).toBe('not-now');
    expect(server.saveOf(ann.match.id).moves).toHaveLength(4);
  });

  it('is found again after a drop, with the move that was on its way', async () => {
    const [ann, bob] = await server.pair('chess');
    const played = ann.play('e4');
    await Promise.resolve();
    ann.drop();
    expect(await played).toEqual({});
    await playAll([bob, ann], ['e5']);
    expect([notations(ann), ann.match.plays]).toEqual([['e4', 'e5'], 1]);
  });

  it('goes to its token, and not to its name or to what its save holds', async () => {
    const [ann, bob] = await server.pair('chess');
    const { id } = ann.match;
    await ann.ask({ type: 'save' });
    const save = server.saveOf(id);
    expect(JSON.stringify(save)).not.toContain(ann.identity.token);
    expect(bob.heard.join()).not.toContain(ann.identity.token);
    const fromHash = Buffer.from(save.match.seats[0].holder, 'hex').toString('base64url');
    for (const impostor of [await server.player('Ann'), await server.player('Ann', fromHash)]) {
      expect(impostor.lobby.saved).toEqual([]);
      expect((await impostor.ask({ type: 'join', match: id })).error.code).toBe('unknown');
    }
    await bob.ask({ type: 'join', match: id });
    expect(bob.match).toMatchObject({ you: 'Black', phase: 'resuming' });
  });

  it('is held by one connection at a time', async () => {
    const [ann] = await server.pair('chess');
    const elsewhere = await server.player('Ann', ann.identity.token);
    await elsewhere.ask({ type: 'join', match: elsewhere.lobby.current[0].id });
    await ann.until(() => !ann.match);
    expect(ann.parting).toBe('You have opened this game somewhere else.');
    expect((await ann.play('e4')).error.code).toBe('not-now');
    expect(await elsewhere.play('e4')).toEqual({});
  });
});

describe('playout serve', () => {
  const HEAP = `The players are First and Second.
    The limit is a setting, normally 3.
    The game has a total, which is a number.
    The player may add any number from 1 to 2.
    When the player adds any number N, the total increases by N and the turn passes.
    Win: when the turn passes, if the total is at least the limit, the opponent wins.`;

  it('hosts a game that it has never seen, with a setting chosen for the match', async () => {
    const own = await serve([join(folderOf({ 'heap.lsc': HEAP }), 'heap.lsc'), '--also', 'tic-tac-toe']);
    const [ann, bob] = await own.pair('heap', { limit: 5 });
    expect(ann.games).toEqual([
      { name: 'heap', title: 'heap', players: ['First', 'Second'], settings: { limit: 3 } },
      { name: 'tic-tac-toe', title: 'Tic-tac-toe', players: ['X', 'O'], settings: {} },
    ]);
    await playAll([ann, bob], ['First adds 2', 'Second adds 2']);
    expect([ann.scene.state.game.total, ann.match.title]).toEqual([4, 'heap, limit 5']);
    await playAll([ann, bob], ['First adds 1']);
    expect(bob.scene.view.result.winner).toBe('First');
    expect((await ann.ask({ type: 'start', game: 'heap', settings: { size: 1 } })).error.code).toBe(
      'unknown',
    );
    expect((await ann.ask({ type: 'start', game: 'heap', settings: { limit: 'many' } })).error.code).toBe(
      'rules',
    );
    expect(own.files()).toHaveLength(1);
  });

  it('lets the opponent finish a move that asks them to choose', async () => {
    const tax = 'When the player adds 2, the opponent must choose 1 or 2.';
    const own = await serve([folderOf({ 'a.lsc': HEAP, 'b.lsc': tax })]);
    const [ann, bob] = await own.pair((await own.player('Ann')).games[0].name);
    await playAll([ann, bob], ['First adds 2']);
    expect([countOf(ann.scene.moves), countOf(bob.scene.moves)]).toEqual([0, 2]);
    expect((await ann.play('Second chooses 1')).refusal.kind).toBe('not-your-turn');
    expect((await ann.takeBack()).refusal).toBeDefined();
    await playAll([bob, ann], [{ verb: 'chooses', args: { object: 1 } }]);
    expect([ann.scene.history.length, ann.scene.view.turn]).toEqual([1, 'Second']);
  });

  it("keeps the rules' time", async () => {
    const clock = 'Flag: when the player adds any number, after 0.2 seconds, the opponent wins.';
    const own = await serve([folderOf({ 'a.lsc': HEAP, 'b.lsc': clock })]);
    const [ann, bob] = await own.pair((await own.player('Ann')).games[0].name);
    await ann.play('First adds 1');
    await bob.until(() => bob.scene.view.result);
    expect(restore(own.saveOf(bob.match.id)).result.rule).toBe('Flag');
    expect(notations(bob)).toEqual(['First adds 1']);
  });

  it.each([
    [['watch'], 'two players'],
    [['chess', '--position', 'nonsense'], 'Bad FEN'],
    [['--without', 'Draws'], 'for one program'],
    [['chess', '--listen', 'everywhere'], 'IP address'],
    [['chess', '--origin', 'games'], '--origin'],
    [['chess', '--saves', 'package.json'], 'Cannot write "package.json"'],
  ])('refuses %j', (args, reason) => {
    const { status, stderr } = playout(['serve', '--port', '0', '--saves', folderOf({}), ...args]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(new RegExp(`^playout: .*${reason}.*\n$`, 'i')),
    ]);
  });
});
