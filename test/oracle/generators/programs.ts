import { compileToPlay, isError, ReadingMemory, type Program } from '../../../index.ts';
import { Dice } from './dice.ts';
import { emptyScope, Phrases, type Scope, type Traits } from './phrases.ts';

export type { Traits };

export interface Generated {
  traits: Traits;
  /** The declarations and definitions. */
  model: string;
  /** One labelled sentence each. */
  rules: string[];
  text: string;
  program: Program;
  /** How many sentences were left out because they have an error. */
  dropped: number;
}

const GRID = ['a1', 'b1', 'c1', 'a2', 'b2', 'c2', 'a3', 'b3', 'c3'];
const ROW = ['Square1', 'Square2', 'Square3', 'Square4', 'Square5', 'Square6'];
const BOARDS = {
  grid: 'a grid of 3 by 3 Squares',
  hexagons: 'a grid of 3 by 3 hexagonal Squares',
  ring: 'a ring of 6 Squares',
  track: 'a track of 6 Squares',
};

/** What no rule changes could be changed from outside. */
const RESETS = [
  "when the user resets, the pot changes to 1 and the tally changes to Ace's worth and the mode changes to calm",
  "when the user shakes, the mode changes to wild and the tally changes to the pot and the pot changes to Jack's worth",
  "when the user turns any Card C, C's worth changes to the tally, and if C is lit, C is no longer lit, otherwise C becomes lit",
];

function traitsOf(dice: Dice, wanted: Partial<Traits>): Traits {
  const players =
    wanted.players ?? ['Ann', 'Bob', 'Cy'].slice(0, dice.of(wanted.hidden ? [2, 2, 3] : [0, 2, 2, 2, 3]));
  const isGame = players.length > 0;
  const shape = dice.of(['grid', 'grid', 'grid', 'hexagons', 'ring', 'track'] as const);
  const squares = shape === 'ring' || shape === 'track' ? ROW : GRID;
  return {
    players,
    board: isGame && dice.percent(45) ? { shape, squares } : undefined,
    chance: dice.percent(35),
    hidden: isGame && dice.percent(20),
    time: dice.percent(isGame ? 12 : 70),
    replies: isGame && dice.percent(45),
    legality: isGame && dice.percent(25),
    ...wanted,
  };
}

/** Every number has a range, so there are few values and some writes fail. */
function modelOf(dice: Dice, { players, board, hidden }: Traits): string {
  const number = (): string =>
    `which is a number from ${dice.pick('0', '-2')} to ${dice.pick('4', '6', '9')}, initially ${dice.below(3)}`;
  const owner = players.length > 0 ? 'game' : 'system';
  const lines = [
    'The Cards are Ace, Jack and Queen.',
    `A Card has a worth, ${number()}.`,
    'A Card can be lit.',
    `The ${owner} has a pot, ${number()}.`,
    `The ${owner} has a tally, ${number()}.`,
    `The ${owner} has a mode, which is calm or wild, initially calm.`,
    "Initially Jack is lit and Queen's worth is 3.",
    'A Card is dear if its worth is at least 2.',
    'The bonus is 2 if the mode is wild.',
    'The bonus is 1.',
  ];
  if (players.length > 0) {
    lines.push(
      `The players are ${players.slice(0, -1).join(', ')} and ${players.at(-1)}.`,
      `A player has a score, ${number()}.`,
      'A Card has a holder, which is a player or nothing.',
    );
  }
  if (hidden) lines.push(`A player has a secret, ${number()}.`);
  if (board) {
    const free = [...board.squares];
    const pieces = [...players.map((player) => `${player}'s king`), "Ann's man", "Bob's man"];
    lines.push(
      `The board is ${BOARDS[board.shape]}.`,
      'The pieces are man and king.',
      `A piece has a level, ${number()}.`,
      'Every piece starts fresh.',
      `The camp is ${board.squares[1]} and ${board.squares[4]}.`,
      "A Square is guarded if any of the opponent's pieces is next to it.",
      ...pieces.map((piece) => `Initially ${free.splice(dice.below(free.length), 1)[0]} holds ${piece}.`),
    );
  }
  return lines.join('\n');
}

