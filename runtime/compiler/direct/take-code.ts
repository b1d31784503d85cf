import type { Slice, Slices } from '../../../charts/analysis/slice.ts';
import type { Chart } from '../../../charts/model/chart.ts';
import { PLAYER } from '../../../charts/model/model.ts';
import type { Formula } from '../../../charts/model/query.ts';
import { shapeOf } from '../../../charts/model/unfold.ts';
import type { Signature } from '../../forms/signatures.ts';
import {
  ANY_WAY,
  ASK,
  COUNT,
  ENDED,
  GATHER,
  LIST,
  MISSED,
  PLAYED,
  TALLY,
  UNFUSED,
  UNTRIED,
  WAYS,
} from '../../machine/compiled.ts';
import { OUTCOME } from '../../machine/move-list.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import { emitListed, isBlocked } from '../code/offer-code.ts';
import type { Unit } from '../code/unit.ts';
import { ENTRY, EVENTS, support } from '../names.ts';
import { fieldsOf, named, type Expr, type Name } from '../tree/code.ts';
import { joined } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { transactionFunction } from './fused-code.ts';
import { GuardCode } from './guard-code.ts';
import { prospectsOf, type Prospects } from './prospects.ts';
import { SimpleMoveCode } from './simple-move-code.ts';
import { simpleMoveOf } from './simple-moves.ts';

/** `LIST`, `GATHER`, `COUNT` or `ASK`, and how many moves have been counted or gathered. */
export const [MODE, COUNTED] = ['mode', 'counted'].map((text) => named(text, 'shared'));
/** Whether a move that is drawn gets an entry even if it commits. */
export const IS_LISTED = named('isListed');
/** What the moves of the present list are ticked off with. */
const TICK = named('tick', 'shared');

/** The largest table in which a signature's moves are ticked off, so that none comes twice. */
const MOST_TICKS = 1 << 18;

/** A question inside the trials of so many others is left to the scheduler, which says when it is circular. */
const MOST_NESTED = 8;

/** The code that is given the moves on offer one at a time. Each method gives a call. */
export class TakeCode {
  /** By the shapes of their tests, so that moves of several verbs share one. */
  readonly guards = new Map<string, GuardCode>();
  /** Whether a trial may ask what is legal. */
  readonly trialsAsk: boolean;
  private readonly unit: Unit;
  private readonly slices: Slices;
  private readonly simple = new Map<Signature, SimpleMoveCode>();
  private readonly prospects = new Map<Signature, Prospects>();
  /** For signatures whose offers may give one move twice: where each is ticked off, unless there are too many. */
  private readonly ticks = new Map<Signature, { table: Name; place: Expr } | undefined>();

  constructor(unit: Unit, slices: Slices) {
    const { prepared } = unit;
    this.unit = unit;
    this.slices = slices;
    this.trialsAsk = prepared.analysis.footprints.some(
      ({ chart, asks }) => asks.length > 0 && slices.trial.charts.has(chart),
    );
    for (const signature of new Set(prepared.offers.map((offer) => offer.signature))) {
      const pays = prepared.optimisations.skipTrials && this.needsTrial(signature);
      const move = pays ? simpleMoveOf(prepared, slices.trial, signature) : undefined;
      const guards = [...(move?.guards ?? [])].map(([chart, test]): [Chart, GuardCode] => [
        chart,
        this.guardFor(test),
      ]);
      if (move) this.simple.set(signature, new SimpleMoveCode(unit, move, guards));
    }
  }

  private guardFor(test: Formula): GuardCode {
    const key = shapeOf(test, () => false);
    const guard = this.guards.get(key) ?? new GuardCode(this.unit, test);
    this.guards.set(key, guard);
    return guard;
  }

  needsTrial(signature: Signature): boolean {
    const { skipTrials } = this.unit.prepared.optimisations;
    return this.slices.trial.charts.size > 0 && !(skipTrials && this.prospectsOf(signature).isSure);
  }

