import fc from 'fast-check';

/** Seeded generators of rule text. A generator draws from `random`, which gives a number from 0 up to 1. */

function chooser(seed) {
  const draws = fc.sample(fc.noBias(fc.nat(2 ** 30)), { seed, numRuns: 4000 });
  let next = 0;
  const below = (count) => draws[next++ % draws.length] % count;
  const pick = (...options) => {
    const chosen = options[below(options.length)];
    return typeof chosen === 'function' ? chosen() : chosen;
  };
  return { below, pick };
}

export const DEVICE_MODEL = `
The Lamps are hall, porch and attic.
A Lamp has a level, which is a number.
A Lamp can be lit.
A Lamp can flash and fade.
The oven has a mode, which is bake, grill or idle.
The oven has a heat, which is a number.
The oven can hum and halt.
A Lamp is bright if it is lit and its level is at least 2.
`;

export const DEVICE_EVENTS = [
  'the user presses the red key',
  'the user presses the blue key',
  'the user taps hall',
  'the user taps porch',
  'the user dials 2',
  '1 second elapses',
  '3 seconds elapse',
];

/** Rules for a system with no board, using every kind of step or, if `isBrief`, mostly those that end with the superstep. */
export function deviceRules(seed, count = 5, { isBrief = false } = {}) {
  const { below, pick } = chooser(seed);
  let labels = 0;
  const lamp = (known) => pick('hall', 'porch', ...known, ...known);
  const number = (known) =>
    pick(
      '1',
      '2',
      '3',
      'the oven heat',
      () => `${lamp(known)}'s level`,
      'the number of lit Lamps',
      () => `(the oven heat plus ${below(3)})`,
    );
  const test = (known, depth = 0) =>
    pick(
      () => `the oven mode is ${pick('', 'not ')}${pick('bake', 'grill', 'idle')}`,
      () => `the oven heat is ${pick('less than', 'at least', 'equal to')} ${number(known)}`,
      () => `${lamp(known)} is ${pick('', 'not ')}${pick('lit', 'bright')}`,
      () => `${pick('any', 'no', 'every')} Lamp is ${pick('lit', 'bright')}`,
      'at least 2 Lamps are lit',
      () =>
        depth > 0
          ? 'the oven mode is bake or grill'
          : `(${test(known, 1)} ${pick('and', 'or')} ${test(known, 1)})`,
    );
  const sent = (known) =>
    pick(
      'the bell rings',
      'the oven hums',
      'the oven halts',
      () => `the oven mode changes to ${pick('bake', 'grill', 'idle')}`,
      () => `the oven heat ${pick('increases by', 'decreases by', 'changes to')} ${number(known)}`,
      () => `${lamp(known)} ${pick('flashes', 'fades', 'becomes lit', 'is no longer lit')}`,
      () => `${lamp(known)}'s level increases`,
      () => `the panel shows ${number(known)}`,
    );
  const outside = () =>
    pick('the user presses the red key', 'the user presses the blue key', 'the user taps hall');
  const forbidden = () =>
    pick(
      'the bell cannot ring',
      'the oven cannot hum',
      'any Lamp cannot flash',
      'the oven mode cannot change to grill',
      'the user cannot tap porch',
    );
  const block = (known, depth) =>
    Array.from({ length: 1 + below(depth > 0 ? 2 : 3) }, () => step(known, depth)).join('; ');
  const inner = (known, depth) => `(${block(known, depth + 1)})`;
  const step = (known, depth) => {
    if (depth > 1 || below(2) === 0) return sent(known);
    const label = `L${++labels}`;
    const written = anyStep(known, depth, label);
    return isBrief && /second|cannot|user|eventually/.test(written) && below(10) > 0
      ? step(known, depth)
      : written;
  };
  const anyStep = (known, depth, label) => {
    return pick(
      () => `if ${test(known)}, ${inner(known, depth)}${pick('', () => ` otherwise ${inner(known, depth)}`)}`,
      () => `if ${test(known)}, ${inner(known, depth)}, if ${test(known)}, ${inner(known, depth)}`,
      () => `if a Lamp ${label} is lit, ${inner([...known, label], depth)}`,
      () =>
        `for ${pick('each', 'every')} ${pick('', 'lit ')}Lamp ${label}, ${inner([...known, label], depth)}`,
      () => `${1 + below(3)} times, ${inner(known, depth)}`,
      () => `as long as the oven heat is less than 3, (the oven heat increases; ${step(known, 2)})`,
      () => `as long as the user does not press the blue key, (${step(known, 2)}; 2 seconds elapse)`,
      () => `${pick('after that', 'in the end')} ${sent(known)}`,
      () => `${sent(known)} and ${sent(known)} in any order`,
      () => `${1 + below(2)} seconds elapse`,
      () => `the oven heat must be at most ${3 + below(5)}`,
      () =>
        `${forbidden()}${pick('', () => ` until ${outside()}`, ' for 2 seconds', ' until the oven mode is idle')}`,
      () => `the bell ${pick('may', 'must eventually')} ring`,
      () => `if ${outside()} within 2 seconds, ${inner(known, depth)} otherwise ${inner(known, depth)}`,
      () => `instead of the oven humming, ${inner(known, depth)}`,
      () => `n${labels} is assigned ${number(known)}, the panel shows n${labels}`,
      () => `the oven heat changes to a random number from 0 to 3`,
      outside,
    );
  };
  const rule = () => {
    const [trigger, known] = pick(
      () => [outside(), []],
      () => [outside(), []],
      () => ['the user taps any Lamp K', ['K']],
      () => ['the user taps any Lamp K and then taps any Lamp J', ['K', 'J']],
      () => [`every Lamp K is lit and ${outside()}`, ['K']],
      () => [`${outside()} or the bell rings`, []],
      () => ['the user dials any number', []],
      () => [
        pick('the bell rings', 'the oven halts', 'the oven mode changes', 'the oven mode is set to bake'),
        [],
      ],
      () => [pick('any Lamp K flashes', 'any lit Lamp K fades'), ['K']],
      () => [`the oven heat ${pick('increases', 'changes')} and ${test([])} and 1 second elapses`, []],
    );
    // A rule that can set itself off takes a million steps to say so.
    if (isBrief && (!trigger.startsWith('the user') || trigger.includes('bell'))) {
      const answer = pick(
        'the horn sounds',
        'after that the tally increases',
        'the tally changes to the oven heat',
      );
      return `when ${trigger}, ${answer}`;
    }
    if (below(10) > 0) return `when ${trigger}, ${block(known, 0)}`;
    return pick(
      () => `${forbidden()} if ${test([])}`,
      () => `instead of the oven halting, if ${test([])}, the bell rings`,
    );
  };
  return Array.from({ length: count }, (_, index) => `R${index}: ${rule()}.`).join('\n');
}

