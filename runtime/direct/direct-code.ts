import { CHANCE, HISTORY } from '../../charts/footprint.ts';
import { GAME, NUMBER, PLAYER, TURN, type Value } from '../../charts/model.ts';
import { MOVER, TRUE } from '../../charts/query.ts';
import type { Slice } from '../../charts/slice.ts';
import { blockedFunction, narrowBlockedFunction } from '../blocking-code.ts';
import { nameOf } from '../board-code.ts';
import type { Draws } from '../chance.ts';
import { CopyCode } from '../copy-code.ts';
import { ACTIVE, isPatient, OWED } from '../cuts.ts';
import { OUTCOME } from '../move-list.ts';
import { emitLegal, emitListed, emitNarrowed, emitProposals, type Sink } from '../offer-code.ts';
import { COMMITTED, REFUSED } from '../scheduler.ts';
import type { Signature } from '../signatures.ts';
import { argumentsAt } from '../step-code.ts';
import { freshVariable } from '../unfold.ts';
import { Unit, type Offer, type Prepared } from '../unit.ts';
import { FusedCode, NO_SECOND } from './fused-code.ts';
import { GIVE_UP, UNFUSED } from './local-copy.ts';
import { IGNORED, PlainMoveCode, UNSEEN } from './plain-move-code.ts';
import { kindIn, plainMoveOf } from './plain-moves.ts';
import { sampleFunction } from './sample-code.ts';

/** What is done with each move on offer: it is judged and listed, judged and counted, or listed if it cannot pause. */
export const LIST = 0;
export const COUNT = 1;
export const GATHER = 2;

/** The outcome of a move that has been gathered, and neither tried nor held against the prohibitions. */
export const UNTRIED = 4;

/** The largest table in which a signature's moves are ticked off, so that none comes twice. */
const MOST_TICKS = 1 << 18;

/** Listing, judging and playing moves without the scheduler. Whatever is `UNFUSED` is left to it. */
export interface DirectCode {
  /** Gives how many were counted and not listed or, of those gathered, how many are not `UNTRIED`. */
  offer(player: number, mode: number): number;
  /** Lists the moves whose last Square is this one or, for 0, that name none. */
  offerOn(player: number, square: number): void;
  /** Lists one move that is on offer and not forbidden, drawn with no bias, and gives its entry. It may give -1 though there is one. */
  sample: ((player: number, draws: Draws) => number) | undefined;
  /** These two take the entries of a move's first and second events. They roll back all but a move that is played and commits. */
  play: (events: Float64Array, at: number, second: number) => number;
  trial: DirectCode['play'];
  blocked(events: Float64Array, at: number): boolean;
  /** Whether the list may hold a move twice. */
  repeats: boolean;
}

/** A function that is given moves on offer. One that knows the kind of the moving piece leaves out the rules for others. */
interface Taker {
  name: string;
  signature: Signature;
  kind: Value | undefined;
  /** Whether the offers may give it one move twice. */
  repeats: boolean;
}

/** Writes a `DirectCode`. */
export class DirectWriter {
  readonly unit: Unit;
  private readonly prepared: Prepared;
  private readonly slice: Slice;
  private readonly offers: Offer[];
  private readonly plain: PlainMoveCode | undefined;
  private readonly canPause: boolean;
  private readonly takers: Taker[] = [];

  constructor(prepared: Prepared, slice: Slice) {
    this.prepared = prepared;
    this.slice = slice;
    this.unit = new Unit(prepared, (unit, formula) => emitLegal(unit, formula, this.stopAtLegal));
    this.offers = prepared.offers.filter(({ listed, chart }) => listed && chart.kind !== 'action');
    this.canPause = prepared.lowered.cuts.some(({ phase }) => phase === OWED);
    const move = prepared.optimisations.skipTrials ? plainMoveOf(prepared, slice) : undefined;
    this.plain = move && new PlainMoveCode(this.unit, move);
  }

  /** Whether moves can be judged while they are being listed: not if listing them uses up chance. */
  static suits({ analysis, offers }: Prepared): boolean {
    const listing = new Set(offers.map(({ chart }) => chart));
    return !analysis.footprints.some(
      ({ chart, reads }) => reads.has(CHANCE) && (listing.has(chart) || chart.kind === 'prohibition'),
    );
  }

