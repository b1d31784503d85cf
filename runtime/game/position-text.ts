import {
  initialOf,
  NUMBER,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  TRUTH,
  TURN,
  WINNER,
  type Fact,
  type Value,
  WON,
} from '../../charts/model/model.ts';
import type { Objects } from './objects.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { pileProperties } from '../../charts/model/piles.ts';
import { writePiles, PILE_ENTRY, readPile, canListPiles } from './pile-text.ts';

/**
 * The position of any game as text: each property that is not at its initial value, as `object.property=value`,
 * with a piece as `e4=White:pawn` and each pile as a list. A name that holds a space or a sign is in double quotes.
 */

const NAME = String.raw`"(?:[^"\\]|\\.)*"|[^\s.=:"]+`;
const ENTRY = new RegExp(
  String.raw`\s*(${NAME})(?:\.(${NAME}))?=(?:(${NAME}):)?(-?\d[\d.e+-]*(?!\S)|${NAME})(?=\s|$)`,
  'uy',
);

function nameText(name: string): string {
  return /^[^\s.=:"\\]+$/.test(name) && !/^(?:nothing|true|false)$/.test(name) ? name : JSON.stringify(name);
}

function unquoted(text: string): string {
  if (!text.startsWith('"')) return text;
  try {
    return String(JSON.parse(text));
  } catch {
    throw new PlayoutError(`The position has a bad backslash or control character in ${text}.`);
  }
}

/** A position may begin in a game's own notation, and go on with what that has no place for. */
export function splitPosition(text: string): { notated: string; general: string } {
  const sign = text.indexOf('=');
  if (sign < 0) return { notated: text, general: '' };
  const start = text.slice(0, sign).search(/(?<!\S)(?:"(?:[^"\\]|\\.)*"|“[^”]*”|[^\s"“])*$/);
  return { notated: text.slice(0, Math.max(0, start)).trim(), general: text.slice(Math.max(0, start)) };
}

/** Leaves out the properties that are `covered`, by id. */
export function writePosition(objects: Objects, covered?: ReadonlySet<string>): string {
  const { model } = objects.layout;
  const ofPiles = new Set(canListPiles(model) ? pileProperties(model) : []);
  const entries = objects.facts().flatMap(({ object, value, of }) => {
    if (covered?.has(of.id) || (ofPiles.has(of.id) && value !== null)) return [];
    const blank = objects.decode(objects.encode(initialOf(of, object), of.type), of.type);
    if (of.setting || [PIECE_OWNER, WINNER, WON, OVER].includes(of.id) || (value === blank && of.id !== TURN))
      return [];
    const text = typeof value === 'string' ? nameText(value) : String(value ?? 'nothing');
    if (of.id !== PIECE_KIND) return [`${nameText(object)}.${nameText(of.name)}=${text}`];
    const owner = objects.get(object, PIECE_OWNER);
    return [`${object}=${owner === null ? '' : `${nameText(String(owner))}:`}${text}`];
  });
  return [...entries, ...(ofPiles.size > 0 ? writePiles(objects) : [])].join(' ') || '-';
}

export function readPosition(objects: Objects, text: string): Fact[] {
  const facts: Fact[] = [];
  const piled = new Set<number>();
  const trimmed = text.trim().replace(/[“”]/g, '"');
  for (let at = 0; at < trimmed.length && trimmed !== '-';) {
    ENTRY.lastIndex = PILE_ENTRY.lastIndex = at;
    const listed = objects.layout.model.piles && PILE_ENTRY.exec(trimmed);
    if (listed) {
      for (const fact of readPile(objects, listed, piled)) facts.push(fact);
      at = PILE_ENTRY.lastIndex;
      continue;
    }
    const [, objectText, propertyText, owner, written] = ENTRY.exec(trimmed) ?? [];
    if (objectText === undefined) {
      const word = trimmed.slice(at).trim().split(/\s/)[0].slice(0, 40);
      throw new PlayoutError(
        `"${word}" is no part of a position. Write "object.property=value", or "e4=White:pawn" for a piece.`,
      );
    }
    const object = unquoted(objectText);
    const { property } = objects.locate(
      object,
      propertyText === undefined ? PIECE_KIND : unquoted(propertyText),
      true,
    );
    if (property.setting || property.id === WINNER || property.id === OVER)
      throw new PlayoutError(`The ${property.name} is no part of a position.`);
    facts.push({ object, property: property.id, value: valueOf(written, property.type) });
    if (owner !== undefined) facts.push({ object, property: PIECE_OWNER, value: unquoted(owner) });
    at = ENTRY.lastIndex;
  }
  return facts;
}

function valueOf(written: string, type: string): Value {
  if (written === 'nothing') return null;
  const text = unquoted(written);
  if (type === NUMBER && text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  return (type === TRUTH || written === text) && /^(?:true|false)$/i.test(text) ? text.length === 4 : text;
}

/** What a notation leaves unsaid, judging by the facts that it reads back from its own text. */
export function unnotated(objects: Objects, readBack: () => Fact[] | undefined): string {
  try {
    const said = readBack()?.map(({ object, property }) => objects.locate(object, property).property.id);
    return said ? writePosition(objects, new Set([TURN, ...said])) : '-';
  } catch (error) {
    if (error instanceof PlayoutError) return '-';
    throw error;
  }
}
