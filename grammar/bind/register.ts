import type { Chart } from '../../charts/model/chart.ts';
import type { RuleSyntax } from '../parse/syntax.ts';
import type { Mistake } from '../text/mistake.ts';
import type { Sentence } from '../text/sentences.ts';

/** Thrown by a sentence that speaks of a game's moves before they are all known. It is bound again when they are. */
export class TooEarly extends Error {}

/** Takes one sentence through some work, and reports its mistake if it has one. */
export type Reporter = <Result>(sentence: Sentence, work: () => Result) => Result | undefined;

/** A further way of wording rules, which a concept supplies, as it reads one program. */
export interface Register {
  /** Rules that every program has unless it switches them off. */
  readonly standard: Sentence[];
  /** Learns the program's words, once its declarations are applied. */
  learn(sentences: Sentence[]): void;
  /** Whether a sentence with "if" may be a rule, and no definition. */
  mayRule(sentence: Sentence): boolean;
  /** Learns the verbs of the `when` rules and offers. Gives the sentences that mean just what those trees say. */
  plainAmong(trees: ReadonlyMap<Sentence, RuleSyntax | undefined>): Set<Sentence>;
  /** Takes the sentence if it can read every word. */
  takes(sentence: Sentence): boolean;
  /** Why it could not, if it understood enough to say. */
  refusal(sentence: Sentence): Mistake | undefined;
  /** Adds the verbs and words of the sentences that it has taken to the vocabulary. */
  declare(): void;
  /** Is given the charts so far. From then on nothing is `TooEarly`. */
  open(charts: Chart[], names: ReadonlyMap<Sentence, string>, report: Reporter): void;
  /** Binds the rest of its sentences, and gives all the program's charts in their order. */
  close(charts: Chart[], apply: (sentence: Sentence, work: () => void) => void): Chart[];
}
