import type { Chart, Element } from '../charts/chart.ts';
import type { Fix } from '../charts/diagnostic.ts';
import {
  and,
  CAPTURE,
  conjuncts,
  exists,
  not,
  START,
  TRUE,
  type Message,
  type Term,
  type Variable,
} from '../charts/query.ts';
import { mapFormula, mapTerm, queryKey, visit, type Rewriter } from '../charts/walk.ts';
import { bindCondition, bindPredicate } from './bind-conditions.ts';
import { bindMessage } from './bind-messages.ts';
import { bindPart } from './bind-names.ts';
import { bindNumber, introduce, isPiece, locate } from './bind-phrases.ts';
import {
  bindGuard,
  bindPattern,
  bindSteps,
  isReferredTo,
  misplaced,
  monitored,
  unordered,
} from './bind-steps.ts';
import { ENDING_ADVICE } from './idioms.ts';
import { endsGame, verbKey } from './vocabulary.ts';
import { Mistake } from './mistake.ts';
import { sameName } from './model-builder.ts';
import { emptyBox, type Box, type Scope } from './scope.ts';
import { spanOf, type Range } from './sentences.ts';
import {
  visitSyntax,
  type Clause,
  type Condition,
  type Described,
  type Happening,
  type RuleSyntax,
  type Step,
} from './syntax.ts';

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

function bindPrechart(scope: Scope, rule: RuleSyntax): Element[] {
  const { triggers } = rule;
  const firstEvent = triggers.findIndex(({ kind }) => kind === 'happening' || kind === 'unordered');
  const elements = triggers.flatMap((step, index): Element[] => {
    const span = scope.span(step.at);
    if (step.kind === 'state') {
      const box = emptyBox();
      const every =
        index < firstEvent
          ? bindLeadingTest(scope, step.condition, box, rule, triggers[firstEvent])
          : undefined;
      if (!every) bindCondition(scope, step.condition, box);
      return [
        {
          kind: 'condition',
          temperature: 'cold',
          binds: box.variables,
          where: and(...box.conditions),
          ...(every?.length && { every }),
          span,
        },
      ];
    }
    if (step.kind === 'delay' && index > firstEvent)
      return [{ kind: 'delay', seconds: bindNumber(scope, step.seconds), span }];
    if (step.kind !== 'unordered') return [bindTrigger(scope, step)];
    // Events in any order cannot lean on each other, and either of two binds only the labels that both have.
    const known = scope.referents.length;
    const bound: (typeof scope.referents)[] = [];
    const parts = step.steps.map((part) => {
      const element = bindTrigger(scope, part);
      bound.push(scope.referents.splice(known));
      if (step.needs === 'one') scope.expired.push(...bound[bound.length - 1]);
      return element;
    });
    const inAll = bound[0].filter(({ term }) =>
      bound.every((some) => some.some((other) => other.term === term)),
    );
    scope.referents.push(...(step.needs === 'all' ? bound.flat() : inAll));
    return [unordered(scope, step, parts)];
  });
  return joinedTests(
    firstEvent >= 0 ? elements : withImpliedEvent(scope, joinedTests(elements), triggers[0]),
  );
}

/** Tests that stand side by side are made at the same moment, and are one. */
function joinedTests(elements: Element[]): Element[] {
  const joined: Element[] = [];
  for (const element of elements) {
    const last = joined.at(-1);
    if (last?.kind !== 'condition' || element.kind !== 'condition') joined.push(element);
    else {
      const every = [...(last.every ?? []), ...(element.every ?? [])];
      const span = {
        ...last.span,
        end: element.span.end,
        text: `${last.span.text} and ${element.span.text}`,
      };
      joined[joined.length - 1] = {
        ...last,
        binds: [...last.binds, ...element.binds],
        where: and(last.where, element.where),
        span,
        ...(every.length > 0 && { every }),
      };
    }
  }
  return joined;
}

function bindTrigger(scope: Scope, step: Step): Element {
  if (step.kind !== 'happening' || step.modality !== 'plain' || step.within) {
    throw misplaced(
      scope,
      step.at,
      'cannot start a rule. After "when" comes an event, such as "the user presses the button".',
    );
  }
  return { ...monitored(bindPattern(scope, step)), span: scope.span(step.at) };
}

/** "When the door is open" with no event waits for a change that makes it so. A delay alone counts from the start. */
function withImpliedEvent(scope: Scope, elements: Element[], first: Step): Element[] {
  const [{ span }] = elements;
  const always = { args: [], binds: [], where: TRUE, span };
  if (elements[0].kind !== 'condition')
    return [{ ...monitored({ verb: START, ...always }), span }, ...elements];
  const [test] = elements;
  const { binds, where } = test;
  const places = new Map<string, Term & { kind: 'property' }>();
  visit(where, (part) => {
    if (part.kind !== 'property' || scope.builder.property(part.property).setting) return;
    if (part.owner.kind === 'constant' || binds.some((variable) => variable === part.owner))
      places.set(queryKey(part), part);
  });
  const parts = [...places.values()].map((place) =>
    monitored({ ...changeFromFalse(scope, place, test, places.size === 1, first.at), span }),
  );
  const isPlain = conjuncts(where).every(({ kind }) => ['compare', 'not', 'or'].includes(kind));
  if (parts.length === 0 || !isPlain) {
    throw misplaced(
      scope,
      first.at,
      'is a test, not an event. Say when to make it: "when the turn passes, if …" or "when the … changes, if …".',
    );
  }
  const trigger: Element =
    parts.length === 1 ? { ...parts[0], span } : { kind: 'unordered', needs: 'one', parts, span };
  return [
    trigger,
    { ...elements[0], binds: binds.filter((variable) => !parts[0].message.binds.includes(variable)) },
    ...elements.slice(1),
  ];
}

