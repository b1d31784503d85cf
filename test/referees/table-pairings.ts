import type { Game, Move } from '../../index.ts';
import { Backgammon } from './backgammon.ts';
import { CrazyEights } from './crazy-eights.ts';
import { Goofspiel } from './goofspiel.ts';
import { Hearts } from './hearts.ts';
import { Klondike } from './klondike.ts';
import { Leduc } from './leduc.ts';
import { LiarsDice } from './liars-dice.ts';
import type { Pairing } from './lockstep.ts';
import { range, remove } from './referee.ts';
import { Spades } from './spades.ts';
import { Yacht } from './yacht.ts';

/** "10 of hearts" is the referees' `TH`. */
export const cardOf = (name: unknown): string =>
  String(name)
    .replace('10', 'T')
    .replace(/^(.)\w* of (.).*/, '$1$2')
    .toUpperCase();

/** The things in a pile, from the bottom up. */
export function thingsIn(game: Game, pile: string, of = 'Card'): string[] {
  const heightOf = (thing: string): number => Number(game.get(thing, 'height'));
  return game.objects[of]
    .filter((thing) => game.get(thing, 'pile') === pile)
    .sort((one, other) => heightOf(one) - heightOf(other));
}

const cardsIn = (game: Game, pile: string): string[] => thingsIn(game, pile).map(cardOf);
const handsOf = (game: Game): string[][] => game.model.players.map((name) => cardsIn(game, `${name}'s hand`));
const scoresOf = (game: Game): unknown[] => game.model.players.map((name) => game.value(`${name}'s score`));
const sorted = (piles: string[][]): string[][] => piles.map((pile) => pile.toSorted());

/** The first Card of the game's hands that the referee has yet to deal. */
const nextDealt = (game: Game, undealt: string[]): string | undefined =>
  handsOf(game)
    .flat()
    .find((card) => undealt.includes(card));

const withVerb = (moves: Move[], ...verbs: string[]): Move[] =>
  moves.filter(({ events: [{ verb }] }) => verbs.includes(verb));

const hearts: Pairing<Hearts> = {
  game: 'hearts',
  referee: () => new Hearts(),
  action: ({ events: [{ verb, args }] }) => (verb === 'passes' ? 'pass ' : '') + cardOf(args.object),
  chance: (game, { deck }) => nextDealt(game, deck),
  states: (game, { hands, scores }) => [
    [sorted(handsOf(game)), scoresOf(game)],
    [sorted(hands), scores],
  ],
};

const spades: Pairing<Spades> = {
  game: 'spades',
  referee: () => new Spades({ floor: -200 }),
  action: ({ events: [{ verb, args }] }) => (verb === 'bids' ? `bid ${args.object}` : cardOf(args.object)),
  chance: (game, { deck }) => nextDealt(game, deck),
  states: (game, { scores }) => [scoresOf(game), [...scores, ...scores]],
  // Modest bids, so that bags pile up and some games reach 500. One game in three has nils too.
  prefer: (moves, { seed }) =>
    withVerb(moves, 'bids').filter(({ events: [{ args }] }) =>
      [range(5), [2, 3], range(14)][seed % 3].includes(Number(args.object)),
    ),
};

const crazyEights = (players: number): Pairing<CrazyEights> => ({
  game: 'crazy-eights',
  settings: { players },
  referee: () => new CrazyEights(players),
  action: ({ events: [{ verb, args }] }) =>
    ({ plays: cardOf(args.object), names: `suit ${cardOf(args.object)[0]}`, draws: 'draw' })[verb] ?? 'pass',
  chance: (game, { stock }) => nextDealt(game, stock) ?? cardsIn(game, 'discard pile')[0],
  states: (game, { hands, pile }) => [
    [sorted(handsOf(game)), cardsIn(game, 'discard pile')],
    [sorted(hands), pile],
  ],
  // Some games first draw the stock dry, so that players must pass.
  prefer: (moves, { seed, history }) =>
    withVerb(moves, seed % 2 === 1 && history.length < 60 ? 'draws' : 'plays'),
});

const goofspiel = (players: number): Pairing<Goofspiel> => ({
  game: 'goofspiel',
  settings: { players },
  referee: () => new Goofspiel(players),
  action: ({ events: [{ args }] }, game) => `bid ${game.get(String(args.object), 'value')}`,
  chance: (game) => `prize ${game.value('the value of the top Prize on the table')}`,
  states: (game, { scores }) => [scoresOf(game), scores],
});

/** In the order of dealing. */
export const leducCards = (game: Game): string[] => [...handsOf(game).flat(), ...cardsIn(game, 'table')];

const leduc: Pairing<Leduc> = {
  game: 'leduc',
  referee: () => new Leduc(),
  action: ({ events: [{ verb }] }) => verb.slice(0, -1),
  chance: (game, { cards }) => leducCards(game)[cards.length],
  states: (game, { outcome }) => [scoresOf(game), outcome?.scores ?? [0, 0]],
};

const columnsOf = (game: Game): string[][] => game.objects.Column.map((column) => cardsIn(game, column));

