import { restore, type Game, type PlayInput, type Program } from '../index.ts';
import { bundledProgram, GAME, programOf } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { race } from './timing.ts';

/** Games played through the library, with their traces and their history. */

const LONG = 5000;
const COPIES = 10_000;

function played(program: Program, inputs: readonly PlayInput[]): Game {
  const game = program.start();
  for (const input of inputs) game.play(input);
  return game;
}

function oneMove(): Figure[] {
  const program = bundledProgram('chess');
  const contenders = [played(program, GAME).history, GAME].map((inputs) => () => {
    const { result } = played(program, inputs);
    return result && 'winner' in result ? result.winner : 'nobody';
  });
  return race(contenders, 'White', 101).map((time, index) => ({
    what: `\`play\` a chess move, given as ${['events', 'SAN'][index]}`,
    value: (time * 1000) / GAME.length,
    unit: 'µs',
  }));
}

/** The knights go out and back. Every position is still looked up among the earlier ones, but no draw is called. */
function longGame(): Figure[] {
  const program = bundledProgram('chess', { without: ['Claim', 'Fivefold', 'SeventyFiveMoves'] });
  const moves = Array.from({ length: LONG }, (_, index) => ['Nf3', 'Nf6', 'Ng1', 'Ng8'][index % 4]);
  let game = program.start();
  const playing = (count: number) => (): number => {
    game = program.start();
    for (const move of moves.slice(0, count)) {
      game.play(move);
      game.actions();
    }
    return game.history.length / count;
  };
  const [short, long] = race([playing(LONG / 10), playing(LONG)], 1);
  const { notation } = program.options;
  const undoing = (): number => {
    let count = 0;
    while (game.undo()) count++;
    while (game.redo());
    return count;
  };
  const [restoring, undone] = race([() => restore(game.save(), { notation }).history.length, undoing], LONG);
  return [
    {
      what: 'A game of 5,000 moves',
      value: (long * 1000) / LONG,
      unit: 'µs a move',
      peer: { name: '500 moves', value: (short * 10_000) / LONG },
      atMost: 1.5,
    },
    { what: 'Saving and restoring it', value: restoring, unit: 'ms' },
    { what: 'Undoing and redoing it all', value: undone, unit: 'ms' },
  ];
}

/** Every Lamp has a copy that waits for its own click. */
function lamps(count: number): [opening: number, click: number] {
  const program = programOf(`
    There are ${count} Lamps.
    A Lamp can be lit.
    Arm:  when the user knocks, every Lamp hums.
    Wait: when any Lamp hums and then the user clicks the Lamp, the Lamp becomes lit.`);
  const clicks = Array.from({ length: 1000 }, (_, index) => `Lamp${((index + 1) * count) / 1000}`);
  let game = program.start();
  const open = (): number => {
    game = played(program, ['the user knocks']);
    return clicks.length;
  };
  open();
  expectSame('The knock', game.copies.length, count);
  const click = (): number =>
    clicks.filter((lamp) => game.play(`the user clicks ${lamp}`).ok && game.get(lamp, 'lit')).length;
  const [opening, clicking] = race([open, click], clicks.length, 5);
  return [opening, (clicking * 1000) / clicks.length];
}

function manyCopies(): Figure[] {
  const [[, few], [opening, many]] = [COPIES / 10, COPIES].map(lamps);
  return [
    { what: 'Opening 10,000 live copies', value: opening, unit: 'ms' },
    {
      what: 'An event among 10,000 live copies',
      value: many,
      unit: 'µs',
      peer: { name: '1,000 copies', value: few },
      atMost: 1.5,
    },
  ];
}

export const PLAYING: Row[] = [
  { name: 'one move', keys: ['play'], measure: oneMove },
  { name: 'a long game', keys: ['long'], measure: longGame },
  { name: 'many live copies', keys: ['copies'], measure: manyCopies },
];
