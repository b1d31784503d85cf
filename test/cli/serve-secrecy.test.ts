import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { caughtUp, sharedServer } from './match-server.ts';
import { BASES, matchFile, naval, takeSeat } from './naval-saves.ts';

// What Red cannot see is decided here by distance, and not by asking the engine. In three turns Red's radar and
// weapons stay west of column u, and all that Blue does stays east of it and sets off no mine.
const TURNS = 3;
const one = fc.constantFrom;
const order = (verb, args = {}) => fc.record({ verb: fc.constant(verb), args: fc.record(args) });
const directions = one('north', 'east', 'south', 'west');
const angles = one(-180, -90, 90, 180);
const eastern = one('ab20', 'ab21', 'aa19', 'ac20', 'z20', 'w25');
const anywhere = fc.oneof(eastern, one('g11', 'c20', 'd19', 'k13', 'ac11', 'ad15'));

const redShips = one('RedCruiser1', 'RedBoat1', 'RedSweeper2');
const redOrder = fc.oneof(
  order('sails', { object: redShips, toward: directions, by: one(1) }),
  order('rotates', { object: redShips, by: angles }),
  order('fires', { object: one('gun', 'torpedo'), from: one('RedBoat1'), at: anywhere }),
  order('withdraws', { object: one('mine'), with: one('RedSweeper2'), on: anywhere }),
  order('immerses', { object: one('mine'), with: one('RedSweeper2'), on: anywhere }),
  order('passes'),
);

const blueShips = one('BlueCruiser1', 'BlueSweeper1', 'BlueSweeper2');
const blueOrder = fc.oneof(
  order('sails', { object: blueShips, toward: directions, by: one(1) }),
  order('rotates', { object: blueShips, by: angles }),
  order('immerses', { object: one('mine'), with: one('BlueSweeper2'), on: eastern }),
  order('withdraws', { object: one('mine'), with: one('BlueSweeper2'), on: eastern }),
  order('repairs', { object: blueShips }),
  order('rebuilds'),
  order('passes'),
);

const secrets = fc.record({
  seed: fc.nat(),
  facts: fc.subarray([
    'w25=mine',
    'ab21=mine',
    'Blue.stock=3',
    'BlueCruiser1Part2.damage=1',
    'BlueBoat2.place=z28',
    'BlueDestroyer1.place=nothing',
    'ad15.ruined=true',
  ]),
  orders: fc.array(blueOrder, { minLength: TURNS, maxLength: TURNS }),
  blunders: fc.nat(2),
});
const pairs = fc.sample(
  fc.record({
    red: fc.array(redOrder, { minLength: TURNS, maxLength: TURNS }),
    worlds: fc.tuple(secrets, secrets),
  }),
  { numRuns: 5, seed: 1 },
);

const passes = Array.from({ length: TURNS }, () => ({ verb: 'passes' }));
const plain = { seed: 1, facts: [], orders: passes, blunders: 0 };
const mined = (square) => ({ red: passes, worlds: [plain, { ...plain, facts: [`${square}=mine`] }] });
const trials = { ...Object.fromEntries(pairs.entries()), radar: mined('h11'), sonar: mined('e19') };

const HOARD = `The players are Red and Blue.
  A player has a hoard, which is a number.
  The player may rest. The player may dig.
  When the player rests, the turn passes.
  When the player digs, the player must choose 1, 2 or 3, and the player's hoard increases by 1 and the turn passes.
  A player sees the player's hoard.`;

const servers = [0, 1].map((side) => {
  const files = Object.entries(trials).map(([id, { worlds }]) => {
    const { seed, facts } = worlds[side];
    return matchFile(id, naval.start({ seed, position: [BASES, 'm9=reef', ...facts].join(' ') }));
  });
  return sharedServer(
    ['naval'],
    Object.assign(matchFile('hoard', compile(HOARD).program!.start({ seed: side })), ...files),
  );
});