/** Play that wins a fair share of its games, with a stray move now and then. */
function purposeful(moves: Move[], game: Game): Move[] {
  const { length } = game.history;
  if (length >= 300) return withVerb(moves, 'resigns');
  if (length % 13 === 0) return withVerb(moves, 'moves', 'draws', 'redeals');
  const gains = ({ events: [{ args }] }: Move): boolean => {
    const [pile, height] = ['pile', 'height'].map((name) => game.get(String(args.object), name));
    return (
      pile === 'waste' ||
      (height === 1 &&
        game.objects.Column.includes(String(pile)) &&
        game.get(`${pile}'s reserve`, 'size') !== 0)
    );
  };
  const ranked = [
    withVerb(moves, 'plays'),
    withVerb(moves, 'moves').filter(gains),
    withVerb(moves, 'draws', 'redeals'),
    withVerb(moves, 'moves'),
  ];
  return ranked.find((some) => some.length > 0) ?? [];
}

const klondike: Pairing<Klondike> = {
  game: 'klondike',
  referee: () => new Klondike(),
  action: ({ events: [{ verb, args }] }) =>
    ({ moves: `${cardOf(args.object)} to ${String(args.to).at(-1)}`, plays: `${cardOf(args.object)} up` })[
      verb
    ] ?? verb.slice(0, -1),
  chance: (game, { unseen }) =>
    [...columnsOf(game).flat(), ...cardsIn(game, 'waste')].find((card) => unseen.includes(card)),
  states: (game, { columns, waste, faceDown }) => [
    [columnsOf(game), cardsIn(game, 'waste'), game.objects.reserve.map((pile) => game.get(pile, 'size'))],
    [columns, waste, faceDown],
  ],
  prefer: purposeful,
};

const facesOf = (game: Game, dice = game.objects.Die): number[] =>
  dice.map((die) => Number(game.get(die, 'value')));

const yacht = (players: number): Pairing<Yacht> => ({
  game: 'yacht',
  settings: { players },
  referee: () => new Yacht(players),
  action: ({ events: [{ verb, args }] }, game) =>
    verb === 'keeps'
      ? `keep ${game.get(String(args.object), 'value')}`
      : verb === 'scores'
        ? `score ${args.object}`
        : 'roll',
  hasTwins: true,
  chance(game, { loose }) {
    const faces = facesOf(game);
    for (const face of loose) remove(faces, face);
    return String(faces[0]);
  },
  states: (game, { scores, loose, kept, outcome }) => [
    [scoresOf(game), outcome ? [] : facesOf(game).sort((one, other) => one - other)],
    [scores, [...loose, ...kept].sort((one, other) => one - other)],
  ],
  // Half the games keep the commonest face, so that the rare boxes are met.
  prefer(moves, game) {
    const counts = facesOf(game).map((face, _, faces) => faces.filter((each) => each === face).length);
    const commonest = facesOf(game)[counts.indexOf(Math.max(...counts))];
    const keeps = withVerb(moves, 'keeps').filter(
      ({ events: [{ args }] }) => game.get(String(args.object), 'value') === commonest,
    );
    return game.seed % 2 === 0 ? [] : keeps.length > 0 ? keeps : withVerb(moves, 'rolls');
  },
});

const cupsOf = (game: Game): number[][] =>
  game.model.players.map((name) => facesOf(game, thingsIn(game, `${name}'s cup`, 'Die')));

const liarsDice = (players: number): Pairing<LiarsDice> => ({
  game: 'liars-dice',
  settings: { players },
  referee: () => new LiarsDice(players),
  action: ({ events: [{ verb, args }] }) => (verb === 'bids' ? `${args.object}x${args.on}` : 'challenge'),
  chance: (game, { rolled }) => String(cupsOf(game).flat()[rolled.length]),
  states: (game, { diceLeft }) => [cupsOf(game).map(({ length }) => length), diceLeft],
  // Low bids, which are often true.
  prefer: (moves) => [...withVerb(moves, 'bids').slice(0, 3), ...withVerb(moves, 'challenges')],
});

/** Each player's Checkers, from those borne off to those on the bar. */
export function sidesOf(game: Game): number[][] {
  return game.model.players.map((name, side) => {
    const piles = game.objects.Checker.filter((each) => game.get(each, 'owner') === name).map((each) =>
      game.get(each, 'pile'),
    );
    const points = range(24, 1).map((point) => `Point${side === 0 ? point : 25 - point}`);
    return [`${name}'s tray`, ...points, `${name}'s bar`].map(
      (pile) => piles.filter((each) => each === pile).length,
    );
  });
}

const backgammon: Pairing<Backgammon> = {
  game: 'backgammon',
  referee: () => new Backgammon(),
  action({ events: [{ args }] }, { turn }) {
    const point = Number(String(args.from).replace('Point', ''));
    return `${point ? (turn === 'White' ? point : 25 - point) : 'bar'} by ${args.object}`;
  },
  chance: (game, { isOpening, player, rolled }) =>
    isOpening || (game.turn === game.model.players[player] && game.holds('a Die is free'))
      ? String(facesOf(game)[rolled.length])
      : undefined,
  states: (game, { sides, outcome }) => [
    [sidesOf(game), scoresOf(game)],
    [sides, outcome?.scores ?? [0, 0]],
  ],
};

export const TABLE_PAIRINGS: [pairing: Pairing, games: number][] = [
  [hearts, 10],
  [spades, 12],
  ...range(4, 2).map((players): [Pairing, number] => [crazyEights(players), 20]),
  [goofspiel(2), 50],
  [goofspiel(3), 50],
  [leduc, 300],
  [klondike, 20],
  [yacht(1), 20],
  [yacht(3), 10],
  [liarsDice(2), 30],
  [liarsDice(6), 10],
  [backgammon, 30],
];
