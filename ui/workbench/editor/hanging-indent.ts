import { countColumn, type Extension } from '@codemirror/state';
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';

const indents = new MatchDecorator({
  regexp: /^(?:[\p{L}\p{N}_ -]{1,30}:)?[ \t]+/gu,
  decorate(add, from, _to, [indent], { state }) {
    const style = `--indent: ${countColumn(indent, state.tabSize)}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

/** A line that wraps hangs from its indentation or its label, so that the rest does not look like a new sentence. */
export const hangingIndent: Extension = ViewPlugin.define(
  (view) => ({
    lines: indents.createDeco(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.lines = indents.createDeco(view);
    },
  }),
  { decorations: ({ lines }) => lines },
);
