import type { Chart } from '../../charts/model/chart.ts';
import { and, START, TRUE, type Message } from '../../charts/model/query.ts';
import { bindMessage } from './messages.ts';
import { bindPrechart } from './prechart.ts';
import { bindScenario } from './scenario.ts';
import { bindGuard, bindSteps, misplaced, monitored } from './steps.ts';
import { ENDING_ADVICE } from '../parse/idioms.ts';
import { endsGame } from '../parse/vocabulary.ts';
import { emptyBox } from './box.ts';
import type { Scope } from './scope.ts';
import { spanOf } from '../text/sentences.ts';
import type { RuleSyntax, Step } from '../parse/syntax.ts';

type Shape = Pick<Chart, 'kind' | 'prechart' | 'main' | 'position' | 'outOfTurn'>;

/** "When A and the user does not answer within 5 seconds, B" is "when A, if the user does not …, B". */
function withTimeout(rule: RuleSyntax): RuleSyntax {
  const last = rule.triggers.at(-1);
  if (rule.triggers.length < 2 || last?.kind !== 'happening' || !last.within) return rule;
  const timeout: Step = {
    kind: 'if',
    guard: [last],
    negated: false,
    body: rule.body,
    otherwise: [],
    together: false,
    at: last.at,
  };
  return withTimeout({ triggers: rule.triggers.slice(0, -1), body: [timeout] });
}

export function bindChart(scope: Scope, written: RuleSyntax, name: string): Chart {
  const rule = withTimeout(written);
  const { sentence } = scope;
  let shape: Shape;
  if (rule.example)
    shape = { kind: 'example', prechart: [], main: bindScenario(scope, rule.body), ...rule.example };
  else if (rule.triggers.length === 0) shape = bindStanding(scope, rule.body);
  else shape = { kind: 'universal', prechart: bindPrechart(scope, rule), main: bindSteps(scope, rule.body) };
  return { name, section: sentence.section, span: spanOf(sentence), ...shape };
}

/** A rule with no "when": an offer, a prohibition or an exception. */
function bindStanding(scope: Scope, body: Step[]): Shape {
  const [step] = body;
  const span = spanOf(scope.sentence);
  if (body.length > 1)
    throw misplaced(
      scope,
      body[1].at,
      'is a second rule in one sentence. Give it a sentence of its own, or start with "when".',
    );
  if (step.kind === 'instead') return { kind: 'exception', prechart: [], main: bindSteps(scope, body) };
  if (step.kind === 'until') {
    const start: Message = { verb: START, args: [], binds: [], where: TRUE, span };
    return { kind: 'universal', prechart: [{ ...monitored(start), span }], main: bindSteps(scope, body) };
  }
  const guarded =
    (step.kind === 'while' || (step.kind === 'if' && step.otherwise.length === 0)) && step.body.length === 1
      ? step
      : undefined;
  const clause = guarded ? guarded.body[0] : step;
  if (clause.kind !== 'happening' || (clause.modality !== 'may' && clause.modality !== 'cannot')) {
    throw misplaced(
      scope,
      clause.at,
      clause.kind === 'happening' && endsGame(clause.action.verb)
        ? `does not say when to look. ${ENDING_ADVICE}`
        : 'does not say when. Start the rule with "when …,", or say what "may" or "cannot" happen.',
    );
  }
  const box = emptyBox();
  const bindTest = (): void =>
    guarded && bindGuard(scope, guarded.guard, guarded.kind === 'if' && guarded.negated, box);
  scope.ownVerb = scope.builder.vocabulary.verb(clause.action.verb);
  const testFirst = guarded !== undefined && guarded.at[0] < clause.at[0];
  if (testFirst) bindTest();
  const core = bindMessage(scope, clause, { ...box, matching: true });
  if (!testFirst) bindTest();
  const message: Message = { ...core, binds: box.variables, where: and(...box.conditions) };
  if (clause.modality === 'cannot')
    return { kind: 'prohibition', prechart: [], main: [{ kind: 'forbid', message, span }] };
  const isByPiece = message.sender?.kind === 'variable' && message.sender.piece;
  if (isByPiece || (message.verb.startsWith('#') && message.property === undefined)) {
    throw misplaced(
      scope,
      clause.at,
      'is for a "when" rule to do. Offer the player a move instead, as in "the player may move their pawn to …".',
    );
  }
  return {
    kind: clause.anytime ? 'action' : 'offer',
    prechart: [],
    main: [{ ...monitored(message), span }],
    ...(clause.outOfTurn && { outOfTurn: true }),
  };
}
