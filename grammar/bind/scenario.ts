import type { Element } from '../../charts/model/chart.ts';
import { CAPTURE, type Message } from '../../charts/model/query.ts';
import { bindCondition } from './conditions.ts';
import { bindMessage } from './messages.ts';
import { bindNumber, isPiece } from './phrases.ts';
import { bindPattern, misplaced, monitored } from './steps.ts';
import { verbKey } from '../parse/vocabulary.ts';
import type { Scope } from './scope.ts';
import type { Happening, Step } from '../parse/syntax.ts';

/** An example's steps: events that happen, tests that hold, time that passes, and events that are refused. */
export function bindScenario(scope: Scope, steps: Step[]): Element[] {
  return steps.flatMap((step): Element[] => {
    const span = scope.span(step.at);
    scope.referents = [];
    if (step.kind === 'delay') return [{ kind: 'delay', seconds: bindNumber(scope, step.seconds), span }];
    if (step.kind === 'repeat')
      return [
        { kind: 'repeat', times: bindNumber(scope, step.times), body: bindScenario(scope, step.body), span },
      ];
    if (step.kind === 'barrier') return [];
    if (step.kind === 'state' || step.kind === 'requirement') {
      return [
        {
          kind: 'condition',
          temperature: 'hot',
          binds: [],
          where: scope.test((box) => bindCondition(scope, step.condition, box)),
          span,
        },
      ];
    }
    if (step.kind !== 'happening' || step.modality === 'not' || step.modality === 'may') {
      throw misplaced(
        scope,
        step.at,
        'cannot be part of an example. List events, tests that then hold, and events that "cannot" happen.',
      );
    }
    const { modality, refusedBy } = step;
    const message = bindScenarioEvent(scope, step);
    return [
      modality === 'cannot'
        ? { kind: 'forbid', message, span, ...(refusedBy !== undefined && { refusedBy }) }
        : { ...monitored(message), span },
    ];
  });
}

/** "White's pawn is captured" is of any such pawn: by the time of the test it has left its Square. */
function bindScenarioEvent(scope: Scope, happening: Happening): Message {
  const { subject, action } = happening;
  const isAnySuch =
    subject?.kind === 'described' &&
    isPiece(subject) &&
    subject.nouns.length === 1 &&
    subject.modifiers.length === 0 &&
    subject.adjectives.every((word) => scope.builder.model.players.includes(word)) &&
    (action.verb === CAPTURE || verbKey(action.verb) === verbKey('move'));
  const pattern = isAnySuch ? bindPattern(scope, happening) : undefined;
  scope.referents = [];
  return pattern?.binds.length === 1 ? pattern : bindMessage(scope, happening);
}