export const GAME_MODEL = `
The board is a grid of 5 by 4 Squares.
The players are Red and Blue.
The pieces are lord, archer and scout.
The game starts from this diagram:
    s a l a s
    . . s . .
    . . S . .
    S A L A S
The keep is b2 to d3.
A piece can be tired.
The game has a tally, which is a number.
A lord menaces a Square T if T is next to the lord.
An archer menaces a Square T if T is in sight of the archer.
A scout menaces a Square T if T is one step diagonally forward from the scout.
A Square is exposed if any of the opponent's pieces menaces it.
The reach of a Square S is the number of empty Squares orthogonally in sight of S.
`;

/** The same twice over, on a board whose bit sets take three words. */
export const WIDE_GAME_MODEL = GAME_MODEL.replace('5 by 4', '17 by 4').replace(
  /^ {4}(.*)$/gm,
  '    $1 . . . . . . . $1',
);

/** Rules for a board game, using every board word. In a guarded one each offer names a kind, and a lord must be kept safe. */
export function gameRules(seed, { isGuarded = false } = {}) {
  const { below, pick } = chooser(seed);
  const kind = () => pick('lord', 'archer', 'scout', 'piece');
  const way = () =>
    pick('', 'orthogonally ', 'diagonally ', 'sideways ', 'forward ', 'diagonally backward ', 'up ');
  const place = (from) =>
    pick(
      () => `${1 + below(2)} steps ${way()}from ${from}`,
      () => `${way()}in sight of ${from}`,
      () => `${way()}in line with ${from}`,
      `a leap of 1 by 2 from ${from}`,
      `next to ${from}`,
    );
  const test = (S, T) =>
    pick(
      () =>
        `${T} is ${pick('', 'not ')}${pick('empty', 'exposed', 'light', 'in the keep', "on the player's last rank")}`,
      () => `${pick('a', 'no', 'every')} ${kind()} is ${place(T)}`,
      () => `the opponent's ${kind()} is ${place(T)}`,
      () => `${pick('a', 'no', 'every')} Square between ${S} and ${T} is empty`,
      () => `${T} holds ${pick('a scout or an archer', "the opponent's piece", 'a tired piece', 'no lord')}`,
      () => `the number of pieces that menace ${T} is at least ${below(3)}`,
      () => `the reach of ${T} is greater than the distance from ${S} to ${T}`,
      `${T} is in a line of 2 of the player's pieces`,
      `the player's lord is connected to ${S} through occupied Squares`,
      `the player has at least 2 scouts`,
      () => `${T} is ${pick('', 'diagonally ')}across ${pick('pieces', 'empty Squares')} from ${S}`,
      () => `a piece is connected in any direction to ${T}`,
      `${T} is the tally steps from ${S}`,
      `(${S} holds a lord or the tally is less than 2)`,
    );
  const moved = 'when the player moves from a Square S to a Square T';
  const extras = [
    () => `the player cannot move from a Square S to a Square T if ${test('S', 'T')} and ${test('S', 'T')}`,
    () => `${moved}, if ${test('S', 'T')}, the tally increases`,
    () =>
      `${moved}, if ${test('S', 'T')}, after that every one of the opponent's scouts that is ${place('T')} is captured`,
    () => `${moved}, if an empty Square U is ${place('T')} and ${test('S', 'T')}, a scout is placed on U`,
    () => `when the player moves, in the end the player's lord must not be exposed`,
    () => `when the player moves, in the end the player's lord must not be exposed`,
    () =>
      `when the player moves, in the end it must be the case that (the player's ${kind()} is ${pick('', 'not ')}exposed)`,
    () => `when the player moves, in the end the tally must be less than ${2 + below(4)}`,
    () => `when a ${kind()} P moves to the keep, P becomes tired`,
    () =>
      `when a tired piece P moves, the player must choose an archer or a scout, and P becomes the chosen piece`,
    () => `when a ${kind()} is captured, the turn passes to the player`,
    () => `when a lord is captured, the player wins`,
    () => `when the turn passes, if the player has no legal move, the game is drawn`,
    () => `when the player moves, in the end the position must not have occurred before`,
  ];
  const guarded = [
    () => `when the player moves, in the end the player's lord must not be exposed`,
    () => `the player cannot move their ${kind()} P to a Square T if ${test('P', 'T')}`,
    () =>
      `when a scout P moves to ${pick("the player's last rank", 'the keep')}, ${pick(
        'the player must choose an archer or a lord, and P becomes the chosen piece',
        'the player must choose an archer or a scout, and P becomes the chosen piece',
        'the player must mark an empty Square U that is next to P, and a scout is placed on U',
        'the player must choose an archer or a lord, and the player must mark any empty Square next to P',
      )}`,
  ];
  const rules = [
    ...['lord', 'archer', 'scout'].map(
      (each) =>
        `the player may move their ${each} P to a Square T if T is ${place('P')}${pick('', () => ` and ${test('P', 'T')}`)}`,
    ),
    ...(isGuarded ? ['lord', 'archer', 'scout'] : ['piece']).map(
      (each) => `the player may move their ${each} to any Square that it menaces`,
    ),
    `${moved}, the piece on S moves to T and the turn passes`,
    "the player cannot move to a Square holding the player's piece",
    ...(isGuarded ? guarded.map((rule) => rule()) : []),
    ...Array.from({ length: isGuarded ? 1 : 4 }, () => pick(...extras)),
  ];
  return rules.map((rule, index) => `R${index}: ${rule}.`).join('\n');
}

