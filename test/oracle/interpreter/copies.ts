import type { Chart, Element, Message } from '../../../index.ts';
import type { Variable } from '../../../internal.ts';
import { placesOf, unify } from './messages.ts';
import { firstSolution, following, holds, solutions, valueOf, type Scene, inTurn } from './queries.ts';
import {
  nodesOf,
  Refused,
  type Bindings,
  type Copy,
  type ElementOf,
  type Happening,
  type Item,
} from './state.ts';

export type Arrow = Omit<ElementOf<'message'>, 'span'>;

export function block(elements: readonly Element[]): Item {
  return { kind: 'block', elements };
}

export function isEndless(item: Item): item is ElementOf<'forbid'> {
  return item.kind === 'forbid' && !item.until;
}

/** The messages just below the cut. */
export function enabled({ rest: [cut] }: Copy): Arrow[] {
  if (cut?.kind === 'message') return [cut];
  return cut?.kind === 'unordered' ? cut.parts : cut?.kind === 'deadline' ? [cut.arrow] : [];
}

/** Moves the cut past the item at it, into what is given. */
export function moveOn(copy: Copy, ...items: Item[]): void {
  copy.rest = [...items, ...copy.rest.slice(1)];
  copy.timer = copy.isLate = undefined;
}

function breach({ state }: Scene, { chart }: Copy): void {
  state.breaches = [...(state.breaches ?? []), chart.name];
}

/** What the copy must have is not there. A rule refuses the event, and a chart that watches is broken. */
export function fail(scene: Scene, copy: Copy): void {
  if (!copy.chart.watch) throw new Refused('unmet', copy.chart.name);
  breach(scene, copy);
  const lasting = copy.rest[1];
  if (lasting?.kind === 'holding') {
    moveOn(copy);
    moveOn(copy, { ...lasting, kind: 'reported' });
  } else copy.rest = [];
}

/** A test that must hold from now on has a moment at which it does not. */
export function doubt(scene: Scene, copy: Copy, test: ElementOf<'condition'>): void {
  moveOn(copy, ...(isFailing(scene, copy, test) ? [{ ...test, whenever: undefined }] : []), {
    kind: 'holding',
    test,
  });
}

function isFailing(scene: Scene, { bindings }: Copy, { whenever, where }: ElementOf<'condition'>): boolean {
  return holds(scene, whenever!, bindings) && !holds(scene, where, bindings);
}

/** Moves the cut past one of its enabled messages. */
export function pass(copy: Copy, arrow: Arrow): void {
  const [cut] = copy.rest;
  if (!copy.passed.includes(arrow.message)) copy.passed = [...copy.passed, arrow.message];
  if (cut.kind === 'deadline') moveOn(copy, block(cut.body));
  else if (cut.kind !== 'unordered' || cut.needs === 'one' || cut.parts.length === 1) moveOn(copy);
  else moveOn(copy, { ...cut, parts: cut.parts.filter((part) => part !== arrow) });
}

/** The symbolic lifelines that a copy's messages have bound. */
export function lifelinesOf({ passed, chart, rest: [cut] }: Copy): Variable[] {
  const group = nodesOf(chart).find(
    ({ kind, span }) => kind === 'unordered' && cut?.kind === kind && cut.span === span,
  );
  return passed
    .filter((message) => !messagesIn(group ?? []).includes(message))
    .flatMap((message) =>
      message.binds.filter(({ id }) =>
        placesOf(message).some(({ term }) => term.kind === 'variable' && term.id === id),
      ),
    );
}

function messagesIn(data: unknown): Message[] {
  return nodesOf(data)
    .filter(({ kind }) => kind === 'message')
    .map(({ message }) => message);
}

function isStep({ verb }: Message): boolean {
  return verb === '#increase' || verb === '#decrease';
}

function triggersOf({ prechart }: Chart): Message[] {
  const first = prechart.find(({ kind }) => kind !== 'condition');
  return first?.kind === 'message' ? [first.message] : messagesIn(first);
}

/** The messages that are not in an ended branch or loop, or in another branch or copy, for a copy that stands at one. */
function onPathOf(elements: readonly Element[], at: Message): Message[] {
  const holds = (data: unknown): boolean => messagesIn(data).includes(at);
  const index = elements.findIndex(holds);
  const here = elements[index];
  const inner =
    'body' in here ? [here.body, ...Object.values(here).filter(Array.isArray)].find(holds) : undefined;
  const within = inner ? onPathOf(inner, at) : messagesIn(here);
  if (inner && nodesOf(here).some((node) => node.kind === 'every' && holds(node))) return within;
  const later = elements.slice(index + 1);
  while (here.kind === 'if' && later[0]?.kind === 'if' && later[0].together) later.shift();
  return [
    ...messagesIn(elements.slice(0, index).filter((each) => !('body' in each))),
    ...within,
    ...messagesIn(later),
  ];
}

