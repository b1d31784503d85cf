import { CHANCE } from '../../../charts/analysis/footprint.ts';
import { NUMBER } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import { MOVER, TRUE, type Formula } from '../../../charts/model/query.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import { blockedFunction } from '../code/blocking-code.ts';
import { nameOf } from '../query/board-code.ts';
import type { Draws } from '../../machine/chance.ts';
import { emitLegal, emitNarrowed, emitProposals, type Sink } from '../code/offer-code.ts';
import type { Signature } from '../../forms/signatures.ts';
import { argumentsAt } from '../code/step-code.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { Unit, type Offer, type Prepared } from '../code/unit.ts';
import { FanCode } from './move-set-code.ts';
import { fansOf, type Fan } from './move-sets.ts';
import { transactionFunction } from './fused-code.ts';
import { GIVE_UP } from './local-copy.ts';
import { standsAlone } from './overlap.ts';
import { sampleFunction } from './sample-code.ts';
import { COUNT, GATHER, LIST, TakeCode } from './take-code.ts';

/** Listing, judging and playing moves without the scheduler. Whatever is `UNFUSED` is left to it. */
export interface DirectCode {
  /** Gives how many moves it has counted or gathered, beside those that it has listed. */
  offer(player: number, mode: number): number;
  /** Lists the moves whose last Square is this one or, for 0, that name none. */
  offerOn(player: number, square: number): void;
  /** Takes one out of those that were last gathered, and plays it. Gives -1 if it is refused, or else its new entry, with its outcome. */
  playGathered(player: number, index: number): number;
  /** Lists one move that is on offer and not forbidden, drawn with no bias, and gives its entry. It may give -1 though there is one. */
  sample: ((player: number, draws: Draws) => number) | undefined;
  /** These two take the entries of a move's first and second events. They roll back all but a move that is played and commits. */
  play: (events: Float64Array, at: number, second: number) => number;
  trial: DirectCode['play'];
  blocked(events: Float64Array, at: number): boolean;
  /** Whether the list may hold a move twice. */
  repeats: boolean;
}

/** More moves than any position has. */
const ALL = 2 ** 30 - 1;

/** Writes a `DirectCode`. */
export class DirectWriter {
  readonly unit: Unit;
  private readonly prepared: Prepared;
  private readonly slice: Slice;
  private readonly takers: TakeCode;
  private readonly offers: Offer[];
  private readonly alike = new Map<Signature, Offer[]>();
  /** Those that need fewest trials come first. */
  private readonly fans: Fan[];
  private readonly fanCode: FanCode | undefined;
  /** The offers that are in no fan. */
  private readonly singles: Offer[] = [];

  constructor(prepared: Prepared, slice: Slice) {
    this.prepared = prepared;
    this.slice = slice;
    this.unit = new Unit(prepared, (_, formula) => this.emitLegal(formula));
    this.takers = new TakeCode(this.unit, slice);
    this.offers = prepared.offers.filter(({ listed, chart }) => listed && chart.kind !== 'action');
    for (const offer of this.offers) append(this.alike, offer.signature, offer);
    const fans = [...this.alike.values()].flatMap((offers) => {
      const found = fansOf(prepared, offers, this.takers.plain?.move);
      if (!found) for (const offer of offers) this.singles.push(offer);
      return found ?? [];
    });
    const { sets } = prepared.planner;
    const fanCode = (this.fanCode =
      sets && fans.length > 0 ? new FanCode(this.unit, this.takers, sets, fans) : undefined);
    this.fans = fans.toSorted(
      (one, other) => Number(fanCode?.isQuick(other)) - Number(fanCode?.isQuick(one)),
    );
  }

  /** Whether moves can be judged while they are being listed: not if listing them uses up chance. */
  static suits({ analysis, offers }: Prepared): boolean {
    const listing = new Set(offers.map(({ chart }) => chart));
    return !analysis.footprints.some(
      ({ chart, reads }) => reads.has(CHANCE) && (listing.has(chart) || chart.kind === 'prohibition'),
    );
  }

