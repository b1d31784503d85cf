import type { Analysis } from '../../../charts/analysis/footprint.ts';
import type { Chart, Specification } from '../../../charts/model/chart.ts';
import { isBuiltIn } from '../../../charts/model/messages.ts';
import { nameKey } from '../../../charts/model/names.ts';
import { TELL, type DefinitionCase } from '../../../charts/model/query.ts';

/** Two sets of rules, side by side, before any game is played. */

/** What one program says and the other does not. */
export interface Own {
  charts: Chart[];
  cases: DefinitionCase[];
}

/** What the outcomes of two programs are compared in. A count that only a new rule keeps matters once it decides something. */
export interface Common {
  /** By id. */
  properties: Set<string>;
  /** By `nameKey`. */
  objects: Set<string>;
  /** What the system says and does, beside changing properties. */
  verbs: Set<string>;
  /** Whether the players may see other things. */
  sights: boolean;
}

/** Where a sentence stands, and its label, do not matter. */
function keyOf(part: unknown): string {
  return JSON.stringify(part, function (this: object, key, value: unknown) {
    return key === 'span' || key === 'section' || (key === 'name' && 'span' in this && !('id' in this))
      ? undefined
      : value;
  });
}

export function areAlike(one: unknown, other: unknown): boolean {
  return keyOf(one) === keyOf(other);
}

/** Whether they differ in no more than comments, labels, looks, claims and examples. */
export function areSameRules(one: Specification, other: Specification): boolean {
  const [first, second] = [one, other].map(({ model, definitions, charts }) => [
    { ...model, looks: undefined },
    model.classes.map(({ name }) => name),
    definitions,
    charts,
  ]);
  return areAlike(first, second);
}

export function ownOf(mine: Specification, theirs: Specification): Own {
  const lacking = <Part>(partsOf: (specification: Specification) => Part[]): Part[] => {
    const known = new Set(partsOf(theirs).map(keyOf));
    return partsOf(mine).filter((part) => !known.has(keyOf(part)));
  };
  return {
    charts: lacking(({ charts }) => charts),
    cases: lacking(({ definitions }) => definitions.flatMap(({ cases }) => cases)),
  };
}

export function commonTo(both: readonly [Analysis, Analysis]): Common {
  const shared = (namesOf: (analysis: Analysis) => string[]): Set<string> => {
    const others = new Set(namesOf(both[1]));
    return new Set(namesOf(both[0]).filter((name) => others.has(name)));
  };
  const sentBy = ({ footprints }: Analysis): string[] =>
    footprints
      .filter(({ chart }) => chart.kind === 'universal' || chart.kind === 'exception')
      .flatMap(({ sends }) => sends.filter((sent) => !isBuiltIn(sent) || sent.verb.startsWith(TELL)))
      .map(({ verb }) => verb);
  // A message by which the new rules only speak to each other is no outcome.
  const unheard = (analysis: Analysis): string[] => {
    const heard = new Set(analysis.footprints.flatMap(({ monitors }) => monitors.map(({ verb }) => verb)));
    for (const { verb } of analysis.specification.model.hosted) heard.delete(verb);
    return sentBy(analysis).filter((verb) => !heard.has(verb) || verb.startsWith(TELL));
  };
  const [one, other] = both.map(({ specification: { model, definitions } }) =>
    model.hides ? [model.sights, model.regions, definitions] : [],
  );
  return {
    properties: shared(({ specification: { model } }) =>
      model.properties.flatMap(({ id, setting }) => (setting ? [] : id)),
    ),
    objects: shared(({ specification: { model } }) =>
      model.classes.flatMap(({ objects }) => objects.map(nameKey)),
    ),
    verbs: new Set([...shared(sentBy), ...both.flatMap(unheard)]),
    sights: !areAlike(one, other),
  };
}