  canPause(signature: Signature): boolean {
    return this.prospectsOf(signature).mayPause;
  }

  private prospectsOf(signature: Signature): Prospects {
    const found =
      this.prospects.get(signature) ?? prospectsOf(this.unit.prepared, this.slices.trial, [signature]);
    this.prospects.set(signature, found);
    return found;
  }

  /** Whether a list may hold a move twice. */
  get repeats(): boolean {
    return [...this.ticks.values()].includes(undefined);
  }

  simpleFor(signature: Signature): SimpleMoveCode | undefined {
    return this.simple.get(signature);
  }

  /** Starts a new list, in which no move has been ticked off. */
  emitUntick(): void {
    const { out } = this.unit;
    const clearing = [...this.ticks.values()].flatMap((ticks) =>
      ticks ? js`${fieldsOf<Uint8Array>(ticks.table).fill}(0)` : [],
    );
    if (clearing.length > 0) out.write`if (++${TICK} === 256) ${TICK} = 1, ${joined(',', clearing)};`;
  }

  /** Adds a move to the list, and gives its entry. */
  listed(signature: Signature, args: Expr[], outcome: Expr): Expr {
    const { unit } = this;
    const { names } = unit.event(signature);
    const given = unit.out.fresh('outcome');
    const list = unit.out.once(`list ${signature.id}`, 'list', [...names, given], () => {
      emitListed(unit, signature, names);
      unit.out.write`${EVENTS}[${ENTRY} + ${OUTCOME}] = ${given}; return ${ENTRY};`;
    });
    return js`${list}(${args}, ${outcome})`;
  }

  /** Plays a move that was drawn, and returns as `DirectCode.playGathered` does. */
  emitPlayed(signature: Signature, args: Expr[]): void {
    const { out } = this.unit;
    const outcome = out.held(js`${transactionFunction(this.unit, signature, undefined)}(${args}, ${ENDED})`);
    out.write`
      if (${outcome} === ${COMMITTED} && !${IS_LISTED}) return ${PLAYED};
      return ${outcome} === ${REFUSED} ? ${MISSED} : ${this.listed(signature, args, outcome)};`;
  }

  /** Lists a move with the number of its ways, and gives its entry. */
  tallied(signature: Signature, args: Expr[]): Expr {
    return this.call(
      'tally',
      signature,
      args,
      (names) =>
        this.unit.out
          .write`return ${this.listed(signature, names, this.tried(signature, this.slices.trial, TALLY))};`,
    );
  }

  /** Does with a move what `MODE` says. */
  take(signature: Signature, args: Expr[]): Expr {
    const { unit } = this;
    const { out } = unit;
    const canPause = this.canPause(signature);
    return this.call('take', signature, args, (names) => {
      const simple = this.simpleFor(signature);
      const gather = (test: Expr): void =>
        out.write`if (${test} && ${MODE} === ${GATHER}) return ${this.listed(signature, names, UNTRIED)};`;
      this.emitAsked(signature, names);
      gather(!canPause);
      out.write`if (${isBlocked(unit, signature, names)}) return;`;
      const isSimple = simple?.isSimple() ?? false;
      gather(canPause && isSimple);
      if (!this.needsTrial(signature)) return this.emitOutcome(signature, COMMITTED);
      // In a list, the ways to go on must come after the move, so one that may pause is tried once it is there.
      const whole = canPause
        ? js`${MODE} === ${LIST} ? ${UNFUSED} : ${this.tried(signature, this.slices.trial, TALLY)}`
        : this.tried(signature, this.slices.trial, ENDED);
      this.emitOutcome(signature, simple?.trial(isSimple, whole, true) ?? whole);
    });
  }

  private emitAsked(signature: Signature, names: Name[]): void {
    this.unit.out.write`
      if (${MODE} === ${ASK}) {
        if (${COUNTED} === 0 && ${this.isLegal(signature, names)}) ${COUNTED} = 1;
        return;
      }`;
  }

