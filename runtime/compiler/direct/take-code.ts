import type { Slice } from '../../../charts/analysis/slice.ts';
import { PLAYER } from '../../../charts/model/model.ts';
import { OWED } from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import { COUNT, GATHER, NO_SECOND, UNFUSED, UNTRIED } from '../../machine/compiled.ts';
import { OUTCOME } from '../../machine/move-list.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import { emitListed, isBlocked } from '../code/offer-code.ts';
import type { Unit } from '../code/unit.ts';
import { ENTRY, EVENTS, support } from '../names.ts';
import { fieldsOf, named, type Expr, type Name } from '../tree/code.ts';
import { joined } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { transactionFunction } from './fused-code.ts';
import { SimpleMoveCode } from './simple-move-code.ts';
import { simpleMoveOf } from './simple-moves.ts';

/** `LIST`, `COUNT` or `GATHER`; how many moves have been counted or gathered; and how many will do. */
export const [MODE, COUNTED, ENOUGH] = ['mode', 'counted', 'enough'].map((text) => named(text, 'shared'));
/** What the moves of the present list are ticked off with. */
const TICK = named('tick', 'shared');

/** The largest table in which a signature's moves are ticked off, so that none comes twice. */
const MOST_TICKS = 1 << 18;

/** The code that is given the moves on offer one at a time. Each method gives a call. */
export class TakeCode {
  readonly simple: SimpleMoveCode | undefined;
  readonly canPause: boolean;
  readonly needsTrials: boolean;
  /** Whether a trial may ask what is legal. */
  readonly trialsAsk: boolean;
  private readonly unit: Unit;
  private readonly slice: Slice;
  /** For signatures whose offers may give one move twice: where each is ticked off, unless there are too many. */
  private readonly ticks = new Map<Signature, { table: Name; place: Expr } | undefined>();

  constructor(unit: Unit, slice: Slice) {
    const { prepared } = unit;
    this.unit = unit;
    this.slice = slice;
    this.needsTrials = slice.charts.size > 0;
    this.trialsAsk = prepared.analysis.footprints.some(
      ({ chart, asks }) => asks.length > 0 && slice.charts.has(chart),
    );
    this.canPause = prepared.lowered.cuts.some(({ phase }) => phase === OWED);
    const move = prepared.optimisations.skipTrials ? simpleMoveOf(prepared, slice) : undefined;
    this.simple = move && new SimpleMoveCode(unit, move);
  }

  /** Whether a list may hold a move twice. */
  get repeats(): boolean {
    return [...this.ticks.values()].includes(undefined);
  }

  simpleFor(signature: Signature): SimpleMoveCode | undefined {
    return this.simple?.move.signature === signature ? this.simple : undefined;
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

  /** Does with a move what `MODE` says. */
  take(signature: Signature, args: Expr[]): Expr {
    const { unit, canPause } = this;
    const { out } = unit;
    return this.call('take', signature, args, (names) => {
      const simple = this.simpleFor(signature);
      const gather = (test: Expr): void =>
        out.write`if (${test} && ${MODE} === ${GATHER}) return ${this.listed(signature, names, UNTRIED)};`;
      gather(!canPause);
      out.write`if (${isBlocked(unit, signature, names)}) return;`;
      const isSimple = simple?.isSimple() ?? false;
      gather(canPause && isSimple);
      if (!this.needsTrials) return this.emitOutcome(signature, COMMITTED);
      // An odd move may well pause, so its trial can be left until it is listed.
      const tried = this.tried(signature, isSimple, canPause && simple !== undefined);
      const [foreseen, outcome] = [
        js`${isSimple} ? ${simple?.foreseen() ?? UNFUSED} : ${UNFUSED}`,
        out.fresh('foreseen'),
      ];
      this.emitOutcome(
        signature,
        simple?.foresees() ? js`(${outcome} = ${foreseen}) !== ${UNFUSED} ? ${outcome} : ${tried}` : tried,
      );
    });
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
    return this.call('takeSimple', signature, args, () =>
      this.emitOutcome(signature, this.tried(signature, true)),
    );
  }

  isLegal(signature: Signature, args: Expr[]): Expr {
    const { unit } = this;
    const { out } = unit;
    return this.call('isLegal', signature, args, (names) => {
      out.write`if (${isBlocked(unit, signature, names)}) return false;`;
      if (!this.needsTrials) return out.write`return true;`;
      // A trial that asks about legality in its turn needs the scheduler's count of how deep that goes.
      if (!this.trialsAsk) {
        const outcome = out.held(this.tried(signature, this.simpleFor(signature)?.isSimple() ?? false));
        out.write`if (${outcome} !== ${UNFUSED}) return ${outcome} !== ${REFUSED};`;
      }
      out.write`return ${support.hasLegal}(${this.listed(signature, names, UNFUSED)});`;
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
      else if (${outcome} === ${COMMITTED}) ++${COUNTED};`;
  }

  /** The outcome of a move's trial. With `leavesWhole`, only a simple move is tried now. */
  private tried(signature: Signature, isSimple: Expr, leavesWhole = false): Expr {
    const { unit } = this;
    const whole = leavesWhole
      ? UNFUSED
      : js`${transactionFunction(unit, signature, this.slice)}(${unit.event(signature).names}, ${NO_SECOND})`;
    return this.simpleFor(signature)?.trial(isSimple, whole) ?? whole;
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