/** Whether an event is one of the copy's own messages, and is not enabled. */
export function isOutOfTurn(scene: Scene, copy: Copy, event: Happening): boolean {
  const [cut] = copy.rest;
  const arrows = enabled(copy);
  if (arrows.length === 0 || cut.kind === 'deadline' || event.verb === '#increase') return false;
  if (
    arrows.some(
      ({ mode, message }) => mode === 'owed' || (mode === 'executed' && message.verb === '#pass-turn'),
    )
  ) {
    return false;
  }
  const fits = (message: Message): boolean => {
    if (message.property !== event.property || (!event.property && message.verb !== event.verb)) return false;
    const isKnown = (term: unknown): boolean => {
      // A count binds a variable of its own.
      const own = [message, ...nodesOf(term)].flatMap((node) => node.binds ?? node.variable ?? []);
      return nodesOf(term).every(
        (node) =>
          node.kind !== 'pick' &&
          node.measure !== 'random' &&
          (node.kind !== 'variable' || node.id in copy.bindings || own.some(({ id }) => id === node.id)),
      );
    };
    if (!placesOf(message).every(({ term }) => isKnown(term))) return false;
    const binds =
      copy.passed.includes(message) && !arrows.some((arrow) => arrow.message === message)
        ? []
        : message.binds;
    return unify(scene, { ...message, binds }, event, copy.bindings, lifelinesOf(copy)) !== undefined;
  };
  // The messages that count are those of the part that the copy is in: the "when" part, or the rest.
  const prechart = messagesIn(copy.chart.prechart);
  const isInPrechart = prechart.includes(arrows[0].message);
  if (copy.chart.watch && !isInPrechart) return false;
  const own = onPathOf(isInPrechart ? copy.chart.prechart : copy.chart.main, arrows[0].message).filter(
    (message) => !isStep(message),
  );
  const group = nodesOf(copy.chart).find(
    ({ kind, parts }) => kind === 'unordered' && parts.includes(arrows[0]),
  );
  // A request for an increase is met by no other event, even one that raises the number as much.
  const allowed = (group ? (group.parts as Arrow[]) : [arrows[0]])
    .filter(({ mode, message }) => mode !== 'executed' || !isStep(message))
    .map(({ message }) => message);
  return own.some(fits) && !allowed.some(fits);
}

export function isHot(copy: Copy): boolean {
  return enabled(copy).some(({ temperature }) => temperature === 'hot');
}

/** The copies that an event opens: one at most, but for "every" before the first message. */
export function opened(scene: Scene, chart: Chart, event: Happening, mover: Bindings): Copy[] {
  if (
    !triggersOf(chart).some(({ verb, property }) =>
      property ? property === event.property : verb === event.verb,
    )
  ) {
    return [];
  }
  const first = chart.prechart.findIndex(({ kind }) => kind !== 'condition');
  const tests = chart.prechart.slice(0, first) as ElementOf<'condition'>[];
  const rest = [...chart.prechart.slice(first), block(chart.main)];
  const matches = tests.reduce(
    (sofar, { binds, where }) =>
      sofar.flatMap((bindings) =>
        [...solutions(scene, binds, where, bindings)].map((each) => following(scene, binds, each)),
      ),
    [mover],
  );
  const copies = new Map<string, Copy>();
  for (const match of matches) {
    const key = String(tests.flatMap(({ every = [] }) => every.map(({ id }) => match[id])));
    const copy: Copy = { chart, rest, passed: [], bindings: match };
    if (!copies.has(key) && hear(scene, copy, event)) copies.set(key, copy);
  }
  return [...copies.values()];
}

/** Lets a copy answer an event that it waits for, and says whether it did. */
export function hear(scene: Scene, copy: Copy, event: Happening): boolean {
  const fit = (message: Message): Bindings | undefined =>
    unify(scene, message, event, copy.bindings, lifelinesOf(copy));
  const broken = copy.rest.findLastIndex((item) => item.kind === 'again' && item.loop.breakers.some(fit));
  const [cut] = copy.rest;
  if (broken < 0 && copy.chart.watch && cut?.kind === 'forbid' && fit(cut.message)) {
    (cut.until ? fail : breach)(scene, copy);
    return true;
  }
  if (broken >= 0 || (cut?.kind === 'forbid' && cut.until?.kind === 'event' && fit(cut.until.message))) {
    copy.rest = copy.rest.slice(Math.max(broken, 0));
    moveOn(copy);
    return true;
  }
  for (const arrow of enabled(copy)) {
    const bindings = arrow.mode !== 'executed' && fit(arrow.message);
    if (!bindings) continue;
    copy.bindings = bindings;
    pass(copy, arrow);
    return true;
  }
  return false;
}

