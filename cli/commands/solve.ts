import { searches, type Reach, type Solution } from '../../index.ts';
import { coverageText, prospectText, solutionText } from '../../protocols/search-text.ts';
import { loadProgram } from '../load-program.ts';
import { runSearch, traceLines, withoutReplay, type SearchFlags } from '../run-search.ts';
import { print, printJson } from '../terminal.ts';

interface SolveFlags extends SearchFlags {
  reach?: string;
  example?: string;
}

export default async function solve(names: string[], options: SolveFlags): Promise<void> {
  const program = await loadProgram(names, options);
  const { reach, example, json } = options;
  const showRun = (found: Reach): void => (json ? printJson(withoutReplay(found)) : print(reachText(found)));
  if (example !== undefined)
    return showRun(await runSearch(searches.findRun(program, example, options), options));
  if (reach !== undefined)
    return showRun((await runSearch(searches.reach(program, [reach], options), options))[0]);
  const game = program.start({ ...options, seed: options.seed ?? 0 });
  const solution = await runSearch(searches.solve(game, options), options);
  if (json) printJson({ ...solution, moves: solution.moves.map(({ text, result }) => ({ text, result })) });
  else print(reportText(solution));
}

function reachText(found: Reach): string {
  const { reachable, trace } = found;
  if (reachable)
    return [trace.length > 0 ? 'Yes, by this run:' : 'Yes, at the start.', ...traceLines(trace)].join('\n');
  const isProven = reachable === false;
  return [isProven ? 'No: no run does it.' : 'Not known.', ...coverageText(found)].join('\n');
}

function reportText(solution: Solution): string {
  const { moves, best, line } = solution;
  const width = moves.reduce((widest, { text }) => Math.max(widest, text.length), 0);
  return [
    solutionText(solution),
    ...moves.map(
      ({ text, result: after }) =>
        `  ${best.includes(text) ? '*' : ' '} ${text.padEnd(width)}  ${prospectText(after)}`,
    ),
    ...(best.length > 0 ? ['A move with a * keeps that result.'] : []),
    ...(line.length > 0 ? ['A game to the win:', ...traceLines(line)] : []),
    ...coverageText(solution),
  ].join('\n');
}
