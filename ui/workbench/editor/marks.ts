import { StateEffect, StateField, type EditorState, type Extension, type Range } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { RoleSpan, SentenceOutline } from '../../../internal.ts';
import type { LineEnds } from './line-ends.ts';

/** Decorations that are replaced whole, and until then move with the text. */
function layer(): {
  field: StateField<DecorationSet>;
  set(ranges: Range<Decoration>[]): StateEffect<unknown>;
} {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.findLast((effect) => effect.is(replace))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, set: (ranges) => replace.of(Decoration.set(ranges, true)) };
}

const roles = layer();
const pointed = layer();
const selected = layer();

export function showRoles(spans: RoleSpan[], ends: LineEnds): StateEffect<unknown> {
  return roles.set(
    spans.map(({ role, start, end }) =>
      Decoration.mark({ class: `role-${role}` }).range(ends.toEditor(start), ends.toEditor(end)),
    ),
  );
}

export function showPointed(range?: { from: number; to: number }): StateEffect<unknown> {
  const isShown = range && range.from < range.to;
  return pointed.set(isShown ? [Decoration.mark({ class: 'pointed' }).range(range.from, range.to)] : []);
}

export function showSelected({ doc }: EditorState, sentence?: PlacedSentence): StateEffect<unknown> {
  if (!sentence) return selected.set([]);
  const [first, last] = [doc.lineAt(sentence.from).number, doc.lineAt(sentence.to).number];
  return selected.set(
    Array.from({ length: last - first + 1 }, (_, index) =>
      Decoration.line({ class: 'selected-sentence' }).range(doc.line(first + index).from),
    ),
  );
}

/** The coloured words at a place, or else the plain word there. */
export function phraseAt(state: EditorState, position: number): { from: number; to: number } | null {
  let found: { from: number; to: number } | null = state.wordAt(position);
  state.field(roles.field).between(position, position, (from, to) => void (found = { from, to }));
  return found;
}

export type PlacedSentence = Pick<SentenceOutline, 'rule' | 'definition'> & { from: number; to: number };

export const setSentences = StateEffect.define<PlacedSentence[]>();

export const sentences = StateField.define<PlacedSentence[]>({
  create: () => [],
  update(all, { effects, changes }) {
    const fresh = effects.findLast((effect) => effect.is(setSentences));
    if (fresh) return fresh.value;
    return changes.empty
      ? all
      : all.map((each) => ({ ...each, from: changes.mapPos(each.from), to: changes.mapPos(each.to, 1) }));
  },
});

/** The sentence with the cursor in it, or after it on the same line. */
export function sentenceAtCursor(state: EditorState): PlacedSentence | undefined {
  const { head } = state.selection.main;
  const found = state.field(sentences).findLast(({ from }) => from <= head);
  return found && found.to >= state.doc.lineAt(head).from ? found : undefined;
}

/** The sentence at the cursor, if it has no full stop yet and the cursor is at its end. */
export function unfinishedSentence(state: EditorState): PlacedSentence | undefined {
  const found = sentenceAtCursor(state);
  const isAtEnd = found && found.to <= state.selection.main.head;
  return isAtEnd && state.sliceDoc(found.to - 1, found.to) !== '.' ? found : undefined;
}

export const marks: Extension = [roles.field, pointed.field, selected.field, sentences];
