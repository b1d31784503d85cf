import { ELAPSE, type GameEvent } from './events.ts';

const WIDTH = 80;

/** The ticks of a clock are told as one wait. */
export function stepsOf(events: Pick<GameEvent, 'verb' | 'args' | 'text'>[]): string[] {
  const steps: string[] = [];
  let waited = 0;
  for (const [index, { verb, args, text }] of events.entries()) {
    if (verb !== ELAPSE) steps.push(text);
    else waited += Math.round(Number(args.seconds) * 1000);
    if (waited === 0 || events[index + 1]?.verb === ELAPSE) continue;
    steps.push(waited === 1000 ? '1 second elapses' : `${waited / 1000} seconds elapse`);
    waited = 0;
  }
  return steps;
}

export function exampleText(name: string, steps: string[]): string {
  const lines = [`${name}: for example`];
  for (const part of steps) {
    const line = lines.pop() ?? '';
    lines.push(...(line.length + part.length > WIDTH ? [`${line},`, `    ${part}`] : [`${line}, ${part}`]));
  }
  return `${lines.join('\n')}.`;
}
