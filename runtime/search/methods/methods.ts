import type { Evaluation } from '../evaluation/evaluation.ts';
import type { Method } from '../evaluation/learnt.ts';
import type { Survey } from '../evaluation/survey.ts';
import { TreeSearch } from '../tree-search.ts';
import { AlphaBeta } from './alpha-beta.ts';
import { Expectimax, LONG_LIST } from './expectimax.ts';
import type { Brief, Finding } from './thought.ts';

const searches = new WeakMap<Evaluation, AlphaBeta | Expectimax>();

export function isTree(method: Method): boolean {
  return method === 'uct' || method === 'rave';
}

/** The methods that can play a game. The first is the one that searches by the evaluation. */
export function methodsFor({ ground, hasChance, branching, travels }: Survey): Method[] {
  if (branching > LONG_LIST) return ['expectimax'];
  const deep = ground.players === 2 && !hasChance ? 'alpha-beta' : 'expectimax';
  // Where a piece arrives says little of a move unless pieces stay where they are put.
  return [deep, ...(ground.machine.layout.board && !travels ? (['rave'] as const) : []), 'uct'];
}

/** Searches the `count` moves of the explorer's latest list, by the evaluation. */
export function lookAhead(evaluation: Evaluation, brief: Brief, count: number): Finding {
  const Search = methodsFor(evaluation.survey)[0] === 'alpha-beta' ? AlphaBeta : Expectimax;
  const search = searches.get(evaluation) ?? new Search(evaluation);
  searches.set(evaluation, search);
  return search.think(brief, count);
}

/** One choice of a move. It may be weighed in several guesses at what is hidden. */
export class Deliberation {
  /** The last that a search by the evaluation found. */
  finding: Finding | undefined;
  private readonly tree: TreeSearch | undefined;
  private readonly votes = new Map<string, { total: number; count: number }>();

  constructor(
    private readonly evaluation: Evaluation,
    method: Method,
    isGuessing: boolean,
  ) {
    const { hasChance, ground } = evaluation.survey;
    const rapidSquares = method === 'rave' ? ground.machine.layout.board?.size : 0;
    const isCertain = !hasChance && !isGuessing;
    if (isTree(method))
      this.tree = new TreeSearch({ players: ground.players, hasChance, isCertain, rapidSquares });
  }

  weigh(brief: Brief): void {
    const { explorer, budget } = brief;
    if (this.tree) return this.tree.grow(explorer, Infinity, budget);
    const count = explorer.list();
    budget.listed(count);
    if (count > 0) {
      const { best, values, chances } = (this.finding = lookAhead(this.evaluation, brief, count));
      // Alpha-beta knows only which move is best, so its guesses vote.
      if (!values) this.vote(explorer.move(best).text, 1, 0);
      for (const [index, value] of values?.entries() ?? [])
        if (!Number.isNaN(value)) this.vote(explorer.move(index).text, value - chances[explorer.turn], 1);
    }
    explorer.unlist();
  }

  /** By text: how good each move is that was weighed. */
  weights(): Map<string, number> {
    const means = [...this.votes].map(([text, { total, count }]) => [text, total / (count || 1)] as const);
    return this.tree?.weights() ?? new Map(means);
  }

  private vote(text: string, value: number, times: number): void {
    const { total = 0, count = 0 } = this.votes.get(text) ?? {};
    this.votes.set(text, { total: total + value, count: count + times });
  }
}
