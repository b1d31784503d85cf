import { PLAYER } from '../../../charts/model/model.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import { blockedFunction } from '../code/blocking-code.ts';
import { OWED } from '../../forms/cuts.ts';
import { OUTCOME } from '../../machine/move-list.ts';
import { emitListed } from '../code/offer-code.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Unit } from '../code/unit.ts';
import { NO_SECOND, transactionFunction } from './fused-code.ts';
import { UNFUSED } from './local-copy.ts';
import { PlainMoveCode } from './simple-move-code.ts';
import { plainMoveOf } from './simple-moves.ts';

/** What is done with each move on offer: it is judged and listed, judged and counted, or kept untried if it cannot pause. */
export const LIST = 0;
export const COUNT = 1;
export const GATHER = 2;

/** The outcome of a move that has been gathered, and neither tried nor held against the prohibitions. */
export const UNTRIED = 4;

/** The largest table in which a signature's moves are ticked off, so that none comes twice. */
const MOST_TICKS = 1 << 18;

/** The code that is given the moves on offer one at a time. Each method gives a call. */
export class TakeCode {
  readonly plain: PlainMoveCode | undefined;
  readonly canPause: boolean;
  readonly needsTrials: boolean;
  /** Whether a trial may ask what is legal. */
  readonly trialsAsk: boolean;
  private readonly unit: Unit;
  private readonly slice: Slice;
  /** For signatures whose offers may give one move twice: where each is ticked off, unless there are too many. */
  private readonly ticks = new Map<Signature, { name: string; key: string } | undefined>();

  constructor(unit: Unit, slice: Slice) {
    const { prepared } = unit;
    this.unit = unit;
    this.slice = slice;
    this.needsTrials = slice.charts.size > 0;
    this.trialsAsk = prepared.analysis.footprints.some(
      ({ chart, asks }) => asks.length > 0 && slice.charts.has(chart),
    );
    this.canPause = prepared.lowered.cuts.some(({ phase }) => phase === OWED);
    const move = prepared.optimisations.skipTrials ? plainMoveOf(prepared, slice) : undefined;
    this.plain = move && new PlainMoveCode(unit, move, slice);
  }

  /** Whether a list may hold a move twice. */
  get repeats(): boolean {
    return [...this.ticks.values()].includes(undefined);
  }

  plainFor(signature: Signature): PlainMoveCode | undefined {
    return this.plain?.move.signature === signature ? this.plain : undefined;
  }

  /** Starts a new list, in which no move has been ticked off. */
  emitUntick(): void {
    const { out } = this.unit;
    const tables = [...this.ticks.values()].filter((table) => table !== undefined);
    if (tables.length > 0)
      out.line(`if (++tick === 256) tick = 1, ${tables.map(({ name }) => `${name}.fill(0)`).join(', ')};`);
  }

  /** Adds a move to the list, and gives its entry. */
  listed(signature: Signature, args: string[], outcome: number | string): string {
    const { unit } = this;
    const { names } = unit.event(signature);
    const name = unit.out.once(`list ${signature.id}`, 'list', [...names, 'outcome'], () => {
      emitListed(unit, signature, names);
      unit.out.line(`events[at + ${OUTCOME}] = outcome;`);
      unit.out.line('return at;');
    });
    return `${name}(${args.join(', ')}, ${outcome})`;
  }

  /** Does with a move what `mode` says. */
  take(signature: Signature, args: string[]): string {
    const { unit, canPause } = this;
    const { out } = unit;
    return this.call('take', signature, args, (names) => {
      const plain = this.plainFor(signature);
      const gather = `return ${this.listed(signature, names, UNTRIED)};`;
      if (!canPause) out.line(`if (mode === ${GATHER}) ${gather}`);
      this.emitChecks(signature, 'return;', `mode === ${COUNT}`);
      if (plain && canPause) out.line(`if (mode === ${GATHER} && isPlain) ${gather}`);
      if (!this.needsTrials) return this.emitOutcome(signature, String(COMMITTED));
      this.emitOutcome(
        signature,
        this.tried(signature, plain?.foreseen(), canPause && plain !== undefined),
        plain?.ways,
      );
    });
  }

