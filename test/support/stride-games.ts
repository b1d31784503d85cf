import { Dice } from '../oracle/generators/dice.ts';

const BOARDS: [string, number, number][] = [
  ['a grid of 5 by 5 squares', 5, 5],
  ['a grid of 7 by 6 squares', 7, 6],
  ['a grid of 9 by 8 squares', 9, 8],
  ['a grid of 6 by 6 hexagonal squares', 6, 6],
];
const WAYS = ['forward', 'diagonally forward', 'diagonally', 'sideways', 'orthogonally', 'backward'];

const GUARDS = [
  'A player is in check if the opponent could capture their lord.\nYou may not end your move in check.',
  'A player is stranded if their man is on their last rank.\nYou may not end your move stranded.',
  `A player is exposed if their lord is vertically in sight of the opponent's lord.\nYou may not end your move exposed.`,
  `A player is penned if no empty square is orthogonally next to their lord.\nYou may not end your move penned.`,
];
const EXTRAS = [
  "When a man moves to the player's last rank, in the end it becomes a gun.",
  "A man may not enter the opponent's half if the player has exactly 2 men.",
  'If you can capture, you must.',
  'Men cannot capture guns.',
  'The player cannot move a piece to a square S if S is hot.',
  'When the player moves a piece to a square S, S becomes hot.',
  'A player who cannot move loses.',
];

function jumping(dice: Dice): string[] {
  return [
    `The player may jump their man to any empty square 2 steps ${dice.of(WAYS)} from it over ${dice.of(['an enemy piece', 'a piece'])}.`,
    `When the player jumps a piece to a square, the piece between the piece and that square is captured and the piece moves to that square.`,
    dice.of([
      'When the player jumps to a square, if the player can jump from that square, the player must jump again from that square, otherwise the turn passes.',
      'When the player jumps to a square, if the player can jump from that square and that square is not hot, the player must jump again from that square, otherwise the turn passes.',
    ]),
    dice.of([
      'The player cannot move a piece if the player can jump.',
      'The player must jump if they can.',
      '',
    ]),
  ];
}

/** A small game of men that step and jump, guns that shoot over a screen, drops, and lords that must be kept safe. */
export function strideGame(seed: number): { rules: string; positions: string[] } {
  const dice = new Dice(seed);
  const some = (sentences: string[], odds: number): string[] =>
    sentences.filter(() => dice.below(odds) === 0);
  const [board, columns, rows] = dice.of(BOARDS);
  const [jumps, drops] = [dice.below(2) === 0, dice.below(3) === 0];
  const rules = [
    `The board is ${board}. The players are Ann and Bob. The pieces are man, gun and lord. A square can be hot.`,
    `A man moves one square ${dice.of(WAYS)}${dice.of(['', ' without capturing'])}.`,
    `A lord moves one square ${dice.of(WAYS)}.`,
    `A gun moves ${dice.of(['any distance orthogonally', 'two squares diagonally', 'any distance forward without capturing'])}.`,
    ...some(
      [
        `A man captures one square ${dice.of(WAYS)}.`,
        `A man moves two squares ${dice.of(WAYS)} without capturing.`,
        'A gun captures any distance orthogonally over exactly one piece.',
      ],
      2,
    ),
    ...(jumps ? jumping(dice) : []),
    ...(drops
      ? [
          'Each player has two men in hand. Each player has one gun in hand.',
          `A player may drop ${dice.of(['any kind', 'a man or a gun', 'a man'])} on any ${dice.of(['empty square', 'empty square that is not hot'])}.`,
          ...some(["When a man is captured, it goes to the player's hand."], 2),
        ]
      : []),
    ...some(GUARDS, jumps ? 6 : 2),
    ...some(EXTRAS, 4),
  ];
  const position = (): string => {
    const held = new Map<string, string>();
    const square = (): string => 'abcdefghi'[dice.below(columns)] + String(1 + dice.below(rows));
    for (let count = (columns * rows) >> 1; count > 0; count--)
      held.set(square(), `${dice.of(['Ann', 'Bob'])}:${dice.of(['man', 'man', 'man', 'gun'])}`);
    for (const player of ['Ann', 'Bob']) held.set(square(), `${player}:lord`);
    return [...held].map((entry) => entry.join('=')).join(' ');
  };
  return { rules: rules.join('\n'), positions: [position(), position()] };
}
