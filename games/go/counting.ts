import { nameKey, PlayoutError, type Fact, type Game, type Model, type Program } from '../../index.ts';
import type { Count } from '../records/format.ts';
import { settingsOf } from '../records/rulebook.ts';
import { squaresOf } from '../squares.ts';

/** What records and GTP ask of the sections of go.lsc that count. */

export const DEAD = 'marked-dead';
export const RULE_SET = 'rule set';
export const FREE_HANDICAP = 'free handicap';

/** The values of the setting, and what records and servers call them. The rules themselves are in go.lsc. */
const RULE_SETS = {
  basic: /^basic$/,
  Chinese: /^(?:chinese|china|cn|中国|中國)/,
  Japanese: /^(?:japan|jp|日本)/,
  Korean: /^(?:korea|kr|한국)/,
  AGA: /^(?:aga|american|bga|british|french)/,
  'New Zealand': /^(?:nz|newzealand)/,
  'Tromp-Taylor': /^(?:tt$|tromp)/,
  Ing: /^(?:ing|goe)/,
};

export const RULE_SET_NAMES = Object.keys(RULE_SETS);

export function ruleSetCalled(text: string): string | undefined {
  const letters = text.toLowerCase().replace(/\P{L}/gu, '');
  return Object.entries(RULE_SETS).find(([, called]) => called.test(letters))?.[0];
}

/** Rules of one's own need not have all that go.lsc has. */
export function hasProperty({ properties }: Model, property: string): boolean {
  return properties.some(({ name }) => nameKey(name) === nameKey(property));
}

export function ruleSetOf(model: Model): string {
  return String(settingsOf(model)[nameKey(RULE_SET)] ?? 'basic');
}

/** Black's score less White's, if the rules keep scores. */
export function leadOf(game: Game): number | undefined {
  try {
    return Number(Number(game.value("Black's score minus White's score")).toFixed(9));
  } catch (error) {
    if (error instanceof PlayoutError) return undefined;
    throw error;
  }
}

export function leadText(lead: number): string {
  return lead === 0 ? '0' : `${lead > 0 ? 'B' : 'W'}+${Math.abs(lead)}`;
}

export function markedDead(points: Iterable<string>): Fact[] {
  return [...points].map((object) => ({ object, property: DEAD, value: true }));
}

/** The stones that stand in what a record gives as the other colour's territory. */
export function deadIn(game: Game, territory: ReadonlyMap<string, string>): string[] {
  return squaresOf(game.model).filter((point) => {
    const owner = game.get(point, 'owner');
    return owner !== null && (territory.get(point) ?? owner) !== owner;
  });
}

/** Counts the position with these stones dead, and leaves the game as it is. */
export function countOf(program: Program, game: Game, dead: string[]): Omit<Count, 'decides'> | undefined {
  const facts = hasProperty(game.model, DEAD) ? markedDead(dead) : [];
  const lead = leadOf(facts.length > 0 ? program.start({ position: game.positionWith(facts) }) : game);
  if (lead === undefined) return undefined;
  const stones = facts.length > 0 ? 'without the stones that it marks dead' : 'with every stone alive';
  return {
    winner: lead === 0 ? null : lead > 0 ? 'Black' : 'White',
    margin: Math.abs(lead),
    text: leadText(lead),
    how: `Under the ${ruleSetOf(game.model)} rules and ${stones}`,
    facts,
  };
}
