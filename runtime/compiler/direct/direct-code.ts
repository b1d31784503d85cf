import type { Slice, Slices } from '../../../charts/analysis/slice.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import { GAME, NUMBER, OVER } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import { isTrue, MOVER, TRUE, type Formula } from '../../../charts/model/query.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { PAUSE } from '../../forms/layout.ts';
import type { Draws } from '../../machine/chance.ts';
import type { Offer, Signature } from '../../forms/signatures.ts';
import {
  ASK,
  COUNT,
  GATHER,
  LIST,
  MISSED,
  PLAYED,
  UNFUSED,
  type DirectCode,
} from '../../machine/compiled.ts';
import { argumentsAt, dispatcher, SIGNATURE_OF_ENTRY } from '../code/dispatch.ts';
import { emitLegal, emitNarrowed, emitProposals, isBlocked, type Sink } from '../code/offer-code.ts';
import { Unit } from '../code/unit.ts';
import { cells, ENTRY, EVENTS, list, nameOf } from '../names.ts';
import type { Prepared } from '../prepared.ts';
import { fieldsOf, record, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { REST, transactionFunction } from './fused-code.ts';
import { MoveSetCode } from './move-set-code.ts';
import { askedOf, given, moveSetsOf, type MoveSet } from './move-sets.ts';
import { standsAlone } from './overlap.ts';
import { sampleFunction } from './sample-code.ts';
import { COUNTED, MODE, TakeCode } from './take-code.ts';

/** Writes a `DirectCode`. */
export class DirectWriter {
  readonly unit: Unit;
  private readonly prepared: Prepared;
  private readonly slices: Slices;
  private readonly takers: TakeCode;
  private readonly offers: Offer[];
  private readonly alike = new Map<Signature, Offer[]>();
  /** Those that need fewest trials come first. */
  private readonly moveSets: MoveSet[];
  private readonly setCode: MoveSetCode | undefined;
  /** The offers that are in no move set. */
  private readonly singles: Offer[] = [];

  constructor(prepared: Prepared, slices: Slices) {
    this.prepared = prepared;
    this.slices = slices;
    this.unit = new Unit(prepared, (_, formula) => this.emitLegal(formula));
    this.takers = new TakeCode(this.unit, slices);
    this.offers = prepared.offers.filter(({ listed, chart }) => listed && chart.kind !== 'action');
    for (const offer of this.offers) append(this.alike, offer.signature, offer);
    const moveSets = [...this.alike.values()].flatMap((offers) => {
      const found = moveSetsOf(prepared, offers, this.takers.simpleFor(offers[0].signature)?.move);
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
    const { trial, foresight } = this.slices;
    const { out } = unit;
    const [mover, wanted] = [nameOf(MOVER), out.fresh('wanted')];
    const each = [
      ...this.moveSets.flatMap((moves) => setCode?.offer(moves) ?? []),
      ...this.singles.map((offer) => this.offerSingly(offer)),
    ];
    const offer = out.define('offers', [mover, wanted], () => {
      this.emitStart(js`${takers.repeats} && ${wanted} === ${COUNT} ? ${LIST} : ${wanted}`, mover);
      takers.emitUntick();
      const emitOffers = (): void => each.forEach((name) => out.write`${name}(${mover});`);
      if (setCode) setCode.emitGathering(emitOffers);
      else emitOffers();
      out.write`return ${COUNTED};`;
    });
    const transact = (slice: Slice | undefined, isKept?: boolean) => (signature: Signature, args: Expr[]) =>
      js`${transactionFunction(unit, signature, slice, isKept)}(${args}, ${REST})`;
    const [playGathered, sample] = [
      setCode?.playGathered(),
      sampleFunction(unit, takers, this.offers, setCode !== undefined),
    ];
    return record<DirectCode>({
      offer,
      offerOn: this.offerOn(),
      playGathered: playGathered ?? UNDEFINED,
      sample: sample ?? UNDEFINED,
      playOut: this.playOut(offer, setCode?.mostWays === 1 ? playGathered : undefined, sample),
      mostWays: setCode?.mostWays ?? 1,
      play: this.bySignature('play', transact(undefined), UNFUSED),
      trial: this.bySignature('trial', transact(trial), UNFUSED),
      foresee: this.bySignature(
        'foresee',
        foresight === trial ? () => UNFUSED : transact(foresight, true),
        UNFUSED,
      ),
      blocked: this.bySignature('blocked', (signature, args) => isBlocked(unit, signature, args), false),
      repeats: takers.repeats,
    });
  }

  /** The common path of a random game, which needs nothing of the machine. */
  private playOut(offer: Name, playGathered: Name | undefined, sample: Name | undefined): Name {
    const { unit, prepared } = this;
    const { out, code } = unit;
    const { layout } = prepared;
    const { draws, most, finish, from, played, player, at, gathered } = out.names();
    const isOn = layout.model.players.length === 0 || js`${code.read(OVER, layout.idOf(GAME))} === 0`;
    return out.define('playOut', [draws, most, finish], () => {
      out.write`
        const ${from} = ${list.top};
        let ${played} = 0;
        for (; ${played} < ${most} && ${isOn} && ${cells}[${PAUSE}] === 0; ++${played}) {
          const ${player} = ${unit.turn};
          let ${gathered} = 0, ${at} = ${sample ? js`${sample}(${player}, ${draws}, false)` : MISSED};
          if (${at} === ${MISSED} && (${gathered} = ${offer}(${player}, ${GATHER})) > 0 && ${playGathered !== undefined} && ${list.top} === ${from})
            ${at} = ${playGathered ? js`${playGathered}(${player}, ${fieldsOf<Draws>(draws).below}(${gathered}), false)` : MISSED}, ${gathered} += -1;
          if (${at} === ${PLAYED}) continue;
          if (!${finish}(${at}, ${gathered})) break;
        }
        return ${played};`;
    });
  }

  private emitStart(mode: Expr, player: Name): void {
    this.unit.out.write`${MODE} = ${mode}, ${COUNTED} = 0;`;
    for (const guard of this.takers.guards.values()) guard.emitStart(player);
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
    return dispatcher(this.unit.out, prefix, [EVENTS, ENTRY, REST], SIGNATURE_OF_ENTRY, cases, otherwise);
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
      this.emitStart(LIST, nameOf(MOVER));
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

  /** The first move that commits is the answer. */
  private emitLegal(formula: Formula & { kind: 'legal' }): void {
    const { unit, setCode, takers } = this;
    const { out, code } = unit;
    const moveSets = this.moveSetsFor(formula);
    const { player, mode, counted, found } = out.names();
    if (setCode && moveSets.length > 0) {
      const hasMove = out.once(
        `has ${moveSets.map((moves) => out.keyOf(moves)).join()}`,
        'hasMove',
        [player],
        () => {
          out.write`const ${mode} = ${MODE}, ${counted} = ${COUNTED};`;
          this.emitStart(ASK, player);
          for (const moves of moveSets) out.write`if (${COUNTED} === 0) ${setCode.offer(moves)}(${player});`;
          out.write`const ${found} = ${COUNTED} > 0; ${MODE} = ${mode}, ${COUNTED} = ${counted}; return ${found};`;
        },
      );
      out.write`const ${player} = ${code.term(formula.player)}; if (${player} !== 0 && ${code.remembered(hasMove, player)}) return true;`;
    }
    const covered = new Set(moveSets.map(({ shape }) => shape.signature));
    emitLegal(unit, formula, {
      offers: unit.prepared.offers.filter(
        (offer) => !covered.has(offer.signature) || !this.offers.includes(offer),
      ),
      stopAtLegal: (signature, args) => out.write`if (${takers.isLegal(signature, args)}) return true;`,
    });
  }

  /** The move sets that answer a question, or a part of it. */
  private moveSetsFor({ move, except, after }: Formula & { kind: 'legal' }): MoveSet[] {
    const { takers, prepared } = this;
    const isAskedInLists =
      takers.trialsAsk ||
      prepared.analysis.footprints.some(
        ({ chart, asks }) => asks.length > 0 && (chart.kind === 'offer' || chart.kind === 'prohibition'),
      );
    // What is known of the guard is kept for one position, and a list may be using it.
    if (after || (isAskedInLists && takers.guards.size > 0)) return [];
    const fits = ({ shape, known }: MoveSet): boolean =>
      shape.signature.verb !== except &&
      (!move ||
        (prepared.signatures.matching(move).includes(shape.signature) &&
          isTrue(given(known, askedOf(shape, { ...move, sender: undefined })))));
    const unfit = new Set(this.moveSets.flatMap((moves) => (fits(moves) ? [] : moves.shape.signature)));
    return this.moveSets.filter(({ shape }) => !unfit.has(shape.signature));
  }
}
