import type { Formula, Property, Specification, Term, Value } from '../../../index.ts';
import type { Variable } from '../../../internal.ts';
import type { Geometry } from './geometry.ts';
import { blankValue, isPieceName, nodesOf, read, same, type Bindings, type State } from './state.ts';

/** All that a term or a test can depend on. */
export interface Scene {
  specification: Specification;
  properties: Map<string, Property>;
  geometry: Geometry;
  state: State;
  /** One of so many outcomes of chance. */
  draw: (count: number) => number;
  canMove: (
    state: State,
    player: Value,
    bindings: Bindings,
    question: Formula & { kind: 'legal' },
  ) => boolean;
  positionOf: (state: State) => string;
}

/** Numbers keep 15 digits, so that 0.1 plus 0.2 is 0.3. */
export function rounded(number: number): number {
  return Number(number.toPrecision(15)) + 0;
}

export function valueOf(scene: Scene, term: Term, bindings: Bindings): Value {
  const value = (inner: Term): Value => valueOf(scene, inner, bindings);
  switch (term.kind) {
    case 'constant':
      return term.value;
    case 'variable': {
      const bound = bindings[term.id] ?? null;
      return isPieceName(bound) ? read(scene.state, bound, '#square') : bound;
    }
    case 'property': {
      // A piece that was captured keeps its properties under its own name.
      const owner = value(term.owner) ?? (term.owner.kind === 'variable' ? bindings[term.owner.id] : null);
      return read(scene.state, owner, term.property) ?? blankValue(scene.properties.get(term.property)!);
    }
    case 'arithmetic': {
      const [a, b] = [Number(value(term.left)), Number(value(term.right))];
      const results = {
        plus: a + b,
        minus: a - b,
        times: a * b,
        'divided by': a / b,
        modulo: ((a % b) + b) % b,
      };
      return rounded(results[term.operator]);
    }
    case 'measure':
      return measure(scene, term.measure, term.args.map(value));
    case 'quantity': {
      const [found, local] = applicable(scene, term, bindings) ?? [];
      return found ? valueOf(scene, found.value!, local!) : null;
    }
    case 'whether':
      return holds(scene, term.where, bindings);
    default: {
      const all =
        term.kind === 'pick'
          ? inTurn(scene, term.variable, term.where, bindings)
          : [...solutions(scene, [term.variable], term.where, bindings)];
      if (term.kind === 'total')
        return all.reduce((sum, each) => sum + Number(valueOf(scene, term.of, each)), 0);
      if (term.kind === 'count') return all.length;
      if (all.length === 0) return null;
      return all[term.kind === 'pick' ? scene.draw(all.length) : 0][term.variable.id];
    }
  }
}

/** The matches in the order in which they are gone through: things in piles from the bottom up. */
export function inTurn(scene: Scene, variable: Variable, where: Formula, bindings: Bindings): Bindings[] {
  const sort = scene.specification.model.piles?.find(({ of }) => of === variable.type);
  const height = (match: Bindings): number =>
    Number(sort ? read(scene.state, match[variable.id], sort.height) : 0);
  return [...solutions(scene, [variable], where, bindings)].toSorted(
    (one, other) => height(one) - height(other),
  );
}

function measure(scene: Scene, name: (Term & { kind: 'measure' })['measure'], [a, b, c]: Value[]): Value {
  const { geometry, state } = scene;
  const { players, board } = scene.specification.model;
  switch (name) {
    case 'opponent':
      return a === null ? null : players[(players.indexOf(String(a)) + 1) % players.length];
    case 'seats': {
      const [from, to] = [a, b].map((player) => players.indexOf(String(player)));
      return to > from ? to - from : to - from + players.length;
    }
    case 'reserve':
      return a === null || b === null ? null : `${a}'s ${b} reserve`;
    case 'random':
      return Number(a) + scene.draw(Number(b) - Number(a) + 1);
    case 'occurrences':
      return 1 + state.past.filter((before) => scene.positionOf(before) === scene.positionOf(state)).length;
    case 'distance':
      return geometry.distance(a, b);
    case 'shifted':
      return b === null ? null : geometry.shifted(a, geometry.heading(b), Number(c));
    case 'advance': {
      const [offset, [x, y]] = [geometry.offset(a, b), geometry.heading(c)];
      return offset && c !== null ? (offset[0] * x + offset[1] * y) / (x * x + y * y) + 0 : null;
    }
    case 'turned': {
      const wanted = String(geometry.turned(geometry.heading(a), b));
      return state.objects.direction.find((each) => String(geometry.heading(each)) === wanted) ?? null;
    }
    default: {
      const place = geometry.place(a);
      if (!place) return null;
      if (name === 'column') return place[0] + 1;
      return name === 'rank' && facesDown(scene, b) ? board!.rows - place[1] : place[1] + 1;
    }
  }
}

function facesDown(scene: Scene, player: Value): boolean {
  return player === scene.specification.model.players[1];
}

