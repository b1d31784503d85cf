import { css, html, nothing, type TemplateResult } from 'lit';
import type { Diagnostic, Refusal, RefusalKind, Source, Span } from '../index.ts';

/** The author's sentences, quoted with the part that matters marked. */

function flattened(text: string): string {
  return text.replace(/\/\/.*/g, '').replace(/\s+/g, ' ');
}

function quote(sentence: Span, part: Span | undefined): TemplateResult {
  const { file, line, start, end, text } = sentence;
  const isInside = part?.file === file && part.start >= start && part.end <= end && part.text !== text;
  const [from, to] = isInside ? [part.start - start, part.end - start] : [text.length, text.length];
  const [before, marked, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)].map(flattened);
  return html`<blockquote>${before}${marked ? html`<mark>${marked}</mark>` : nothing}${after}</blockquote>
    <cite>${file}:${line}</cite>`;
}

const HEADINGS: Partial<Record<RefusalKind, string>> = {
  forbidden: 'Refused by',
  unmet: 'Refused by',
  'not-offered': 'No rule offers this. The nearest is',
  over: 'The game is over, by',
};

/** `attempt` says in a word or two what was tried. */
export function showRefusal(attempt: string, refusal: Refusal): TemplateResult {
  const { kind, rule, message, sentence, part, definition } = refusal;
  const heading = HEADINGS[kind];
  const saysNoMore = heading && sentence && message.includes(flattened(sentence.text));
  return html`<div class="card wrong">
    <h2>${attempt}</h2>
    <p>${saysNoMore ? html`${heading} <b>${rule}</b>:` : message}</p>
    ${sentence ? quote(sentence, part) : nothing}
    ${
      definition
        ? html`<p>It fails in this definition:</p>
            ${quote(definition, part)}`
        : nothing
    }
  </div>`;
}

/** With the line that it points at. */
export function showDiagnostic(diagnostic: Diagnostic, sources: readonly Source[]): TemplateResult {
  const { file, line, column, start, end, severity, code, message } = diagnostic;
  const text = sources.find((source) => source.file === file)?.text;
  const before = text?.slice(0, start).split('\n').at(-1);
  const after = text?.slice(end).split('\n', 1)[0];
  return html`<div class="card wrong">
    <h2>${line > 0 ? `${file}:${line}:${column}` : ''} ${severity} ${code}</h2>
    ${
      text === undefined
        ? nothing
        : html`<blockquote>${before}<mark>${text.slice(start, end)}</mark>${after}</blockquote>`
    }
    <p class="lines">${message}</p>
  </div>`;
}

export const quotationStyles = css`
  .wrong {
    border-left: 4px solid var(--wrong);
    font-size: 0.9rem;
  }
  .wrong h2 {
    margin: 0;
    color: var(--wrong);
    font-size: 0.95rem;
  }
  .wrong p {
    margin: 0.25rem 0;
  }
  .lines {
    white-space: pre-line;
  }
  blockquote {
    margin: 0.35rem 0 0;
    font-family: Charter, Georgia, serif;
    font-size: 1.05rem;
  }
  mark {
    padding: 0 0.1em;
    border-radius: 0.2em;
    background: var(--marked);
    color: inherit;
    text-decoration: underline wavy var(--wrong) 1px;
    text-underline-offset: 0.2em;
  }
  cite {
    display: block;
    color: var(--faint);
    font-size: 0.75rem;
    font-style: normal;
    text-align: right;
  }
`;
