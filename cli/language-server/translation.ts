import {
  CompletionItemKind,
  DiagnosticSeverity,
  SemanticTokensBuilder,
  type CompletionList,
  type Diagnostic as ProtocolDiagnostic,
  type InlayHint,
  type Range,
  type SemanticTokens,
  type SemanticTokensLegend,
} from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { ROLES, type Completion, type Diagnostic, type Role, type SentenceReading } from '../../index.ts';
import type { Explanation, RoleSpan } from '../../internal.ts';

/** The service's answers in the protocol's terms. */

/** Only standard token types, which every colour theme knows. */
const BY_ROLE: Record<Role, { token: string; item: CompletionItemKind }> = {
  keyword: { token: 'keyword', item: CompletionItemKind.Keyword },
  label: { token: 'decorator', item: CompletionItemKind.Reference },
  section: { token: 'namespace', item: CompletionItemKind.Module },
  comment: { token: 'comment', item: CompletionItemKind.Text },
  class: { token: 'class', item: CompletionItemKind.Class },
  object: { token: 'variable', item: CompletionItemKind.Variable },
  property: { token: 'property', item: CompletionItemKind.Property },
  value: { token: 'enumMember', item: CompletionItemKind.EnumMember },
  verb: { token: 'method', item: CompletionItemKind.Method },
  defined: { token: 'function', item: CompletionItemKind.Function },
  lifeline: { token: 'parameter', item: CompletionItemKind.Variable },
};

export const LEGEND: SemanticTokensLegend = {
  tokenTypes: ROLES.map((role) => BY_ROLE[role].token),
  tokenModifiers: [],
};

export function rangeIn(document: TextDocument, { start, end }: { start: number; end: number }): Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function diagnosticIn(document: TextDocument, found: Diagnostic): ProtocolDiagnostic {
  return {
    range: rangeIn(document, found),
    severity: found.severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code: found.code,
    source: 'playout',
    message: found.message,
  };
}

export function semanticTokens(document: TextDocument, spans: RoleSpan[]): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const { start, end, role } of spans) {
    const { line, character } = document.positionAt(start);
    builder.push(line, character, end - start, ROLES.indexOf(role), 0);
  }
  return builder.build();
}

export function completionList(
  document: TextDocument,
  { start, suggestions }: Completion,
  end: number,
): CompletionList {
  const range = rangeIn(document, { start, end });
  return {
    // Synonyms and the rest of a long list appear only as more is typed.
    isIncomplete: true,
    items: suggestions.map(({ text, role, detail }, index) => ({
      label: text,
      kind: BY_ROLE[role].item,
      detail,
      sortText: String(index).padStart(4, '0'),
      textEdit: { range, newText: text },
    })),
  };
}

export function hoverText(explanations: Explanation[]): string {
  return explanations
    .map(({ title, sort, notes, quotes }) => [`${title} (${sort})`, ...notes, ...quotes].join('\n'))
    .join('\n\n');
}

/** The read-back, after its sentence. An error has its diagnostic, and a reading in the very same words tells nothing. */
export function readingHint(
  document: TextDocument,
  { kind, text, reading, inferred, end }: SentenceReading,
): InlayHint | undefined {
  const parts = [
    ...(reading === text ? [] : [`⇒ ${reading}`]),
    ...(inferred.length > 0 ? [`Inferred: ${inferred.join(' ')}`] : []),
  ];
  if (kind === 'unread' || parts.length === 0) return undefined;
  return {
    position: document.positionAt(end),
    label: parts.join(' '),
    tooltip: parts.join('\n'),
    paddingLeft: true,
  };
}
