import { and, argument, equal, exists, MOVER, not, type Formula } from '../../charts/model/query.ts';
import { bindCondition } from '../../grammar/bind/conditions.ts';
import { bindMove } from '../../grammar/bind/messages.ts';
import { actions, condition, statement } from '../../grammar/parse/conditions.ts';
import { form, optional, rule, wordings, type Reader, Input } from '../../grammar/parse/readings.ts';
import type { Action, Condition } from '../../grammar/parse/syntax.ts';
import type { Doing } from './doing.ts';
import type { Draft, Law } from './draft.ts';
import { FALSE } from './formulas.ts';

/** Duties that are said with a verb of the author's own, which goes to no Square: "must play a heart if they can". */

interface Duty {
  action: Action;
  /** What the move must bring about. */
  outcome: Condition | undefined;
  terms: Terms[];
}

interface Terms {
  holds: boolean;
  test: Condition;
}

/** That this very move is one that the duty asks for. */
function fulfils(doing: Doing, { action, outcome }: Duty): Formula {
  const { scope, verb, parts } = doing;
  return scope.within(() => {
    const wanted = bindMove(scope, action);
    if (wanted.verb !== verb.verb) return FALSE;
    const { sender: _, ...move } = { ...doing.pattern(and()), binds: [] };
    const same = wanted.args.map(({ role, term }) => {
      const part = argument(move, role);
      if (part && parts.length > 0) return equal(part, term);
      throw scope.refusal(action.at, 'is not how that move is offered. Use the words of its "may".');
    });
    const after = outcome && scope.test((box) => bindCondition(scope, outcome, box));
    const brings: Formula[] = after ? [{ kind: 'legal', player: MOVER, move, otherwise: true, after }] : [];
    return exists(wanted.binds, and(wanted.where, ...same, ...brings));
  });
}

function enact(draft: Draft, duty: Duty): void {
  const { action, outcome, terms } = duty;
  const asked = draft.scope();
  const { verb } = bindMove(asked, action);
  if (!draft.moves.verbs.some((each) => each.verb === verb))
    throw asked.refusal(action.at, 'is no move that a rule offers. Add "the player may …".', 'unknown-name');
  const others = draft.eachMove((doing) => {
    const { scope } = doing;
    scope.ownVerb = undefined;
    for (const { holds, test } of terms) {
      const found = scope.test((box) => bindCondition(scope, test, box));
      doing.require(holds ? found : not(found));
    }
    doing.require(not(fulfils(doing, duty)));
    scope.within(() => {
      const move = bindMove(scope, action);
      const after = outcome && scope.test((box) => bindCondition(scope, outcome, box));
      doing.require({ kind: 'legal', player: MOVER, move, otherwise: true, ...(after && { after }) });
    });
  });
  for (const doing of others) draft.add(doing.forbidding());
}

const terms: Reader<Terms> = rule(() => [
  form`${wordings({ 'if|while': true, unless: false })} ${condition}`(([holds, test]) => ({ holds, test })),
]);

const possible = wordings({ '[,] if they|you can': 0, '[,] if|when|whenever|where possible': 0 });

const offeredAction: Reader<Action> = (input, at) =>
  input.vocabulary.offered.has(input.tokens[at]?.stem) ? actions.coined(input, at) : [];

const duty: Reader<Law> = rule(() => [
  form`${optional(form`${terms} ,`(([found]) => found))} ${wordings({ 'the|a|each player': 0, 'you|players': 0 })} must ${offeredAction} ${optional(form`so that ${statement}`(([found]) => found))} ${possible} ${optional(form`[,] ${terms}`(([found]) => found))}`(
    ([before, , action, outcome, , after]): Law => ({
      phase: 'rule',
      enact: (draft) =>
        enact(draft, { action, outcome, terms: [before, after].filter((each) => each !== undefined) }),
    }),
  ),
]);

/** The author's verbs are not known yet, so it is read as their other rules are. */
export const ownDuty: Reader<Law> = ({ sentence, tokens, vocabulary }, at) =>
  (vocabulary.piled.size > 0 || vocabulary.placed.size === 0) && tokens.some(({ word }) => word === 'must')
    ? duty(new Input(sentence, vocabulary, { isQuick: true }), at).map((reading) => ({
        ...reading,
        cost: -2,
      }))
    : [];
