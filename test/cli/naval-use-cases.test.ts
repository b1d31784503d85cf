import { describe, expect, it } from 'vitest';
import { countOf, unpack } from '../../protocols/offers.ts';
import { situationText } from '../../protocols/match/wording.ts';
import { caughtUp, playAll, serve, sharedServer, terminal } from './match-server.ts';
import { BASES, matchFile, naval, takeSeat } from './naval-saves.ts';
import { playout } from './playout.ts';

const ruined = (rows) => rows.map((row) => `a${row}.ruined=true`).join(' ');

/**
 * Each is Red's order in a position, with what Red is then told, and what Red sees on some Squares. Blue is told the
 * same if it is `public`, and otherwise nothing.
 */
// prettier-ignore
const ORDERS = [
  { name: 'UC005 Move Ship', order: 'sails RedCruiser1 toward east by 3',
    told: 'RedCruiser1 has moved 3 of 3 squares ahead.', sees: { b11: 'nothing', i11: 'Red Ship' } },
  { name: 'UC005 4a: an illegal move', order: 'sails RedCruiser1 toward north by 1',
    told: 'RedCruiser1 has not moved: the way is blocked.', sees: { b11: 'Red Ship' } },
  { name: 'UC005 4a: more squares than the ship can go', order: 'sails RedSweeper2 toward east by 9',
    told: 'RedSweeper2 has moved 4 of 9 squares ahead.', sees: { g19: 'Red Ship', h19: 'nothing' } },
  { name: 'UC006 Rotate Ship', order: 'rotates RedCruiser1 by 90',
    told: 'RedCruiser1 now heads south.', sees: { b7: 'Red Ship', c11: 'nothing' } },
  { name: 'UC006 3a: it cannot rotate', order: 'rotates RedCruiser1 by -90',
    told: 'RedCruiser1 has not rotated: the way is blocked.', sees: { f11: 'Red Ship' } },
  { name: 'UC007 Immerse Mine', order: 'immerses a mine with RedSweeper2 on c20',
    told: 'RedSweeper2 has immersed a mine at c20.', sees: { c20: 'mine' } },
  { name: 'UC007 3a: the square is illegal', order: 'immerses a mine with RedSweeper2 on d20',
    told: 'No mine has been immersed at d20.', sees: { d20: 'nothing' } },
  { name: 'UC009 Withdraw Mine', from: 'd19=mine', order: 'withdraws a mine with RedSweeper2 on d19',
    told: 'RedSweeper2 has withdrawn a mine from d19.', sees: { d19: 'nothing' } },
  { name: 'UC009 3a: no mine is there', order: 'withdraws a mine with RedSweeper2 on d19',
    told: 'No mine has been withdrawn from d19.', sees: { d19: 'nothing' } },
  { name: 'UC010 Fire Torpedo', from: 'BlueBoat1.place=k13', order: 'fires the torpedo from RedBoat1 at j13', isPublic: true,
    told: "A torpedo destroys a ship's square at h13.", sees: { h13: 'Blue Ship black', i13: 'Blue Ship' } },
  { name: 'UC010 4a: the square is out of range', from: 'BlueBoat1.place=k13', order: 'fires the torpedo from RedBoat1 at p13', isPublic: true,
    told: 'A torpedo is fired at p13, which is out of its range.', sees: { h13: 'Blue Ship' } },
  { name: 'UC011 Fire Gun', from: 'BlueBoat1.place=k13', order: 'fires the gun from RedCruiser1 at i13', isPublic: true,
    told: "A gun destroys a ship's square at i13.", sees: { h13: 'Blue Ship', i13: 'Blue Ship black' } },
  { name: 'UC011 4a: the square is out of range', order: 'fires the gun from RedCruiser1 at ac11', isPublic: true,
    told: 'A gun is fired at ac11, which is out of its range.', sees: { ac11: 'fog' } },
  { name: 'UC012 Pass Turn', order: 'passes', sees: { b11: 'Red Ship' } },
  { name: 'UC013 Repair Ship', from: 'RedCruiser1Part2.damage=1 RedCruiser1Part4.damage=1', order: 'repairs RedCruiser1',
    told: 'RedCruiser1 is repaired at e11.', sees: { c11: 'Red Ship black', e11: 'Red Ship' } },
  { name: 'UC013 3a: the ship is not at the base', from: 'RedCruiser1.place=c11 RedCruiser1Part2.damage=1', order: 'repairs RedCruiser1',
    told: 'RedCruiser1 is not repaired: it is not at the base.', sees: { d11: 'Red Ship black' } },
  { name: 'UC013 3a: the base cannot repair', from: `RedCruiser1Part2.damage=1 ${ruined([15, 16, 17, 18, 19, 20])}`, order: 'repairs RedCruiser1',
    told: 'RedCruiser1 is not repaired: the base is too weak.', sees: { c11: 'Red Ship black' } },
  { name: 'UC013 3a: the ship has no damaged squares', order: 'repairs RedCruiser1',
    told: 'RedCruiser1 is not repaired: it is whole.', sees: { c11: 'Red Ship' } },
  { name: 'UC014 Repair Base', from: ruined([12]), order: 'rebuilds',
    told: 'The base is repaired at a12.', sees: { a12: 'Red base' } },
  { name: 'UC014 3a: the base cannot repair', from: ruined([11, 12, 13, 14, 15, 16, 17, 18, 19, 20]), order: 'rebuilds',
    told: 'The base is not repaired: none of it is left.', sees: { a11: 'Red base black' } },
  { name: 'UC014 3a: the base has no damaged squares', order: 'rebuilds',
    told: 'The base is not repaired: it is whole.', sees: { a11: 'Red base' } },
];

