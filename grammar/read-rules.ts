import type { Chart } from '../charts/model/chart.ts';
import { bindChart } from './bind/charts.ts';
import type { Register } from './bind/register.ts';
import { Scope, type Context } from './bind/scope.ts';
import { inferNames, inferStates, inferVerbs } from './infer/inference.ts';
import { withPassives } from './infer/passives.ts';
import { chunk } from './parse/chunks.ts';
import { withRival, Input, readAll } from './parse/readings.ts';
import { parseRule } from './parse/rule-parser.ts';
import { type RuleSyntax, visitSyntax } from './parse/syntax.ts';
import type { Stages } from './read-stages.ts';
import { chooseReading } from './rivals.ts';
import { attempt } from './text/mistake.ts';
import type { Sentence } from './text/sentences.ts';
import { kindOf } from './parse/sentence-kind.ts';
import { watches } from './parse/stances.ts';
import { statement } from './bind/statements.ts';
import { isThirdPerson } from './text/inflection.ts';

export interface Rule {
  sentence: Sentence;
  tree: RuleSyntax;
  /** Another reading that is just as good. */
  rival?: RuleSyntax;
}

export function readRule(
  { builder: { vocabulary } }: Context,
  sentence: Sentence,
): Rule & { guessed: boolean } {
  let guessed = false;
  const [tree, rival] = withRival(
    (input) => {
      const read = (): RuleSyntax => parseRule(sentence, chunk(input), vocabulary.isFirstEdition);
      if (input.takesLater) return vocabulary.isFirstEdition ? undefined : attempt(read, () => {});
      const found = read();
      guessed = input.guessed;
      return found;
    },
    sentence,
    vocabulary,
  );
  if (!tree) throw new Error('A first reading is found or refused.');
  return { sentence, tree, rival, guessed };
}

/**
 * Reads the rules twice: the verbs and names that the first reading finds settle the doubts of the second. The register
 * takes those that it reads, unless they are `plain`.
 */
export function readRules(
  stages: Stages,
  sentences: Sentence[],
  dropped: ReadonlySet<Sentence>,
  register: Register | undefined,
): { rules: Rule[]; plain: ReadonlySet<Sentence> } {
  const { context } = stages;
  const learn = (parsed: Rule[]): Rule[] => {
    inferVerbs(context, parsed, context.writtenValues);
    inferStates(
      context,
      parsed.map(({ tree }) => tree),
    );
    const active = parsed.map(({ sentence, tree, rival }) => ({
      sentence,
      tree: withPassives(tree, context),
      rival: rival && withPassives(rival, context),
    }));
    inferVerbs(context, active, context.writtenValues);
    inferNames(
      context,
      active.filter(({ sentence }) => !dropped.has(sentence)),
    );
    return active;
  };
  const readFirst = stages.recalling('rules', (sentence: Sentence) =>
    attempt(
      () => readRule(context, sentence),
      () => {},
    ),
  );
  const first = new Map(sentences.map((sentence) => [sentence, readFirst(sentence)]));
  const plain =
    register?.plainAmong(new Map([...first].map(([sentence, found]) => [sentence, found?.tree]))) ??
    new Set(sentences);
  for (const sentence of sentences)
    if (!plain.has(sentence) && register?.takes(sentence)) first.delete(sentence);
  register?.declare();
  learn([...first].flatMap(([sentence, found]) => (found && !found.guessed ? [{ ...found, sentence }] : [])));
  const readAgain = stages.recalling('doubtful rules', (sentence: Sentence) => readRule(context, sentence));
  const second = [...first].flatMap(([sentence, earlier]) => {
    const read = (): Rule => ({ ...(earlier && !earlier.guessed ? earlier : readAgain(sentence)), sentence });
    return (dropped.has(sentence) ? attempt(read, () => {}) : stages.report(sentence, read)) ?? [];
  });
  return { rules: learn(second), plain };
}

export function bindRule(context: Context, { sentence, tree, rival }: Rule, name: string): Chart {
  const binder = (each: RuleSyntax) => (): Chart[] => [bindChart(new Scope(context, sentence), each, name)];
  return chooseReading(context, sentence, [tree, ...(rival ? [rival] : [])].map(binder))[0];
}

/** Whether it is a claim that speaks of more than one state, and so is read as a rule is. */
export function isClaimOfEvents(context: Context, sentence: Sentence): boolean {
  const { vocabulary } = context.builder;
  const { tokens } = sentence;
  const input = new Input(sentence, vocabulary, { isQuick: true });
  if (kindOf(sentence) !== 'statement' || !watches(input)) return false;
  const asState = readAll(statement, input);
  // "The horn sounds" could be the name of something that is true or false.
  let endsInVerb = false;
  visitSyntax(asState?.tree, (node) => {
    if (node.kind !== 'statement' || node.subject?.at[1] !== node.at[1]) return;
    const { word } = tokens[node.at[1] - 1];
    endsInVerb ||= isThirdPerson(word) && !vocabulary.parts.has(word);
  });
  if (asState && !endsInVerb) return false;
  const speaksOfTime = tokens.some(({ word }) => /^(?:eventually|before|within|when|then)$/.test(word));
  return (
    speaksOfTime ||
    attempt(
      () => readRule(context, sentence),
      () => {},
    ) !== undefined
  );
}