  emit(): string {
    const { unit, offers, prepared } = this;
    const { out } = unit;
    const player = prepared.layout.model.players.length > 0 ? MOVER : undefined;
    const mover = nameOf(MOVER);
    for (const name of ['mode', 'counted', 'tick', 'shielding']) out.shared(name);
    const each = offers.map((offer) =>
      out.define(out.fresh('offer'), [mover], () => emitProposals(unit, offer, player, this.sinkFor(offer))),
    );
    const repeating = new Set(this.takers.filter((taker) => taker.repeats).map(({ signature }) => signature));
    const ticks = new Map([...repeating].map((signature) => [signature, this.ticksFor(signature)]));
    const repeats = [...ticks.values()].includes(undefined);
    const begin = (mode: string, shielding: number): void => {
      out.line(`mode = ${mode}, counted = 0, shielding = ${shielding};`);
      out.block('if (++tick === 256)', () => {
        out.line('tick = 1;');
        for (const table of ticks.values()) if (table) out.line(`${table.name}.fill(0);`);
      });
    };
    const offer = out.define(out.fresh('offers'), [mover, 'wanted'], () => {
      begin(repeats ? `wanted === ${COUNT} ? ${LIST} : wanted` : 'wanted', UNSEEN);
      for (const name of each) out.line(`${name}(${mover});`);
      out.line('return counted;');
    });
    const offerOn = this.offerOn(begin);
    for (const taker of this.takers)
      out.define(taker.name, unit.event(taker.signature).names, () =>
        this.emitTake(taker, taker.repeats ? ticks.get(taker.signature)?.key : undefined),
      );

    const transact = (slice: Slice | undefined) => (signature: Signature, args: string) =>
      `${this.transaction(signature, slice)}(${args}, second)`;
    const isBlocked = (signature: Signature, args: string): string | undefined => {
      const blocked = blockedFunction(unit, signature);
      return blocked && `${blocked}(${args}) !== 0`;
    };
    const parts: Record<keyof DirectCode, string> = {
      offer,
      offerOn,
      sample: (this.canPause ? undefined : sampleFunction(unit, offers)) ?? 'undefined',
      play: this.bySignature('play', transact(undefined), GIVE_UP),
      trial: this.bySignature('trial', transact(this.slice), GIVE_UP),
      blocked: this.bySignature('blocked', isBlocked, 'return false;'),
      repeats: String(repeats),
    };
    return out.record(parts);
  }

  /** The name of a function of a listed event, with an answer for each signature that has one. */
  private bySignature(
    prefix: string,
    answer: (signature: Signature, args: string) => string | undefined,
    otherwise: string,
  ): string {
    const { unit, prepared } = this;
    const outside = [...new Set(prepared.offers.map(({ signature }) => signature))];
    return unit.out.define(unit.out.fresh(prefix), ['events', 'at', 'second'], () => {
      const cases = outside.flatMap((signature): [number, string][] => {
        const found = answer(signature, argumentsAt(signature).join(', '));
        return found ? [[signature.id, `return ${found};`]] : [];
      });
      unit.choose('events[at] | 0', cases);
      unit.out.line(otherwise);
    });
  }

  /** The kind of piece that an offer moves, if every offer of such moves names one. */
  private kindOf({ signature, message }: Offer): Value | undefined {
    const role = this.plain?.move.signature === signature ? this.plain.role : undefined;
    const alike = this.offers.filter((offer) => offer.signature === signature);
    const isKnown = role !== undefined && alike.every((offer) => kindIn(offer.message, role) !== undefined);
    return isKnown ? kindIn(message, role) : undefined;
  }

  private takerOf(offer: Offer): Taker | undefined {
    const kind = this.kindOf(offer);
    return this.takers.find((taker) => taker.signature === offer.signature && taker.kind === kind);
  }

  private sinkFor(offer: Offer): Sink {
    const { out } = this.unit;
    return (signature, args, isUnique) => {
      const known = this.takerOf(offer);
      const taker = known ?? {
        name: out.fresh('take'),
        signature,
        kind: this.kindOf(offer),
        repeats: !isUnique,
      };
      if (known) known.repeats = true;
      else this.takers.push(taker);
      out.line(`${taker.name}(${args.join(', ')});`);
    };
  }

  private offerOn(begin: (mode: string, shielding: number) => void): string {
    const { unit } = this;
    const squares = this.prepared.layout.board?.class;
    const target = freshVariable({ name: '', type: squares ?? NUMBER });
    return unit.out.define(unit.out.fresh('offersOn'), [nameOf(MOVER), nameOf(target)], () => {
      begin(String(LIST), IGNORED);
      for (const offer of squares ? this.offers : []) {
        const taker = this.takerOf(offer);
        if (!taker) continue;
        const sink: Sink = (_, args) => unit.out.line(`${taker.name}(${args.join(', ')});`);
        const last = offer.signature.slots.findLast(({ type }) => type === squares);
        const like = {
          ...offer.message,
          args: last ? [{ role: last.role, term: target }] : [],
          binds: [],
          where: TRUE,
        };
        unit.out.when(`${nameOf(target)} ${last ? '!==' : '==='} 0`, () =>
          emitNarrowed(unit, offer, MOVER, like, sink),
        );
      }
    });
  }

  /** A table with a place for every move of the signature, and the expression for one move's place in it. */
  private ticksFor(signature: Signature): { name: string; key: string } | undefined {
    const { layout } = this.prepared;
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
    const name = this.unit.out.constant(new Uint8Array(size), 'ticks');
    return { name, key: `${name}[${key}]` };
  }

