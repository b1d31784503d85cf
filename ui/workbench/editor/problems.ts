import type { Diagnostic as Lint } from '@codemirror/lint';
import { html, nothing, type TemplateResult } from 'lit';
import type { Diagnostic, Fix, Span } from '../../../index.ts';
import { counted } from '../../../protocols/counted.ts';
import type { LineEnds } from './line-ends.ts';
import { lastName } from '../last-name.ts';

export interface ProblemActions {
  show(problem: Diagnostic): void;
  fix(problem: Diagnostic, fix: Fix): void;
}

const MOST_LISTED = 100;

export function lintOf(problem: Diagnostic, ends: LineEnds, actions: ProblemActions): Lint {
  return {
    ...ends.range(problem),
    severity: problem.severity,
    message: problem.message,
    source: problem.code,
    actions: problem.fixes.map((fix) => ({ name: fix.title, apply: () => actions.fix(problem, fix) })),
  };
}

/** A file's name without its folders, and a line. */
export function placeOf({ file, line }: Span): string {
  return `${lastName(file)}:${line}`;
}

/** "2 errors, 1 warning". */
export function tally(problems: Diagnostic[]): string {
  const counts = (['error', 'warning'] as const).flatMap((severity) => {
    const { length } = problems.filter((each) => each.severity === severity);
    return length === 0 ? [] : [counted(length, severity)];
  });
  return counts.join(', ') || 'No problems';
}

export function problemList(problems: Diagnostic[], actions: ProblemActions): TemplateResult {
  const errorsFirst = problems.toSorted((one, other) => one.severity.localeCompare(other.severity));
  const unlisted = problems.length - MOST_LISTED;
  return html`<ul class="problems" aria-label="Problems">
    ${errorsFirst.slice(0, MOST_LISTED).map(
      (problem) =>
        html`<li>
          <button class="problem" @click=${() => actions.show(problem)}>
            <span class="severity ${problem.severity}">${problem.severity}</span>
            <span class="message">${problem.message}</span>
            <span class="place">${problem.file && `${placeOf(problem)} · `}${problem.code}</span>
          </button>
          ${problem.fixes.map(
            (fix) =>
              html`<button class="fix" @click=${() => actions.fix(problem, fix)}>${fix.title}</button>`,
          )}
        </li>`,
    )}
    ${unlisted > 0 ? html`<li class="place">… and ${unlisted} more</li>` : nothing}
  </ul>`;
}
