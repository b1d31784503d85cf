import { chooseMove, playtest } from '../index.ts';
import { bundledProgram } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { race, rates } from './timing.ts';

const ORDERS = 100;

/** The largest bundled game: 900 Squares, hidden things, and thousands of legal orders at each turn. */
function measure(): Figure[] {
  const [compiling] = race([() => bundledProgram('naval').start({ seed: 1 }).turn ?? ''], 'Red');
  const program = bundledProgram('naval');
  const game = program.start({ seed: 1 });
  const count = game.perft(1);
  const [listing, seeing] = race([() => game.moves().length, () => game.seenBy('Red').moves.length], count);
  const order = game.moves()[0];
  const [playing, viewing] = race(
    [() => Number(game.play(order).ok && game.undo()), () => Number(game.view('Red').turn === 'Red')],
    1,
    21,
  );
  let seed = 0;
  const [random] = rates([
    () => {
      expectSame(
        'A playtest',
        playtest(program, { games: 1, maxMoves: ORDERS, seed: seed++ }).meanLength,
        ORDERS,
      );
      return ORDERS;
    },
  ]);
  const [searching] = race([() => chooseMove(game)?.events[0].sender ?? ''], 'Red', 1);
  return [
    { what: 'Naval: compiling, to the start', value: compiling, unit: 'ms' },
    { what: `Naval: listing ${count.toLocaleString('en')} legal orders`, value: listing, unit: 'ms' },
    { what: 'Naval: all that the player to move may know', value: seeing, unit: 'ms' },
    { what: "Naval: one player's view", value: viewing, unit: 'ms' },
    { what: 'Naval: playing an order and undoing it', value: playing, unit: 'ms' },
    { what: 'Naval: random play', value: random, unit: 'orders/s' },
    { what: 'Naval: tree search for one order', value: searching, unit: 'ms' },
  ];
}

export const NAVAL: Row[] = [{ name: 'the naval game', keys: ['naval'], measure }];
