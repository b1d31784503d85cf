import { compile, type PlayInput } from '../index.ts';
import { compileChess, GAME } from './chess.ts';
import { COMMAND, node } from './processes.ts';
import { figure, race, type Contender } from './timing.ts';

/** Pairs of rules with no declarations, in which the first sets off the second. Each pair has objects of its own. */
function manyRules(count: number): string {
  const pair = (n: number): string =>
    `when the user presses the key${n}, if the lamp${n} level is less than 3, the bell${n} rings.\n` +
    `when the bell${n} rings, the lamp${n} level increases.\n`;
  return Array.from({ length: count / 2 }, (_, index) => pair(index + 1)).join('');
}

/** Compiles `manyRules`, and tries the last pair. */
function lastLevel(text: string, count: number): number {
  const game = compile(text).program?.start();
  game?.play(`the user presses the key${count / 2}`);
  return Number(game?.get(`lamp${count / 2}`, 'level'));
}

export function* taskRows(): Generator<string[]> {
  const program = compileChess();
  const row = (
    name: string,
    contender: Contender,
    expected: number | string,
    rounds: number,
    per = 1,
  ): string[] => [name, figure(race([contender], expected, rounds)[0] / per)];
  const check = node(COMMAND, 'check', 'chess', '--json');
  const winner = (inputs: readonly PlayInput[]): string => {
    const game = program.start();
    for (const input of inputs) game.play(input);
    return game.result && 'winner' in game.result ? game.result.winner : 'nobody';
  };
  const recorded = program.start();
  for (const move of GAME) recorded.play(move);
  yield row('compile chess, to its first moves', () => compileChess().start().moves().length, 20, 9);
  for (const count of [1000, 10_000]) {
    const text = manyRules(count);
    yield row(`compile ${count.toLocaleString('en')} rules`, () => lastLevel(text, count), 1, 3);
  }
  yield row(
    '`check chess`, whole process',
    () => (JSON.parse(check()) as { charts: string[] }).charts.length,
    program.charts.length,
    9,
  );
  yield row('an empty Node process', node('--eval', ''), '', 9);
  yield row('`play` one move, given as events', () => winner(recorded.history), 'White', 101, GAME.length);
  yield row('`play` one move, given as SAN', () => winner(GAME), 'White', 101, GAME.length);
}
