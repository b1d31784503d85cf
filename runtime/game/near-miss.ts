import type { Span } from '../../charts/model/diagnostic.ts';
import { PIECE_KIND, PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import {
  conjuncts,
  constant,
  equal,
  MOVER,
  not,
  property,
  type Formula,
  type Variable,
} from '../../charts/model/query.ts';
import { contradicts, freshVariable, unfoldCases, withPieces } from '../../charts/model/unfold.ts';
import { freeVariables, includes, queryKey } from '../../charts/model/walk.ts';
import type { Encoded } from './events.ts';
import type { Machine } from '../machine.ts';
import type { Offers, Test } from './offers.ts';
import { compareRows } from '../machine/support.ts';
import type { Offer } from '../forms/signatures.ts';

/** How near an offer comes to an event. */
export interface Miss {
  offer: Offer;
  /** The first test that fails, and the definition that it is part of, if any. */
  part?: Span;
  definition?: Span;
  misfit?: { slot: number; wanted: string };
  /** The labels in that part, with what they stand for. */
  bindings: [string, number][];
  /** The Square of a piece that stands in the way. */
  blocker?: number;
  /** What the event would have moved or used, if that is another player's. */
  others?: { object: number; owner: number };
}

/** The sorts of test, from that which tells most of what a player meant to that which tells least. */
const SORTS = ['subject', 'shape', 'company', 'state', 'clear way'] as const;

interface Part {
  formula: Formula;
  sort: (typeof SORTS)[number];
  span?: Span;
  definition?: Span;
}

type Said = Omit<Part, 'sort'>;

const MOST_OFFERS = 200;
/** Definitions are opened into at most so many alternatives, of at most so many tests each. */
const MOST_WAYS = 16;
const MOST_PARTS = 40;

/**
 * Finds the offer that a player most likely meant. It is about the same piece; its shape ends nearest to where they went;
 * it fails in the fewest other ways; and it was last made most lately.
 */
export class NearMisses {
  private readonly machine: Machine;
  private readonly offers: Offers;
  private readonly ways = new Map<Offer, Part[][]>();
  private readonly blockers = new Map<Formula, { test: Test; parts: Formula[] }>();

  constructor(machine: Machine, offers: Offers) {
    this.machine = machine;
    this.offers = offers;
  }

  /** `earlier` are the marks of the last few states, latest first. */
  nearest({ signature, args }: Encoded, player: number, earlier: readonly number[]): Miss | undefined {
    const scored = this.offers
      .of(signature)
      .slice(0, MOST_OFFERS)
      .flatMap((offer) => {
        const test = this.offers.test(offer);
        const misfit = this.offers.misfit(test, args);
        if (misfit) return [{ score: [Infinity], test, miss: (): Miss => ({ offer, misfit, bindings: [] }) }];
        return this.waysOf(test).map((parts) => ({ test, ...this.scored(test, parts, player, args) }));
      })
      .sort((one, other) => compareRows(one.score, other.score));
    const tied = scored.filter(
      ({ score }) => compareRows(score.slice(0, -1), scored[0].score.slice(0, -1)) === 0,
    );
    const { store } = this.machine;
    const now = store.top;
    for (const mark of tied.length > 1 ? earlier : []) {
      store.revert(mark);
      const lapsed = tied.find(({ test }) => this.offers.holds(test, test.parts, player, args));
      store.rollback(now);
      if (lapsed) return lapsed.miss();
    }
    return scored.at(0)?.miss();
  }

  private scored(
    test: Test,
    parts: Part[],
    player: number,
    args: number[],
  ): { score: number[]; miss(): Miss } {
    const kept: Formula[] = [];
    const failed = parts.filter(({ formula }) => {
      const holds = this.offers.holds(test, [...kept, formula], player, args);
      if (holds) kept.push(formula);
      return !holds;
    });
    const count = (...sorts: Part['sort'][]): number =>
      failed.filter(({ sort }) => sorts.includes(sort)).length;
    const shape = parts.filter(({ sort }) => sort === 'shape').map(({ formula }) => formula);
    const offShape = count('shape') > 0 ? this.distanceFrom(shape, test, player, args) : 0;
    return {
      score: [count('subject'), offShape, count('company', 'state', 'clear way'), failed.length],
      miss: () => this.missOf(test, failed[0], kept, player, args),
    };
  }

  /** How far the event's last Square is from one that would fit the shape. Off a board, a misfit counts as 1. */
  private distanceFrom(shape: Formula[], test: Test, player: number, args: number[]): number {
    const { topology } = this.machine.prepared.planner;
    const slot = test.parameters.indexOf(this.targetOf(test) ?? MOVER);
    if (!topology || slot < 0) return 1;
    const { first, size } = topology.board;
    let least = size;
    for (let square = first; square < first + size; square++) {
      const distance = topology.distance(square, args[slot]);
      if (distance < least && this.offers.holds(test, shape, player, args.with(slot, square)))
        least = distance;
    }
    return least;
  }

  private missOf(
    test: Test,
    failed: Part | undefined,
    kept: Formula[],
    player: number,
    args: number[],
  ): Miss {
    const { offer, parameters } = test;
    if (!failed) return { offer, bindings: [] };
    const { formula, span, definition, sort } = failed;
    const valueOf = (variable: Variable): number | undefined =>
      args[parameters.findIndex(({ id }) => id === variable.id)];
    const bindings = freeVariables(formula).flatMap((variable): [string, number][] => {
      const value = valueOf(variable);
      return value === undefined || variable.name === '' ? [] : [[variable.name, value]];
    });
    // A sentence that says how a piece moves is both the offer and a definition.
    const isOwn = definition?.file === offer.chart.span.file && definition.start === offer.chart.span.start;
    const miss: Miss = { offer, part: span, definition: isOwn ? undefined : definition, bindings };
    if (sort === 'clear way') miss.blocker = this.blockerOf(test, formula, kept, player, args);
    const owned = sort === 'subject' ? this.ownership(formula) : undefined;
    const object = owned && valueOf(owned.of);
    const owner = owned && object ? this.machine.read(owned.property, object) : 0;
    return object && owner !== 0 ? { ...miss, others: { object, owner } } : miss;
  }

  private blockerOf(
    test: Test,
    path: Formula,
    kept: Formula[],
    player: number,
    args: number[],
  ): number | undefined {
    const { board } = this.machine.layout;
    const way = this.machine.prepared.concepts.relation(path)?.clearWay?.(path);
    if (!board || !way) return undefined;
    let asking = this.blockers.get(path);
    if (!asking) {
      const square = freshVariable({ name: '', type: board.class });
      const parts: Formula[] = [
        way.crosses(square),
        not(equal(property(square, PIECE_KIND), constant(null))),
      ];
      asking = { test: { ...test, parameters: [...test.parameters, square], compiled: new Map() }, parts };
      this.blockers.set(path, asking);
    }
    for (let square = board.first; square < board.first + board.size; square++)
      if (this.offers.holds(asking.test, [...kept, ...asking.parts], player, [...args, square]))
        return square;
    return undefined;
  }

  /** What a test says is the player's, if that is all that it says. */
  private ownership(formula: Formula): { of: Variable; property: string } | undefined {
    if (formula.kind !== 'compare' || formula.comparison !== '=') return undefined;
    const { left, right } = formula;
    const isOwn = left.kind === 'property' && right.kind === 'variable' && right.id === MOVER.id;
    return isOwn &&
      left.owner.kind === 'variable' &&
      this.machine.layout.property(left.property).type === PLAYER
      ? { of: left.owner, property: left.property }
      : undefined;
  }

  private targetOf({ parameters }: Test): Variable | undefined {
    return parameters.findLast(({ type }) => type === this.machine.layout.board?.class);
  }

  /** The ways in which an offer can hold, one for each choice among the cases of its definitions. */
  private waysOf(test: Test): Part[][] {
    let found = this.ways.get(test.offer);
    if (!found) {
      const ways: Said[][] = [test.parts.map((formula) => ({ formula, span: formula.span }))];
      for (let at = 0; at < ways.length;) {
        const opened = ways[at].length < MOST_PARTS ? this.opened(ways[at]) : undefined;
        if (opened && ways.length + opened.length <= MOST_WAYS + 1) ways.splice(at, 1, ...opened);
        else at++;
      }
      found = ways.map((way) =>
        way
          .flatMap((said) => this.sorted(said, test))
          .sort((one, other) => SORTS.indexOf(one.sort) - SORTS.indexOf(other.sort)),
      );
      this.ways.set(test.offer, found);
    }
    return found;
  }

  /** Opens the first definition. A case about another kind of piece explains nothing, if there is one about this kind. */
  private opened(way: Said[]): Said[][] | undefined {
    const at = way.findIndex(({ formula }) => formula.kind === 'defined');
    const use = way[at]?.formula;
    if (use?.kind !== 'defined') return undefined;
    const definition = this.machine.prepared.planner.definition(use.definition);
    const facts = way.map(({ formula }) => formula);
    const said = new Set(facts.map(queryKey));
    const cases = unfoldCases(definition, use.args).map((whole, index) => ({
      isPossible: !contradicts(facts, whole),
      parts: conjuncts(whole.kind === 'exists' ? withPieces(whole.variables, whole.where) : whole)
        .filter((formula) => !said.has(queryKey(formula)))
        .map((formula) => ({
          formula,
          span: formula.span ?? way[at].span,
          definition: definition.cases[index].span,
        })),
    }));
    const possible = cases.filter(({ isPossible }) => isPossible);
    const chosen = possible.length > 0 ? possible : cases;
    return chosen.length > 0 ? chosen.map(({ parts }) => way.toSpliced(at, 1, ...parts)) : undefined;
  }

  /** To be in sight is to be in line, which is a shape, with a clear way. */
  private sorted(said: Said, test: Test): Part[] {
    const { formula } = said;
    const relation = this.machine.prepared.concepts.relation(formula);
    const way = relation?.clearWay?.(formula);
    if (way) return [...this.sorted({ ...said, formula: way.rest }, test), { ...said, sort: 'clear way' }];
    const variables = freeVariables(formula).filter(({ id }) => id !== MOVER.id);
    const target = this.targetOf(test);
    const isOfTarget = target !== undefined && includes(variables, target);
    const isFixed =
      relation?.speed !== undefined || this.machine.prepared.analysis.reading(formula).reads.size === 0;
    const isOfPiece =
      formula.kind === 'compare' &&
      formula.left.kind === 'property' &&
      [PIECE_KIND, PIECE_OWNER].includes(formula.left.property);
    if (!variables.every((variable) => includes(test.parameters, variable)))
      return [{ ...said, sort: isFixed || isOfPiece ? 'company' : 'state' }];
    if (this.ownership(formula) ? !isOfTarget || !isOfPiece : isOfPiece && !isOfTarget)
      return [{ ...said, sort: 'subject' }];
    return [
      { ...said, sort: isFixed && formula.kind !== 'legal' && (isOfTarget || !target) ? 'shape' : 'state' },
    ];
  }
}