/** The first case of a definition that holds, with its slots filled. */
function applicable(scene: Scene, use: { definition: string; args: Term[] }, bindings: Bindings) {
  const args = use.args.map((term) =>
    term.kind === 'variable' ? bindings[term.id] : valueOf(scene, term, bindings),
  );
  for (const each of scene.specification.definitions.find(({ id }) => id === use.definition)!.cases) {
    const local = Object.fromEntries(each.parameters.map(({ id }, index) => [id, args[index] ?? null]));
    if (holds(scene, each.where, local)) return [each, local] as const;
  }
  return undefined;
}

export function holds(scene: Scene, formula: Formula, bindings: Bindings): boolean {
  const { geometry, state } = scene;
  const value = (term: Term): Value => valueOf(scene, term, bindings);
  const isMember = (square: Value): boolean =>
    'member' in formula &&
    canBe(scene, formula.member, square) &&
    holds(scene, formula.where, { ...bindings, [formula.member.id]: square });
  switch (formula.kind) {
    case 'and':
      return formula.parts.every((part) => holds(scene, part, bindings));
    case 'or':
      return formula.parts.some((part) => holds(scene, part, bindings));
    case 'not':
      return !holds(scene, formula.part, bindings);
    case 'chain': {
      const { member, steps, where } = formula;
      const reached = new Set([value(formula.start)].filter((each) => canBe(scene, member, each)));
      if (steps.kind !== 'count') return false;
      for (const each of reached) {
        const here = { ...bindings, [member.id]: each };
        if (holds(scene, where, here)) return true;
        for (const next of solutions(scene, [steps.variable], steps.where, here))
          reached.add(next[steps.variable.id]);
      }
      return false;
    }
    case 'exists':
      return firstSolution(scene, formula.variables, formula.where, bindings) !== undefined;
    case 'compare':
      return compare(scene, formula, bindings);
    case 'defined':
      return applicable(scene, formula, bindings) !== undefined;
    case 'range': {
      const number = value(formula.value);
      const [low, high] = [Number(value(formula.low)), Number(value(formula.high))];
      return typeof number === 'number' && Number.isInteger(number) && low <= number && number <= high;
    }
    case 'path': {
      const { path } = formula;
      const [from, to] = [value(formula.from), value(formula.to)];
      if (to === null) return false;
      if (path.kind === 'leap')
        return geometry.leaps(path.across, path.along).some((leap) => geometry.shifted(from, leap) === to);
      const steps = geometry.steps(path.direction, formula.facing && facesDown(scene, value(formula.facing)));
      if (path.kind === 'steps') return steps.some((step) => geometry.shifted(from, step, path.steps) === to);
      const isClear = (line: Value[]): boolean => line.every((at) => read(state, at, 'piece.kind') === null);
      return geometry.lines(from, to, steps).some((line) => path.kind === 'line' || isClear(line));
    }
    case 'between': {
      const steps = geometry.steps(scene.specification.model.board!.shape === 'ring' ? 'forward' : 'any');
      const lines = geometry.lines(value(formula.from), value(formula.to), steps);
      return lines.some((line) => line.includes(value(formula.square)));
    }
    case 'beyond': {
      const lines = geometry.lines(value(formula.from), value(formula.to), geometry.steps(formula.direction));
      return lines.some((line) => line.length > 0 && line.every(isMember));
    }
    case 'connected': {
      const reached = new Set([value(formula.from)].filter(isMember));
      for (const square of reached) {
        for (const step of geometry.steps(formula.direction)) {
          const next = geometry.shifted(square, step);
          if (!reached.has(next) && isMember(next)) reached.add(next);
        }
      }
      return reached.has(value(formula.to));
    }
    case 'run': {
      const square = value(formula.square);
      const stretch = (x: number, y: number): Value[] => {
        const ray = geometry.ray(square, [x, y]);
        return ray.slice(
          0,
          [...ray, null].findIndex((at) => !isMember(at)),
        );
      };
      const length = ([x, y]: number[]): number =>
        new Set([square, ...stretch(x, y), ...stretch(-x, -y)]).size;
      return (
        isMember(square) &&
        geometry
          .steps(formula.direction ?? 'any')
          .some((step) => length(step) >= Number(value(formula.length)))
      );
    }
    case 'covers': {
      const steps = String(read(state, value(formula.pose), 'Pose.outline')).split(' ');
      const covered = steps.map((step) => {
        const [x, y] = step.split(':').map(Number);
        return geometry.shifted(value(formula.anchor), [x, y]);
      });
      return !covered.includes(null) && covered.includes(value(formula.square));
    }
    case 'region': {
      const region = scene.specification.model.regions.find(({ name }) => name === formula.region)!;
      return region.squares.includes(String(value(formula.square)));
    }
    case 'light': {
      const place = geometry.place(value(formula.square));
      return place !== undefined && (place[0] + place[1]) % 2 === 1;
    }
    case 'legal':
      return scene.canMove(state, value(formula.player), bindings, formula);
    case 'sees':
      return sees(scene, value(formula.player), value(formula.object), formula.property);
    case 'recurs': {
      const before = state.past[state.past.length - Number(value(formula.movesAgo))];
      return before !== undefined && scene.positionOf(before) === scene.positionOf(state);
    }
  }
}

