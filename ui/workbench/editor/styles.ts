import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { css } from 'lit';

export const styles = css`
  :host {
    --warning: light-dark(#8a5a00, #f0c060);
    --code: ui-monospace, 'SF Mono', 'Cascadia Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
    height: 100%;
  }
  .pane {
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--card);
  }
  .text {
    flex: 1;
    min-height: 6rem;
  }

  .role-keyword,
  .option-keyword .cm-completionLabel {
    color: light-dark(#7a3bb0, #d2a8ff);
  }
  .role-label,
  .option-label .cm-completionLabel {
    font-weight: 700;
  }
  .role-section {
    color: var(--accent);
    font-weight: 700;
  }
  .role-comment {
    color: var(--faint);
    font-style: italic;
  }
  .role-class,
  .role-lifeline,
  .option-class .cm-completionLabel,
  .option-lifeline .cm-completionLabel {
    color: light-dark(#0b62b8, #82b8ff);
  }
  .role-lifeline,
  .role-object,
  .role-verb {
    font-weight: 600;
  }
  .role-lifeline {
    font-style: italic;
  }
  .role-object,
  .option-object .cm-completionLabel {
    color: light-dark(#1f3f9e, #aab8ff);
  }
  .role-property,
  .option-property .cm-completionLabel {
    color: light-dark(#a3226b, #ff9ccb);
  }
  .role-value,
  .option-value .cm-completionLabel {
    color: light-dark(#3d7012, #a9d67c);
  }
  .role-verb,
  .option-verb .cm-completionLabel {
    color: light-dark(#a84a00, #ffb070);
  }
  .role-defined,
  .option-defined .cm-completionLabel {
    color: light-dark(#00716c, #5fd4c8);
  }
  .pointed {
    border-radius: 2px;
    background: var(--marked);
    box-shadow: 0 2px 0 var(--ink);
  }

  .explanation {
    max-height: 18rem;
    padding: 0.5rem 0.7rem;
    overflow: auto;
  }
  .explanation p,
  .explanation blockquote {
    margin: 0.2rem 0;
  }
  .explanation section + section {
    margin-top: 0.4rem;
    padding-top: 0.3rem;
    border-top: 1px solid var(--line);
  }
  .explanation blockquote {
    padding-left: 0.5rem;
    border-left: 2px solid var(--line);
    font: 0.78rem/1.45 var(--code);
  }
  .sort,
  .place {
    color: var(--faint);
    font-size: 0.78rem;
  }

  /* Its height does not follow its words, so that the text stays still as the cursor moves. */
  .read-back {
    box-sizing: border-box;
    height: 4.3rem;
    min-height: 1.8rem;
    padding: 0.25rem 0.6rem;
    overflow: auto;
    overflow-wrap: anywhere;
    border-top: 1px solid var(--line);
    font-size: 0.82rem;
    line-height: 1.25rem;
  }
  .read-back p {
    margin: 0;
  }
  .read-back .sort {
    font-weight: 600;
  }

  .bar button,
  .problems button,
  .explanation button {
    min-height: 1.75rem;
    padding: 0.1rem 0.55rem;
    font-size: 0.8rem;
  }
  .explanation button {
    margin-top: 0.3rem;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem;
    align-items: center;
    padding: 0.3rem 0.4rem;
    border-top: 1px solid var(--line);
  }
  .bar .tally {
    margin-right: auto;
    border-color: transparent;
    opacity: 1;
    font-weight: 600;
  }
  .bar .first {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .bar .tally:disabled {
    color: var(--faint);
    font-weight: 400;
  }
  .tally::before {
    content: '✓ ' / '';
  }
  .tally[aria-expanded='true']::before {
    content: '▾ ' / '';
  }
  .tally[aria-expanded='false']::before {
    content: '▸ ' / '';
  }
  .bar [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--card);
    font-weight: 600;
  }
  .problems {
    flex: none;
    max-height: 30%;
    margin: 0;
    padding: 0 0.4rem 0.3rem;
    overflow: auto;
    list-style: none;
  }
  .problems .problem {
    width: 100%;
    padding-block: 0.25rem;
    border-color: transparent;
    outline-offset: -2px;
    text-align: left;
  }
  .severity {
    font-weight: 600;
    text-transform: capitalize;
  }
  .severity.warning {
    color: var(--warning);
  }
  .severity.error,
  .tally.error {
    color: var(--wrong);
  }
  .problems .fix {
    margin: 0 0 0.3rem 0.55rem;
    color: var(--accent);
  }
`;

