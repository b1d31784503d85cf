import type { Element } from '../charts/model/chart.ts';
import type { Diagnostic } from '../charts/model/diagnostic.ts';
import type { Formula, Term } from '../charts/model/query.ts';
import { bindCondition } from './bind/conditions.ts';
import { bindTerm } from './bind/phrases.ts';
import { bindScenario } from './bind/scenario.ts';
import { unreadable } from './parse/chunks.ts';
import { condition, phrases } from './parse/conditions.ts';
import { tokenize } from './text/lexer.ts';
import { attempt } from './text/mistake.ts';
import { withPassives } from './infer/passives.ts';
import { readRule } from './read-rules.ts';
import { Input, readOrRefuse, type Reader } from './parse/readings.ts';
import { Scope, type Context } from './bind/scope.ts';
import { refuseMalformed } from './sentence-sorts.ts';
import type { Sentence } from './text/sentences.ts';

/** What is typed while a program runs, read in that program's words. */

function reading<Value>(
  text: string,
  read: (sentence: Sentence) => Value,
): { value: Value } | { mistake: string } {
  const tokens = tokenize(text);
  if (tokens.at(-1)?.word === '.') tokens.pop();
  if (tokens.length === 0) return { mistake: 'There is nothing to read.' };
  const sentence = { source: { file: '', text }, section: '', tokens };
  let mistake: Diagnostic | undefined;
  const work = () => {
    refuseMalformed(sentence);
    return { value: read(sentence) };
  };
  return attempt(work, (found) => (mistake = found)) ?? { mistake: mistake?.message ?? '' };
}

/** One event or several, or time passing: "the user clicks e2", "2 seconds elapse". */
export function readEvents(context: Context, text: string): { value: Element[] } | { mistake: string } {
  return reading(text, (sentence) => {
    const { triggers, body } = withPassives(readRule(context, sentence).tree, context);
    return bindScenario(new Scope(context, sentence), [...triggers, ...body]);
  });
}

/** A test of the present state: "the player is in check". */
export function readQuestion(context: Context, text: string): { value: Formula } | { mistake: string } {
  return reading(text, (sentence) => {
    const found = readWhole(condition, context, sentence);
    const scope = new Scope(context, sentence);
    return scope.test((box) => bindCondition(scope, found, box));
  });
}

/** A value in the present state: "Black's score". */
export function readPhrase(context: Context, text: string): { value: Term } | { mistake: string } {
  return reading(text, (sentence) =>
    bindTerm(new Scope(context, sentence), readWhole(phrases.value, context, sentence), 'tested'),
  );
}

function readWhole<Value>(reader: Reader<Value>, { builder }: Context, sentence: Sentence): Value {
  return readOrRefuse(reader, new Input(sentence, builder.vocabulary, { isQuick: true }), 0, unreadable);
}
