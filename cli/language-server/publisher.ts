import { basename } from 'node:path';
import type { Connection, Diagnostic } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { baseOfVariant, fileOf, type Programs } from './programs.ts';
import { diagnosticIn, rangeIn } from './translation.ts';

/** Keeps the editor's diagnostics up to date for every file that is read with an open one. */
export class Publisher {
  private readonly connection: Connection;
  private readonly programs: Programs;
  private published = new Set<string>();

  constructor(connection: Connection, programs: Programs) {
    this.connection = connection;
    this.programs = programs;
  }

  async publish(open: TextDocument[]): Promise<void> {
    const byUri = new Map<string, Diagnostic[]>();
    for (const document of open) {
      if (byUri.has(document.uri)) continue;
      const base = baseOfVariant(document.uri);
      if (base !== undefined) {
        byUri.set(document.uri, this.ofVariant(document, base));
        continue;
      }
      const { service, documents } = this.programs.of(document.uri);
      for (const [file, each] of documents) {
        const own = service.compiled.diagnostics.filter((found) => found.file === file);
        byUri.set(
          each.uri,
          own.map((found) => diagnosticIn(each, found)),
        );
      }
    }
    const sent = [...new Set([...this.published, ...byUri.keys()])].map((uri) => {
      const version = open.find((document) => document.uri === uri)?.version;
      return this.connection.sendDiagnostics({ uri, version, diagnostics: byUri.get(uri) ?? [] });
    });
    this.published = new Set(byUri.keys());
    await Promise.all(sent);
  }

  /** What a variant breaks in the files above is its own fault, and is shown on its first line. */
  private ofVariant(variant: TextDocument, base: string): Diagnostic[] {
    const { service, documents } = this.programs.of(variant.uri);
    const without = this.programs.inFolder(base).service.compiled.diagnostics;
    return service.compiled.diagnostics.flatMap((found): Diagnostic[] => {
      if (found.file === fileOf(variant.uri)) return [diagnosticIn(variant, found)];
      const document = documents.get(found.file);
      const isOld = without.some(
        ({ file, start, code }) => file === found.file && start === found.start && code === found.code,
      );
      if (isOld || !document) return [];
      const message = `With this variant, at ${basename(found.file)}:${found.line}: ${found.message}`;
      const location = { uri: document.uri, range: rangeIn(document, found) };
      return [
        {
          ...diagnosticIn(variant, { ...found, start: 0, end: 0, message }),
          relatedInformation: [{ location, message: found.message }],
        },
      ];
    });
  }
}
