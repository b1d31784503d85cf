import { createInterface } from 'node:readline';
import { searches, type Round, type Synthesis } from '../../index.ts';
import { coverageText, synthesisText } from '../../protocols/search-text.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import { runSearch, traceLines, withoutReplay, type SearchFlags } from '../run-search.ts';
import { print, printJson, report } from '../terminal.ts';
import { happeningsText, whichNextText } from '../view-text.ts';

interface SynthesizeFlags extends SearchFlags {
  play?: boolean;
}

export default async function synthesize(names: string[], options: SynthesizeFlags): Promise<void> {
  const program = await loadProgram(names, options);
  const { controller, duel, ...found } = await runSearch(searches.synthesize(program, options), options);
  if (!program.charts.some(({ watch }) => watch === 'requirement'))
    report('This program has no requirements, so the system only has to keep clear of faults.');
  if (!controller) process.exitCode = FAULT;
  if (options.json) printJson(withoutReplay(found));
  else if (options.play && duel) await play(duel);
  else print(reportText(found));
}

function reportText(found: Synthesis): string {
  const { realizable, reason, trace, loop } = found;
  return [
    synthesisText(found),
    ...(reason === undefined ? [] : [`  ${reason}`, ...traceLines(trace, loop), '']),
    ...coverageText(found),
    ...(realizable ? ['To use the controller, give run, verify or test "--strategy synthesized".'] : []),
    ...(realizable === false ? ["To try the system's choices yourself, add --play."] : []),
  ].join('\n');
}

/** Reads the number of each of the system's choices from a line of standard input. */
async function play(duel: NonNullable<Synthesis['duel']>): Promise<void> {
  const input = createInterface(process.stdin);
  const lines = input[Symbol.asyncIterator]();
  const made: number[] = [];
  let told = 0;
  const show = (round: Round): Round => {
    const news = happeningsText(round.happened.slice(told));
    print([news, round.outcome ?? whichNextText(round.choices)].filter(Boolean).join('\n'));
    told = round.happened.length;
    return round;
  };
  print('You are the system, and the environment plays to win. Type a number, undo or quit.');
  for (let round = show(duel(made)); round.choices.length > 0;) {
    const typed: string = (await lines.next()).value?.trim().toLowerCase() ?? 'quit';
    const index = /^\d+$/.test(typed) ? Number(typed) - 1 : -1;
    if (typed === 'quit') break;
    if (round.choices[index]) made.push(index);
    else if (typed === 'undo' && made.pop() !== undefined) told = 0;
    else {
      report(`Choose the next message by its number, from 1 to ${round.choices.length}.`);
      continue;
    }
    round = show(duel(made));
  }
  input.close();
  process.stdin.destroy();
}
