import type { Element, MessageElement } from '../../../charts/model/chart.ts';
import { type Analysis } from '../../../charts/analysis/footprint.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import { isStep } from '../../../charts/model/messages.ts';
import { PASS_TURN } from '../../../charts/model/query.ts';
import { arrowsOf, messageTerms } from '../../../charts/model/walk.ts';
import type { Cut } from '../../forms/cuts.ts';

/** What can be told of the copies at a cut, from what lies ahead of them. */
export interface CutTraits {
  /** They will send nothing, so no run depends on how old they are. */
  isAgeless: boolean;
  /** Their age decides something that no strategy chooses, such as which goes on first after "after that". */
  queues: boolean;
  /** Two with the same bindings move in step and their requests unify, so they do just what the older does alone. */
  merges: boolean;
  /** They only watch for a deadline, so of two with the same bindings the later is broken only after the earlier. */
  onlySoonestTells: boolean;
}

function isQueued({ mode, temperature, message }: MessageElement): boolean {
  return mode === 'owed' || (mode === 'executed' && (temperature === 'cold' || message.verb === PASS_TURN));
}

function queues(element: Element): boolean {
  return element.kind === 'barrier' || element.kind === 'instead' || arrowsOf(element).some(isQueued);
}

/** Whether the message is the same after it has been sent, and always has something to act on. */
function unifies({ mode, message }: MessageElement, { specification }: Analysis): boolean {
  const { properties, board } = specification.model;
  const isFixed = messageTerms(message).every(
    (term) => term.kind === 'constant' || (term.kind === 'variable' && !term.piece),
  );
  const isOnBoard =
    message.property === undefined
      ? board !== undefined && message.verb.startsWith('#')
      : properties.some(({ id, carried }) => id === message.property && carried);
  return mode !== 'executed' || (isFixed && !isOnBoard && !isStep(message));
}

export function traitsOf({ ahead, chart, seconds, element }: Cut, analysis: Analysis): CutTraits {
  const draws = analysis.footprints[chart.index].reads.has(CHANCE);
  const arrows = ahead.flatMap(arrowsOf);
  const isQueuing = ahead.some(queues);
  return {
    isAgeless: !draws && !isQueuing && arrows.every(({ mode }) => mode === 'monitored'),
    queues: draws || isQueuing,
    onlySoonestTells:
      chart.chart.watch !== undefined &&
      seconds !== undefined &&
      (element?.kind === 'condition' ||
        (element?.kind === 'deadline' && element.arrow.temperature === 'hot')),
    merges:
      !draws &&
      !isQueuing &&
      chart.assigned.length === 0 &&
      arrows.every((arrow) => unifies(arrow, analysis)),
  };
}
