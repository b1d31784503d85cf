import type { SearchProgress, Solution, Synthesis, Verification } from '../index.ts';
import type { Coverage, ProblemKind, Prospect } from '../internal.ts';
import { counted } from './counted.ts';

/** The results of searches in words, for the terminal and the workbench alike. */

export const PROBLEM_TITLES: Record<ProblemKind, string> = {
  deadlock: 'Deadlock',
  'step-limit': 'Endless superstep',
  'copy-limit': 'Too many live copies',
  undefined: 'Undefined value',
  host: 'Host method failed',
  'hot-violation': 'Hot violation',
  stuck: 'No move and no result',
  'open-obligation': 'Open obligation',
  race: 'Race',
  'never-fires': 'Rule that never fires',
  requirement: 'Broken requirement',
  assumptions: 'Assumptions that no run keeps',
  claim: 'Broken claim',
  'vacuous-claim': 'Claim that says nothing',
};

export function progressText({ states, ply, bytes }: SearchProgress): string {
  return `${counted(states, 'state')}, at ply ${ply.toLocaleString('en')}, in ${Math.ceil(bytes / 2 ** 20)} MB`;
}

/** Whether the search was complete, why not, and what it took for granted. */
export function coverageText(
  { complete, states, statesPerPly, limits, assumptions }: Coverage,
  terminal?: number,
): string[] {
  const final = terminal === undefined ? '' : `, ${terminal.toLocaleString('en')} of them final`;
  const size = `${counted(states, 'state')}${final}, to ply ${(statesPerPly.length - 1).toLocaleString('en')}`;
  return [
    `The search is ${complete ? 'complete' : 'not complete'}: ${size}.`,
    ...limits.map(({ message }) => message),
    ...assumptions,
  ];
}

export function problemsText({ complete, problems }: Verification): string {
  if (problems.length > 0) return `${counted(problems.length, 'problem')}.`;
  return complete ? 'No problems.' : 'No problems in the states that were searched.';
}

export function synthesisText({ realizable }: Pick<Synthesis, 'realizable'>): string {
  if (realizable === null) return 'It is unknown whether the system can always meet its requirements.';
  return realizable
    ? 'The system can always meet its requirements.'
    : 'The system cannot always meet its requirements, whatever it chooses.';
}

export function noControllerText(found: Synthesis): string {
  const why = found.realizable === null ? found.limits.map(({ message }) => message) : [found.reason];
  return ['There is no controller.', synthesisText(found), ...why].join(' ');
}

export function prospectText(result: Prospect): string {
  if (!result) return 'not known';
  if ('draw' in result) return 'a draw';
  return result.plies === 0
    ? `${result.winner} has won`
    : `${result.winner} wins in ${counted(result.plies, 'move')}`;
}

export function solutionText({ result, complete }: Solution): string {
  return !result && complete ? 'No player can force a win.' : `With perfect play: ${prospectText(result)}.`;
}

/** What stands between a trace and its loop. */
export function loopText(loop: string[]): string {
  return loop.length > 0 ? 'and then, again and again:' : 'and then nothing more happens';
}