  /** The same for a move that may have come before. */
  takeOnce(signature: Signature, args: Expr[]): Expr {
    if (!this.ticks.has(signature)) this.ticks.set(signature, this.ticksFor(signature));
    const place = this.ticks.get(signature)?.place;
    if (place === undefined) return this.take(signature, args);
    return this.call(
      'takeOnce',
      signature,
      args,
      (names) =>
        this.unit.out.write`if (${place} !== ${TICK}) ${place} = ${TICK}, ${this.take(signature, names)};`,
    );
  }

  /** Counts or lists a move that is known to be simple, and not forbidden. */
  takeSimple(signature: Signature, args: Expr[]): Expr {
    return this.call('takeSimple', signature, args, (names) => {
      const whole = this.tried(signature, this.slices.trial, ENDED);
      this.emitAsked(signature, names);
      this.emitOutcome(signature, this.simpleFor(signature)?.trial(true, whole, true) ?? whole);
    });
  }

  isLegal(signature: Signature, args: Expr[]): Expr {
    const { unit, trialsAsk } = this;
    const { out } = unit;
    return this.call('isLegal', signature, args, (names) => {
      out.write`if (${isBlocked(unit, signature, names)}) return false;`;
      if (!this.needsTrial(signature)) return out.write`return true;`;
      const whole = this.tried(signature, this.slices.question, ANY_WAY);
      const [simple, outcome] = [this.simpleFor(signature), out.fresh('outcome')];
      out.write`
        if (${!trialsAsk} || ${support.asking} < ${MOST_NESTED}) {
          if (${trialsAsk}) ++${support.asking};
          const ${outcome} = ${simple?.trial(simple.isSimple(), whole) ?? whole};
          if (${trialsAsk}) ${support.asking} += -1;
          if (${outcome} !== ${UNFUSED}) return ${outcome} !== ${REFUSED};
        }
        return ${support.hasLegal}(${this.listed(signature, names, UNFUSED)});`;
    });
  }

  private call(prefix: string, signature: Signature, args: Expr[], body: (names: Name[]) => void): Expr {
    const { names } = this.unit.event(signature);
    return js`${this.unit.out.once(`${prefix} ${signature.id}`, prefix, names, () => body(names))}(${args})`;
  }

  private emitOutcome(signature: Signature, tried: Expr): void {
    const { out } = this.unit;
    const outcome = out.held(tried);
    out.write`
      if (${MODE} !== ${COUNT} || ${outcome} === ${UNFUSED}) ${this.listed(signature, this.unit.event(signature).names, outcome)};
      else if (${outcome} === ${COMMITTED}) ++${COUNTED};
      else if (${this.canPause(signature)} && ${outcome} > ${WAYS}) ${COUNTED} += ${outcome} - ${WAYS};`;
  }

  private tried(signature: Signature, slice: Slice, rest: number): Expr {
    return js`${transactionFunction(this.unit, signature, slice)}(${this.unit.event(signature).names}, ${rest})`;
  }

  /** A table with a place for every move of the signature, and one move's place in it. */
  private ticksFor(signature: Signature): { table: Name; place: Expr } | undefined {
    const { out, prepared } = this.unit;
    const { layout } = prepared;
    const { names } = this.unit.event(signature);
    let size = 1;
    let key: Expr = 0;
    for (const [slot, { type }] of signature.slots.entries()) {
      // All the moves of one list are one player's.
      if (slot === 0 && type === PLAYER) continue;
      if (!layout.hasClass(type)) return undefined;
      // An argument may be nothing, so ids count from 0.
      const { first, size: known, added, capacity } = layout.extent(type);
      const ids = first + (added ? capacity : known);
      size *= ids;
      key = js`${key} * ${ids} + ${names[slot]}`;
    }
    if (size > MOST_TICKS) return undefined;
    const table = out.constant(new Uint8Array(size), 'ticks');
    return { table, place: js`${table}[${key}]` };
  }
}
