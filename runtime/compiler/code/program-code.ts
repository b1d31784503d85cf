import { positionAspects, type Footprint } from '../../../charts/analysis/footprint.ts';
import { onlyDeclaresResults, wholeSlice, type Slice, type Slices } from '../../../charts/analysis/slice.ts';
import type { Chart } from '../../../charts/model/chart.ts';
import { NUMBER } from '../../../charts/model/model.ts';
import { MOVE, MOVER, type Message } from '../../../charts/model/query.ts';
import { OWED } from '../../forms/cuts.ts';
import { isPiecesAspect, type Layout } from '../../forms/layout.ts';
import type { CompiledProgram } from '../../machine/compiled.ts';
import { cells, COPY, ENTRY, EVENTS, history, nameOf } from '../names.ts';
import { emitSource } from '../query/loop-code.ts';
import { record, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import { blockedFunction } from './blocking-code.ts';
import { argumentsAt, dispatcher, SIGNATURE_OF_ENTRY } from './dispatch.ts';
import { offerFunction, owedFunction } from './offer-code.ts';
import { putFunction, written } from './put-code.ts';
import { StepCode } from './step-code.ts';
import { CUT_OF_COPY, type Unit } from './unit.ts';

/** Writes every function of a program, and gives its `CompiledProgram`. */
export function emitProgram(unit: Unit, slices: Slices): Expr {
  const { out, prepared } = unit;
  const { analysis, lowered, offers, signatures, layout } = prepared;
  const outside = signatures.all.filter(({ fromOutside }) => fromOutside);
  const only = (footprints: Footprint[]): Expr => {
    const heard = footprints.flatMap(({ triggers }) => triggers.flatMap((each) => signatures.matching(each)));
    return new StepCode(unit, wholeSlice(analysis, footprints)).emit([...new Set(heard)]);
  };
  const offering = (isWanted: (chart: Chart) => boolean): Name =>
    out.define('offers', [nameOf(MOVER)], () => {
      for (const offer of offers)
        if (offer.listed && isWanted(offer.chart))
          out.write`${offerFunction(unit, offer)}(${nameOf(MOVER)});`;
    });
  const trying = (slice: Slice): Name =>
    out.computed('steps', new StepCode(unit, slice).emit(slice.charts.size > 0 ? outside : []));
  const trial = trying(slices.trial);
  const owing = lowered.cuts.filter(({ phase }) => phase === OWED);
  const blocking = outside.flatMap((signature): [number, Expr][] => {
    const blocked = blockedFunction(unit, signature);
    return blocked ? [[signature.id, js`${blocked}(${argumentsAt(signature)})`]] : [];
  });
  const { rows, square, value } = out.names();
  return record<CompiledProgram>({
    play: new StepCode(unit).emit(outside),
    trial,
    question: slices.question === slices.trial ? trial : trying(slices.question),
    foresight: slices.foresight === slices.trial ? trial : trying(slices.foresight),
    judge: only(analysis.footprints.filter(onlyDeclaresResults)),
    mark: only(analysis.footprints.filter((each) => onlyMarksMoved(each, layout))),
    moves: offering(({ kind }) => kind !== 'action'),
    movesOutOfTurn: offering(({ outOfTurn }) => outOfTurn === true),
    actions: offering(({ kind }) => kind === 'action'),
    owed: dispatcher(
      out,
      'owed',
      [COPY],
      CUT_OF_COPY,
      owing.map((cut) => [cut.id, js`${owedFunction(unit, cut)}(${COPY})`]),
    ),
    blocked: dispatcher(out, 'blocked', [EVENTS, ENTRY], SIGNATURE_OF_ENTRY, blocking, 0),
    describePosition: out.define('describe', [], () => analysis.readsHistory && emitDescription(unit)),
    put: putFunction(unit, true),
    writeIndexed: dispatcher(
      out,
      'write',
      [rows, square, value],
      rows,
      [...layout.indexed].map(([id, { first }]) => [first, written(unit, id, square, value)]),
    ),
  });
}

/** Feeds all that makes two positions the same to the history's hash. */
function emitDescription({ out, code, turn }: Unit): void {
  const { piecesHash, model } = code.layout;
  out.write`${nameOf(MOVER)} = ${turn}; ${history.begin}(${[0, 1].map((half) => (piecesHash ? js`${cells}[${piecesHash + half}]` : 0))});`;
  for (const { each, term } of positionAspects(model).filter(
    (aspect) => !piecesHash || !isPiecesAspect(aspect),
  )) {
    const mix = (): void =>
      out.write`${code.typeOf(term) === NUMBER ? history.mixNumber : history.mix}(${code.term(term)});`;
    if (!each) mix();
    else if (term.kind === 'whether')
      out.write`for (${nameOf(each)} of ${code.list(each, term.where)}) ${history.mix}(${nameOf(each)});`;
    else emitSource(code, each, { kind: 'scan' }, mix);
    if (each) out.write`${history.mix}(-1);`;
  }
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
