import {
  NUMBER,
  PIECE_KIND,
  PIECE_OWNER,
  TRUTH,
  type Model,
  type Value,
} from '../../../charts/model/model.ts';
import { nameKey } from '../../../charts/model/names.ts';
import {
  conjuncts,
  exists,
  and,
  type Definition,
  type Formula,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import {
  agreement,
  contradicts,
  isBound,
  opened,
  settles,
  unfold,
  withPieces,
} from '../../../charts/model/unfold.ts';
import { includes, isTerm, isVariable, partsOf, type Query } from '../../../charts/model/walk.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Optimisations } from '../../forms/optimisations.ts';
import type { Topology } from '../../forms/topology.ts';
import { COSTLY } from '../relation-code.ts';
import type { Concepts } from '../verb-code.ts';
import type { Choice, Plan, Problem, Source } from './plan.ts';
import { asSet } from './set-choice.ts';
import { SetFinder } from './set-finder.ts';

const WIDEST = 48;

/** Orders a query's parts so that it starts from what is bound, and from what is rare. */
export class Planner {
  /** Only for a board that is small enough. */
  readonly sets: SetFinder | undefined;
  readonly topology: Topology | undefined;
  private readonly layout: Layout;
  private readonly concepts: Concepts;
  private readonly definitions: Map<string, Definition>;
  private readonly isOn: boolean;
  private readonly startingCounts: Map<string, number>;
  private readonly costs = new Map<string, number>();

  constructor(layout: Layout, concepts: Concepts, definitions: Definition[], { plan, sets }: Optimisations) {
    this.layout = layout;
    this.concepts = concepts;
    this.definitions = new Map(definitions.map((definition) => [definition.id, definition]));
    this.isOn = plan;
    this.startingCounts = countKinds(layout.model);
    const topology = (this.topology = concepts.topology(layout));
    // Round a ring, the ids of a line do not all rise.
    if (
      plan &&
      sets &&
      topology &&
      !topology.wraps &&
      layout.hasSets &&
      (layout.index || layout.indexed.size > 0)
    )
      this.sets = new SetFinder(layout, topology, concepts, this.definition);
  }

  readonly definition = (id: string): Definition => {
    const found = this.definitions.get(id);
    if (!found) throw new Error(`No definition ${id}.`);
    return found;
  };

  /** A plan that binds `wanted` in every way, and the `hidden` variables in any one. */
  plan(wanted: Variable[], hidden: Variable[], where: Formula, known: Formula[]): Plan {
    const unbound = [...wanted, ...hidden];
    return this.solve(
      { known, unbound, parts: conjuncts(withPieces(unbound, where)), unique: true, width: 1 },
      wanted,
    );
  }

  /** Cheap tests first. */
  ordered(tests: Formula[]): Formula[] {
    return this.isOn ? tests.toSorted((one, other) => this.cost(one) - this.cost(other)) : tests;
  }

  /** About how many pieces of a kind stand on the board. A game's only kind tends to fill it. */
  usualCount(kind: Value): number {
    const { board, model } = this.layout;
    const size = board?.size ?? 0;
    return model.pieces.length === 1 ? size : (this.startingCounts.get(nameKey(String(kind))) ?? size / 8);
  }

  isCostly(query: Query): boolean {
    return this.cost(query) >= 2 * COSTLY;
  }

  /** A rough measure of how long it takes to work out, in comparisons. */
  cost(query: Query): number {
    const inner = partsOf(query).reduce((sum, part) => sum + this.cost(part), 0);
    if ('definition' in query) {
      if (!this.costs.has(query.definition)) {
        const { cases } = this.definition(query.definition);
        this.costs.set(
          query.definition,
          cases.reduce((sum, { where, value }) => sum + this.cost(where) + (value ? this.cost(value) : 0), 1),
        );
      }
      return inner + (this.costs.get(query.definition) ?? 0);
    }
    if (query.kind === 'legal') return 100_000;
    if (query.kind === 'measure') return inner + (this.concepts.measure(query.measure).cost ?? 0);
    // A count goes through every match, where a search stops at the first.
    if (query.kind === 'count' || query.kind === 'total') return COSTLY * COSTLY * (1 + inner);
    if (query.kind === 'exists' || 'variable' in query) return COSTLY * (1 + inner);
    const relation = isTerm(query) ? undefined : this.concepts.relation(query);
    return relation ? relation.cost(inner) : inner + Number(query.kind === 'compare');
  }

  private solve(given: Problem, wanted: Variable[]): Plan {
    const problem = this.isOn ? this.opened(given) : given;
    const { unbound, known } = problem;
    const parts = problem.parts.filter((part) => !known.some((fact) => agreement(fact, part) === true));
    if (contradicts([...known, ...parts], and(...parts))) return { kind: 'branch', branches: [] };
    const waiting = parts.filter((part) => !isBound(part, unbound));
    const ready = this.ordered(parts.filter((part) => isBound(part, unbound)));
    const filtered = (tests: Formula[], next: Plan): Plan =>
      tests.length > 0 ? { kind: 'filter', tests, next } : next;
    const solved: Plan = { kind: 'solved', unique: problem.unique };
    if (unbound.length === 0) return filtered(ready, solved);
    if (wanted.length > 0 && !unbound.some((variable) => includes(wanted, variable))) {
      return filtered([...ready, exists(unbound, and(...waiting))], solved);
    }
    const choice = this.choose(unbound, waiting);
    // A costly test waits behind a narrow search, which will often fail first.
    const delayed =
      this.isOn && wanted.length === 0 && choice.fanOut <= 2
        ? ready.filter((test) => this.cost(test) >= COSTLY)
        : [];
    const tests = ready.filter((test) => !delayed.includes(test));
    const next: Problem = { ...problem, known: [...known, ...tests], parts: [...waiting, ...delayed] };
    const split = this.isOn || choice.fanOut === Infinity ? this.bestSplit(next, choice.fanOut) : undefined;
    if (split) {
      const rest = next.parts.filter((part) => part !== split.part);
      const width = problem.width * split.branches.length;
      const unique = problem.unique && split.branches.length === 1;
      const branches = split.branches.map((branch) =>
        this.solve({ ...next, parts: [...conjuncts(branch), ...rest], unique, width }, wanted),
      );
      return filtered(tests, { kind: 'branch', branches });
    }
    const {
      variable,
      source,
      uses,
      absorbs = [],
    } = (this.sets && asSet(this.sets, choice, next, wanted)) ?? choice;
    const after = this.solve(
      {
        ...next,
        unbound: unbound.filter((other) => other !== variable && !absorbs.includes(other)),
        parts: next.parts.filter((part) => !uses.includes(part)),
        known: [...next.known, ...uses],
        // Two ways round a ring can meet.
        unique:
          problem.unique &&
          (source.kind === 'equal' || (includes(wanted, variable) && !this.topology?.wraps)),
      },
      wanted,
    );
    return filtered(tests, { kind: 'generate', variable, source, next: after });
  }

  private opened(problem: Problem): Problem {
    return { ...problem, ...opened(problem.unbound, problem.parts, this.definition) };
  }

  private alternatives(part: Formula): Formula[] | undefined {
    const whole = part.kind === 'defined' ? unfold(this.definition(part.definition), part.args) : part;
    return whole.kind === 'or' ? whole.parts : part.kind === 'defined' ? [whole] : undefined;
  }

  /** The "or" whose branches, each planned alone, would try fewer values than `toBeat`. */
  private bestSplit(problem: Problem, toBeat: number): { part: Formula; branches: Formula[] } | undefined {
    const { unbound, parts, known, width } = problem;
    let best: { part: Formula; branches: Formula[] } | undefined;
    let least = toBeat;
    for (const part of parts.filter((each) => !isBound(each, unbound))) {
      const branches = this.alternatives(part)?.filter(
        (branch) => !contradicts([...known, ...parts], branch),
      );
      if (!branches || width * branches.length > WIDEST) continue;
      const fanOut = branches.reduce((sum, branch) => {
        const inner = this.opened({
          ...problem,
          parts: [branch, ...parts.filter((other) => other !== part)],
        });
        return sum + this.choose(inner.unbound, inner.parts).fanOut;
      }, 0);
      if (branches.length <= 1 || fanOut < least)
        [best, least] = [{ part, branches }, branches.length <= 1 ? 0 : fanOut];
    }
    return best;
  }

  private choose(unbound: Variable[], parts: Formula[]): Choice {
    const choices = unbound.flatMap((variable) => {
      const { type } = variable;
      const size = this.layout.hasClass(type)
        ? this.layout.extent(type).size || COSTLY
        : type === TRUTH
          ? 2
          : Infinity;
      const scan: Choice = { variable, source: { kind: 'scan' }, fanOut: size, uses: [] };
      // A number has no class to scan, so it is planned even with planning off.
      return this.isOn || size === Infinity ? [scan, ...this.sources(variable, unbound, parts)] : [scan];
    });
    return choices.reduce((best, choice) => (choice.fanOut < best.fanOut ? choice : best));
  }

  private sources(variable: Variable, unbound: Variable[], parts: Formula[]): Choice[] {
    const { layout, topology } = this;
    const isIt = (term: Term): boolean => isVariable(term, variable);
    const bound = (...terms: Query[]): boolean => terms.every((term) => isBound(term, unbound));
    const fixing = (id: string): [Formula, Term] | [] =>
      parts.flatMap((part): [Formula, Term][] => {
        const value = settles(part, variable, id);
        return value && bound(value) ? [[part, value]] : [];
      })[0] ?? [];
    const choices: Choice[] = [];
    const offer = (source: Source, fanOut: number, ...uses: Formula[]): number =>
      choices.push({ variable, source, fanOut, uses });
    const [[kindPart, kind], [ownerPart, owner]] = [fixing(PIECE_KIND), fixing(PIECE_OWNER)];
    if (
      this.layout.index &&
      kindPart &&
      kind?.kind === 'constant' &&
      this.layout.model.pieces.some(({ name }) => name === kind.value)
    ) {
      const each = this.usualCount(kind.value);
      const isPlayer = owner?.kind === 'measure' || owner?.kind === 'variable' || owner?.kind === 'property';
      if (ownerPart && isPlayer)
        offer(
          { kind: 'index', piece: kind, owner },
          each / this.layout.model.players.length + 0.5,
          kindPart,
          ownerPart,
        );
      else offer({ kind: 'index', piece: kind }, each + 1, kindPart);
    }
    if (this.layout.index && kindPart && kind?.kind === 'constant' && kind.value === null)
      offer({ kind: 'vacant' }, (this.layout.board?.size ?? 0) / 2, kindPart);
    for (const part of parts) {
      if (part.kind === 'compare' && part.comparison === '=') {
        const term = isIt(part.left) ? part.right : isIt(part.right) ? part.left : undefined;
        if (term && bound(term)) offer({ kind: 'equal', term }, 0.5, part);
      } else if (part.kind === 'range') {
        const { value, low, high } = part;
        if (isIt(value) && variable.type === NUMBER && bound(low, high))
          offer({ kind: 'range', low, high }, 6, part);
      } else if (topology) {
        const enumeration = this.concepts
          .relation(part)
          ?.enumeration?.(part, { layout, topology, variable, parts, owner, isBound: bound });
        if (enumeration) offer({ kind: 'relation', enumeration }, enumeration.fanOut, part);
      }
    }
    return choices;
  }
}

function countKinds({ setup }: Model): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { property: id, value } of setup) {
    if (id === PIECE_KIND) counts.set(nameKey(String(value)), (counts.get(nameKey(String(value))) ?? 0) + 1);
  }
  return counts;
}
