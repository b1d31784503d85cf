import {
  costing,
  extended,
  form,
  mapped,
  oneOf,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import { consequence } from './consequence-syntax.ts';
import { consequenceLaw } from './consequences.ts';
import type { Law } from './draft.ts';
import { lineRule } from './line-rules.ts';
import { permissions } from './permission-syntax.ts';
import { permissionLaw } from './permissions.ts';
import { setUp } from './set-up.ts';

/** Whole sentences, as a rulebook words them. */

function whole(found: (Law | undefined)[]): Law[] | undefined {
  return found.every((law) => law !== undefined) ? found : undefined;
}

const part: Reader<Law[]> = rule(() => [
  mapped(oneOf(costing(-0.3, setUp), costing(-1, lineRule)), (law) => [law]),
  (input, at) =>
    mapped(consequence, (found) => whole([consequenceLaw(found, input.sentence.adds === true)]))(input, at),
  (input, at) =>
    mapped(permissions, (all) => whole(all.map((each) => permissionLaw(each, input.sentence.adds === true))))(
      input,
      at,
    ),
]);

const joint = wordings({ '; [and|but]': 0, '[,] and|but': 0, ', while|whereas|so': 0 });

/** A sentence may lay down several things. */
export const laws: Reader<Law[]> = rule(() => [
  extended(part, (sofar) => form`${joint} ${part}`(([, more]) => [...sofar, ...more], 1)),
]);
