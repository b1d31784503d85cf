import type { Slice } from '../../../charts/analysis/slice.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import { NUMBER } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import { MOVER, TRUE, type Formula } from '../../../charts/model/query.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import type { Offer, Signature } from '../../forms/signatures.ts';
import { COUNT, GATHER, LIST, UNFUSED, type DirectCode } from '../../machine/compiled.ts';
import { argumentsAt, dispatcher, SIGNATURE_OF_ENTRY } from '../code/dispatch.ts';
import { emitLegal, emitNarrowed, emitProposals, isBlocked, type Sink } from '../code/offer-code.ts';
import { Unit } from '../code/unit.ts';
import { ENTRY, EVENTS, list, nameOf, support } from '../names.ts';
import type { Prepared } from '../prepared.ts';
import { record, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { SECOND, transactionFunction } from './fused-code.ts';
import { MoveSetCode } from './move-set-code.ts';
import { moveSetsOf, type MoveSet } from './move-sets.ts';
import { standsAlone } from './overlap.ts';
import { sampleFunction } from './sample-code.ts';
import { COUNTED, ENOUGH, MODE, TakeCode } from './take-code.ts';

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
  private readonly moveSets: MoveSet[];
  private readonly setCode: MoveSetCode | undefined;
  /** The offers that are in no move set. */
  private readonly singles: Offer[] = [];

  constructor(prepared: Prepared, slice: Slice) {
    this.prepared = prepared;
    this.slice = slice;
    this.unit = new Unit(prepared, (_, formula) => this.emitLegal(formula));
    this.takers = new TakeCode(this.unit, slice);
    this.offers = prepared.offers.filter(({ listed, chart }) => listed && chart.kind !== 'action');
    for (const offer of this.offers) append(this.alike, offer.signature, offer);
    const moveSets = [...this.alike.values()].flatMap((offers) => {
      const found = moveSetsOf(prepared, offers, this.takers.simple?.move);
      if (!found) for (const offer of offers) this.singles.push(offer);
      return found ?? [];
    });
    const { sets } = prepared.planner;
    const setCode = (this.setCode =
      sets && moveSets.length > 0 ? new MoveSetCode(this.unit, this.takers, sets, moveSets) : undefined);
    this.moveSets = moveSets.toSorted(
      (one, other) => Number(setCode?.isQuick(other)) - Number(setCode?.isQuick(one)),
    );
  }

  /** Whether moves can be judged while they are being listed: not if listing them uses up chance. */
  static suits({ analysis, offers }: Prepared): boolean {
    const listing = new Set(offers.map(({ chart }) => chart));
    return !analysis.footprints.some(
      ({ chart, reads }) => reads.has(CHANCE) && (listing.has(chart) || chart.kind === 'prohibition'),
    );
  }

  emit(): Expr {
    const { unit, takers, setCode } = this;
    const { out } = unit;
    const [mover, wanted] = [nameOf(MOVER), out.fresh('wanted')];
    const each = [
      ...this.moveSets.flatMap((moves) => setCode?.offer(moves) ?? []),
      ...this.singles.map((offer) => this.offerSingly(offer)),
    ];
    const offer = out.define('offers', [mover, wanted], () => {
      this.emitStart(js`${takers.repeats} && ${wanted} === ${COUNT} ? ${LIST} : ${wanted}`, mover);
      takers.emitUntick();
      if (setCode) out.write`if (${MODE} === ${GATHER}) ${setCode.gathered.top} = 0;`;
      for (const name of each) out.write`${name}(${mover});`;
      out.write`return ${COUNTED};`;
    });
    const transact = (slice: Slice | undefined) => (signature: Signature, args: Expr[]) =>
      js`${transactionFunction(unit, signature, slice)}(${args}, ${SECOND})`;
    return record<DirectCode>({
      offer,
      offerOn: this.offerOn(),
      playGathered: setCode?.playGathered() ?? UNDEFINED,
      sample: (takers.canPause || setCode ? undefined : sampleFunction(unit, this.offers)) ?? UNDEFINED,
      play: this.bySignature('play', transact(undefined), UNFUSED),
      trial: this.bySignature('trial', transact(this.slice), UNFUSED),
      blocked: this.bySignature('blocked', (signature, args) => isBlocked(unit, signature, args), false),
      repeats: takers.repeats,
    });
  }

  private emitStart(mode: Expr, player: Name | undefined, enough = ALL): void {
    this.unit.out.write`${MODE} = ${mode}, ${COUNTED} = 0, ${ENOUGH} = ${enough};`;
    this.takers.simple?.emitStart(player);
  }

  /** A function of a listed event, with an answer for each signature that is offered. */
  private bySignature(
    prefix: string,
    answer: (signature: Signature, args: Expr[]) => Expr,
    otherwise: Expr,
  ): Name {
    const offered = [...new Set(this.prepared.offers.map(({ signature }) => signature))];
    const cases = offered.map((signature): [number, Expr] => [
      signature.id,
      answer(signature, argumentsAt(signature)),
    ]);
    return dispatcher(this.unit.out, prefix, [EVENTS, ENTRY, SECOND], SIGNATURE_OF_ENTRY, cases, otherwise);
  }

  private offerSingly(offer: Offer): Name {
    const { unit, takers } = this;
    const player = this.prepared.layout.model.players.length > 0 ? MOVER : undefined;
    const isAlone = standsAlone(offer, this.alike.get(offer.signature) ?? [], this.prepared.layout);
    return unit.out.define('offer', [nameOf(MOVER)], () =>
      emitProposals(
        unit,
        offer,
        player,
        (signature, args, isUnique) =>
          unit.out
            .write`${isAlone && isUnique ? takers.take(signature, args) : takers.takeOnce(signature, args)};`,
      ),
    );
  }

  private offerOn(): Name {
    const { unit } = this;
    const squares = this.prepared.layout.board?.class;
    const target = freshVariable({ name: '', type: squares ?? NUMBER });
    const sink: Sink = (signature, args) => unit.out.write`${this.takers.take(signature, args)};`;
    return unit.out.define('offersOn', [nameOf(MOVER), nameOf(target)], () => {
      this.emitStart(LIST, undefined);
      for (const offer of squares ? this.offers : []) {
        const last = offer.signature.slots.findLast(({ type }) => type === squares);
        const like = {
          ...offer.message,
          args: last ? [{ role: last.role, term: target }] : [],
          binds: [],
          where: TRUE,
        };
        unit.out.when(last ? js`${nameOf(target)} !== 0` : js`${nameOf(target)} === 0`, () =>
          emitNarrowed(unit, offer, MOVER, like, sink),
        );
      }
    });
  }

  /** The first move that commits is the answer. Where no list can be under way, the move sets count until they have one. */
  private emitLegal(formula: Formula & { kind: 'legal' }): void {
    const { unit, moveSets, setCode } = this;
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
      !setCode?.isQuick(moveSets[0])
    )
      return emitLegal(
        unit,
        formula,
        (signature, args) => out.write`if (${this.takers.isLegal(signature, args)}) return true;`,
      );
    const { player, mark } = out.names();
    const hasMove = out.once('has a move', 'hasMove', [player], () => {
      out.write`if (${player} === 0) return false; const ${mark} = ${list.top};`;
      this.emitStart(COUNT, player, 1);
      for (const moves of moveSets)
        out.write`if (${setCode.offer(moves)}(${player}), ${COUNTED} > 0) return ${list.top} = ${mark}, true;`;
      out.write`return ${list.top} !== ${mark} && ${support.hasLegal}(${mark});`;
    });
    out.write`return ${hasMove}(${code.term(formula.player)});`;
  }
}