/** What CodeMirror styles itself has to be restyled through CodeMirror, whose rules are the more specific. */
export const editorTheme: Extension = EditorView.theme({
  '&': { height: '100%', fontSize: '0.84rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--code)', lineHeight: '1.6' },
  '.cm-content': { padding: '0.5rem 0 4rem', caretColor: 'var(--ink)', outline: 'none' },
  '.cm-line': {
    '--hang': 'min(var(--indent, 4ch), 30vw)',
    padding: '0 0.6rem 0 calc(var(--hang) + 0.6rem)',
    textIndent: 'calc(-1 * var(--hang))',
  },
  '.cm-line *': { textIndent: '0' },
  '.selected-sentence': {
    background: 'color-mix(in srgb, var(--accent) 8%, transparent)',
    boxShadow: 'inset 3px 0 0 var(--accent)',
  },
  '.cm-gutters': { border: 'none', background: 'var(--card)', color: 'var(--faint)', fontSize: '0.75rem' },
  '.cm-lineNumbers .cm-gutterElement': {
    minWidth: '2.4rem',
    padding: '0 0.5rem 0 0',
    lineHeight: '1.344rem',
  },
  '.cm-placeholder': { color: 'var(--faint)' },
  '.cm-lintRange': {
    backgroundImage: 'none',
    paddingBottom: '0',
    textUnderlineOffset: '0.25em',
    textDecorationSkipInk: 'none',
  },
  '.cm-lintRange-error': {
    textDecoration: 'underline wavy var(--wrong) 1px',
    background: 'color-mix(in srgb, var(--wrong) 10%, transparent)',
  },
  '.cm-lintRange-warning': { textDecoration: 'underline dotted var(--warning) 2px' },
  '.cm-tooltip': {
    maxWidth: 'min(32rem, 92vw)',
    border: '1px solid var(--line)',
    borderRadius: '0.45rem',
    background: 'var(--card)',
    boxShadow: '0 4px 16px #0003',
    overflow: 'hidden',
  },
  '.cm-tooltip-section:not(:first-child)': { borderTop: '1px solid var(--line)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    maxHeight: '15em',
    maxWidth: 'min(24rem, 90vw)',
    fontFamily: 'var(--code)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    display: 'flex',
    gap: '1.5rem',
    justifyContent: 'space-between',
    padding: '0.2rem 0.6rem',
  },
  '.cm-tooltip-autocomplete ul li[aria-selected]': {
    background: 'var(--hover)',
    color: 'inherit',
    boxShadow: 'inset 3px 0 0 var(--accent)',
  },
  '.cm-completionLabel': { overflow: 'hidden', textOverflow: 'ellipsis' },
  '.cm-completionMatchedText': { fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': { color: 'var(--faint)', font: '0.75rem/1.5 system-ui, sans-serif' },
  '.cm-diagnostic': { padding: '0.45rem 0.7rem' },
  '.cm-diagnostic-error': { borderLeft: '3px solid var(--wrong)' },
  '.cm-diagnostic-warning': { borderLeft: '3px solid var(--warning)' },
  '.cm-diagnosticAction': {
    display: 'block',
    minHeight: '1.75rem',
    margin: '0.35rem 0 0.2rem',
    padding: '0.1rem 0.55rem',
    border: '1px solid var(--line)',
    borderRadius: '0.5rem',
    background: 'var(--card)',
    color: 'var(--accent)',
  },
  '.cm-panels': { background: 'var(--hover)', color: 'inherit' },
  '.cm-panels-top': { borderBottom: '1px solid var(--line)' },
  '.cm-textfield, .cm-button': {
    minHeight: '1.6rem',
    border: '1px solid var(--line)',
    borderRadius: '0.35rem',
    background: 'var(--card)',
    color: 'inherit',
    fontSize: '0.8rem',
  },
  '.cm-panel.cm-search [name=close]': { minHeight: '1.6rem', color: 'inherit' },
  '.cm-searchMatch': { background: 'var(--marked)' },
  '.cm-searchMatch-selected': { outline: '1px solid var(--ink)' },
});