  emit(): string {
    const { unit, takers, fanCode } = this;
    const { out } = unit;
    const mover = nameOf(MOVER);
    for (const name of ['mode', 'counted', 'enough', 'tick']) out.shared(name);
    const each = [
      ...this.fans.map((fan) => fanCode?.offer(fan)),
      ...this.singles.map((offer) => this.offerSingly(offer)),
    ];
    const offer = out.define(out.fresh('offers'), [mover, 'wanted'], () => {
      this.emitStart(takers.repeats ? `wanted === ${COUNT} ? ${LIST} : wanted` : 'wanted', mover);
      takers.emitUntick();
      if (fanCode) out.line(`if (mode === ${GATHER}) ${fanCode.gathered}.top = 0;`);
      for (const name of each) out.line(`${name}(${mover});`);
      out.line('return counted;');
    });

    const transact = (slice: Slice | undefined) => (signature: Signature, args: string) =>
      `${transactionFunction(unit, signature, slice)}(${args}, second)`;
    const isBlocked = (signature: Signature, args: string): string | undefined => {
      const blocked = blockedFunction(unit, signature);
      return blocked && `${blocked}(${args}) !== 0`;
    };
    const parts: Record<keyof DirectCode, string> = {
      offer,
      offerOn: this.offerOn(),
      playGathered: fanCode?.playGathered() ?? 'undefined',
      sample: (takers.canPause || fanCode ? undefined : sampleFunction(unit, this.offers)) ?? 'undefined',
      play: this.bySignature('play', transact(undefined), GIVE_UP),
      trial: this.bySignature('trial', transact(this.slice), GIVE_UP),
      blocked: this.bySignature('blocked', isBlocked, 'return false;'),
      repeats: String(takers.repeats),
    };
    return out.record(parts);
  }

  private emitStart(mode: string, player: string | undefined, enough = ALL): void {
    this.unit.out.line(`mode = ${mode}, counted = 0, enough = ${enough};`);
    this.takers.plain?.emitStart(player);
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

  private offerSingly(offer: Offer): string {
    const { unit, takers } = this;
    const player = this.prepared.layout.model.players.length > 0 ? MOVER : undefined;
    const isAlone = standsAlone(offer, this.alike.get(offer.signature) ?? [], this.prepared.layout);
    return unit.out.define(unit.out.fresh('offer'), [nameOf(MOVER)], () =>
      emitProposals(unit, offer, player, (signature, args, isUnique) =>
        unit.out.line(
          `${isAlone && isUnique ? takers.take(signature, args) : takers.takeOnce(signature, args)};`,
        ),
      ),
    );
  }

  private offerOn(): string {
    const { unit } = this;
    const squares = this.prepared.layout.board?.class;
    const target = freshVariable({ name: '', type: squares ?? NUMBER });
    const sink: Sink = (signature, args) => unit.out.line(`${this.takers.take(signature, args)};`);
    return unit.out.define(unit.out.fresh('offersOn'), [nameOf(MOVER), nameOf(target)], () => {
      this.emitStart(String(LIST), undefined);
      for (const offer of squares ? this.offers : []) {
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

  /** The first move that commits is the answer. Where no list can be under way, the fans count until they have one. */
  private emitLegal(formula: Formula & { kind: 'legal' }): void {
    const { unit, fans, fanCode } = this;
    const { out, code, prepared } = unit;
    const isAskedInLists =
      this.takers.trialsAsk ||
      prepared.analysis.footprints.some(
        ({ chart, asks }) => asks.length > 0 && (chart.kind === 'offer' || chart.kind === 'prohibition'),
      );
    if (
      formula.move ||
      formula.except ||
      isAskedInLists ||
      this.singles.length > 0 ||
      !fanCode?.isQuick(fans[0])
    )
      return emitLegal(unit, formula, (signature, args) =>
        out.line(`if (${this.takers.isLegal(signature, args)}) return true;`),
      );
    const hasMove = out.once('has a move', 'hasMove', ['player'], () => {
      out.line('if (player === 0) return false;');
      out.line('const mark = F.top;');
      this.emitStart(String(COUNT), 'player', 1);
      for (const fan of fans)
        out.line(`if (${fanCode.offer(fan)}(player), counted > 0) return (F.top = mark), true;`);
      out.line('return F.top !== mark && R.legality.answer(mark);');
    });
    out.line(`return ${hasMove}(${code.term(formula.player)});`);
  }
}
