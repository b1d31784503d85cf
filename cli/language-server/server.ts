import {
  CodeActionKind,
  DidChangeWatchedFilesNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type CodeAction,
  type Connection,
  type Range,
  type TextDocumentIdentifier,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { version } from '../../package.json';
import { fileOf, Programs, type OpenProgram } from './programs.ts';
import { Publisher } from './publisher.ts';
import {
  completionList,
  diagnosticIn,
  hoverText,
  LEGEND,
  rangeIn,
  readingHint,
  semanticTokens,
} from './translation.ts';

/** Changes that arrive within this many milliseconds are read together. */
const PAUSE = 10;

type Asked = OpenProgram & { file: string; document: TextDocument };

/** Answers an editor from the language service, until the editor says to stop. */
export function serve(connection: Connection): void {
  const open = new TextDocuments(TextDocument);
  const complaints = new Set<string>();
  const complain = (problem: unknown): void => {
    const message = problem instanceof Error ? problem.message : String(problem);
    if (!complaints.has(message)) connection.console.warn(message);
    complaints.add(message);
  };
  const programs = new Programs(() => open.all(), complain);
  const publisher = new Publisher(connection, programs);
  let client: ClientCapabilities = {};
  let pending: NodeJS.Timeout | undefined;

  const refresh = (): void => {
    clearTimeout(pending);
    pending = setTimeout(() => {
      publisher.publish(open.all()).catch(complain);
      // A declaration in one file changes the colours and the readings of another.
      for (const feature of ['semanticTokens', 'inlayHint'] as const) {
        if (client.workspace?.[feature]?.refreshSupport && open.keys().length > 1)
          connection.languages[feature].refresh().catch(complain);
      }
    }, PAUSE);
  };

  /** A document that is not open has no answer. */
  const about = <Answer>(
    { uri }: TextDocumentIdentifier,
    answer: (asked: Asked) => Answer,
  ): Answer | null => {
    const document = open.get(uri);
    return document ? answer({ ...programs.of(uri), file: fileOf(uri), document }) : null;
  };

  connection.onInitialize(({ capabilities }) => {
    client = capabilities;
    return {
      serverInfo: { name: 'playout', version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        completionProvider: { triggerCharacters: [' '] },
        hoverProvider: true,
        inlayHintProvider: true,
        definitionProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        semanticTokensProvider: { legend: LEGEND, full: true },
      },
    };
  });
  connection.onInitialized(() => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, {
          watchers: [{ globPattern: '**/*.lsc' }],
        })
        .catch(complain);
  });

  open.onDidChangeContent(refresh);
  open.onDidSave(refresh);
  connection.onDidChangeWatchedFiles(refresh);
  open.onDidClose(() => {
    programs.forget();
    refresh();
  });

  connection.onCompletion(({ textDocument, position }) =>
    about(textDocument, ({ service, file, document }) => {
      const offset = document.offsetAt(position);
      return completionList(document, service.complete(file, offset), offset);
    }),
  );

  connection.onHover(({ textDocument, position }) =>
    about(textDocument, ({ service, file, document }) => {
      const found = service.hover(file, document.offsetAt(position));
      if (!found) return null;
      return {
        range: rangeIn(document, found),
        contents: { kind: 'plaintext', value: hoverText(found.explanations) },
      };
    }),
  );

  connection.languages.inlayHint.on(({ textDocument, range }) =>
    about(textDocument, ({ service, file, document }) =>
      service
        .readings(file, { start: document.offsetAt(range.start), end: document.offsetAt(range.end) })
        .flatMap((each) => readingHint(document, each) ?? []),
    ),
  );

  connection.onDefinition(({ textDocument, position }) =>
    about(textDocument, ({ service, file, document, documents }) =>
      service.definition(file, document.offsetAt(position)).flatMap((span) => {
        const target = documents.get(span.file);
        return target ? [{ uri: target.uri, range: rangeIn(target, span) }] : [];
      }),
    ),
  );

  connection.onCodeAction(({ textDocument, range }) =>
    about(textDocument, (asked) =>
      fixesIn(asked, range, client.workspace?.workspaceEdit?.documentChanges === true),
    ),
  );

  connection.languages.semanticTokens.on(
    ({ textDocument }) =>
      about(textDocument, ({ service, file, document }) => semanticTokens(document, service.roles(file))) ?? {
        data: [],
      },
  );

  open.listen(connection);
  connection.listen();
}

/** An edit that names the version that it was made for is refused once the text has moved on. Not every editor takes one. */
function fixesIn({ service, file, document }: Asked, range: Range, takesVersions: boolean): CodeAction[] {
  const { uri, version } = document;
  const [from, to] = [document.offsetAt(range.start), document.offsetAt(range.end)];
  const editOf = (edits: TextEdit[]): WorkspaceEdit =>
    takesVersions
      ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
      : { changes: { [uri]: edits } };
  return service.compiled.diagnostics
    .filter((found) => found.file === file && found.start <= to && from <= found.end)
    .flatMap((found) =>
      found.fixes.map((fix) => ({
        title: fix.title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnosticIn(document, found)],
        edit: editOf([{ range: rangeIn(document, fix), newText: fix.text }]),
      })),
    );
}