  /** The body of the function that is given each move on offer. */
  private emitTake({ signature, kind }: Taker, ticked: string | undefined): void {
    const { unit, canPause } = this;
    const { out } = unit;
    const { names } = unit.event(signature);
    const plain = this.plain?.move.signature === signature ? this.plain : undefined;
    const blocked =
      plain && kind !== undefined
        ? narrowBlockedFunction(unit, signature, (pattern) => plain.mayFit(pattern, kind))
        : blockedFunction(unit, signature);
    const list = out.once(`list ${signature.id}`, 'list', [...names, 'outcome'], () => {
      emitListed(unit, signature, names);
      out.line(`events[at + ${OUTCOME}] = outcome;`);
    });
    const gather = `return ${list}(${[...names, UNTRIED].join(', ')});`;
    const tickOff = (): void => {
      if (!ticked) return;
      out.line(`if (${ticked} === tick) return;`);
      out.line(`${ticked} = tick;`);
    };
    if (!canPause)
      out.when(`mode === ${GATHER}`, () => {
        tickOff();
        out.line(gather);
      });
    if (blocked) out.line(`if (${blocked}(${names.join(', ')}) !== 0) return;`);
    tickOff();
    this.emitIsPlain(signature, kind);
    if (plain && canPause) out.line(`if (mode === ${GATHER} && isPlain) ${gather}`);
    if (canPause) out.line(`if (mode === ${GATHER}) counted++;`);
    out.line(
      `let outcome = ${this.slice.charts.size === 0 ? COMMITTED : (plain?.foreseen(kind) ?? UNFUSED)};`,
    );
    if (this.slice.charts.size > 0)
      out.line(`if (outcome === ${UNFUSED}) outcome = ${this.tried(signature)};`);
    out.line(
      `if (mode !== ${COUNT} || outcome === ${UNFUSED}) ${list}(${[...names, 'outcome'].join(', ')});`,
    );
    out.line(`else if (outcome === ${COMMITTED}) counted++;`);
  }

  /** In a question of legality, the first move that commits is the answer. */
  private readonly stopAtLegal: Sink = (signature, args) => {
    const { unit, slice, prepared } = this;
    const { out } = unit;
    const { names } = unit.event(signature);
    const isLegal = out.once(`legal ${signature.id}`, 'isLegal', names, () => {
      const blocked = blockedFunction(unit, signature);
      if (blocked) out.line(`if (${blocked}(${names.join(', ')}) !== 0) return false;`);
      if (slice.charts.size === 0) return out.line('return true;');
      // A trial that asks about legality in its turn needs the scheduler's count of how deep that goes.
      if (
        !prepared.analysis.footprints.some(({ chart, asks }) => asks.length > 0 && slice.charts.has(chart))
      ) {
        this.emitIsPlain(signature);
        out.line(`const outcome = ${this.tried(signature)};`);
        out.line(`if (outcome !== ${UNFUSED}) return outcome !== ${REFUSED};`);
      }
      emitListed(unit, signature, names);
      out.line('return R.trials.anyCompletes(at);');
    });
    out.line(`if (${isLegal}(${args.join(', ')})) return true;`);
  };

  private emitIsPlain(signature: Signature, kind?: Value): void {
    if (this.plain?.move.signature === signature)
      this.unit.out.line(`const isPlain = !(${this.plain.isOdd(kind)});`);
  }

  /** An expression for the outcome of the trial of a move, after `emitIsPlain`. */
  private tried(signature: Signature): string {
    const whole = `${this.transaction(signature, this.slice)}(${this.unit.event(signature).names.join(', ')}, ${NO_SECOND})`;
    return this.plain?.move.signature === signature ? this.plain.trial(whole) : whole;
  }

  /** The name of a function that plays a move or, given a slice, tries it. */
  private transaction(signature: Signature, slice: Slice | undefined): string {
    const { unit, prepared } = this;
    const { out, code } = unit;
    const { analysis, layout, lowered, isMove } = prepared;
    const names = [...unit.event(signature).names, 'second'];
    return out.once(
      `${slice ? 'trial' : 'play'} ${signature.id}`,
      slice ? 'tryMove' : 'playMove',
      names,
      () => {
        if (lowered.cuts.some((cut) => cut.phase === ACTIVE && isPatient(cut))) return out.line(GIVE_UP);
        const superstep = out.define(out.fresh('superstep'), names, () =>
          new FusedCode(new CopyCode(unit, slice)).emit(signature),
        );
        const turn = layout.model.players.length > 0 ? code.read(TURN, String(layout.idOf(GAME))) : '0';
        out.line('const mark = S.top, mover = K.mover;');
        out.line(`K.mover = ${isMove[signature.id] === 0 ? turn : names[0]};`);
        if (isMove[signature.id] === 1) {
          out.line(
            `if (${turn} !== ${names[0]}) S.set(${layout.base(TURN) + layout.idOf(GAME)}, ${names[0]});`,
          );
          if (slice ? slice.reads.has(HISTORY) : analysis.readsHistory) out.line('R.history.record();');
        }
        out.line(`const outcome = ${superstep}(${names.join(', ')});`);
        out.line(`${slice ? '' : `if (outcome !== ${COMMITTED}) `}S.rollback(mark);`);
        out.line('K.mover = mover;');
        out.line('return outcome;');
      },
    );
  }
}