/** Boards of one to four words of 32 Squares, some of which end at a word's end, and two that have no bit sets. */
const BOARDS = [
  'a grid of 5 by 4 Squares',
  'a grid of 8 by 8 Squares',
  'a grid of 9 by 9 Squares',
  'a grid of 16 by 8 Squares',
  'a grid of 3 by 13 Squares',
  'a grid of 26 by 2 Squares',
  'a grid of 7 by 7 hexagonal Squares',
  'a hexagon of 5 Squares a side',
  'a hexagon of 7 Squares a side',
  'a track of 70 Squares',
  'a grid of 12 by 12 Squares',
  'a ring of 9 Squares',
];

/** A board, some tests of a Square T that may also speak of a Square S, and a way to scatter pieces. */
export function squareTests(seed) {
  const { below, pick } = chooser(seed);
  const players = ['Red', 'Blue', 'Green'].slice(0, 2 + below(2));
  const kinds = ['stone', 'tower'].slice(0, 1 + below(2));
  let labels = 0;
  const piece = () => pick('piece', () => pick(...kinds));
  const owned = () => `${pick("the player's", "the opponent's", "Blue's")} ${piece()}`;
  const way = () =>
    pick(
      '',
      '',
      'orthogonally ',
      'diagonally ',
      'sideways ',
      'forward ',
      'diagonally backward ',
      'up ',
      'left ',
    );
  const near = (from) =>
    pick(
      () => `${1 + below(3)} steps ${way()}from ${from}`,
      () => `${pick('', 'orthogonally ')}next to ${from}`,
      `a leap of 1 by 2 from ${from}`,
    );
  const place = (from) =>
    pick(
      () => near(from),
      () => `${way()}in sight of ${from}`,
      () => `${way()}in line with ${from}`,
      () =>
        `${pick('', 'diagonally ')}across ${pick('pieces', 'empty Squares', "the opponent's pieces")} from ${from}`,
      () => `connected ${pick('', 'in any direction ')}to ${from}`,
      () => `connected to ${from} through ${pick('empty Squares', 'occupied Squares')}`,
    );
  const test = (T, others, depth = 0) => {
    const inner = () => test(T, others, depth + 1);
    const linked = (link) => () => {
      const U = `U${++labels}`;
      return `(there is ${pick('a', 'a', 'no')} Square ${U} such that (${U} is ${link(T)} and ${test(U, [], depth + 1)}))`;
    };
    return pick(
      () =>
        `${T} is ${pick('', 'not ')}${pick('empty', 'light', 'on the edge', "on the player's last rank")}`,
      () => `${T} holds ${pick(owned, () => `${pick('a', 'no')} ${piece()}`)}`,
      () => `${T}'s column is at least ${T}'s row`,
      () =>
        `the number of ${pick('empty Squares', 'pieces', "the opponent's pieces")} ${near(T)} is ${pick('', 'at least ', 'at most ', 'less than ', 'greater than ')}${below(4)}`,
      () => `${T} is in a line of ${2 + below(4)} of the player's pieces`,
      ...others.flatMap((other) => [
        () => `${T} is ${pick('', 'not ')}${place(other)}`,
        () => `${other} is ${place(T)}`,
        `${T}'s owner is ${other}'s owner`,
        `${T} is not ${other}`,
        () => {
          const U = `U${++labels}`;
          const [middle, ...ends] = pick([T, U, other], [U, T, other], [other, U, T], [other, T, U]);
          return `(there is a Square ${U} such that (${U} holds ${owned()} and ${middle} is between ${ends.join(' and ')}))`;
        },
      ]),
      ...(depth < 2
        ? [
            () => `(${inner()} and ${inner()})`,
            () => `(${inner()} or ${inner()})`,
            linked(near),
            linked(place),
            linked(place),
          ]
        : []),
    );
  };
  return {
    model: `The board is ${BOARDS[seed % BOARDS.length]}. The players are ${players.join(' and ').replace(/ and (?=.* and )/, ', ')}.
      ${kinds.length > 1 ? 'The pieces are stone and tower' : 'The only piece is the stone'}.`,
    alone: () => test('T', []),
    paired: () => `T is ${place('S')} and ${test('T', ['S'])}`,
    position: (squares) => {
      const share = 2 + below(8);
      const held = () =>
        `${pick('', ...players.flatMap((player) => [`${player}:`, `${player}:`, `${player}:`]))}${pick(...kinds)}`;
      const pieces = squares.filter(() => below(10) < share).map((square) => `${square}=${held()}`);
      return [`game.turn=${pick(...players)}`, ...pieces].join(' ');
    },
  };
}
