import { PlayoutError } from '../machine/playout-error.ts';

/**
 * A transaction's `choices` are what it takes to run it again: for each step at which the system had a choice, the
 * index of the message sent. Before those may come one negative number, -1 less a new seed for chance.
 * On a line of text they follow the event, as in "Ann rolls [seed 7] [order 2 1]", and the order counts from 1.
 */

/** With a seed or an order, this line starts the game again, for rules that draw on chance or choose at their start. */
export const RESTART = 'restart';

const NOTE = /^\[\s*(seed|order)\b([^\]]*)\]$/i;
const LARGEST_SEED = 2 ** 32 - 1;

export function choicesOf(seed: number | undefined, order: readonly number[]): number[] {
  return seed === undefined ? [...order] : [-1 - seed, ...order];
}

export function seedOf(choices: readonly number[]): number | undefined {
  return choices[0] < 0 ? -1 - choices[0] : undefined;
}

export function orderOf(choices: readonly number[]): readonly number[] {
  return choices[0] < 0 ? choices.slice(1) : choices;
}

export function writeEventLine(text: string, choices: readonly number[]): string {
  const [seed, order] = [seedOf(choices), orderOf(choices).map((index) => index + 1)];
  return `${text}${seed === undefined ? '' : ` [seed ${seed}]`}${order.length === 0 ? '' : ` [order ${order.join(' ')}]`}`;
}

/** Takes the notes off the end of a line. A bad one throws a `PlayoutError`. */
export function readEventLine(line: string): { text: string; choices: number[] } {
  const notes = new Map<string, number[]>();
  let text = line.trimEnd();
  while (text.endsWith(']')) {
    const start = text.lastIndexOf('[');
    const [, word, written] = NOTE.exec(text.slice(Math.max(start, 0))) ?? [];
    if (word === undefined) break;
    const name = word.toLowerCase();
    const parts = written.trim().split(/[\s,]+/);
    const numbers = parts.map((part) => (/^\d+$/.test(part) ? Number(part) : NaN));
    const isGood =
      name === 'seed'
        ? numbers.length === 1 && numbers[0] <= LARGEST_SEED
        : numbers.every((number) => number >= 1);
    if (!isGood || notes.has(name))
      throw new PlayoutError(
        `A line may end with one "[seed 7]", from 0 to ${LARGEST_SEED}, and one "[order 2 1]", which counts from 1.`,
      );
    notes.set(name, numbers);
    text = text.slice(0, start).trimEnd();
  }
  const order = (notes.get('order') ?? []).map((number) => number - 1);
  return { text, choices: choicesOf(notes.get('seed')?.[0], order) };
}

/** An order without the choices at its end that the default strategy makes anyway. */
export function withoutDefaults(order: readonly number[]): number[] {
  return order.slice(0, order.findLastIndex((index) => index > 0) + 1);
}
