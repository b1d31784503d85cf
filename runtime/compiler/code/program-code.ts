import type { Chart } from '../../../charts/model/chart.ts';
import { HISTORY, positionAspects, type Footprint } from '../../../charts/analysis/footprint.ts';
import { NUMBER } from '../../../charts/model/model.ts';
import { MOVE, MOVER, type Message } from '../../../charts/model/query.ts';
import { onlyDeclaresResults, type Slice } from '../../../charts/analysis/slice.ts';
import { blockedFunction } from './blocking-code.ts';
import { CUT, OWED } from '../../forms/cuts.ts';
import { nameOf } from '../query/board-code.ts';
import { isPiecesAspect, type Layout } from '../../forms/layout.ts';
import { emitSource } from '../query/loop-code.ts';
import { offerFunction, owedFunction } from './offer-code.ts';
import { putFunction } from './put-code.ts';
import type { Steps } from '../../machine/scheduler.ts';
import { argumentsAt, StepCode } from './step-code.ts';
import type { Unit } from './unit.ts';

/** A whole program, compiled. */
export interface Code {
  play: Steps;
  trial: Steps;
  /** The trials by which a rule's question is answered. */
  question: Steps;
  /** Only the rules that declare results, for a position that is set up rather than played to. */
  judge: Steps;
  /** Only the rules that note on a piece that it has moved. */
  mark: Steps;
  /** Propose the moves, and the actions, that are offered to a player. */
  moves(player: number): void;
  movesOutOfTurn(player: number): void;
  actions(player: number): void;
  /** Proposes the events that a copy is owed. */
  owed(copy: number): void;
  /** The site that forbids an event, or 0. */
  blocked(events: Float64Array, at: number): number;
  describePosition(): void;
  put(square: number, piece: number): void;
}

/** Writes every function of a program, and gives the expression for its `Code`. */
export function emitProgram(unit: Unit, slices: { trial: Slice; question: Slice }): string {
  const { out, code, prepared } = unit;
  const { analysis, lowered, offers, signatures, layout } = prepared;
  const outside = signatures.all.filter(({ fromOutside }) => fromOutside);
  const only = (footprints: Footprint[]): string => {
    const slice: Slice = {
      charts: new Set(footprints.map(({ chart }) => chart)),
      sends: new Set(footprints.flatMap(({ sends }) => sends)),
      reads: new Set([HISTORY, ...layout.model.properties.map(({ id }) => id)]),
      hosted: new Set(),
    };
    const heard = footprints.flatMap(({ triggers }) => triggers.flatMap((each) => signatures.matching(each)));
    return new StepCode(unit, slice).emit([...new Set(heard)]);
  };
  const offering = (isWanted: (chart: Chart) => boolean): string =>
    out.define(out.fresh('offers'), ['player'], () => {
      for (const offer of offers)
        if (offer.listed && isWanted(offer.chart)) out.line(`${offerFunction(unit, offer)}(player);`);
    });
  const trying = (slice: Slice): string =>
    out.computed('steps', new StepCode(unit, slice).emit(slice.charts.size > 0 ? outside : []));
  const trial = trying(slices.trial);
  const parts: Record<keyof Code, string> = {
    play: new StepCode(unit).emit(outside),
    trial,
    question: slices.question === slices.trial ? trial : trying(slices.question),
    judge: only(analysis.footprints.filter(onlyDeclaresResults)),
    mark: only(analysis.footprints.filter((each) => onlyMarksMoved(each, layout))),
    moves: offering(({ kind }) => kind !== 'action'),
    movesOutOfTurn: offering(({ outOfTurn }) => outOfTurn === true),
    actions: offering(({ kind }) => kind === 'action'),
    owed: out.define(out.fresh('owed'), ['c'], () => {
      const owing = lowered.cuts.filter(({ phase }) => phase === OWED);
      unit.choose(
        `M[c + ${CUT}]`,
        owing.map((cut) => [cut.id, `return ${owedFunction(unit, cut)}(c);`]),
      );
    }),
    blocked: out.define(out.fresh('blocked'), ['events', 'at'], () => {
      const cases = outside.flatMap((signature): [number, string][] => {
        const name = blockedFunction(unit, signature);
        return name ? [[signature.id, `return ${name}(${argumentsAt(signature).join(', ')});`]] : [];
      });
      unit.choose('events[at] | 0', cases);
      out.line('return 0;');
    }),
    describePosition: out.define(out.fresh('describe'), [], () => {
      if (!analysis.readsHistory) return;
      const { piecesHash, model } = layout;
      out.line(`const ${nameOf(MOVER)} = ${unit.turn};`);
      out.line(`R.history.begin(${piecesHash ? `M[${piecesHash}], M[${piecesHash + 1}]` : '0, 0'});`);
      for (const { each, term } of positionAspects(model).filter(
        (aspect) => !piecesHash || !isPiecesAspect(aspect),
      )) {
        const mix = (): void =>
          out.line(`R.history.${code.typeOf(term) === NUMBER ? 'mixNumber' : 'mix'}(${code.term(term)});`);
        if (!each) mix();
        else if (term.kind === 'whether')
          out.line(`for (const id of ${code.list(each, term.where)}) R.history.mix(id);`);
        else emitSource(code, each, { kind: 'scan' }, mix);
        if (each) out.line('R.history.mix(-1);');
      }
    }),
    put: putFunction(unit, true),
  };
  return out.record(parts);
}

function onlyMarksMoved({ chart, triggers: [trigger], sends }: Footprint, layout: Layout): boolean {
  const isMark = ({ property, sender }: Message): boolean =>
    property !== undefined && layout.property(property).flag === true && sender === trigger.sender;
  return (
    trigger?.verb === MOVE &&
    chart.prechart.length === 1 &&
    chart.main.length === sends.length &&
    sends.every(isMark)
  );
}
