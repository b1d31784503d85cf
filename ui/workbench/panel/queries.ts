import { ELAPSE, elementsOf, type Message } from '../../../index.ts';
import type { GameContext } from '../queries.ts';

/** An event from outside, and what the system has sent since, each message with how often. */
export interface Exchange {
  event: string;
  messages: { text: string; rule: string; times: number }[];
  more: number;
}

const MOST_EXCHANGES = 6;
const MOST_MESSAGES = 10;

/** The patterns of all that can come from outside, and whether any rule waits for the clock. */
export function inputs({ program }: GameContext): { messages: Message[]; isTimed: boolean } {
  const { footprints, inputs: monitored } = program.analysis;
  const offered = footprints.flatMap(({ chart, sends }) =>
    chart.kind === 'offer' || chart.kind === 'action' ? sends : [],
  );
  const isTimed = program.charts
    .flatMap(elementsOf)
    .some((element) => 'seconds' in element || (element.kind === 'forbid' && element.until?.kind === 'time'));
  return { messages: [...offered, ...monitored.map(({ message }) => message)], isTimed };
}

/** The latest exchanges, newest first. */
export function exchanges({ game }: GameContext): Exchange[] {
  const { history, startTrace } = game;
  const found: Exchange[] = [];
  for (let end = history.length; end >= 0 && found.length < MOST_EXCHANGES;) {
    let at = end - 1;
    while (at >= 0 && history[at].events[0].verb === ELAPSE) at--;
    const traces = [
      at < 0 ? startTrace : history[at].trace,
      ...history.slice(at + 1, end).map(({ trace }) => trace),
    ];
    const counts = new Map<string, Exchange['messages'][number]>();
    for (const { text, rule } of traces.flat()) {
      const times = (counts.get(text)?.times ?? 0) + 1;
      // A message that is sent again moves to the end.
      counts.delete(text);
      if (rule !== null) counts.set(text, { text, rule, times });
    }
    const messages = [...counts.values()].slice(-MOST_MESSAGES);
    if (at >= 0 || messages.length > 0)
      found.push({
        event: at < 0 ? 'the start' : history[at].text,
        messages,
        more: counts.size - messages.length,
      });
    end = at;
  }
  return found;
}
