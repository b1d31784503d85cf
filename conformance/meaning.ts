import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Chart } from '../charts/model/chart.ts';
import { meaningOf } from '../charts/model/shape.ts';
import { WORDS } from '../concepts/words.ts';
import { bundled } from '../games/index.ts';
import type { Outlined } from '../grammar/service/outline.ts';
import { Edition } from '../grammar/service/edition.ts';
import { compileToPlay, ReadingMemory, type CompileOptions, type Source } from '../index.ts';
import { mutationsOf } from './mutations.ts';
import { guarded, type Verdict } from './verdict.ts';

/** Every word counts: change one that matters, and the charts must change or there must be an error. */

export interface Trial {
  /** The sentence, with the change shown as `[was → is]`. */
  name: string;
  run: () => 'changed' | 'refused' | 'ignored';
}

/** Words that the reader is known to pass over. These are faults, not synonyms: a row goes when it is mended. */
const OPEN_FAULTS: Record<string, RegExp> = {
  '"no" or a number on the piece that is moved or chosen':
    /(?:move|jumps|promoted to) \[a(?: \w+)? → (?:no|two \w+)\]/,
  '"every" in a question about a move': /(?:can(?:not)? place|attacked by) \[an? → every\]/,
  '"only" in an offer to pass': /\[may → may only\] pass/,
  'the numbers that a property is said to take': /which is (?:\d+ or )?\[\d+ → \d+\](?: or |,)/,
  'an aside that recalls the rule as it was': /(?:though it still|instead of|counts as a move) [^,[]*\[/,
};

/** The trials that must pass. */
export function withoutOpenFaults(trials: Trial[]): Trial[] {
  return trials.filter(({ name }) => !Object.values(OPEN_FAULTS).some((fault) => fault.test(name)));
}

/**
 * "Only" adds nothing to a declaration, which lists all that there is. Nor does it to the one offer of a verb that
 * has an "if": the move is not allowed otherwise anyway.
 */
function isExhaustive({ sentence, charts, definitions, claims }: Outlined, all: Chart[]): boolean {
  if (charts.length + definitions.length + claims.length === 0) return true;
  const verbOf = ({ kind, main: [first] }: Chart): string | false =>
    kind === 'offer' && first.kind === 'message' && first.message.verb;
  const isSole = (chart: Chart): boolean =>
    verbOf(chart) !== false && all.every((other) => other === chart || verbOf(other) !== verbOf(chart));
  return charts.length === 1 && isSole(charts[0]) && sentence.tokens.some(({ word }) => word === 'if');
}

/** For the sentences of the sources from the one at `from` on. None if the program has an error already. */
export function trialsOf(sources: readonly Source[], given: CompileOptions = {}, from = 0): Trial[] {
  const { read, readBack, sentences, hasError } = new Edition(sources, WORDS, given);
  if (hasError) return [];
  const meaning = meaningOf(read.specification);
  const options = { ...given, memory: new ReadingMemory() };
  return sentences
    .filter((each) => sources.indexOf(each.sentence.source) >= from && readBack.of(each).kind !== 'unused')
    .flatMap((outlined) => {
      const {
        sentence: { source, tokens },
        start: first,
        end: last,
      } = outlined;
      const { model, charts } = read.specification;
      return (
        mutationsOf(tokens, model)
          .filter(({ sort }) => sort !== 'only' || !isExhaustive(outlined, charts))
          // What the opponent has is an enemy piece already.
          .filter(
            ({ start, text }) =>
              !(
                text.startsWith('enemy ') && /opponent (?:still )?has an? $/.test(source.text.slice(0, start))
              ),
          )
          .map(({ start, end, text }): Trial => {
            const { file, text: whole } = source;
            const shown = `${whole.slice(first, start)}[${whole.slice(start, end)} → ${text}]${whole.slice(end, last)}`;
            return {
              name: `${file}:${tokens[0].line} ${shown.replace(/\s+/g, ' ')}`,
              run() {
                const mutant = { file, text: whole.slice(0, start) + text + whole.slice(end) };
                const { program } = compileToPlay(
                  sources.map((each) => (each === source ? mutant : each)),
                  options,
                );
                if (!program) return 'refused';
                return meaningOf(program.specification) === meaning ? 'ignored' : 'changed';
              },
            };
          })
      );
    });
}

function sharedTrials(sharedDir: string): Trial[] {
  const textOf = (file: string): string => readFileSync(join(sharedDir, file), 'utf8');
  const files = readdirSync(sharedDir, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.lsc'),
  );
  const houseRules = [...textOf('house-rules/cases.txt').matchAll(/^= (\S+) (\S+)\n(?:\/\/.*\n)*> (.*)/gm)];
  return [
    ...files.sort().flatMap((file) => trialsOf([{ file, text: textOf(file) }])),
    ...houseRules.flatMap(([, file, game, text]) => {
      const { sources: [rules] = [], host } = bundled.get(game) ?? {};
      return trialsOf([rules, { file, text }], { host }, 1);
    }),
  ];
}

export function everyWordCounts(sharedDir: string): Verdict[] {
  const all = sharedTrials(sharedDir);
  const trials = withoutOpenFaults(all);
  console.log(`Left out, as faults that are still open: ${all.length - trials.length} changes of a word.`);
  return trials.flatMap(({ name, run }) =>
    guarded(name, () => [{ name, passed: run() !== 'ignored', detail: 'The charts are the same.' }]),
  );
}