/** Offers, and the rules that give each a plain effect. */
function movesOf(dice: Dice, phrases: Phrases, { board, legality }: Traits): string[] {
  const guard = (scope: Partial<Scope> = {}): string =>
    dice.percent(25)
      ? ` ${dice.pick('if', 'unless')} ${phrases.test({ ...emptyScope(), ...scope, isQuiet: true })}`
      : '';
  const end = (scope: Partial<Scope> = {}): string =>
    `${dice.percent(35) ? `${phrases.steps({ ...emptyScope(), ...scope }, 1)}, and ` : ''}${dice.percent(92) ? 'the turn passes' : 'the bell rings'}`;
  const maybe = (share: number, ...rules: string[]): string[] => (dice.percent(share) ? rules : []);
  const move = (kind: string): string =>
    `the player may move their ${kind} to any ${dice.pick('', 'empty ')}Square ${phrases.relation('it')}${guard()}`;
  return [
    `the player may wait${legality && dice.percent(30) ? ' if the player has no legal move' : guard()}`,
    `when the player waits, ${end()}`,
    ...maybe(
      board && !legality ? 30 : 100,
      `the player may take any number from 1 to 2${guard()}`,
      `when the player takes any number N, ${dice.pick('the pot increases by N', "the player's score increases by N", 'the pot changes to N')}, and ${end({ numbers: ['N'] })}`,
    ),
    ...maybe(
      board ? 20 : 70,
      `the player may play any ${dice.pick('Card', 'Card', 'dear Card', 'Card whose holder is not the opponent')}${guard()}`,
      `when the player plays a Card C, ${dice.pick('C becomes lit', "C's holder changes to the player")}, and ${end({ cards: ['C'] })}`,
    ),
    ...maybe(15, 'a player may snap in or out of turn', `when the player snaps, ${end()}`),
    ...maybe(
      15,
      'a player may shout at any time',
      `when a player shouts, ${dice.pick('the opponent wins', () => phrases.effect(emptyScope()))}`,
    ),
    ...(board
      ? [
          move('man'),
          move(dice.pick('king', 'piece')),
          `when the player moves a piece P to a Square T, P moves to T, and ${end({ pieces: ['P'], squares: ['T'] })}`,
          ...maybe(
            40,
            'the player may drop on any empty Square',
            `when the player drops on a Square T, the player's man is placed on T, and ${end({ squares: ['T'] })}`,
          ),
        ]
      : []),
  ];
}

function ruleOf(dice: Dice, phrases: Phrases, { players, board, legality, replies }: Traits): string {
  const scope = emptyScope();
  const isGame = players.length > 0;
  const who = isGame ? 'the player' : 'the user';
  if (dice.percent(72)) return `when ${phrases.trigger(scope)}, ${phrases.steps(scope)}`;
  const test = (more: Partial<Scope> = {}): string => phrases.test({ ...scope, ...more, isQuiet: true });
  return dice.pick(
    () => `${who} cannot ${dice.pick('wait', 'take', 'take 2', replies && 'bid 1')} if ${test()}`,
    () => `${who} cannot play a Card C if ${test({ cards: ['C'] })}`,
    () =>
      `${dice.pick('the bell cannot ring', 'the pot cannot increase', board && 'a king cannot be captured')} if ${test()}`,
    () =>
      `instead of ${dice.pick('the bell ringing', 'the pot increasing', board && 'a king being captured')}, ${dice.pick('', `if ${test()}, `)}${phrases.effect(scope)}`,
    board && (() => `the player cannot move to a Square T if ${test({ squares: ['T'] })}`),
    board &&
      (() =>
        dice.pick(
          "when the player moves, in the end the player's king must not be guarded",
          'when a king is captured, the player wins',
        )),
    isGame && (() => `when a player's score reaches ${dice.pick('2', '3', '4')}, that player wins`),
    isGame &&
      (() =>
        dice.pick(
          'when the turn passes, if the position has occurred at least 2 times, the game is drawn',
          'when the player takes, in the end the position must not have occurred before',
          'when the turn passes, if the position is the same as 2 moves ago, the tally increases',
        )),
    replies &&
      (() =>
        `when ${dice.pick('a', 'the')} player bids any number N, ${phrases.steps({ ...scope, numbers: ['N'] }, 1)}`),
    replies &&
      board &&
      'when the player moves to a Square T, if T is in the camp, the player may move again from T',
    legality && 'the player cannot wait if the player can take',
    legality &&
      (() =>
        `when the turn passes, if the player has no legal move, ${dice.pick('the opponent wins', 'the game is drawn', 'the turn passes')}`),
  );
}

