import { searches, type Verification } from '../../index.ts';
import type { ClaimVerdict } from '../../internal.ts';
import { coverageText, PROBLEM_TITLES, problemsText } from '../../protocols/search-text.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import { loadStrategy, type StrategyFlags } from '../load-strategy.ts';
import { runSearch, traceLines, withoutReplay } from '../run-search.ts';
import { print, printJson } from '../terminal.ts';

const PLIES_SHOWN = 30;

export default async function verify(names: string[], options: StrategyFlags): Promise<void> {
  const program = await loadProgram(names, options);
  const strategy = await loadStrategy(program, options);
  const found = await runSearch(searches.verify(program, { ...options, strategy }), options);
  const { problems, requirements, claims } = found;
  if (options.json)
    printJson({
      ...found,
      problems: problems.map(withoutReplay),
      requirements: requirements.map(withoutReplay),
      claims: claims.map(withoutReplay),
    });
  else print(reportText(found));
  if (problems.length > 0) process.exitCode = FAULT;
}

function reportText(found: Verification): string {
  const { problems, requirements, claims, idle, statesPerPly, terminal } = found;
  const plies = statesPerPly.slice(0, PLIES_SHOWN).map((count) => count.toLocaleString('en'));
  return [
    ...problems.flatMap(({ kind, rules, message, trace, loop }) => [
      `${PROBLEM_TITLES[kind]}${rules.length > 0 ? ` (${rules.join(', ')})` : ''}`,
      `  ${message}`,
      ...traceLines(trace, loop),
      '',
    ]),
    ...requirements.flatMap((verdict) => verdictLines('requirement', verdict)),
    ...claims.flatMap((verdict) => verdictLines('claim', verdict)),
    ...coverageText(found, terminal),
    `States at each ply: ${plies.join('; ')}${statesPerPly.length > PLIES_SHOWN ? '; …' : '.'}`,
    ...(idle.length > 0 ? [`Never had to act here: ${idle.join(', ')}.`] : []),
    problemsText(found),
  ].join('\n');
}

/** What is broken is among the problems. */
function verdictLines(kind: string, { name, verdict, trace = [] }: ClaimVerdict): string[] {
  if (verdict === 'broken') return [];
  if (verdict === 'unknown') return [`The ${kind} ${name} is not decided.`];
  return [`The ${kind} ${name} holds${trace.length > 0 ? ', as after:' : '.'}`, ...traceLines(trace)];
}