  /** The same for a move that may have come before. */
  takeOnce(signature: Signature, args: string[]): string {
    const { out } = this.unit;
    if (!this.ticks.has(signature)) this.ticks.set(signature, this.ticksFor(signature));
    const key = this.ticks.get(signature)?.key;
    if (!key) return this.take(signature, args);
    return this.call('takeOnce', signature, args, (names) => {
      out.line(`if (${key} === tick) return;`);
      out.line(`${key} = tick;`);
      out.line(`${this.take(signature, names)};`);
    });
  }

  /** Counts or lists a move that is known to be plain, and not forbidden. */
  takePlain(signature: Signature, args: string[]): string {
    return this.call('takePlain', signature, args, () => {
      this.unit.out.line('const isPlain = true;');
      this.emitOutcome(signature, this.tried(signature));
    });
  }

  isLegal(signature: Signature, args: string[]): string {
    const { out } = this.unit;
    return this.call('isLegal', signature, args, (names) => {
      this.emitChecks(signature, 'return false;', 'true');
      if (!this.needsTrials) return out.line('return true;');
      // A trial that asks about legality in its turn needs the scheduler's count of how deep that goes.
      if (!this.trialsAsk) {
        out.line(`const outcome = ${this.tried(signature)};`);
        out.line(`if (outcome !== ${UNFUSED}) return outcome !== ${REFUSED};`);
      }
      out.line(`return R.legality.answer(${this.listed(signature, names, UNFUSED)});`);
    });
  }

  private call(
    prefix: string,
    signature: Signature,
    args: string[],
    body: (names: string[]) => void,
  ): string {
    const { names } = this.unit.event(signature);
    return `${this.unit.out.once(`${prefix} ${signature.id}`, prefix, names, () => body(names))}(${args.join(', ')})`;
  }

  /** Leaves if the move is forbidden, and sets `isPlain` if it could be. */
  private emitChecks(signature: Signature, leave: string, isCounting: string): void {
    const { unit } = this;
    const blocked = blockedFunction(unit, signature);
    if (blocked) unit.out.line(`if (${blocked}(${unit.event(signature).names.join(', ')}) !== 0) ${leave}`);
    this.plainFor(signature)?.emitIsPlain(isCounting);
  }

  private emitOutcome(signature: Signature, outcome: string, ways = '1'): void {
    const { out } = this.unit;
    out.line(`const outcome = ${outcome};`);
    out.line(
      `if (mode !== ${COUNT} || outcome === ${UNFUSED}) ${this.listed(signature, this.unit.event(signature).names, 'outcome')};`,
    );
    out.line(`else if (outcome === ${COMMITTED}) counted += ${ways};`);
  }

  /** An expression for the outcome of a move's trial, unless that is `foreseen`. An odd move may well pause, so its trial can be left until it is listed. */
  private tried(signature: Signature, foreseen?: string, leavesWhole = false): string {
    const { unit } = this;
    const whole = leavesWhole
      ? String(UNFUSED)
      : `${transactionFunction(unit, signature, this.slice)}(${unit.event(signature).names.join(', ')}, ${NO_SECOND})`;
    const trial = this.plainFor(signature)?.trial(whole) ?? whole;
    return foreseen
      ? `(${unit.out.local('foreseen')} = ${foreseen}) !== ${UNFUSED} ? foreseen : ${trial}`
      : trial;
  }

  /** A table with a place for every move of the signature, and the expression for one move's place in it. */
  private ticksFor(signature: Signature): { name: string; key: string } | undefined {
    const { out, prepared } = this.unit;
    const { layout } = prepared;
    const { names } = this.unit.event(signature);
    let [size, key] = [1, '0'];
    for (const [slot, { type }] of signature.slots.entries()) {
      // All the moves of one list are one player's.
      if (slot === 0 && type === PLAYER) continue;
      if (!layout.hasClass(type)) return undefined;
      // An argument may be nothing, so ids count from 0.
      const { first, size: named, added, capacity } = layout.extent(type);
      const ids = first + (added ? capacity : named);
      [size, key] = [size * ids, size === 1 ? names[slot] : `(${key}) * ${ids} + ${names[slot]}`];
    }
    if (size > MOST_TICKS) return undefined;
    const name = out.constant(new Uint8Array(size), 'ticks');
    return { name, key: `${name}[${key}]` };
  }
}