/** Red asks all that a client can, and most of it twice: in turn and out of turn. */
async function pry(red) {
  for (const input of [
    'Red fires the gun from RedCruiser1 at the place of BlueBoat2',
    { verb: 'repairs', sender: 'Blue', args: { object: 'BlueDestroyer1' } },
    { verb: 'sails', args: { object: 'BlueDestroyer1', toward: 'west', by: 1 } },
    { verb: '#increase', property: 'player.stock', sender: 'Blue' },
  ])
    expect((await red.play(input)).refusal).toBeDefined();
  await red.takeBack();
  await red.ask({ type: 'why', squares: ['w25'] });
  await red.ask({
    type: 'forecast',
    verb: 'sails',
    args: { object: 'RedCruiser1', toward: 'east' },
    role: 'by',
  });
  await red.ask({ type: 'forecast', verb: 'fires', args: { object: 'gun', from: 'RedBoat1' }, role: 'at' });
  await red.ask({ type: 'rules' });
  await red.ask({ type: 'download' });
}

/** Every text that Red was sent, as a player and as a spectator. */
async function play(server, id, redOrders, { orders, blunders }) {
  const [red, blue] = [await takeSeat(server, id, 'Red'), await takeSeat(server, id, 'Blue')];
  const spectator = await server.player('Red again');
  await spectator.ask({ type: 'watch', match: id });
  for (const [turn, redsOrder] of redOrders.entries()) {
    if (turn === 1) await pry(red);
    expect(await red.play(redsOrder)).toEqual({});
    if (turn === 1) await pry(red);
    for (let count = 0; count < blunders; count++) await blue.play({ verb: 'dances' });
    expect(await blue.play(orders[turn])).toEqual({});
  }
  for (const client of [red, spectator])
    for (const length of [0, 2, 99])
      expect((await client.ask({ type: 'recall', length })).recalled).toBeDefined();
  const watched = [...spectator.heard];
  await red.ask({ type: 'save' });
  await caughtUp(blue);
  await blue.ask({ type: 'join', match: id });
  await red.until(() => red.lobby.open.length > 0);
  expect(await red.ask({ type: 'join', match: id })).toEqual({});
  expect([red.match.you, red.scene.history.length]).toEqual(['Red', 2 * TURNS]);
  return [...red.heard, ...watched.slice(1)];
}

function playBoth(id) {
  const { red, worlds } = trials[id];
  return Promise.all(servers.map((server, side) => play(server, id, red, worlds[side])));
}

describe('two games that differ only in what Red cannot see', () => {
  it.each([...pairs.keys(), 'radar'].map(String))('send Red the same bytes (%s)', async (id) => {
    const [first, second] = await playBoth(id);
    expect(first).toEqual(second);
    expect(first.join()).not.toContain('"seed"');
    expect(servers[0].saveOf(id)).not.toEqual(servers[1].saveOf(id));
  });

  it('do not, once the difference is in sight', async () => {
    const [first, second] = await playBoth('sonar');
    expect(first).not.toEqual(second);
  });

  it("do so though one of Blue's moves takes more steps than the other", async () => {
    const moves = [[{ verb: 'rests' }], [{ verb: 'digs' }, { verb: 'chooses', args: { object: 2 } }]];
    const [first, second] = await Promise.all(
      servers.map(async (server, side) => {
        const [red, blue] = [await takeSeat(server, 'hoard', 'Red'), await takeSeat(server, 'hoard', 'Blue')];
        await red.play({ verb: 'rests' });
        await blue.play(moves[side][0]);
        for (const event of moves[side].slice(1)) {
          expect((await blue.takeBack()).refusal).toBeDefined();
          expect(await blue.play(event)).toEqual({});
        }
        await red.play({ verb: 'rests' });
        expect(blue.scene.state.Blue.hoard).toBe(side);
        return red.heard;
      }),
    );
    expect(first).toEqual(second);
  });
});