const startOf = ({ from = '' }) => naval.start({ seed: 1, position: `${BASES} ${from}` });
const lastTurn = naval.start({ seed: 1, position: `${BASES} ad11.ruined=true` });
for (let turn = 0; turn < 159; turn++) lastTurn.play({ verb: 'passes' });

const server = sharedServer(
  ['naval'],
  Object.assign(matchFile('last', lastTurn), ...ORDERS.map((each, index) => matchFile(index, startOf(each)))),
);

function on({ scene }, square) {
  const { token, tint, fog } = scene.view.board.squares.find(({ name }) => name === square);
  if (!token) return fog ? 'fog' : 'nothing';
  return [token.owner, token.shows, tint ?? token.part?.tint].filter(Boolean).join(' ');
}

const messages = ({ scene }) => scene.view.messages.map(({ text }) => text);
const situation = ({ match, scene }) => situationText(match, scene);

describe('the naval battle', () => {
  it('UC000 Start Client', async () => {
    const [red] = await server.pair('naval');
    await red.ask({ type: 'save' });
    const client = terminal([server.url.href], undefined, red.identity.token);
    await client.type('Ann', `Connected to ${server.url.href} as Ann.`);
    expect(await client.until('Ann and Bob')).toContain('Saved games (resume NUMBER):\n  1) Naval battle, ');
  });

  it('UC000 2a: the client cannot connect', async () => {
    const stopped = await serve(['tic-tac-toe']);
    await stopped.kill();
    const { status, stdout, stderr } = playout(['client', stopped.url.href]);
    expect([status, stdout, stderr]).toEqual([
      1,
      '',
      expect.stringMatching(/^playout: Cannot connect to .*\n$/),
    ]);
  });

  it('UC001 Start New Game', async () => {
    const [ann, bob] = [await server.player('Ann'), await server.player('Bob')];
    await ann.ask({ type: 'start', game: 'naval' });
    expect(situation(ann)).toBe('Waiting for an opponent to join.');
    expect((await ann.play({ verb: 'passes' })).error?.message).toBe('The game has not begun.');
    await bob.until(() => bob.lobby.open.length > 0);
    expect(bob.lobby.open).toMatchObject([{ title: 'Naval battle', names: ['Ann'] }]);
    await bob.ask({ type: 'join', match: bob.lobby.open[0].id });
    await caughtUp(ann);
    expect([ann.match?.phase, ann.scene?.history]).toEqual(['playing', []]);
  });

  it('UC002 Start Saved Game', async () => {
    const [red, blue] = await server.pair('naval');
    await playAll([red, blue], [{ verb: 'sails', args: { object: 'RedCruiser1', toward: 'south', by: 1 } }]);
    const before = [red.scene, blue.scene];
    await red.ask({ type: 'save' });
    await caughtUp(blue);
    await blue.ask({ type: 'join', match: blue.lobby.saved[0].id });
    expect(situation(blue)).toBe('Waiting for Ann to join.');
    expect((await blue.play({ verb: 'passes' })).error?.code).toBe('not-now');
    await caughtUp(red);
    await red.ask({ type: 'join', match: red.lobby.open[0].id });
    await caughtUp(blue);
    expect([red.scene, blue.scene]).toEqual(before);
  });

  it('UC002 1a: there is no saved game', async () => {
    const client = terminal([server.url.href, '--name', 'Eve']);
    const advice = 'You have no saved game. Start a new game.';
    await client.until(advice);
    expect(await client.type('resume', advice)).toBe(`\n${advice}`);
  });

  it('UC003 Join Game', async () => {
    const [starter, joiner] = await server.pair('naval');
    expect(
      [starter, joiner].map(({ scene }) => [
        scene!.seat,
        scene!.view.turn,
        scene!.view.board!.squares.length,
      ]),
    ).toEqual([
      ['Red', 'Red', 900],
      ['Blue', 'Red', 900],
    ]);
  });

  it('UC003 2a: there is no game to join', async () => {
    const client = terminal([server.url.href, '--name', 'Eve']);
    await client.until('Start a new game.');
    expect(await client.type('join', 'start a new game.')).toBe(
      '\nNo game is waiting for an opponent. Try again later, or start a new game.',
    );
  });

  it('UC004 Give Turn', async () => {
    const [red, blue] = await server.pair('naval');
    await playAll([red, blue], [{ verb: 'passes' }]);
    expect([red, blue].map(situation)).toEqual(['It is not your turn: Bob is to move.', 'It is your turn.']);
    expect([red, blue].map(({ scene }) => countOf(scene!.moves) > 0)).toEqual([false, true]);
    expect((await red.play({ verb: 'passes' })).refusal?.message).toBe('It is not your turn.');
    expect([on(red, 'b11'), on(red, 'ac11'), on(blue, 'b11'), on(blue, 'ac11')]).toEqual([
      'Red Ship',
      'fog',
      'fog',
      'Blue Ship',
    ]);
  });

  it('UC004 1a: the game has ended', async () => {
    const [red, blue] = [await takeSeat(server, 'last', 'Red'), await takeSeat(server, 'last', 'Blue')];
    await playAll([blue, red], [{ verb: 'passes' }]);
    expect([red, blue].map(situation)).toEqual([
      'You won (End). You made 80 moves. Play again?',
      'Red player won (End). You made 80 moves. Play again?',
    ]);
    for (const client of [red, blue]) expect(messages(client)).toEqual(['The scores are Red 106, Blue 105.']);
  });

  it.each(ORDERS.map((each, index) => [each.name, String(index), each]))('%s', async (_, id, each) => {
    const { order, told, sees, isPublic } = each;
    const [red, blue] = [await takeSeat(server, id, 'Red'), await takeSeat(server, id, 'Blue')];
    const [event] = startOf(each).play(`Red ${order}`).trace;
    await playAll([red, blue], [event]);
    expect([red, blue].map(messages)).toEqual([told ? [told] : [], isPublic ? [told] : []]);
    expect(Object.fromEntries(Object.keys(sees).map((square) => [square, on(red, square)]))).toEqual(sees);
    expect(situation(blue)).toBe('It is your turn.');
  });

  it('UC008 Select Square', async () => {
    const [red] = await server.pair('naval');
    const aimed = unpack(red.scene!.moves).filter(
      ({ args }) => args.object === 'gun' && args.from === 'RedCruiser1',
    );
    expect(aimed.map(({ args }) => args.at)).toEqual(red.scene!.view.board!.squares.map(({ name }) => name));
    const { verb, args } = aimed[0];
    expect((await red.play({ verb, args: { ...args, at: 'a31' } })).refusal).toBeDefined();
    expect(await red.play({ verb, args: { ...args, at: 'ad30' } })).toEqual({});
  });

  it('UC015 Resign Game', async () => {
    const [red, blue] = await server.pair('naval');
    await blue.ask({ type: 'resign' });
    await caughtUp(red);
    expect([red, blue].map(situation)).toEqual([
      'You won (Resignation). You made 0 moves. Play again?',
      'Ann won (Resignation). You made 0 moves. Play again?',
    ]);
    for (const client of [red, blue]) expect(messages(client)).toContain('Blue resigns.');
    for (const client of [blue, red]) expect(await client.ask({ type: 'again' })).toEqual({});
    expect([red.match?.you, red.scene?.view.result]).toEqual(['Blue', null]);
  });

  it('UC016 Save Game', async () => {
    const [red, blue] = await server.pair('naval');
    const { id } = red.match!;
    await blue.ask({ type: 'save' });
    await caughtUp(red);
    expect([red.parting, blue.parting]).toEqual(
      ['Bob', 'You'].map((who) => `${who} saved the game. Resume it later, or start a new one.`),
    );
    for (const { match, lobby } of [red, blue])
      expect([match, lobby.saved]).toMatchObject([undefined, [{ id }]]);
    expect(server.saveOf(id).match.phase).toBe('saved');
  });
});
