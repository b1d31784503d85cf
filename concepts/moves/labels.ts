import { or, TRUE, type Formula } from '../../charts/model/query.ts';
import { type Reader } from '../../grammar/parse/readings.ts';
import { stem } from '../../grammar/text/inflection.ts';
import { tokenize } from '../../grammar/text/lexer.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { type Verb } from './deed.ts';
import type { Doing } from './doing.ts';
import { GameMoves } from './game-moves.ts';
import { applied, offered } from './move-verbs.ts';

/** A rule's label as a word: the moves that it offers, or those that it forbids. */
export const labelled: Reader<Verb & { label: string }> = (input, at) =>
  [...input.vocabulary.labels].flatMap((label) => {
    if (label === input.sentence.label) return [];
    const stems = stemsOf(label);
    const joined = input.tokens[at]?.stem === stem(label.toLowerCase()) ? 1 : 0;
    const length =
      joined || (stems.every((each, index) => input.tokens[at + index]?.stem === each) ? stems.length : 0);
    if (length === 0) return [];
    input.reached(at + length);
    return [
      {
        end: at + length,
        // "A king move" is any move of a king, whatever rule offers it.
        cost: (input.vocabulary.nouns.has(input.tokens[at].word) ? 0.6 : 0.2) - length / 100,
        value: {
          name: 'label',
          label,
          takes: [],
          bind: (doing: Doing) => bindLabel(doing, label, [at, at + length]),
        },
      },
    ];
  });

const STEMS = new Map<string, string[]>();

function stemsOf(label: string): string[] {
  if (STEMS.size > 1000) STEMS.clear();
  const found =
    STEMS.get(label) ?? tokenize(label.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).map((token) => token.stem);
  STEMS.set(label, found);
  return found;
}

function bindLabel(doing: Doing, label: string, at: Range): void {
  const { scope, verb } = doing;
  const own = GameMoves.of(scope).charts.filter(
    ({ name, kind }) =>
      name.replace(/ \(.*\)$/, '') === label && (kind === 'offer' || kind === 'prohibition'),
  );
  if (own.length === 0)
    scope.refuse(
      at,
      `names the rule ${label}, which offers no move here. To switch it off, say "The rule ${label} does not apply."`,
    );
  const tests = own
    .map(offered)
    .flatMap((pattern): Formula[] =>
      pattern.verb === verb.verb ? [applied(scope, pattern, TRUE, verb, doing)] : [],
    );
  doing.require(or(...tests));
}

export function labelOf(verb: Verb): string | undefined {
  return 'label' in verb && typeof verb.label === 'string' ? verb.label : undefined;
}
