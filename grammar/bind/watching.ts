import type { Chart, Claim, Element } from '../../charts/model/chart.ts';
import { bare } from '../../charts/model/messages.ts';
import {
  and,
  exists,
  not,
  SET_UP,
  START,
  TRUE,
  type Variable,
  type Formula,
  isTrue,
} from '../../charts/model/query.ts';
import { bindsOf, flatten, messagesOf, visit } from '../../charts/model/walk.ts';
import type { Clause, RuleSyntax, Stance, Step } from '../parse/syntax.ts';
import { spanOf, type Range } from '../text/sentences.ts';
import { emptyBox } from './box.ts';
import { bindMessage } from './messages.ts';
import { bindPrechart } from './prechart.ts';
import type { Scope } from './scope.ts';
import { bindGuard, bindSteps, misplaced, monitored, usedIn } from './steps.ts';
import { Mistake } from '../text/mistake.ts';
import { isTimed } from '../../charts/model/watching.ts';

/** Requirements, assumptions, and claims about events and time. Each becomes a chart that only watches. */

type Shape = Pick<Chart, 'prechart' | 'main'>;

const isTest = (step: Step): step is Clause & { kind: 'state' } => step.kind === 'state';

export function bindWatcher(scope: Scope, rule: RuleSyntax, { watch, how }: Stance): Shape {
  scope.watches = true;
  const whole: Range = [0, scope.sentence.tokens.length];
  if (watch !== 'claim' && (how === 'possible' || how === 'recoverable'))
    throw misplaced(
      scope,
      whole,
      'cannot be broken by any one run. Make it a claim: "It is possible that …".',
    );
  if (rule.example) throw misplaced(scope, whole, 'cannot be an example too.');
  const { triggers, body } = rule;
  let shape: Shape;
  if (how === 'never' || how === 'possible' || how === 'recoverable') shape = bindMoment(scope, rule, how);
  else if (triggers.length === 0) shape = bindStanding(scope, body, how);
  else if (how && how !== 'always') throw misplaced(scope, whole, 'needs a test or an event, and no "when".');
  else if (triggers.every(isTest)) shape = bindStanding(scope, [guarded(triggers, body)], how);
  else shape = { prechart: bindPrechart(scope, rule), main: bindResponse(scope, body) };
  for (const element of flatten(shape.main)) refuseUnwatchable(scope, element);
  return shape;
}

/** The claim that a chart watches for. One about the state alone needs no chart. */
export function claimOf(watcher: Chart, { how }: Stance): Claim {
  const { name, span, main } = watcher;
  const kind = how === 'possible' || how === 'recoverable' ? how : 'always';
  const [only] = main;
  if (kind !== 'always' && only.kind === 'condition' && only.whenever)
    return { name, kind, where: and(only.whenever, not(only.where)), span };
  const isMoment = how === 'never' && only.kind === 'condition' && !only.whenever;
  return { name, kind: isMoment ? 'never' : kind, where: TRUE, watcher, span };
}

function guarded(guard: Clause[], body: Step[]): Step {
  return { kind: 'if', guard, negated: false, body, otherwise: [], together: false, at: guard[0].at };
}

/** "… while G" and "if G, …" alike. */
function unguarded([step, ...more]: Step[]): { guard: Clause[]; negated: boolean; body: Step[] } | undefined {
  const isGuard = step.kind === 'while' || (step.kind === 'if' && step.otherwise.length === 0);
  return isGuard && more.length === 0 && step.guard.every(isTest)
    ? { guard: step.guard, negated: step.kind === 'if' && step.negated, body: step.body }
    : undefined;
}

function says(scope: Scope, { start, end }: Element['span'], word: RegExp): boolean {
  return scope.sentence.tokens.some(
    (each) => each.start >= start && each.start < end && word.test(each.word),
  );
}

function fromTheStart(scope: Scope, main: Element[]): Shape {
  const span = spanOf(scope.sentence);
  const parts = [START, SET_UP].map((verb) => monitored(bare(verb, span)));
  return { prechart: [{ kind: 'unordered', needs: 'one', parts, span }], main };
}

/** What is said never to happen, or to be possible. The chart is broken at each moment when it does. */
function bindMoment(scope: Scope, { triggers, body }: RuleSyntax, how: Stance['how']): Shape {
  const span = spanOf(scope.sentence);
  const inner = unguarded(body);
  const steps = inner?.body ?? body;
  const [first] = steps;
  if (triggers.length > 0 || inner?.negated)
    throw misplaced(scope, first.at, 'needs a test or an event before it, and no "when" or "unless".');
  if (how === 'never' && !inner && steps.length === 1 && first.kind === 'until' && first.order === 'before') {
    const { happening } = first;
    if (happening.kind === 'happening' && happening.modality === 'plain')
      return bindStanding(scope, [{ ...first, happening: { ...happening, modality: 'cannot' } }]);
  }
  const parts = [...steps, ...(inner?.guard ?? [])];
  if (parts.every(isTest)) {
    const where = not(scope.test((box) => bindGuard(scope, parts, false, box)));
    return fromTheStart(scope, [
      { kind: 'condition', temperature: 'hot', binds: [], where, whenever: TRUE, span },
    ]);
  }
  const prechart = bindPrechart(scope, { triggers: parts, body: [] });
  return { prechart, main: [{ kind: 'condition', temperature: 'hot', binds: [], where: not(TRUE), span }] };
}

