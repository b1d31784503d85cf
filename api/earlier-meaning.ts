import { isError, type Diagnostic, type Fix, type Span } from '../charts/model/diagnostic.ts';
import { STANDARD_RULES } from '../concepts/moves/rulebook.ts';
import { WORDS } from '../concepts/words.ts';
import type { ReadOptions } from '../grammar/read-stages.ts';
import { Edition } from '../grammar/service/edition.ts';
import { isIn, type Outlined } from '../grammar/service/outline.ts';
import { spanOf, splitSentences, type Source } from '../grammar/text/sentences.ts';

/** Compares today's reading of a program with the first edition's, and words the difference away. */

const TITLE = 'Keep the earlier meaning';

interface Edit extends Omit<Fix, 'title'> {
  source: Source;
}

/** A sentence that is no longer read as it was. */
interface Change {
  /** As the first edition read it. */
  was: Outlined;
  now: Outlined;
  /** Puts its earlier read-back in its place. */
  edit: Edit;
}

function edited(sources: readonly Source[], edits: Edit[]): Source[] {
  return sources.map((source) => ({
    file: source.file,
    text: edits
      .filter((edit) => edit.source === source)
      .reduceRight(
        (sofar, { start, end, text }) => sofar.slice(0, start) + text + sofar.slice(end),
        source.text,
      ),
  }));
}

export class Editions {
  readonly first: Edition;
  private readonly sources: readonly Source[];
  private readonly options: ReadOptions;

  constructor(sources: readonly Source[], { without, settings, host }: ReadOptions) {
    this.sources = sources;
    this.options = { without, settings, host };
    this.first = new Edition(sources, WORDS, { ...this.options, isFirstEdition: true });
  }

  /** The text, as far as words can keep it to its earlier meaning. */
  rewritten(): Source[] {
    const edits = this.faithful(this.changes(this.today(this.sources))).map(({ edit }) => edit);
    const sources = edited(this.sources, edits);
    return edited(
      sources,
      switchesFor(this.today(sources)).map(({ edit }) => edit),
    );
  }

  /** The diagnostics, with a fix for each error in a sentence that was once read. */
  withFixes(diagnostics: Diagnostic[]): Diagnostic[] {
    if (this.first.hasError) return diagnostics;
    const today = this.today(this.sources);
    const kept = this.faithful(this.changes(today).filter(({ now }) => today.readBack.errorIn(now)));
    return diagnostics.map((found) => {
      const { edit } = kept.find(({ now }) => isError(found) && isIn(now, found)) ?? {};
      if (!edit) return found;
      return { ...found, message: `${found.message}\n${advice(edit)}`, fixes: [...found.fixes, fixOf(edit)] };
    });
  }

  /** A warning for each sentence that has no error but means something else now, and for each rule that newly applies. */
  warnings(): Diagnostic[] {
    if (this.first.hasError) return [];
    const today = this.today(this.sources);
    const changes = this.changes(today);
    const kept = this.faithful(changes);
    const reread = changes
      .filter(({ now }) => !today.readBack.errorIn(now))
      .map((change) => {
        const { name, reading } = today.readBack.of(change.now);
        const isKept = kept.includes(change);
        const before = isKept
          ? advice(change.edit)
          : `Version 0.1 read it as: ${change.edit.text.trimEnd()}\nIf they differ in play, reword it.`;
        const message = `This is now read as: ${reading}\n${before}`;
        return warning(spanOf(change.now.sentence), message, name, isKept ? [change.edit] : []);
      });
    const applying = switchesFor(today).map(({ label, edit }) => {
      const message = `The standard rule ${label} now applies to this game. To play without it, add: ${edit.text.trim()}`;
      return warning(spanOf(today.sentences[today.sentences.length - 1].sentence), message, label, [edit]);
    });
    return [...reread, ...applying];
  }

  private today(sources: readonly Source[]): Edition {
    return new Edition(sources, WORDS, this.options);
  }

  private changes(today: Edition): Change[] {
    const { first } = this;
    return first.sentences.flatMap((was, index) => {
      const now = today.sentences[index];
      if (first.meaningOf(was) === today.meaningOf(now)) return [];
      const { source, tokens } = was.sentence;
      const [{ start }, { end }] = [tokens[0], was];
      const { kind, reading } = first.readBack.of(was);
      // A rule with no label is named by its line, so no line may move.
      const breaks = source.text.slice(start, end).match(/\r\n?|\n/g) ?? [];
      const text = (kind === 'unused' ? '' : reading) + breaks.join('');
      return [{ was, now, edit: { source, start: text.trim() ? start : was.start, end, text } }];
    });
  }

  /** Those whose edits, made together, are read today as their sentences were then. */
  private faithful(changes: Change[]): Change[] {
    if (changes.length === 0) return [];
    const edits = changes.map(({ edit }) => edit);
    const tried = this.today(edited(this.sources, edits));
    const shifts = new Map<Source, number>();
    const kept = changes.filter(({ was, edit: { source, start, end, text } }) => {
      const shift = shifts.get(source) ?? 0;
      shifts.set(source, shift + text.length - (end - start));
      const isWritten = ({ sentence, end: last }: Outlined): boolean =>
        sentence.source.file === source.file && start + shift < last && last <= start + shift + text.length;
      return tried.meaningOf(...tried.sentences.filter(isWritten)) === this.first.meaningOf(was);
    });
    // One that is kept may have leant on one that is not.
    return kept.length === changes.length ? kept : this.faithful(kept);
  }
}

/** For each standard rule that applies, a last sentence that switches it off. */
function switchesFor({ readBack, sentences }: Edition): { label: string; edit: Edit }[] {
  const standard = readBack.standard();
  const source = sentences.at(-1)?.sentence.source;
  return splitSentences(STANDARD_RULES).flatMap(({ label = '', tokens }) => {
    if (!source || !standard.some(({ start }) => start === tokens[0].start)) return [];
    const { length } = source.text;
    const text = `${source.text.endsWith('\n') ? '' : '\n'}\nThe rule ${label} does not apply.\n`;
    return [{ label, edit: { source, start: length, end: length, text } }];
  });
}

function advice({ text }: Edit): string {
  return text.trim()
    ? `To keep what it meant in version 0.1, write: ${text.trimEnd()}`
    : 'It had no effect in version 0.1. To keep that, take it out.';
}

function fixOf({ start, end, text }: Edit): Fix {
  return { title: TITLE, start, end, text };
}

function warning(span: Span, message: string, rule: string, edits: Edit[]): Diagnostic {
  return {
    ...span,
    severity: 'warning',
    code: 'changed-reading',
    message,
    rules: [rule],
    fixes: edits.map(fixOf),
  };
}