/** A test before the first event. "Every Square S is lit" there binds S to each lit Square, if S is used later. */
function bindLeadingTest(
  scope: Scope,
  condition: Condition,
  box: Box,
  rule: RuleSyntax,
  event: Step,
): Variable[] {
  const every: Variable[] = [];
  try {
    for (const part of condition.kind === 'and' && !condition.mixed ? condition.parts : [condition]) {
      const subject = part.kind === 'statement' ? part.subject : undefined;
      const head = subject?.kind === 'part' ? subject.owner : subject;
      if (
        part.kind !== 'statement' ||
        head?.kind !== 'described' ||
        head.determiner !== 'every' ||
        !(head.label || isReferredTo(head, rule))
      ) {
        bindCondition(scope, part, box);
        continue;
      }
      const variable = introduce(scope, head, box);
      every.push(variable);
      scope.lastSubject =
        subject?.kind === 'part' ? bindPart(scope, variable, subject.name, subject.at) : variable;
      bindPredicate(scope, scope.lastSubject, part.predicate, box, head.at);
      locate(box, 0, scope, part.at);
    }
  } catch (error) {
    throw error instanceof Mistake && error.diagnostic.code === 'unbound-lifeline'
      ? withRepairs(scope, error, condition, event)
      : error;
  }
  return every;
}

/** The two ways to bind a lifeline that a rule tests before any event has bound it. */
function withRepairs(scope: Scope, mistake: Mistake, condition: Condition, event: Step): Mistake {
  const place = mistake.diagnostic;
  const descriptions = (tree: unknown): Described[] => {
    const found: Described[] = [];
    visitSyntax(tree, (node) => node.kind === 'described' && found.push(node));
    return found;
  };
  const lifeline = descriptions(condition).find(({ at }) => scope.span(at).start === place.start);
  if (!lifeline) return mistake;
  const noun = lifeline.nouns[0].name;
  let again: { at: Clause['at']; label?: string } | undefined;
  visitSyntax(event, (node) => {
    if (
      node.kind === 'described' &&
      node.nouns[0].name === noun &&
      (!node.label || sameName(node.label, lifeline.label ?? node.label))
    )
      again ??= node;
    if (node.kind === 'name' && sameName(node.words.join(' '), lifeline.label ?? ''))
      again ??= { at: node.at, label: node.words[0] };
  });
  const label = again?.label ?? lifeline.label;
  const named = label ? `${noun} ${label}` : noun;
  const [test, happened] = [scope.span(condition.at), scope.span(event.at)];
  const fixes: Fix[] = [];
  if (again) {
    const { start, end } = scope.span(again.at);
    const binding = `${happened.text.slice(0, start - happened.start)}any ${named}${happened.text.slice(end - happened.start)}`;
    const isLast = /^(?:then|,)$/.test(scope.sentence.tokens[event.at[1]]?.word) && condition.at[0] === 1;
    fixes.push({
      title: 'Put the event first',
      start: test.start,
      end: happened.end,
      text: `${binding}${isLast ? ', if' : ' and'} ${test.text}`,
    });
  }
  fixes.push({ title: `Say "every ${noun}"`, start: place.start, end: place.end, text: `every ${named}` });
  const first = again
    ? `Put the event first ("when ${fixes[0].text}, …")`
    : `Bind it in an event first ("when the user clicks any ${named}, if …")`;
  const message = `Nothing says which ${label ? `${named} is` : `${noun} is meant`}, and many can pass this test. ${first} or say "every ${named}".`;
  return new Mistake('unbound-lifeline', place, message, fixes);
}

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

/** A change to a property, before which the test did not hold. Of several possible changes, none binds for sure. */
function changeFromFalse(
  scope: Scope,
  place: Term & { kind: 'property' },
  { binds, where }: Element & { kind: 'condition' },
  isOnly: boolean,
  at: Range,
): Omit<Message, 'span'> {
  const { owner, property } = place;
  const sender =
    owner.kind === 'variable' && !isOnly
      ? scope.variable(owner.name, owner.type, undefined, owner.piece)
      : owner;
  const old = scope.variable('the value', scope.typeOf(place));
  scope.agree(place, old, at, at);
  const before: Rewriter = {
    term: (term) =>
      term === owner ? sender : queryKey(term) === queryKey(place) ? old : mapTerm(term, before),
    formula: (formula) => mapFormula(formula, before),
  };
  const held = exists(
    binds.filter((variable) => variable !== owner),
    before.formula(where),
  );
  return {
    verb: '#change',
    property,
    sender,
    args: [{ role: 'from', term: old }],
    binds: sender.kind === 'variable' ? [sender, old] : [old],
    where: not(held),
  };
}
