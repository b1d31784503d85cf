import {
  LanguageService,
  propertyText,
  ReadingMemory,
  valueText,
  type Completion,
  type Diagnostic,
  type Hover,
  type SentenceReading,
  type Span,
} from '../../../index.ts';
import type { RoleSpan, SentenceOutline } from '../../../internal.ts';
import type { GameContext, TextContext } from '../queries.ts';

export interface Reading {
  /** Of every file. */
  diagnostics: Diagnostic[];
  roles: RoleSpan[];
  sentences: SentenceOutline[];
}

const memory = new ReadingMemory();
let latest: { key: string; service: LanguageService } | undefined;

/** One reading serves every question about the same text. */
function serviceFor({ sources, options }: TextContext): LanguageService {
  const key = JSON.stringify([sources, options.without, options.settings, Object.keys(options.host ?? {})]);
  if (latest?.key !== key) latest = { key, service: new LanguageService(sources, { ...options, memory }) };
  return latest.service;
}

export function read(context: TextContext, file: string): Reading {
  const service = serviceFor(context);
  return {
    diagnostics: service.compiled.diagnostics,
    roles: service.roles(file),
    sentences: service.sentences(file),
  };
}

/** How the sentence that starts at a place was understood. */
export function readBack(context: TextContext, file: string, start: number): SentenceReading | undefined {
  return serviceFor(context).readings(file, { start, end: start }).at(-1);
}

export function complete(context: TextContext, file: string, offset: number): Completion {
  return serviceFor(context).complete(file, offset);
}

export function hover(
  context: TextContext,
  file: string,
  offset: number,
): (Hover & { origins: Span[] }) | undefined {
  const service = serviceFor(context);
  const found = service.hover(file, offset);
  return found && { ...found, origins: service.definition(file, offset) };
}

export function definition(context: TextContext, file: string, offset: number): Span[] {
  return serviceFor(context).definition(file, offset);
}

/** Where one sentence of a definition holds, unless it is not about the board. */
export function where(
  { program, game }: GameContext,
  id: string,
  caseIndex: number,
): { caption: string; subjects: string[]; others: string[] } | null {
  const found = program.specification.definitions.find((each) => each.id === id)?.cases[caseIndex];
  if (!found?.parameters.some(({ type }) => type === program.model.board?.class)) return null;
  const [head] = found.span.text.replace(/\s+/g, ' ').split(/,? if /i);
  const squares = game.where(id, caseIndex);
  const isNowhere = squares.subjects.length + squares.others.length === 0;
  return { caption: isNowhere ? `“${head}” holds nowhere now` : `Where “${head}” holds`, ...squares };
}

/** An object, or one of its properties, as a rule would name it. */
export function nameOf({ program }: GameContext, object: string, property?: string): string {
  const of = program.model.classes.find(({ objects }) => objects.includes(object));
  return property === undefined ? valueText(object, of) : propertyText(object, property, of);
}