/** With no "when", it is said of the whole run. */
function bindStanding(scope: Scope, written: Step[], how?: Stance['how']): Shape {
  const { guard = [], negated = false, body = written } = unguarded(written) ?? {};
  const [first] = body;
  const isOfState = body.every(({ kind }) => kind === 'state' || kind === 'requirement');
  const isBan =
    body.length === 1 && first.kind === 'happening' && first.modality === 'cannot' && !first.within;
  if (guard.length > 0 && !isOfState && !isBan) {
    if (negated) throw misplaced(scope, first.at, 'does not say when. Start it with "when …,".');
    return { prechart: bindPrechart(scope, { triggers: guard, body }), main: bindResponse(scope, body) };
  }
  const isLater = how === 'recurring' || how === 'eventual';
  if (isLater && (guard.length > 0 || isBan || first.kind === 'until'))
    throw misplaced(scope, first.at, 'needs to be one test or one event, after "eventually".');
  const span = spanOf(scope.sentence);
  const box = emptyBox();
  const isGuardFirst = guard.length > 0 && guard[0].at[0] < first.at[0];
  const bindTest = (): void => bindGuard(scope, guard, negated && guard.length > 0, box);
  if (isBan) {
    if (isGuardFirst) bindTest();
    const core = bindMessage(scope, first, { ...box, matching: true });
    if (!isGuardFirst) bindTest();
    const message = { ...core, binds: box.variables, where: and(...box.conditions) };
    return fromTheStart(scope, [{ kind: 'forbid', message, span }]);
  }
  if (isGuardFirst) bindTest();
  const elements = bindSteps(scope, body);
  if (!isGuardFirst) bindTest();
  // "If a Lamp L is lit, L is warm" is said of each Lamp.
  const shared = usedIn(elements, box.variables);
  const whenever = exists(
    box.variables.filter((each) => !shared.includes(each)),
    and(...box.conditions),
  );
  const lasting = (block: Element[], during: Formula): Element[] =>
    sideBySide(
      scope,
      block.flatMap((element): Element | Element[] => {
        const repeats = how === 'always' || how === 'recurring' || says(scope, element.span, /^always$/);
        if (element.kind === 'each' || element.kind === 'every')
          return { ...element, kind: 'every', body: lasting(element.body, during) };
        if (element.kind === 'condition') {
          const timed = isLater && !element.seconds ? { ...element, eventually: true } : element;
          const isOnce = (timed.eventually ?? timed.seconds) && !repeats && isTrue(during);
          return isOnce ? timed : { ...timed, whenever: during };
        }
        if (element.kind === 'if' && element.binds.length === 0)
          return [
            ...lasting(element.body, and(during, element.where)),
            ...lasting(element.otherwise, and(during, not(element.where))),
          ];
        if (!isTrue(during) || element.kind === 'if' || element.kind === 'while')
          throw new Mistake('syntax', element.span, 'This does not say when. Start it with "when …,".');
        if (!repeats || !['message', 'unordered', 'deadline'].includes(element.kind)) return element;
        if (!isLater && !says(scope, element.span, /^(?:eventually|within)$/))
          throw new Mistake(
            'ambiguous',
            element.span,
            'This does not say how often. Say "always eventually", or start with "when …,".',
          );
        return { kind: 'while', where: TRUE, breakers: [], body: [element], span: element.span };
      }),
    );
  const forEach = (main: Element[], variable: Variable): Element[] => {
    if (variable.piece || !scope.builder.classNamed(variable.type))
      throw misplaced(
        scope,
        guard[0].at,
        'names something that can come and go. Say it of "every …" instead.',
      );
    return [{ kind: 'every', variable, where: TRUE, body: main, span }];
  };
  return fromTheStart(scope, shared.reduce(forEach, lasting(elements, whenever)));
}

/** What must follow a "when". A test or a ban that says "always" or "never" holds from then on. */
function bindResponse(scope: Scope, body: Step[]): Element[] {
  const lasting = (block: Element[]): Element[] =>
    sideBySide(
      scope,
      block.map((element): Element => {
        const isForEver = says(scope, element.span, /^(?:always|never)$/);
        if (element.kind === 'condition' && isForEver) return { ...element, whenever: TRUE };
        if (element.kind === 'forbid' && !element.until && !isForEver)
          throw new Mistake(
            'ambiguous',
            element.span,
            'This does not say for how long. Add "until …" or "for … seconds", or say "never".',
          );
        if (element.kind === 'if')
          return { ...element, body: lasting(element.body), otherwise: lasting(element.otherwise) };
        return 'body' in element ? { ...element, body: lasting(element.body) } : element;
      }),
    );
  return lasting(bindSteps(scope, body));
}

/** Things that must happen have an order only where "then" gives one, or a later one speaks of what an earlier has bound. */
function sideBySide(scope: Scope, block: Element[]): Element[] {
  return block.map((element, at) => {
    const next = block[at + 1];
    const canWait =
      ['message', 'unordered', 'deadline', 'forbid', 'while'].includes(element.kind) || isTimed(element);
    if (!next || !canWait || usedIn(block.slice(at + 1), bindsOf(element)).length > 0) return element;
    const between = { ...element.span, start: element.span.end, end: next.span.start };
    return says(scope, between, /^then$/) || next.kind === 'barrier' ? element : { ...element, aside: true };
  });
}

function refuseUnwatchable(scope: Scope, element: Element): void {
  if (element.kind === 'instead')
    throw new Mistake(
      'syntax',
      element.span,
      'A sentence that only watches replaces nothing. Make it a rule.',
    );
  const [ban] = element.kind === 'forbid' ? messagesOf(element) : [];
  const written = ban?.property;
  if (written === undefined) return;
  // A ban is tested before its event, and a watcher hears of it afterwards.
  visit(ban.where, (part) => {
    if (part.kind === 'property' && part.property === written)
      throw new Mistake(
        'ambiguous',
        element.span,
        `This could test the ${scope.builder.property(written).name} before the change, or after it. Say "changes from … to …".`,
      );
  });
}