function compare(
  scene: Scene,
  { comparison, left, right }: Formula & { kind: 'compare' },
  bindings: Bindings,
): boolean {
  // "With a chance of …" has two outcomes that can be told apart, however fine its die.
  if (left.kind === 'measure' && left.measure === 'random' && comparison === '<=') {
    const [low, high, bound] = [...left.args, right].map((term) => Number(valueOf(scene, term, bindings)));
    return bound >= high || (bound >= low && scene.draw(2) === 0);
  }
  const [one, other] = [valueOf(scene, left, bindings), valueOf(scene, right, bindings)];
  const [a, b] = [Number(one), Number(other)];
  return { '=': same(one, other), '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[comparison];
}

/** Whether a player sees an object whole, or knows one property of it. */
export function sees(scene: Scene, player: Value, object: Value, property?: string): boolean {
  const { hides, sights, figures } = scene.specification.model;
  const about = property === undefined ? undefined : scene.properties.get(property);
  if (!hides || read(scene.state, 'game', 'game.over') || property === 'game.turn' || about?.setting)
    return true;
  const wholes = [object, ...figures.map(({ whole }) => read(scene.state, object, whole))];
  const covering = sights.filter(
    ({ of, property: only, where }) =>
      of !== undefined &&
      (only === undefined ? !of.piece || about?.carried : only === property) &&
      wholes.some((each) => canBe(scene, of, each) && holds(scene, where, { 0: player, [of.id]: each })),
  );
  return covering.length > 0 && !covering.some(({ denies }) => denies);
}

/** Whether a variable can stand for a value. */
export function canBe({ state }: Scene, variable: Variable, value: Value): boolean {
  if (variable.piece) return read(state, value, 'piece.kind') !== null;
  if (variable.type === '#number') return typeof value === 'number';
  return !(variable.type in state.objects) || state.objects[variable.type].includes(value as string);
}

/** The values worth trying for a variable: its class, or else those that the test names for it. */
function candidates(scene: Scene, variable: Variable, where: Formula, bindings: Bindings): Value[] {
  const { objects } = scene.state;
  if (variable.type in objects)
    return objects[variable.type].filter((each) => !variable.piece || canBe(scene, variable, each));
  const isIt = (term: Term): boolean => term.kind === 'variable' && term.id === variable.id;
  const named = (nodesOf(where) as Formula[]).flatMap((part): Value[] => {
    if (part.kind === 'range' && isIt(part.value)) {
      const [low, high] = [part.low, part.high].map((end) => Number(valueOf(scene, end, bindings)));
      return Array.from(
        { length: Math.floor(high) - Math.ceil(low) + 1 },
        (_, index) => Math.ceil(low) + index,
      );
    }
    if (part.kind !== 'compare' || part.comparison !== '=') return [];
    return [part.left, part.right].some(isIt)
      ? [valueOf(scene, isIt(part.left) ? part.right : part.left, bindings)]
      : [];
  });
  return [...new Set(named)];
}

const variableIds = new WeakMap<Formula, Set<number>>();

function variablesIn(formula: Formula): Set<number> {
  if (!variableIds.has(formula)) variableIds.set(formula, new Set(nodesOf(formula).map(({ id }) => id)));
  return variableIds.get(formula)!;
}

/** Every way to bind the variables that passes the test, in the order of declaration. */
export function* solutions(
  scene: Scene,
  variables: Variable[],
  where: Formula,
  bindings: Bindings,
): Generator<Bindings> {
  const parts = where.kind === 'and' ? where.parts : [where];
  const isOpen = (part: Formula): boolean => variables.some(({ id }) => variablesIn(part).has(id));
  if (!parts.every((part) => isOpen(part) || holds(scene, part, bindings))) return;
  if (variables.length === 0) return yield bindings;
  const next = variables.find(({ type }) => type in scene.state.objects) ?? variables[0];
  const others = variables.filter((variable) => variable !== next);
  const open: Formula = { kind: 'and', parts: parts.filter(isOpen) };
  for (const value of candidates(scene, next, where, bindings)) {
    yield* solutions(scene, others, open, { ...bindings, [next.id]: value });
  }
}

export function firstSolution(...query: Parameters<typeof solutions>): Bindings | undefined {
  for (const solution of solutions(...query)) return solution;
  return undefined;
}

/** A name for a piece follows the piece, so a copy keeps the piece's own name and not its Square. */
export function following({ state }: Scene, variables: Variable[], bindings: Bindings): Bindings {
  const pieces = variables.filter(({ piece, id }) => piece && !isPieceName(bindings[id]));
  return {
    ...bindings,
    ...Object.fromEntries(pieces.map(({ id }) => [id, read(state, bindings[id], '#piece')])),
  };
}