/** Does the item at the cut if it needs no event, and says whether it did. */
export function advance(scene: Scene, copy: Copy): boolean {
  const { state } = scene;
  const { chart, rest } = copy;
  const [cut] = rest;
  const bind = ({ binds, where }: ElementOf<'condition' | 'if'>): boolean => {
    const found = firstSolution(scene, binds, where, copy.bindings);
    if (found) copy.bindings = following(scene, binds, found);
    return found !== undefined;
  };
  const ending = cut?.kind === 'forbid' ? cut.until : undefined;
  const wait =
    cut?.kind === 'delay' || cut?.kind === 'deadline' ? cut : ending?.kind === 'time' ? ending : undefined;
  if (cut && 'aside' in cut && cut.aside) {
    state.copies.splice(state.copies.indexOf(copy), 0, {
      ...copy,
      rest: [{ ...cut, aside: false }],
      passed: [],
    });
    moveOn(copy);
    return true;
  }
  const seconds = wait?.seconds ?? (cut?.kind === 'condition' && !cut.whenever ? cut.seconds : undefined);
  if (seconds && !copy.isLate)
    copy.timer ??= Math.round(1000 * Number(valueOf(scene, seconds, copy.bindings)));
  switch (cut?.kind) {
    case 'holding':
      if (!isFailing(scene, copy, cut.test)) return false;
      if (scene.specification.model.players.length > 0) moveOn(copy, { ...cut, kind: 'doubted' });
      else doubt(scene, copy, cut.test);
      return true;
    case 'reported':
      if (isFailing(scene, copy, cut.test)) return false;
      moveOn(copy, { ...cut, kind: 'holding' });
      return true;
    case 'block':
      if (chart.watch) return (moveOn(copy, ...cut.elements), true);
      // A "cannot" with no end is in force while it stands ahead, and then to the end of the superstep.
      moveOn(copy, ...cut.elements.filter((each) => !isEndless(each)));
      copy.rest = [...copy.rest, ...cut.elements.filter((each) => isEndless(each) && !rest.includes(each))];
      return true;
    case 'condition':
      if (cut.whenever) moveOn(copy, { kind: 'holding', test: cut });
      else if (bind(cut)) moveOn(copy);
      else if (cut.eventually ?? cut.seconds) return false;
      else if (cut.temperature === 'hot') fail(scene, copy);
      else copy.rest = [];
      return true;
    case 'assign':
    case 'bind': {
      const value = cut.kind === 'bind' ? cut.value : valueOf(scene, cut.value, copy.bindings);
      copy.bindings = following(scene, [cut.variable], { ...copy.bindings, [cut.variable.id]: value });
      moveOn(copy);
      return true;
    }
    case 'if': {
      const count = [...rest, undefined].findIndex(
        (item, at) => at > 0 && !(item?.kind === 'if' && item.together),
      );
      const branches = (rest.slice(0, count) as ElementOf<'if'>[]).map((each) =>
        bind(each) ? each.body : each.otherwise,
      );
      copy.rest = [...branches.map(block), ...rest.slice(count)];
      return true;
    }
    case 'while':
    case 'again': {
      const loop = cut.kind === 'again' ? cut.loop : cut;
      if (holds(scene, loop.where, copy.bindings)) moveOn(copy, block(loop.body), { kind: 'again', loop });
      else moveOn(copy);
      return true;
    }
    case 'repeat': {
      const length = Number(valueOf(scene, cut.times, copy.bindings));
      moveOn(copy, ...Array.from({ length }, () => block(cut.body)));
      return true;
    }
    case 'each':
    case 'every': {
      const { variable, where, body } = cut;
      const turns = inTurn(scene, variable, where, copy.bindings).map((match): Item[] => [
        { kind: 'bind', variable, value: following(scene, [variable], match)[variable.id] },
        block(body),
      ]);
      if (cut.kind === 'each') moveOn(copy, ...turns.flat());
      else {
        state.copies.splice(
          state.copies.indexOf(copy),
          0,
          ...turns.map((turn) => ({ ...copy, rest: turn, passed: [] })),
        );
        moveOn(copy);
      }
      return true;
    }
    case 'forbid':
    case 'instead':
      if (!ending && chart.watch) return false;
      if (!ending) {
        const transaction = state.transaction!;
        transaction.standing = [...transaction.standing, { chart, element: cut, bindings: copy.bindings }];
      } else if (ending.kind !== 'state' || !holds(scene, ending.where, copy.bindings)) return false;
      moveOn(copy);
      return true;
    default:
      return false;
  }
}
