import { isOffer } from '../../../charts/analysis/footprint.ts';
import { NUMBER } from '../../../charts/model/model.ts';
import {
  and,
  conjuncts,
  equal,
  exists,
  MOVER,
  type Formula,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { alternativesOf, withPieces } from '../../../charts/model/unfold.ts';
import { messageTerms } from '../../../charts/model/walk.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Offer } from '../../forms/signatures.ts';
import type { Draws } from '../../machine/chance.ts';
import { emitListed, isBlocked, offeredArguments, variablesOf } from '../code/offer-code.ts';
import type { Unit } from '../code/unit.ts';
import { ENTRY, nameOf } from '../names.ts';
import { fieldsOf, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { standsAlone } from './overlap.ts';

/** All that a variable could be, whatever the position: `size` values from `first`, or those that are listed. */
type Domain = { variable: Variable; size: number } & ({ first: number } | { values: number[] });

/** After so many misses the moves are listed instead, which is also how it is found that there is none. */
const MOST_MISSES = 64;

function domainOf(variable: Variable, where: Formula, layout: Layout): Domain | undefined {
  const { type } = variable;
  if (layout.hasClass(type)) {
    const { first, size, added } = layout.extent(type);
    return added ? undefined : { variable, first, size };
  }
  const fixed = (term: Term): number | undefined =>
    term.kind === 'constant' ? layout.encode(term.value, type === NUMBER) : undefined;
  for (const part of conjuncts(where)) {
    if (part.kind === 'range' && part.value === variable) {
      const [low, high] = [part.low, part.high].map(fixed);
      if (low !== undefined && high !== undefined)
        return { variable, first: Math.ceil(low), size: Math.max(0, Math.floor(high) - Math.ceil(low) + 1) };
    }
    const values = [
      ...new Set(alternativesOf(part, variable)?.map((value) => layout.encode(value, type === NUMBER))),
    ];
    if (values.length > 0) return { variable, values, size: values.length };
  }
  return undefined;
}

/**
 * A function of a player and a source of chance that draws among all the moves that there could ever be
 * until one is on offer and not forbidden, lists it, and gives its entry, or -1. There is none for offers of which too few
 * are made at once for that to pay, such as those of two Squares.
 */
export function sampleFunction(unit: Unit, offers: Offer[]): Name | undefined {
  const { out, code, prepared } = unit;
  const { layout } = prepared;
  if (offers.length > MOST_MISSES) return undefined;
  const spaces: { offer: Offer; domains: Domain[]; size: number }[] = [];
  for (const offer of offers) {
    const { wanted } = variablesOf(offer.message);
    const domains = [...new Set(wanted)].flatMap(
      (variable) => domainOf(variable, offer.message.where, layout) ?? [],
    );
    const squares = wanted.filter(({ type }) => type === layout.board?.class);
    const isRepeated = !standsAlone(offer, offers, layout);
    const isDirect = messageTerms(offer.message).every(
      ({ kind }) => kind === 'variable' || kind === 'constant',
    );
    if (!isDirect || domains.length < new Set(wanted).size || squares.length > 1 || isRepeated)
      return undefined;
    spaces.push({ offer, domains, size: domains.reduce((product, { size }) => product * size, 1) });
  }
  const total = spaces.reduce((sum, { size }) => sum + size, 0);
  if (total === 0 || total > 2 ** 24) return undefined;

  const { index, draws, misses } = out.names();
  const player = nameOf(MOVER);
  const attempts = spaces.map(({ offer, domains }) =>
    out.define('drawn', [player, index], () => {
      const { chart, message, signature } = offer;
      let step = 1;
      for (const domain of domains) {
        const place = domains.length === 1 ? index : js`(${index} / ${step} | 0) % ${domain.size}`;
        const value =
          'first' in domain
            ? js`${domain.first} + ${place}`
            : js`${out.constant(domain.values, 'values')}[${place}]`;
        out.write`${nameOf(domain.variable)} = ${value};`;
        step *= domain.size;
      }
      const { wanted, hidden } = variablesOf(message);
      const isOwn = layout.model.players.length > 0 && message.sender ? [equal(message.sender, MOVER)] : [];
      const { args } = offeredArguments(unit, offer);
      out.write`if (!${code.test(exists(hidden, and(...isOwn, withPieces(wanted, message.where))))}) return -1;`;
      if (isOffer(chart)) unit.fire(chart);
      out.write`if (${isBlocked(unit, signature, args)}) return -1;`;
      emitListed(unit, signature, args);
      out.write`return ${ENTRY};`;
    }),
  );
  const attemptFrom = (at: number, start: number): Expr =>
    at === spaces.length
      ? -1
      : js`${index} < ${start + spaces[at].size} ? ${attempts[at]}(${player}, ${index} - ${start}) : ${attemptFrom(at + 1, start + spaces[at].size)}`;
  return out.define(
    'sample',
    [player, draws],
    () =>
      out.write`
      for (let ${misses} = 0; ${misses} < ${Math.min(MOST_MISSES, 4 * total)}; ++${misses}) {
        const ${index} = ${fieldsOf<Draws>(draws).below}(${total}), ${ENTRY} = ${attemptFrom(0, 0)};
        if (${ENTRY} >= 0) return ${ENTRY};
      }
      return -1;`,
  );
}