/** One rule for each trait that is sure to be triggered, since few of the free sentences are. */
function showpiecesOf(
  dice: Dice,
  phrases: Phrases,
  { players, board, chance, replies, time }: Traits,
): string[] {
  const isGame = players.length > 0;
  const often = (): string =>
    isGame ? `the player ${dice.pick('waits', board ? 'moves' : 'takes')}` : 'the user shakes';
  const effect = (): string => phrases.effect(emptyScope());
  const must = (): string =>
    `the ${dice.pick('pot', 'tally')} must be ${dice.pick('at most 2', 'at least 1', 'even')}`;
  const reads = (): string => dice.pick('a player wins', 'the turn passes and the game is over');
  const rules = [
    chance &&
      `when ${often()}, ${phrases.draw(emptyScope())}, and ${dice.pick(effect, must, replies && (() => phrases.reply(emptyScope())))}`,
    replies &&
      `when ${often()}, ${phrases.reply(emptyScope())}, and ${dice.pick('', 'after that ')}${effect()}`,
    time && `when ${often()}, ${phrases.timed(emptyScope(), effect)}`,
    board && `when a piece P moves, P's level increases`,
    board &&
      `when a piece's level reaches ${dice.pick('2', '3')}, ${dice.pick('the player wins', 'the piece is captured', effect)}`,
    isGame && `when ${often()}, if the ${dice.pick('pot', 'tally')} is at least 2, ${phrases.player()} wins`,
    isGame && `when ${reads()}, ${dice.pick(effect, effect, must)}`,
    `when ${often()}, for ${dice.pick('each', 'every')} Card C, ${phrases.effect({ ...emptyScope(), cards: ['C'] })}`,
  ];
  return rules.filter(
    (rule, at): rule is string => Boolean(rule) && dice.percent([70, 70, 70, 60, 60, 45, 60, 15][at]),
  );
}

function sightsOf(dice: Dice, phrases: Phrases, { board }: Traits): string[] {
  const sight = (): string =>
    dice.pick(
      'a player sees every move',
      'a player sees the pot',
      "a player sees every player's score",
      'a player sees every Card',
      'a player sees every lit Card',
      'a player sees every Card whose holder is the player',
      "a player cannot see any Card's worth",
      () =>
        `a player sees the ${dice.pick('tally', 'mode', "opponent's secret")} if ${phrases.test({ ...emptyScope(), isQuiet: true }, 1).replace(/.* sees .*/, 'the pot is 2')}`,
      board && 'a player sees every Square',
      board && "a player sees every Square next to the player's king",
      board &&
        (() =>
          dice.pick(
            "a player cannot see the opponent's men",
            "a player sees every piece's owner",
            "a player cannot see any piece's level",
          )),
    );
  const open = [
    'the pot, the tally and the mode',
    "every player's score",
    'every Card',
    ...(board ? ['every Square'] : []),
  ];
  return [
    "a player sees the player's secret",
    ...(board ? ["a player sees the player's pieces"] : []),
    ...(dice.percent(60) ? open.map((what) => `a player sees ${what}`) : []),
    ...dice.some(0, 3, sight),
    'the player may hide any number from 0 to 2',
    "when the player hides any number N, the player's secret changes to N and the turn passes",
  ];
}

/** A program in English, the same for one seed. `wanted` fixes some of its traits, and a busy one has more happen in a move. */
export function generate(seed: number, wanted: Partial<Traits> = {}, isBusy = false): Generated {
  const dice = new Dice(seed);
  const traits = traitsOf(dice, wanted);
  const phrases = new Phrases(dice, traits);
  const model = modelOf(dice, traits);
  const isGame = traits.players.length > 0;
  const sentences = [
    ...(isGame ? movesOf(dice, phrases, traits) : RESETS),
    ...(traits.hidden ? sightsOf(dice, phrases, traits) : []),
    ...dice.some(isGame ? 1 : 3, isGame ? 5 : 7, () => ruleOf(dice, phrases, traits)),
    ...(isBusy ? showpiecesOf(dice, phrases, traits) : []),
    'when the bell rings or the horn sounds or the panel shows, nothing happens',
  ];
  let rules = sentences.map((sentence, index) => `Rule${index + 1}: ${sentence}.`);
  const memory = new ReadingMemory();
  for (;;) {
    const text = [...rules, model].join('\n');
    const { program, diagnostics } = compileToPlay(text, { memory });
    if (program) return { traits, model, rules, text, program, dropped: sentences.length - rules.length };
    const errors = diagnostics.filter(isError);
    const sound = rules.filter((_, index) => !errors.some(({ line }) => line === index + 1));
    if (sound.length === rules.length) throw new Error(`${errors[0].message}\n${text}`);
    rules = sound;
  }
}
