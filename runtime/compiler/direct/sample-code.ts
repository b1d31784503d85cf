import { isOffer } from '../../../charts/analysis/footprint.ts';
import { NUMBER, PLAYER } from '../../../charts/model/model.ts';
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
import { MISSED } from '../../machine/compiled.ts';
import { isBlocked, offeredArguments, variablesOf } from '../code/offer-code.ts';
import type { Unit } from '../code/unit.ts';
import { ENTRY, nameOf } from '../names.ts';
import { COSTLY } from '../relation-code.ts';
import { fieldsOf, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { standsAlone } from './overlap.ts';
import { IS_LISTED, type TakeCode } from './take-code.ts';

/** All that a variable could be, whatever the position: `size` values from `first`, or those that are listed. */
type Domain = { variable: Variable; size: number } & ({ first: number } | { values: number[] });

/** After so many misses the moves are listed instead, which is also how it is found that there is none. */
const MOST_MISSES = 64;
/** Where the moves are sets, one is soon drawn from those. */
const FEW_MISSES = 8;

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

/** The offer's own variable for whoever moves, which need not be drawn. */
function moverOf({ message: { sender, binds } }: Offer, { model }: Layout): Variable | undefined {
  return model.players.length > 0 ? binds.find((each) => each === sender && each.type === PLAYER) : undefined;
}

/**
 * `DirectCode.sample`, which draws among all the moves that there could ever be until one is on offer and commits. There
 * is none for offers of which too few are made at once for that to pay, such as those of two Squares.
 */
export function sampleFunction(
  unit: Unit,
  takers: TakeCode,
  offers: Offer[],
  hasSets: boolean,
): Name | undefined {
  const { out, code, prepared } = unit;
  const { layout } = prepared;
  if (offers.length > MOST_MISSES) return undefined;
  const spaces: { offer: Offer; domains: Domain[]; size: number }[] = [];
  for (const offer of offers) {
    const wanted = variablesOf(offer.message).wanted.filter(
      (variable) => variable !== moverOf(offer, layout),
    );
    const domains = [...new Set(wanted)].flatMap(
      (variable) => domainOf(variable, offer.message.where, layout) ?? [],
    );
    const squares = wanted.filter(({ type }) => type === layout.board?.class);
    if (
      takers.canPause(offer.signature) ||
      (hasSets && squares.length > 0 && prepared.planner.cost(offer.message.where) >= COSTLY)
    )
      return undefined;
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
    out.define('drawn', [player, index, IS_LISTED], () => {
      const { chart, message, signature } = offer;
      const mover = moverOf(offer, layout);
      if (mover) out.write`${nameOf(mover)} = ${player};`;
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
      out.write`if (!${code.test(exists(hidden, and(...isOwn, withPieces(wanted, message.where))))}) return ${MISSED};`;
      if (isOffer(chart)) unit.fire(chart);
      out.write`if (${isBlocked(unit, signature, args)}) return ${MISSED};`;
      takers.emitPlayed(signature, args);
    }),
  );
  const attemptFrom = (at: number, start: number): Expr =>
    at === spaces.length
      ? MISSED
      : js`${index} < ${start + spaces[at].size} ? ${attempts[at]}(${player}, ${index} - ${start}, ${IS_LISTED}) : ${attemptFrom(at + 1, start + spaces[at].size)}`;
  return out.define(
    'sample',
    [player, draws, IS_LISTED],
    () =>
      out.write`
      for (let ${misses} = 0; ${misses} < ${Math.min(hasSets ? FEW_MISSES : MOST_MISSES, 4 * total)}; ++${misses}) {
        const ${index} = ${fieldsOf<Draws>(draws).below}(${total}), ${ENTRY} = ${attemptFrom(0, 0)};
        if (${ENTRY} !== ${MISSED}) return ${ENTRY};
      }
      return ${MISSED};`,
  );
}
