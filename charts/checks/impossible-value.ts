import { NUMBER, type Property, type Value } from '../model/model.ts';
import { append, nearestName, valueKey } from '../model/names.ts';
import { valueText } from '../model/wording.ts';
import { constantUses, rulesIn, type Mention, type Use } from './mentions.ts';
import { propertyName, respelling, shortList, wordIn, type Finding } from './report.ts';
import type { Subject } from './subject.ts';
import type { Range } from './values.ts';

const ORDERS = {
  '<': { words: 'less than ', holds: (held: number, bound: number) => held < bound },
  '<=': { words: 'at most ', holds: (held: number, bound: number) => held <= bound },
  '>': { words: 'greater than ', holds: (held: number, bound: number) => held > bound },
  '>=': { words: 'at least ', holds: (held: number, bound: number) => held >= bound },
  '=': { words: '', holds: (held: number, bound: number) => held === bound },
} as const;

function isExcluded({ values }: Property, value: Value): boolean {
  return !!values && !values.some((each) => valueKey(each) === valueKey(value));
}

function isNeverTaken({ isGiven, isOpen, values }: Range, { comparison, value }: Use): boolean {
  if (!isGiven || isOpen) return false;
  if (comparison === '=') return !values.has(valueKey(value));
  for (const held of values.values()) if (ORDERS[comparison].holds(Number(held), Number(value))) return false;
  return true;
}

/** Tests for a value that a property never takes, and writes of one that its declaration excludes. */
export function* impossibleValues(
  { meaning, mentions, analysis }: Subject,
  ranges: Map<string, Range>,
): Generator<Finding> {
  const { properties } = meaning.operands;
  const claims = new Set<string | undefined>(analysis.specification.claims.map(({ name }) => name));
  const slips = new Map<string, Mention<Use>[]>();
  for (const mention of constantUses(mentions)) {
    const { id, comparison, value } = mention.part;
    const [property, range] = [properties.get(id), ranges.get(id)];
    if (value === null || value === false || !property || !range) continue;
    // That a number never gets somewhere is just what a claim is there to say.
    if (property.type === NUMBER && claims.has(mention.rule)) continue;
    if (isExcluded(property, value) || isNeverTaken(range, mention.part))
      append(slips, `${id} ${comparison} ${valueKey(value)}`, mention);
  }
  for (const group of slips.values()) {
    const [{ span, part }] = group;
    const property = properties.get(part.id);
    if (!property) continue;
    const isDeclared = isExcluded(property, part.value);
    const held = [...(ranges.get(part.id)?.values.values() ?? [])];
    const known = isDeclared
      ? (property.values ?? [])
      : held.filter((value) => value !== null || held.length === 1);
    const [word, rules] = [String(part.value), rulesIn(group)];
    const meant = property.type === NUMBER ? undefined : nearestName(word, known.map(String));
    const who = rules.length > 0 ? shortList(rules) : 'This sentence';
    const s = rules.length > 1 ? '' : 's';
    const value = ORDERS[part.comparison].words + valueText(part.value);
    const use = part.isSet
      ? `set${s} ${propertyName(property)} to ${value}`
      : `test${s} whether ${propertyName(property)} is ${value}`;
    const options = shortList(
      known.map((each) => valueText(each)),
      'or',
    );
    const advice = isDeclared
      ? 'Use one of those, or add it to the declaration.'
      : 'Correct the test, or add a rule that gives it that value.';
    yield {
      span: (typeof part.value === 'string' && wordIn(span, word)) || span,
      rules,
      message: `${who} ${use}, but it is ${isDeclared ? 'declared to be' : 'only ever'} ${options}. ${meant ? `Did you mean "${meant}"?` : advice}`,
      fixes: respelling(span, word, meant),
    };
  }
}
