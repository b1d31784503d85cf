import type { Element } from '../../charts/model/chart.ts';
import type { Fix } from '../../charts/model/diagnostic.ts';
import { pileProperties } from '../../charts/model/piles.ts';
import {
  and,
  conjuncts,
  exists,
  not,
  START,
  TRUE,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { mapFormula, mapTerm, queryKey, visit, type Rewriter } from '../../charts/model/walk.ts';
import { bindCondition, bindPredicate } from './conditions.ts';
import { bindPart } from './names.ts';
import { bindNumber, introduce, locate } from './phrases.ts';
import { bindPattern, isReferredTo, misplaced, monitored, unordered } from './steps.ts';
import { Mistake } from '../text/mistake.ts';
import { sameName } from '../declare/model-builder.ts';
import { emptyBox, type Box } from './box.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import {
  visitSyntax,
  type Clause,
  type Condition,
  type Described,
  type RuleSyntax,
  type Step,
} from '../parse/syntax.ts';
import { resizing } from './piles.ts';

export function bindPrechart(scope: Scope, rule: RuleSyntax): Element[] {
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
    if (step.needs === 'all' && !scope.isFirstEdition)
      return [
        unordered(
          scope,
          step,
          step.steps.map((part) => bindTrigger(scope, part)),
        ),
      ];
    // Either of two events binds only what both do.
    const known = scope.referents.length;
    const bound: (typeof scope.referents)[] = [];
    const parts = step.steps.map((part) => {
      const first = scope.isFirstEdition ? [] : (bound[0] ?? []);
      scope.shared = first.flatMap(({ term, label }) => (term.kind === 'variable' && !label ? [term] : []));
      const element = bindTrigger(scope, part);
      bound.push(scope.referents.splice(known));
      if (step.needs === 'one') scope.expired.push(...bound[bound.length - 1]);
      return element;
    });
    scope.shared = [];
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
  scope.isAwaiting = true;
  const message = bindPattern(scope, step);
  scope.isAwaiting = false;
  return { ...monitored(message), span: scope.span(step.at) };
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
  const resized = resizing(scope, test);
  if (resized) return [{ ...monitored({ ...resized, span }), span }, ...elements.slice(1)];
  const parts = [...places.values()].map((place) =>
    monitored({ ...changeFromFalse(scope, place, test, places.size === 1, first.at), span }),
  );
  const isOfPiles = [...places.values()].some(({ property }) =>
    pileProperties(scope.builder.model).includes(property),
  );
  const isPlain = !isOfPiles && conjuncts(where).every(({ kind }) => ['compare', 'not', 'or'].includes(kind));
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
