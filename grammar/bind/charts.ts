import type { Chart, Element } from '../../charts/model/chart.ts';
import { arrowsOf, elementsOf, flatten, includes, queriesOf, visit } from '../../charts/model/walk.ts';
import {
  and,
  argument,
  conjuncts,
  exists,
  START,
  TRUE,
  type Formula,
  type Message,
} from '../../charts/model/query.ts';
import { bindMessage } from './messages.ts';
import { bindPrechart } from './prechart.ts';
import { bindScenario } from './scenario.ts';
import {
  saysAgain,
  asTimeout,
  bindGuard,
  bindSteps,
  forEachFit,
  misplaced,
  monitored,
  senderOf,
  usedIn,
} from './steps.ts';
import { withOwnPiece } from './ownership.ts';
import { Mistake } from '../text/mistake.ts';
import { emptyBox } from './box.ts';
import type { Scope } from './scope.ts';
import { spanOf } from '../text/sentences.ts';
import { type Clause, visitSyntax, type RuleSyntax, type Step } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';
import { bindWatcher } from './watching.ts';

type Shape = Pick<Chart, 'kind' | 'prechart' | 'main' | 'position' | 'outOfTurn' | 'watch'>;

/** "When A and the user does not answer within 5 seconds, B" is "when A, if the user does not …, B". */
function withTimeout(rule: RuleSyntax): RuleSyntax {
  const joined = rule.triggers.length > 2 ? asTimeout(rule.triggers.slice(-2)) : undefined;
  if (joined) return withTimeout({ ...rule, triggers: [...rule.triggers.slice(0, -2), joined] });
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

/** "When the oven is heating, the door cannot open" holds for as long as it is. */
function asLastingBan(scope: Scope, rule: RuleSyntax): RuleSyntax {
  const { triggers, body } = rule;
  const guard = triggers.flatMap((step): Clause[] => (step.kind === 'state' ? [step] : []));
  const [ban] = body;
  const isBan = body.length === 1 && ban.kind === 'happening' && ban.modality === 'cannot' && !ban.within;
  if (guard.length === 0 || guard.length < triggers.length) return rule;
  if (ban.kind === 'requirement')
    scope.refuse(ban.at, 'would be tested only as that comes true. Say what "cannot" happen "while" it is.');
  if (!isBan) return rule;
  return {
    triggers: [],
    body: [{ kind: 'if', guard, negated: false, body, otherwise: [], together: false, at: guard[0].at }],
  };
}

export function bindChart(scope: Scope, written: RuleSyntax, name: string): Chart {
  const rule = withTimeout(scope.isFirstEdition ? written : asLastingBan(scope, written));
  const { sentence } = scope;
  let shape: Shape;
  if (written.stance)
    shape = {
      kind: 'universal',
      ...bindWatcher(scope, written, written.stance),
      watch: written.stance.watch,
    };
  else if (rule.example)
    shape = { kind: 'example', prechart: [], main: bindScenario(scope, rule.body), ...rule.example };
  else if (rule.triggers.length === 0) shape = bindStanding(scope, rule.body);
  else shape = bindUniversal(scope, rule);
  const chart = { name, section: sentence.section, span: spanOf(sentence), ...shape };
  refuseSecondDraw(scope, chart);
  return chart;
}

/** "Again" needs the first time to be in the sentence. */
function refuseLoneAgain(scope: Scope, { triggers }: RuleSyntax): void {
  const verbs = new Set<string>();
  visitSyntax(triggers, (node) => {
    if (node.kind !== 'happening') return;
    const verb = verbKey(node.action.verb);
    if (saysAgain(scope, node) && !verbs.has(verb))
      scope.refuse(
        node.at,
        'does not say since when. Say "… twice", or name the first time too: "… and then … again".',
      );
    verbs.add(verb);
  });
}

function bindUniversal(scope: Scope, rule: RuleSyntax): Shape {
  refuseLoneAgain(scope, rule);
  const prechart = bindPrechart(scope, rule);
  let main = bindSteps(scope, rule.body);
  const first = prechart.findIndex(({ kind }) => kind !== 'condition');
  for (const [at, test] of prechart.entries()) {
    if (test.kind !== 'condition' || scope.isFirstEdition) continue;
    const events = prechart.slice(at + 1);
    const free = test.binds.filter(
      (each) => !includes(test.every ?? [], each) && usedIn(events.slice(0, 1), [each]).length === 0,
    );
    const several = usedIn([...events, ...main], free).filter((each) => scope.subjects.has(each));
    if (several.length === 0) continue;
    if (at < first) prechart[at] = { ...test, every: [...(test.every ?? []), ...several] };
    else if (events.length > 0)
      throw new Mistake(
        'unbound-lifeline',
        test.span,
        'Several can pass this test, and nothing says which is meant. Bind it in an event, or test it last.',
      );
    else {
      const each = forEachFit(scope, { variables: test.binds, conditions: [test.where] }, main, test.span);
      if (each) [main, prechart[at]] = [each, { ...test, binds: [], where: exists(test.binds, test.where) }];
    }
  }
  return { kind: 'universal', prechart, main: asksOfTarget(prechart, main) ? afterTheMove(main) : main };
}

/** "When the player jumps to T, if the player can jump from T" can only be meant of the position after the jump. */
function asksOfTarget([trigger, ...more]: Element[], [first]: Element[]): boolean {
  if (
    trigger.kind !== 'message' ||
    more.length > 0 ||
    first?.kind !== 'if' ||
    trigger.message.verb.startsWith('#')
  )
    return false;
  const target = argument(trigger.message, 'to');
  return (
    target !== undefined &&
    conjuncts(first.where).some(
      (part) => part.kind === 'legal' && part.move && argument(part.move, 'from') === target,
    )
  );
}

/** The question waits for the move. Where the answer makes the player go on, it does not look further down that chain. */
function afterTheMove([first, ...rest]: Element[]): Element[] {
  const goesOn = flatten([first])
    .flatMap(arrowsOf)
    .some(({ mode }) => mode === 'owed');
  const asked = (part: Formula): Formula =>
    part.kind === 'legal' && goesOn ? { ...part, otherwise: true } : part;
  const test = first.kind === 'if' ? { ...first, where: and(...conjuncts(first.where).map(asked)) } : first;
  return [{ kind: 'barrier', until: 'settled', span: first.span }, test, ...rest];
}

/** Each mention of a quantity that draws would draw anew. */
function refuseSecondDraw(scope: Scope, chart: Chart): void {
  const drawn = new Set<string>();
  for (const element of scope.isFirstEdition ? [] : elementsOf(chart))
    for (const query of queriesOf(element))
      visit(query, (part) => {
        const definition =
          part.kind === 'quantity' ? scope.context.definitions.get(part.definition) : undefined;
        if (
          !definition ||
          !/"kind":"pick"|"measure":"random"/.test(JSON.stringify(definition.cases.map(({ value }) => value)))
        )
          return;
        if (!drawn.has(definition.id)) return void drawn.add(definition.id);
        const name = definition.words.slice(0, 2).join(' ');
        throw new Mistake(
          'ambiguous',
          element.span,
          `This could be the same draw as before, or a new one. Keep one under a name: "N is assigned ${name}, …".`,
        );
      });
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
  if (step.kind === 'instead') {
    const [only] = step.body;
    if (only.kind === 'happening' && only.at[0] < step.at[0] && only.modality === 'may')
      scope.refuse(
        step.at,
        'replaces what a rule does, and a player chooses for themselves. Leave it out: any offer is one more choice.',
      );
    return { kind: 'exception', prechart: [], main: bindSteps(scope, body) };
  }
  if (step.kind === 'until') {
    const isOwnDeed = [step.happening, step.ending].every(
      (each) =>
        each.kind === 'happening' &&
        (each.subject?.kind === 'pronoun' || each.subject?.kind === 'described') &&
        senderOf(scope, each) === 'player',
    );
    if (isOwnDeed && !scope.isFirstEdition)
      scope.refuse(
        step.at,
        'could count for each turn, or for the whole game. Say "… unless they have … this turn", or "… unless they have …".',
      );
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
      'does not say when. Start the rule with "when …,", or say what "may" or "cannot" happen.',
    );
  }
  const isTimed =
    clause.often ??
    clause.within ??
    clause.eventually ??
    (clause.modality === 'cannot' && (clause.anytime ?? clause.outOfTurn));
  if (isTimed || saysAgain(scope, clause))
    scope.refuse(clause.at, 'does not say from when it counts. Start the rule with "when …,".');
  const isOnly = guarded && scope.sentence.tokens.slice(...guarded.at).some(({ word }) => word === 'only');
  // What the system does is never on offer, so "may … only if" limits the rules that do it.
  if (isOnly && clause.modality === 'may' && senderOf(scope, clause) === 'system' && !scope.isFirstEdition) {
    const ban = { ...clause, modality: 'cannot' } as const;
    const { guard, at } = guarded;
    return bindStanding(scope, [
      { kind: 'if', guard, negated: true, body: [ban], otherwise: [], together: false, at },
    ]);
  }
  scope.isGeneric = true;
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
    main: [{ ...monitored(withOwnPiece(scope, message)), span }],
    ...(clause.outOfTurn && { outOfTurn: true }),
  };
}
