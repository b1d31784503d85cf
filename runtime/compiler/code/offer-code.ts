import { isOffer } from '../../../charts/analysis/footprint.ts';
import { NUMBER, USER, WORD } from '../../../charts/model/model.ts';
import {
  and,
  equal,
  exists,
  isTrue,
  MOVER,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { freshVariable, substitution } from '../../../charts/model/unfold.ts';
import { freeVariables, includes, messageTerms } from '../../../charts/model/walk.ts';
import type { Cut } from '../../forms/cuts.ts';
import { termFor, type Offer, type Signature } from '../../forms/signatures.ts';
import { FIRST_ARGUMENT, NO_PARENT, PARENT } from '../../machine/move-list.ts';
import { COPY, ENTRY, EVENTS, list, nameOf, scheduler, support } from '../names.ts';
import { fieldsOf, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import { all } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { blockedFunction } from './blocking-code.ts';
import type { Unit } from './unit.ts';

/** Code that lists the events on offer, leaving out those that are forbidden. */

/** Writes what is done with one event on offer. `isUnique`: the loops round it cannot give the same event twice. */
export type Sink = (signature: Signature, args: Expr[], isUnique: boolean) => void;

/** A pattern of moves, with those of its variables that the sink needs. */
type Like = Message & { kept?: Variable[] };

/** Adds an event to the list, at `ENTRY` in `EVENTS`. */
export function emitListed({ out, prepared }: Unit, signature: Signature, args: Expr[]): void {
  const { width } = prepared.signatures;
  out.write`
    const ${ENTRY} = ${list.claim}(${FIRST_ARGUMENT + width}), ${EVENTS} = ${list.events};
    ${EVENTS}[${ENTRY}] = ${signature.id}, ${EVENTS}[${ENTRY} + ${PARENT}] = ${NO_PARENT};`;
  for (let slot = 0; slot < width; slot++)
    out.write`${EVENTS}[${ENTRY} + ${FIRST_ARGUMENT + slot}] = ${args[slot] ?? 0};`;
}

/** A test that an event is forbidden. */
export function isBlocked(unit: Unit, signature: Signature, args: Expr[]): Expr {
  const blocked = blockedFunction(unit, signature);
  return blocked !== undefined && js`${blocked}(${args}) !== 0`;
}

function proposing(unit: Unit): Sink {
  const { out } = unit;
  return (signature, args) => {
    const { names } = unit.event(signature);
    const propose = out.once(`propose ${signature.id}`, 'propose', names, () => {
      out.write`if (${isBlocked(unit, signature, names)}) return;`;
      emitListed(unit, signature, names);
    });
    out.write`${propose}(${args});`;
  };
}

/** The variables of an offer that are among its event's arguments, and the others. */
export function variablesOf(message: Message): { wanted: Variable[]; hidden: Variable[] } {
  const wanted = messageTerms(message)
    .filter((term) => term.kind === 'variable')
    .filter((variable) => includes(message.binds, variable));
  return { wanted, hidden: message.binds.filter((variable) => !includes(wanted, variable)) };
}

/** The arguments of an offer's event, and a test that none is a property that holds nothing. */
export function offeredArguments(
  { code }: Unit,
  { message, signature }: Pick<Offer, 'message' | 'signature'>,
): { args: Expr[]; areGiven: Expr } {
  const args = signature.slots.map(({ role, type }) => {
    const term = termFor(message, role);
    return term ? code.valueFor(term, type === NUMBER ? NUMBER : WORD) : code.layout.idOf(USER);
  });
  const given = signature.slots.flatMap(({ role, type }, index) =>
    termFor(message, role)?.kind === 'property' && type !== NUMBER ? [js`${args[index]} !== 0`] : [],
  );
  return { args, areGiven: all(...given) };
}

/** Proposes each event that an offer makes to `player`, and that also matches `like`, if that is given. */
export function emitProposals(
  unit: Unit,
  { chart, message, signature }: Omit<Offer, 'listed'>,
  player: Term | undefined,
  sink: Sink,
  like?: Like,
): void {
  const { code, out } = unit;
  const { wanted: args, hidden: own } = variablesOf(message);
  const wanted = [...args, ...(like?.kept ?? [])];
  const hidden = [...own, ...(like?.binds ?? []).filter((variable) => !includes(wanted, variable))];
  const parts: Formula[] = [message.where];
  if (player && message.sender && message.sender !== player) parts.unshift(equal(message.sender, player));
  for (const { role, term } of like?.args ?? []) {
    const offered = termFor(message, role);
    if (!offered) return;
    parts.push(equal(term, offered));
  }
  if (like) parts.push(like.where);
  const propose = (isUnique = true): void => {
    const { args, areGiven } = offeredArguments(unit, { message, signature });
    out.when(areGiven, () => {
      if (isOffer(chart)) unit.fire(chart);
      sink(signature, args, isUnique);
    });
  };
  if (wanted.length > 0) code.forEach(wanted, hidden, and(...parts), propose);
  else out.when(code.test(exists(hidden, and(...parts))), propose);
}

/** A function of the player that proposes all of one offer's events. */
export function offerFunction(unit: Unit, offer: Offer): Name {
  const player = unit.prepared.layout.model.players.length > 0 ? MOVER : undefined;
  return unit.out.once(offer, 'offer', [nameOf(MOVER)], () =>
    emitProposals(unit, offer, player, proposing(unit)),
  );
}

/** Proposes the moves of the rules that offer the verb, narrowed to a pattern whose variables are in scope. */
export function emitNarrowed(
  unit: Unit,
  offer: Offer,
  player: Term,
  like: Like | undefined,
  sink: Sink,
): void {
  const { message } = offer;
  const binds = message.binds.map(freshVariable);
  const rewriter = substitution([
    [MOVER, player],
    ...message.binds.map((variable, index): [Variable, Term] => [variable, binds[index]]),
  ]);
  const sender = message.sender && rewriter.term(message.sender);
  const args = message.args.map(({ role, term }) => ({ role, term: rewriter.term(term) }));
  emitProposals(
    unit,
    { ...offer, message: { ...message, sender, args, binds, where: rewriter.formula(message.where) } },
    player,
    sink,
    like,
  );
}

/** Returns true from the function at the first move that can end so. */
function foreseeing(unit: Unit, after: Formula): Sink {
  const { out, code } = unit;
  const names = freeVariables(after).map(nameOf);
  const holds = out.once(after, 'after', names, () => out.write`return ${code.test(after)};`);
  return (signature, args) =>
    out.when(js`!${isBlocked(unit, signature, args)}`, () => {
      emitListed(unit, signature, args);
      out.write`if (${support.leadsTo}(${ENTRY}, ${fieldsOf<CallableFunction>(holds).bind}(${UNDEFINED}, ${names}))) return true;`;
    });
}

/** The body of a function that says whether a player has a legal move. It stops at the first offer that gives one. */
export function emitLegal(
  unit: Unit,
  { player, move, except, after }: Formula & { kind: 'legal' },
  { offers = unit.prepared.offers, stopAtLegal }: { offers?: Offer[]; stopAtLegal?: Sink } = {},
): void {
  const { out, code } = unit;
  const asker = freshVariable(MOVER);
  const mark = out.fresh('mark');
  out.write`const ${nameOf(asker)} = ${code.term(player)}, ${mark} = ${list.top}; if (${nameOf(asker)} === 0) return false;`;
  for (const offer of offers) {
    const { verb } = offer.message;
    if (!offer.listed || verb === except || (move ? verb !== move.verb : offer.chart.kind === 'action'))
      continue;
    if (move && after) {
      const kept = move.binds.filter((variable) => includes(freeVariables(after), variable));
      emitNarrowed(unit, offer, asker, { ...move, kept }, foreseeing(unit, after));
      continue;
    }
    const like = move && (move.args.length > 0 || !isTrue(move.where)) ? move : undefined;
    if (like ?? stopAtLegal) emitNarrowed(unit, offer, asker, like, stopAtLegal ?? proposing(unit));
    else out.write`${offerFunction(unit, offer)}(${nameOf(asker)});`;
    if (!stopAtLegal) out.write`if (${list.top} !== ${mark} && ${support.hasLegal}(${mark})) return true;`;
  }
  out.write`return false;`;
}

/** A function that proposes the events that a copy at this cut is owed. */
export function owedFunction(unit: Unit, cut: Cut): Name {
  return unit.out.define('owed', [COPY], () => {
    unit.load(cut.chart);
    emitOwed(unit, cut);
  });
}

/** The same for a copy whose variables are loaded. Gives whether it may propose an event twice. */
export function emitOwed(unit: Unit, cut: Cut): boolean {
  const { out, prepared } = unit;
  let sources = 0;
  const sink: Sink = (signature, args, isUnique) => {
    sources += isUnique ? 1 : 2;
    proposing(unit)(signature, args, isUnique);
  };
  for (const { message } of cut.arrows) {
    const offers = prepared.offers.filter((offer) => offer.message.verb === message.verb);
    const signature = prepared.signatures.of(message);
    const player =
      message.sender && !message.binds.some((each) => each === message.sender) ? message.sender : undefined;
    const payer = freshVariable(MOVER);
    out.write`const ${nameOf(payer)} = ${player ? unit.code.term(player) : scheduler.mover};`;
    for (const offer of offers) emitNarrowed(unit, offer, payer, message, sink);
    if (offers.length === 0 && signature)
      emitProposals(unit, { chart: cut.chart.chart, message, signature }, player ? undefined : payer, sink);
  }
  return sources > 1;
}

/** How many events a copy is owed, where no rule offers or forbids them and they differ in one thing. Its variables are loaded. */
export function owedCount(unit: Unit, { arrows: [{ message }] }: Cut): Expr | undefined {
  const { offers, signatures } = unit.prepared;
  const { wanted, hidden } = variablesOf(message);
  const signature = signatures.of(message);
  const isPlain = messageTerms(message).every(({ kind }) => kind === 'variable' || kind === 'constant');
  if (!signature || !isPlain || wanted.length !== 1 || wanted[0] === message.sender) return undefined;
  if (offers.some((offer) => offer.message.verb === message.verb) || blockedFunction(unit, signature))
    return undefined;
  return unit.code.term({ kind: 'count', variable: wanted[0], where: exists(hidden, message.where) });
}
