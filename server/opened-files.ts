import { createHash } from 'node:crypto';
import { accessSync, constants, lstatSync, realpathSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PlayoutError, type Source } from '../index.ts';
import type { Conflict, Creation, OpenedSource, Saved, Saving } from '../protocols/opened-program.ts';
import { writeDurably } from './durable-file.ts';
import { RequestError } from './request-error.ts';
import {
  hasRuleExtension,
  isRuleFileName,
  reading,
  readRuleFile,
  ruleFilesIn,
  shownName,
  writing,
  type Place,
} from './rule-files.ts';

interface RuleFile {
  /** What the author and the diagnostics call it. */
  file: string;
  /** Absolute, and free of links when it was opened. */
  path: string;
}

const BOM = '\ufeff';

/**
 * The files behind the workbench. A request picks one by its id and never gives a path. Reading, comparing and
 * writing are synchronous, so two saves cannot both pass the comparison.
 */
export class OpenedFiles {
  readonly key: string;
  private readonly places: (Place & { path: string })[];
  /** A deleted file stays here, so that the page can bring it back. */
  private readonly served = new Map<string, RuleFile>();

  constructor(places: readonly Place[]) {
    this.places = places.map((place) => {
      const { kind, name } = place;
      const path = kind === 'bundled' ? name : reading(name, () => realpathSync(name));
      if (kind === 'file' && !hasRuleExtension(path))
        throw new PlayoutError(`"${name}" is not an .lsc file, and the workbench opens no other kind.`);
      return { ...place, path };
    });
    this.key = digest(JSON.stringify(this.places.map(({ path }) => path)));
  }

  get canCreate(): boolean {
    return this.places.some(({ kind }) => kind === 'folder');
  }

  /** Every source as it is now. One bad file does not hide the others. */
  read(): { sources: OpenedSource[]; problems: string[] } {
    const sources = new Map<string, OpenedSource>();
    const problems: string[] = [];
    const add = (source: OpenedSource): void => void sources.set(source.id, source);
    const attempt = (act: () => void): void => {
      try {
        act();
      } catch (error) {
        if (!(error instanceof PlayoutError)) throw error;
        problems.push(error.message);
      }
    };
    for (const place of this.places) {
      if (place.kind === 'bundled')
        for (const source of place.sources) add(bundledSource(place.name, source));
      else attempt(() => filesAt(place).forEach((file) => attempt(() => add(this.sourceOf(file)))));
    }
    return { sources: [...sources.values()], problems };
  }

  /** Differs whenever `read` might, and opens no file. */
  stamp(): string {
    const stamps = this.places.map((place) => {
      try {
        return filesAt(place).map(({ path }) => {
          const { ino, size, mtimeMs, ctimeMs } = lstatSync(path);
          return [path, ino, size, mtimeMs, ctimeMs];
        });
      } catch (error) {
        return String(error);
      }
    });
    return JSON.stringify(stamps);
  }

  save(id: string, { text, revision, name }: Saving): Saved | Conflict {
    const target = this.served.get(id) ?? this.inFolder(id, name);
    if (!target) throw new RequestError(404, 'That is not one of the opened files.');
    const entry = entryOf(target);
    if (!entry)
      return revision === null
        ? { revision: this.add(target, text).revision }
        : { text: null, revision: null };
    const present = contentOf(target);
    if (present.revision !== revision) return { text: present.text, revision: present.revision };
    if (!present.writable) throw new RequestError(403, `"${target.file}" is read-only.`);
    const written = inStyleOf(present.bytes.toString(), text);
    writing(target.file, () => writeDurably(target.path, written, entry));
    return { revision: digest(written) };
  }

  /** Makes a file in the first opened folder. */
  create({ name, text }: Creation): OpenedSource {
    const folder = this.places.find(({ kind }) => kind === 'folder');
    if (!folder) throw new RequestError(403, 'Files can be added only when a folder is opened.');
    const target = fileIn(folder, hasRuleExtension(name) ? name : `${name}.lsc`);
    if (entryOf(target)) throw new RequestError(409, `"${target.file}" exists already. Choose another name.`);
    return this.add(target, text);
  }

  /** The rule file with this name and id, directly in an opened folder, whether it is there or not. */
  private inFolder(id: string, name = ''): RuleFile | undefined {
    if (name !== basename(name) || !isRuleFileName(name)) return undefined;
    return this.places
      .flatMap((place) => (place.kind === 'folder' ? fileIn(place, name) : []))
      .find(({ path }) => digest(path) === id);
  }

  private add(target: RuleFile, text: string): OpenedSource {
    writing(target.file, () => writeDurably(target.path, inStyleOf('', text)));
    return this.sourceOf(target);
  }

  private sourceOf(target: RuleFile): OpenedSource {
    const { text, revision, writable } = contentOf(target);
    const id = digest(target.path);
    this.served.set(id, target);
    return { id, file: shownName(target.file, this.places), text, revision, writable };
  }
}

function digest(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 24);
}

function bundledSource(program: string, { file, text }: Source): OpenedSource {
  return { id: digest(`${program}/${file}`), file, text, revision: digest(text), writable: false };
}

function filesAt(place: Place & { path: string }): RuleFile[] {
  if (place.kind === 'bundled') return [];
  if (place.kind === 'file') return [{ file: place.name, path: place.path }];
  return ruleFilesIn(place.path).map((path) => fileIn(place, basename(path)));
}

function fileIn(folder: { name: string; path: string }, name: string): RuleFile {
  return { file: join(folder.name, name), path: join(folder.path, name) };
}

/** What has this name now, if anything. Every read and write asks first, so none passes through a link. */
function entryOf({ file, path }: RuleFile): Stats | undefined {
  const entry = reading(file, () => lstatSync(path, { throwIfNoEntry: false }));
  if (entry?.isSymbolicLink() || reading(file, () => realpathSync(dirname(path))) !== dirname(path))
    throw new RequestError(403, `"${file}" is left out: the workbench does not follow symbolic links.`);
  return entry;
}

function contentOf(target: RuleFile): { bytes: Buffer; text: string; revision: string; writable: boolean } {
  const entry = entryOf(target);
  if (!entry?.isFile())
    throw new RequestError(403, `"${target.file}" ${entry ? 'is not an ordinary file' : 'is gone'}.`);
  const { bytes, text } = readRuleFile(target.path, target.file);
  const writable = isWritable(target.path, entry);
  return { bytes, text: text.replaceAll('\r\n', '\n'), revision: digest(bytes), writable };
}

/** An atomic save replaces the file, which the system allows even when the file is read-only. */
function isWritable(path: string, { mode }: Stats): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** Gives `text` the BOM of `old`, and the line ending that most of its lines have. */
function inStyleOf(old: string, text: string): string {
  const isCrlf = 2 * (old.split('\r\n').length - 1) > old.split('\n').length - 1;
  const lines = text.replace(/^\ufeff/, '').replace(/\r?\n/g, isCrlf ? '\r\n' : '\n');
  return old.startsWith(BOM) ? BOM + lines : lines;
}
