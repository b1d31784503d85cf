import { describe, expect, it } from 'vitest';
import semantics from '../../docs/semantics.md?raw';
import { compileToPlay, ELAPSE } from '../../index.ts';
import { fencedBlocks, programOf } from '../support/programs.ts';
import { Pair } from './compare.ts';
import { nodesOf } from './interpreter/state.ts';

const blocks = fencedBlocks(semantics);
const examples = blocks.flatMap(({ language, heading, text }, index) =>
  language === 'lsc' ? [{ heading, rules: text, script: blocks[index + 1].text }] : [],
);

/** Reads an event by way of an example scenario. */
function eventOf(rules, line) {
  const [step] = nodesOf(compileToPlay(`${rules}\nfor example, ${line}.`).specification.examples[0].main[0]);
  if (step.kind === 'delay') return { verb: ELAPSE, sender: null, args: { seconds: step.seconds.value } };
  const { verb, sender, args } = step.message;
  return {
    verb,
    sender: sender.value,
    args: Object.fromEntries(args.map(({ role, term }) => [role, term.value])),
  };
}

/** The run as the oracle has it. The engine only lends the words for events on which the two agree. */
function transcript(rules, script) {
  const pair = new Pair([programOf(rules)], 1);
  const { oracle } = pair;
  const answer = (line) => {
    if (line[0] === '?') {
      const { claims } = programOf(`${rules}\nit is possible that ${line.slice(2)}.`).specification;
      return [oracle.holds(pair.state, claims.at(-1)!.where) ? '  yes' : '  no'];
    }
    const refusal = pair.play(eventOf(rules, line.slice(2)));
    if (refusal) return [`! ${refusal.message}`];
    return pair.answers.filter(({ rule }) => rule !== null).map(({ text }) => `  ${text}`);
  };
  return script
    .split('\n')
    .filter((line) => /^[>?] /.test(line))
    .flatMap((line) => [line, ...answer(line)])
    .join('\n');
}

describe('the oracle runs docs/semantics.md', () => {
  it.each(examples)('$heading', ({ rules, script }) => {
    expect(transcript(rules, script)).toBe(script);
  });
});

describe('the engine and the oracle agree that', () => {
  it.each([
    [
      'equal requests are replaced as one',
      `when the user calls, the bell rings and the door opens. when the user calls, the bell rings.
       instead of the bell ringing, the lamp flashes.`,
      ['> the user calls', '  the lamp flashes', '  the door opens'],
    ],
    [
      'a write is out of turn before an increase that would come to the same',
      `when the user taps, the count changes to 1.
       when the user taps, the count increases and the count changes to 1.`,
      ['> the user taps', '  the count increases by 1', '  the count is set to 1'],
    ],
    [
      'a result does not change the answer to a question in its superstep',
      `The players are Ann and Bob. The bell can ring. the player may wait. when the player waits, the player wins.
       when a player wins, if the player can wait, the bell rings.`,
      ['> Ann waits', '  Ann wins', '  the bell rings'],
    ],
  ])('%s', (_, rules, lines) => {
    expect(transcript(rules, lines[0])).toBe(lines.join('\n'));
  });
});
