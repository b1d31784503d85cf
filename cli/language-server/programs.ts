import { basename, dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { LanguageService, PlayoutError, type Source } from '../../index.ts';
import { readRuleFile, ruleFilesIn } from '../../server/rule-files.ts';

/** Files that are read together. A source is named by its path, or by its URI if it has none. */
export interface OpenProgram {
  service: LanguageService;
  documents: ReadonlyMap<string, TextDocument>;
}

/** Some editors do not encode a % in a name. A file on another host has no path, except on Windows. */
function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri.replace(/%(?![\da-f]{2})/gi, '%25'));
  } catch {
    return undefined;
  }
}

export function fileOf(uri: string): string {
  return pathOf(uri) ?? uri;
}

/** The folder whose program a variant adds to. */
export function baseOfVariant(uri: string): string | undefined {
  const folder = dirname(pathOf(uri) ?? '');
  return basename(folder) === 'variants' ? dirname(folder) : undefined;
}

/** The programs that open documents belong to. Each is read again only when one of its texts has changed. */
export class Programs {
  private readonly open: () => TextDocument[];
  private readonly complain: (message: string) => void;
  private readonly latest = new Map<string, LanguageService>();

  constructor(open: () => TextDocument[], complain: (message: string) => void) {
    this.open = open;
    this.complain = complain;
  }

  /** A file is read with its folder, and a variant with the folder above, but not with other variants. */
  of(uri: string): OpenProgram {
    const base = baseOfVariant(uri);
    if (base !== undefined) return this.read(uri, [...this.filesIn(base), fileOf(uri)]);
    const path = pathOf(uri);
    return path === undefined ? this.read(uri, [uri]) : this.inFolder(dirname(path));
  }

  inFolder(folder: string): OpenProgram {
    return this.read(folder, this.filesIn(folder));
  }

  forget(): void {
    this.latest.clear();
  }

  private filesIn(folder: string): string[] {
    const open = this.open().map(({ uri }) => fileOf(uri));
    const saved = this.orNothing(() => ruleFilesIn(folder)) ?? [];
    return [...new Set([...saved, ...open.filter((file) => dirname(file) === folder)])].sort();
  }

  private read(key: string, files: string[]): OpenProgram {
    const open = new Map(this.open().map((document) => [fileOf(document.uri), document]));
    const documents = new Map<string, TextDocument>();
    for (const file of files) {
      const document =
        open.get(file) ??
        this.orNothing(() =>
          TextDocument.create(pathToFileURL(file).href, 'lsc', 0, readRuleFile(file).text),
        );
      if (document) documents.set(file, document);
    }
    const sources = [...documents].map(([file, document]) => ({ file, text: document.getText() }));
    const known = this.latest.get(key);
    const service = known && areSame(known.sources, sources) ? known : new LanguageService(sources);
    this.latest.set(key, service);
    return { service, documents };
  }

  /** A neighbour that cannot be read must not silence the file being edited. */
  private orNothing<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      this.complain(error.message);
      return undefined;
    }
  }
}

function areSame(some: readonly Source[], others: readonly Source[]): boolean {
  return (
    some.length === others.length &&
    some.every(({ file, text }, index) => file === others[index].file && text === others[index].text)
  );
}
