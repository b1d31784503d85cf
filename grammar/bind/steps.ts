import type { Element, Ending, MessageElement } from '../../charts/model/chart.ts';
import { PLAYER, USER } from '../../charts/model/model.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import {
  and,
  argument,
  MOVE,
  conjuncts,
  exists,
  isWriteVerb,
  not,
  STOP,
  type Message,
  type Term,
  type Variable,
  PASS_TURN,
  PUT,
} from '../../charts/model/query.ts';
import {
  arrowsOf,
  flatten,
  freeVariables,
  includes,
  messageQueries,
  queriesOf,
} from '../../charts/model/walk.ts';
import { bindCondition } from './conditions.ts';
import { bindMessage } from './messages.ts';
import { withOwnPiece } from './ownership.ts';
import { bindNumber, bindTerm, openMatches } from './phrases.ts';
import { isGesture } from '../text/inflection.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { sameName, UNSETTLED } from '../declare/model-builder.ts';
import { emptyBox, type Box } from './box.ts';
import type { Referent, Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import {
  visitSyntax,
  type Clause,
  type Described,
  type Happening,
  type Phrase,
  type Step,
} from '../parse/syntax.ts';
import { endsGame, verbKey } from '../parse/vocabulary.ts';
import { roleOf } from './arguments.ts';

export function misplaced(scope: Scope, at: Range, why: string): Mistake {
  const span = scope.span(at);
  return new Mistake('syntax', span, `"${span.text}" ${why}`);
}

export function bindPattern(scope: Scope, happening: Happening): Message {
  if (happening.anytime || happening.outOfTurn)
    scope.refuse(happening.at, 'has a time that only an offer can have. Leave that out.');
  return bindMessage(scope, happening, emptyBox(true));
}

export function monitored(message: Message, temperature: 'hot' | 'cold' = 'cold'): MessageElement {
  return { kind: 'message', message, mode: 'monitored', temperature };
}

/** Adds the tests of an "if" to a box. */
export function bindGuard(scope: Scope, guard: Clause[], negated: boolean, box: Box): void {
  if (negated)
    return void box.conditions.push({
      ...not(scope.test((inner) => bindGuard(scope, guard, false, inner))),
      span: scope.span(guard[0].at),
    });
  for (const clause of guard) {
    if (clause.kind === 'state') bindCondition(scope, clause.condition, box);
    else throw notATest(scope, clause);
  }
}

function notATest(scope: Scope, clause: Clause): Mistake {
  const verb =
    clause.kind === 'happening' && !clause.action.verb.startsWith('#') ? clause.action.verb : undefined;
  const defined = [...scope.builder.vocabulary.templates.values()]
    .flat()
    .filter(({ shape }) => shape === 'verb');
  const advice =
    'If it is an event, put it after "when", or add a time ("within 5 seconds"); if it is a test, define it in a sentence with "if".';
  if (verb === undefined) return misplaced(scope, clause.at, `is not a test. ${advice}`);
  const known = ['holds', 'equals', ...defined.map(({ id }) => id.split(' ')[0])];
  return unknownName(scope.span(clause.at), verb, `Nothing says when something "${verb}".`, known, advice);
}

/** The steps of a block, in order. */
export function bindSteps(scope: Scope, steps: Step[]): Element[] {
  const elements: Element[] = [];
  for (const [index, step] of steps.entries()) {
    const rest = steps.slice(index + 1);
    const universal =
      step.kind === 'happening' && isSent(scope, step) ? phraseIn(scope, step, isUniversal) : undefined;
    if (universal?.kind === 'described' && isReferredTo(universal, rest, scope.referents)) {
      // What follows speaks of each match, so it is done for each.
      return [...elements, bindEach(scope, 'every', universal, step.at, [step, ...rest])];
    }
    elements.push(...bindStep(scope, step, steps[index - 1], rest[0]));
  }
  return elements;
}

function isUniversal(phrase: Phrase): boolean {
  return phrase.kind === 'described' && phrase.determiner === 'every';
}

/** With an earlier one of its noun `known`, "that Lamp" means the earlier, and only a label can mean this one. */
export function isReferredTo(phrase: Described, later: unknown, known: Referent[] = []): boolean {
  const isFirst = !known.some(({ nouns }) => nouns.includes(phrase.nouns[0].name));
  let found = false;
  visitSyntax(later, (node) => {
    if (node.kind === 'name') found ||= phrase.label !== undefined && sameName(node.words[0], phrase.label);
    if (node.kind !== 'described' || node === phrase) return;
    const definite =
      node.determiner === 'the' && node.modifiers.length === 0 && node.nouns[0].name === phrase.nouns[0].name;
    found ||= node.label === undefined ? definite && isFirst : sameName(node.label, phrase.label ?? '');
  });
  return found;
}

/** The first subject or argument, or owner of one, that passes the test and has no substitute yet. */
function phraseIn(
  scope: Scope,
  { subject, action }: Happening,
  test: (phrase: Phrase) => boolean,
): Phrase | undefined {
  const search = (written: Phrase | undefined): Phrase | undefined => {
    const phrase = written && (scope.substitutes.get(written) ?? written);
    if (!phrase || phrase.kind === 'bound') return undefined;
    return test(phrase) ? phrase : phrase.kind === 'part' ? search(phrase.owner) : undefined;
  };
  return [subject, ...action.args.map(({ phrase }) => phrase)].map(search).find(Boolean);
}

function bindEach(
  scope: Scope,
  kind: 'each' | 'every',
  phrase: Described,
  at: Range,
  steps: Step[],
): Element {
  return scope.within(() => {
    const { variable, where } = openMatches(scope, phrase);
    scope.substitutes.set(phrase, { kind: 'bound', term: variable });
    const body = bindSteps(scope, steps);
    scope.substitutes.delete(phrase);
    scope.lastSubject = undefined;
    return { kind, variable, where, body, span: scope.span(at) };
  });
}

function bindStep(scope: Scope, step: Step, previous?: Step, next?: Step): Element[] {
  const span = scope.span(step.at);
  const block = (steps: Step[]): Element[] => scope.within(() => bindSteps(scope, steps));
  switch (step.kind) {
    case 'happening':
      return bindHappening(scope, step);
    case 'requirement': {
      const where = scope.test((box) => bindCondition(scope, step.condition, box));
      const timing = step.within
        ? { seconds: bindNumber(scope, step.within) }
        : step.eventually && { eventually: true };
      return [{ kind: 'condition', temperature: 'hot', binds: [], where, ...timing, span }];
    }
    case 'state':
      if (scope.watches) return bindStep(scope, { ...step, kind: 'requirement' });
      throw misplaced(
        scope,
        step.at,
        'does not say what happens. Say "changes to" to make it so, "must be" to require it, or put "if" before it.',
      );
    case 'assignment':
      return [bindAssignment(scope, step)];
    case 'delay':
      return [{ kind: 'delay', seconds: bindNumber(scope, step.seconds), span }];
    case 'work':
      return step.bind(scope);
    case 'nothing':
      return [];
    case 'barrier':
      return [{ kind: 'barrier', until: step.until, span }];
    case 'until':
      return [bindUntil(scope, step)];
    case 'if':
      return [
        bindBranch(
          scope,
          step,
          step.together && previous?.kind === 'if',
          next?.kind === 'if' && next.together,
        ),
      ];
    case 'while':
      return [scope.within(() => bindWhile(scope, step))];
    case 'then':
      return [];
    case 'repeat':
      for (const pause of step.body.filter(({ kind }) => kind === 'then')) refuseLooseEnd(scope, pause.at);
      return [{ kind: 'repeat', times: bindNumber(scope, step.times), body: block(step.body), span }];
    case 'each': {
      // After ", and then", what does not speak of the thing comes after the loop.
      const { phrase, body } = step;
      const end = body.findIndex(({ kind }, at) => kind === 'then' && !speaksOf(phrase, body.slice(at)));
      const loop = bindEach(
        scope,
        step.every ? 'every' : 'each',
        phrase,
        step.at,
        end < 0 ? body : body.slice(0, end),
      );
      return [loop, ...bindSteps(scope, end < 0 ? [] : body.slice(end))];
    }
    case 'instead': {
      const { replaced } = step;
      if (replaced.kind !== 'happening')
        throw misplaced(
          scope,
          replaced.at,
          'is not an event. Name one, as in "instead of the bell ringing".',
        );
      return [
        scope.within(() => ({
          kind: 'instead',
          message: bindPattern(scope, replaced),
          body: bindSteps(scope, step.body),
          span,
        })),
      ];
    }
    case 'unordered':
      return [
        step.needs === 'one'
          ? alternatives(
              scope,
              step.at,
              step.steps.map((each) => bindSteps(scope, [each])),
            )
          : unordered(scope, step, bindSteps(scope, step.steps)),
      ];
  }
}

/** "The bell rings or the horn sounds": whichever comes, the rule goes on. */
function alternatives(scope: Scope, at: Range, choices: Element[][]): Element {
  const parts = choices.flat().filter((each) => each.kind === 'message');
  const isPlain = ({ mode, message }: MessageElement): boolean =>
    mode === parts[0].mode && mode !== 'owed' && message.verb !== PASS_TURN;
  if (choices.some((each) => each.length !== 1) || parts.length < choices.length || !parts.every(isPlain))
    throw misplaced(
      scope,
      at,
      'must be single events, all the system\'s or all from outside, with no time limit. Otherwise use "if" and "otherwise".',
    );
  // What "may" or "must eventually" says of the first, it says of them all.
  const [{ temperature }] = parts;
  const eventually = parts.some((each) => each.eventually);
  return {
    kind: 'unordered',
    needs: 'one',
    parts: parts.map((each) => ({ ...each, temperature, ...(eventually && { eventually }) })),
    span: scope.span(at),
  };
}

function speaksOf(phrase: Described, steps: Step[]): boolean {
  let hasPronoun = false;
  visitSyntax(steps, (node) => {
    hasPronoun ||=
      node.kind === 'pronoun'
        ? node.word === (phrase.nouns[0].name === PLAYER ? 'they' : 'it')
        : node.kind === 'happening' && !node.subject && !node.passive;
  });
  return hasPronoun || isReferredTo(phrase, steps);
}

function refuseLooseEnd(scope: Scope, at: Range): void {
  const { start, end } = scope.span(at);
  scope.refuse(at, 'could go on inside the loop, or after it.', 'ambiguous', [
    { title: 'After the loop', start, end, text: '; then' },
    { title: 'Inside the loop', start, end, text: ' and' },
  ]);
}

export function unordered(scope: Scope, step: Step & { kind: 'unordered' }, elements: Element[]): Element {
  const parts = elements.filter((element) => element.kind === 'message');
  if (
    parts.length < elements.length ||
    parts.length === 0 ||
    parts.length > 30 ||
    parts.some(({ mode }) => mode === 'owed')
  ) {
    throw misplaced(
      scope,
      step.at,
      'must be plain messages, 30 at most, to come in any order. Move the rest to a rule of their own.',
    );
  }
  for (const { message } of step.needs === 'all' ? parts : []) {
    const others = parts.flatMap((part) => (part.message === message ? [] : part.message.binds));
    const leaning = messageQueries(message)
      .flatMap(freeVariables)
      .find((each) => includes(others, each) && !includes(message.binds, each));
    if (!leaning) continue;
    const problem = `In any order, this may come before the event that says which ${leaning.name.replace(/^the /, '')} is meant.`;
    throw new Mistake(
      'unbound-lifeline',
      message.span,
      `${problem} Join them with "and then", or say "any …" in both.`,
    );
  }
  return { kind: 'unordered', needs: step.needs, parts, span: scope.span(step.at) };
}

function bindAssignment(scope: Scope, { name, value: phrase, at }: Step & { kind: 'assignment' }): Element {
  const span = scope.span(at);
  const label = name.kind === 'name' ? name.words.join(' ') : undefined;
  if (
    label === undefined ||
    (name.kind === 'name' &&
      scope.builder.vocabulary.names.has(label) &&
      !scope.labelled(label) &&
      name.words.length > 1)
  ) {
    const action = { verb: '#set', args: [{ role: 'to', phrase }], at };
    return bindHappening(scope, { kind: 'happening', subject: name, modality: 'plain', action, at })[0];
  }
  const value = bindTerm(scope, phrase, 'value');
  const earlier = scope.labelled(label)?.term;
  const variable = earlier?.kind === 'variable' ? earlier : scope.variable(label, scope.typeOf(value), label);
  if (earlier || variable.type === UNSETTLED) scope.agree(variable, value, name.at, phrase.at);
  if (!earlier) scope.referents.push({ term: variable, nouns: [], label });
  return { kind: 'assign', variable, value, span };
}

function bindUntil(scope: Scope, { happening, ending, order, at }: Step & { kind: 'until' }): Element {
  const span = scope.span(at);
  const isDenied = happening.kind === 'happening' && ['cannot', 'not'].includes(happening.modality);
  if (order === 'before' && !isDenied && happening.kind === 'happening' && ending.kind === 'happening')
    return bindUntil(scope, {
      kind: 'until',
      happening: { ...ending, modality: 'cannot' },
      ending: happening,
      at,
    });
  if (happening.kind !== 'happening' || isDenied === (order === 'only after')) {
    throw misplaced(
      scope,
      at,
      'needs a "cannot" before its end. To repeat something, say "as long as …"; to undo it later, say "…, 3 seconds elapse and …".',
    );
  }
  const message = scope.within(() => bindPattern(scope, happening));
  let until: Ending;
  if (ending.kind === 'happening') until = { kind: 'event', message: bindPattern(scope, ending) };
  else if (ending.kind === 'delay') until = { kind: 'time', seconds: bindNumber(scope, ending.seconds) };
  else until = { kind: 'state', where: scope.test((box) => bindGuard(scope, [ending], false, box)) };
  return { kind: 'forbid', message, until, span };
}

function bindWhile(scope: Scope, { guard, body, at }: Step & { kind: 'while' }): Element {
  const isBreaker = (clause: Clause): clause is Happening =>
    clause.kind === 'happening' && clause.modality === 'not';
  const tests = guard.filter((clause) => !isBreaker(clause));
  const breakers = guard.filter(isBreaker).map((clause) => scope.within(() => bindPattern(scope, clause)));
  const box = emptyBox();
  bindGuard(scope, tests, false, box);
  const [steps, span, where] = [bindSteps(scope, body), scope.span(at), and(...box.conditions)];
  // "As long as a Square S is lit" finds an S for each turn.
  const turn: Element[] =
    usedIn(steps, box.variables).length > 0
      ? [{ kind: 'if', binds: box.variables, where, body: steps, otherwise: [], span }]
      : steps;
  return { kind: 'while', where: exists(box.variables, where), breakers, body: turn, span };
}

/** Those of the variables that some step speaks of. */
export function usedIn(steps: Element[], variables: Variable[]): Variable[] {
  const used = flatten(steps).flatMap(queriesOf).flatMap(freeVariables);
  return variables.filter((variable) => includes(used, variable));
}

/** "A Lamp L is lit" may fit several, and the steps that speak of L are then for each. Gives nothing if none can be several. */
export function forEachFit(
  scope: Scope,
  { variables, conditions }: Box,
  steps: Element[],
  span: Span,
): Element[] | undefined {
  const where = and(...conditions);
  const isPinned = (variable: Variable): boolean =>
    conjuncts(where).some(
      (part) =>
        part.kind === 'compare' && part.comparison === '=' && [part.left, part.right].includes(variable),
    );
  const several = usedIn(steps, variables).find((each) => scope.subjects.has(each) && !isPinned(each));
  // "R moves to C" for each C would only end where the last one is.
  const isOnlyGoal = flatten(steps).every(
    (step) =>
      step.kind === 'message' &&
      (argument(step.message, 'to') === several || usedIn([step], several ? [several] : []).length === 0) &&
      step.message.sender !== several &&
      step.message.verb === MOVE,
  );
  const isOwed = flatten(steps)
    .flatMap(arrowsOf)
    .some(({ mode }) => mode === 'owed');
  if (!several || isOwed || isOnlyGoal || scope.isFirstEdition) return undefined;
  const others = variables.filter((each) => each !== several);
  const body =
    usedIn(steps, others).length === 0
      ? steps
      : (forEachFit(scope, { variables: others, conditions }, steps, span) ?? [
          { kind: 'if' as const, binds: others, where, body: steps, otherwise: [], span },
        ]);
  return [{ kind: 'each', variable: several, where: exists(others, where), body, span }];
}

/** "If 3 seconds have elapsed and the pump does not answer" is "if the pump does not answer within 3 seconds". */
export function asTimeout([wait, event, ...more]: Step[]): Happening | undefined {
  const fits =
    wait?.kind === 'delay' && event?.kind === 'happening' && event.modality === 'not' && !event.within;
  return fits && more.length === 0 ? { ...event, within: wait.seconds } : undefined;
}

function bindBranch(
  scope: Scope,
  step: Step & { kind: 'if' },
  together: boolean,
  isBeside: boolean,
): Element {
  const span = scope.span(step.at);
  const event = asTimeout(step.guard) ?? (step.guard.length === 1 ? step.guard[0] : undefined);
  if (event?.kind === 'happening' && event.within) {
    const seconds = bindNumber(scope, event.within);
    const [inTime, late] =
      (event.modality === 'not') === step.negated ? [step.body, step.otherwise] : [step.otherwise, step.body];
    const [arrow, body] = scope.within(
      () => [monitored(bindPattern(scope, event)), bindSteps(scope, inTime)] as const,
    );
    return { kind: 'deadline', arrow, seconds, body, late: scope.within(() => bindSteps(scope, late)), span };
  }
  // In "the lamp turns off if it is on", it is the lamp.
  const [lead] = step.body;
  const subject = lead?.kind === 'happening' && lead.at[0] < step.guard[0].at[0] ? lead.subject : undefined;
  if (
    subject?.kind === 'name' &&
    !scope.isFirstEdition &&
    scope.referents.every(({ term }) => term.kind === 'constant')
  )
    visitSyntax(
      step.guard,
      (node) => node.kind === 'pronoun' && node.word === 'it' && scope.substitutes.set(node, subject),
    );
  const box = emptyBox();
  const branch = (bind: () => Element[]) =>
    scope.within(() => ({ elements: bind(), known: [...scope.referents] }));
  const first = branch(() => {
    bindGuard(scope, step.guard, step.negated, box);
    return bindSteps(scope, step.body);
  });
  const second = branch(() => bindSteps(scope, step.otherwise));
  // What both branches bind is bound afterwards.
  const inBoth = first.known
    .slice(scope.referents.length)
    .filter(({ term }) => second.known.some((other) => other.term === term));
  scope.referents.push(...inBoth);
  const each = inBoth.length === 0 ? forEachFit(scope, box, first.elements, span) : undefined;
  if (each && second.elements.length === 0 && !together && !isBeside) return each[0];
  const where = and(...box.conditions);
  return {
    kind: 'if',
    binds: each ? [] : box.variables,
    where: each ? exists(box.variables, where) : where,
    body: each ?? first.elements,
    otherwise: second.elements,
    ...(together && { together }),
    span,
  };
}

/** The term for a clause's subject, found without leaving a trace in the scope. */
function peekSubject(scope: Scope, { subject, passive }: Happening): Term | 'player' | undefined {
  if (!subject) return passive ? undefined : scope.lastSubject;
  if (subject.kind === 'described') return subject.nouns[0].name === PLAYER ? 'player' : undefined;
  if (subject.kind === 'pronoun') return subject.word === 'it' ? undefined : 'player';
  if (subject.kind === 'part' && subject.name === 'opponent') return 'player';
  if (subject.kind !== 'name') return undefined;
  return (
    scope.labelled(subject.words.join(' '))?.term ?? { kind: 'constant', value: subject.words.join(' ') }
  );
}

export function senderOf(scope: Scope, happening: Happening): 'user' | 'player' | 'system' {
  if (happening.action.verb.startsWith('#')) return 'system';
  if (happening.passive && !happening.subject)
    return isGesture(happening.action.verb.toLowerCase()) ? 'user' : 'system';
  const subject = peekSubject(scope, happening);
  const isPlayer = subject === 'player' || (subject !== undefined && scope.typeOf(subject) === PLAYER);
  if (isPlayer && scope.builder.model.players.length > 0) {
    return endsGame(happening.action.verb) ? 'system' : 'player';
  }
  const isOutside =
    typeof subject === 'object' &&
    subject.kind === 'constant' &&
    [USER, 'clock'].some((name) => sameName(subject.value, name));
  return isOutside ? 'user' : 'system';
}

function isSent(scope: Scope, happening: Happening): boolean {
  if (scope.watches) return false;
  const sender = senderOf(scope, happening);
  if (happening.modality === 'cannot' || sender === 'user') return false;
  return (
    sender === 'system' ||
    (happening.modality === 'plain' && !scope.context.verbs.offered.has(verbKey(happening.action.verb)))
  );
}

export function saysAgain(scope: Scope, { at }: Happening): boolean {
  return !scope.isFirstEdition && scope.sentence.tokens.slice(...at).some(({ word }) => word === 'again');
}

function bindHappening(scope: Scope, happening: Happening): Element[] {
  const { modality, eventually, within, at } = happening;
  const span = scope.span(at);
  if (
    verbKey(happening.action.verb) === verbKey('wait') &&
    ['for', 'to'].every((role) => happening.action.args.some((arg) => arg.role === role))
  )
    scope.refuse(at, 'would only announce the waiting. Put the event after "when", or say "… must …".');
  if (scope.watches && modality !== 'cannot') return [bindAwaited(scope, happening)];
  if (modality === 'not')
    throw misplaced(scope, at, 'does not say what happens. Say "cannot" to forbid it, or leave it out.');
  if (
    happening.often &&
    (modality === 'cannot'
      ? happening.often === 'once'
      : modality === 'may' && happening.often === 'once' && senderOf(scope, happening) === 'user')
  )
    scope.refuse(at, 'does not say over what time it counts. Count in a property, and test that.');
  if (modality === 'cannot' && !within && saysAgain(scope, happening))
    scope.refuse(at, 'does not say for how long. Add "until …", or keep it in a property and test that.');
  if (modality === 'cannot') {
    const message = scope.within(() => bindPattern(scope, happening));
    return [
      {
        kind: 'forbid',
        message,
        ...(within && { until: { kind: 'time', seconds: bindNumber(scope, within) } }),
        span,
      },
    ];
  }
  let arrow: MessageElement;
  const everyone =
    senderOf(scope, happening) === 'player'
      ? phraseIn(scope, { ...happening, action: { ...happening.action, args: [] } }, isUniversal)
      : undefined;
  if (everyone?.kind === 'described' && !scope.isFirstEdition)
    return [bindEach(scope, 'each', everyone, at, [happening])];
  if (isSent(scope, happening)) {
    const several = phraseIn(
      scope,
      happening,
      (phrase) => isUniversal(phrase) || (phrase.kind === 'list' && phrase.conjunction === 'and'),
    );
    const chosen = several && several === happening.subject ? commonPile(scope, happening) : undefined;
    if (chosen) return chosen;
    if (several?.kind === 'described') return [bindEach(scope, 'each', several, at, [happening])];
    if (
      several?.kind === 'list' &&
      isWriteVerb(happening.action.verb) &&
      happening.action.args.some(({ phrase }) => phrase === several)
    ) {
      throw misplaced(scope, several.at, 'is several values, where one is needed. To add them, say "plus".');
    }
    if (several?.kind === 'list') return bindItems(scope, several, happening).flat();
    const choice = phraseIn(scope, happening, (phrase) => phrase.kind === 'list');
    if (choice?.kind === 'list') return [alternatives(scope, at, bindItems(scope, choice, happening))];
    arrow = {
      kind: 'message',
      message: bindMessage(scope, happening),
      mode: 'executed',
      temperature: modality === 'may' ? 'cold' : 'hot',
    };
  } else if (senderOf(scope, happening) === 'user') {
    arrow = monitored(bindPattern(scope, happening), modality === 'must' ? 'hot' : 'cold');
  } else if (modality === 'may' && !eventually && !within) {
    scope.builder.vocabulary.addVerb(STOP, true);
    arrow = {
      ...monitored(scope.within(() => withOwnPiece(scope, bindPattern(scope, happening)))),
      mode: 'owed',
    };
  } else if (modality !== 'must') {
    throw misplaced(
      scope,
      at,
      'is the player\'s to do. Say "must" or "may" to make it part of this move, or offer it in a sentence of its own ("the player may … if …"). For another turn, say "the turn passes to the player".',
    );
  } else if (eventually || within) {
    arrow = monitored(bindPattern(scope, happening), 'hot');
  } else {
    const known = scope.referents.length;
    arrow = { ...monitored(withOwnPiece(scope, bindPattern(scope, happening)), 'hot'), mode: 'owed' };
    for (const referent of scope.referents.slice(known)) referent.chosen = referent.term.kind === 'variable';
  }
  if (within)
    return [{ kind: 'deadline', arrow, seconds: bindNumber(scope, within), body: [], late: [], span }];
  return [{ ...arrow, ...(eventually && { eventually }), span }];
}

/** In a sentence that watches, an event is only waited for. */
function bindAwaited(scope: Scope, happening: Happening): Element {
  const { modality, within, at } = happening;
  const span = scope.span(at);
  if (modality === 'may' || modality === 'not' || happening.often)
    throw misplaced(
      scope,
      at,
      'is nothing that could be broken. Say that it "eventually" or "never" happens.',
    );
  const each = phraseIn(scope, happening, isUniversal);
  if (each?.kind === 'described') return bindEach(scope, 'every', each, at, [happening]);
  const arrow = monitored(bindPattern(scope, happening), 'hot');
  return within
    ? { kind: 'deadline', arrow, seconds: bindNumber(scope, within), body: [], late: [], span }
    : { ...arrow, eventually: true, span };
}

/** In "A and B go to the Meld that is empty", the Meld is found once, and not again when the first has filled it. */
function commonPile(scope: Scope, happening: Happening): Element[] | undefined {
  const pile = happening.action.verb === PUT ? roleOf(happening.action, 'to') : undefined;
  let isCommon = pile?.kind === 'described' && pile.determiner === 'the' && !scope.substitutes.has(pile);
  visitSyntax(pile, ({ kind }) => (isCommon &&= kind !== 'pronoun'));
  const value = pile && isCommon ? scope.within(() => bindTerm(scope, pile, 'thing')) : undefined;
  if (!pile || value?.kind !== 'first') return undefined;
  const variable = scope.variable(value.variable.name, value.variable.type);
  scope.substitutes.set(pile, { kind: 'bound', term: variable });
  const puts = bindHappening(scope, happening);
  scope.substitutes.delete(pile);
  return [{ kind: 'assign', variable, value, span: scope.span(pile.at) }, ...puts];
}

/** "The Fan and Lamp turn off" is one message for each. */
function bindItems(scope: Scope, list: Phrase & { kind: 'list' }, happening: Happening): Element[][] {
  const elements = list.items.map((item) => {
    scope.substitutes.set(list, item);
    return bindHappening(scope, happening);
  });
  scope.substitutes.delete(list);
  return elements;
}
