import type { Chart, Message, Term } from '../../../index.ts';
import { nodesOf } from './state.ts';

function mayEqual(one?: Term, other?: Term): boolean {
  return one?.kind !== 'constant' || other?.kind !== 'constant' || one.value === other.value;
}

function maySend(chart: Chart, pattern: Message): boolean {
  return nodesOf(chart).some(({ mode, message }) => {
    if (mode !== 'executed' || !mayEqual(message.sender, pattern.sender)) return false;
    if (pattern.property) return message.property === pattern.property;
    const isGiven = ({ role, term }): boolean =>
      message.args.some((arg) => arg.role === role && mayEqual(arg.term, term));
    return message.verb === pattern.verb && pattern.args.every(isGiven);
  });
}

/** The messages that a part of a chart monitors or forbids. */
function heardIn(data: unknown): Message[] {
  return nodesOf(data).flatMap(
    ({ breakers, message, mode }) => breakers ?? (message && mode !== 'executed' ? [message] : []),
  );
}

/**
 * What can come from outside in a program with no offers: a message that no chart sends, and a change that only its
 * own consequences can make.
 */
export function inputsOf(charts: Chart[]): Message[] {
  const isUnsent = (pattern: Message, among: Iterable<Chart>): boolean =>
    ![...among].some((chart) => maySend(chart, pattern));
  const running = new Set<Chart>();
  const canCome = (pattern: Message): boolean =>
    !isUnsent(pattern, running) || (!pattern.property && isUnsent(pattern, charts));
  for (let count = -1; count < running.size;) {
    count = running.size;
    for (const chart of charts)
      if (chart.kind !== 'universal' || heardIn(chart.prechart).some(canCome)) running.add(chart);
  }
  const isUsers = ({ sender }: Message): boolean => sender?.kind === 'constant' && sender.value === 'user';
  return charts
    .flatMap((chart) =>
      chart.watch === 'requirement'
        ? [...heardIn(chart.prechart), ...heardIn(chart.main).filter(isUsers)]
        : heardIn(chart),
    )
    .filter((pattern) =>
      pattern.property
        ? isUnsent(pattern, running)
        : !pattern.verb.startsWith('#') && isUnsent(pattern, charts),
    )
    .filter(({ property, args }) => !property || args.some(({ role }) => role === 'to'))
    .map((pattern) => ({
      ...pattern,
      ...(pattern.property && { verb: '#set', args: pattern.args.filter(({ role }) => role === 'to') }),
      where: { kind: 'and', parts: [] },
    }));
}
