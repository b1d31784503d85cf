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
