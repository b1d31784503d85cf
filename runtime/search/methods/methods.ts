import type { Evaluation } from '../evaluation/evaluation.ts';
import type { Method } from '../evaluation/learnt.ts';
import type { Survey } from '../evaluation/survey.ts';
import { TreeSearch } from '../tree-search.ts';
import { AlphaBeta } from './alpha-beta.ts';
import { Expectimax, LONG_LIST } from './expectimax.ts';
import { rollOut } from './rollouts.ts';
import type { Brief, Finding } from './thought.ts';

const searches = new WeakMap<Evaluation, AlphaBeta | Expectimax>();

export function isTree(method: Method): boolean {
  return method === 'uct' || method === 'rave';
}

/** Whether the search by the evaluation is alpha-beta, and not expectimax. */
export function isDuel({ ground, hasChance, branching }: Survey): boolean {
  return ground.players === 2 && !hasChance && branching <= LONG_LIST;
}

/** The methods that can play a game. The first is used until they have been compared. */
export function methodsFor(survey: Survey): Method[] {
  const { ground, branching, travels, isDealt } = survey;
  if (branching > LONG_LIST) return ['expectimax'];
  const { board, model } = ground.machine.layout;
  const deep = isDuel(survey) ? 'alpha-beta' : 'expectimax';
  // Playouts would wander to their limit, and tell nothing.
  if (survey.progress && !survey.isEverWon) return [deep];
  if (isDealt) return model.hides && ground.players > 1 ? ['rollouts', deep, 'uct'] : [deep, 'uct'];
  // Where a piece arrives says little of a move unless pieces stay where they are put.
  return [deep, ...(board && !travels ? (['rave'] as const) : []), 'uct'];
}

/** Searches the `count` moves of the explorer's latest list, by the evaluation. */
export function lookAhead(evaluation: Evaluation, brief: Brief, count: number): Finding {
  const search =
    searches.get(evaluation) ?? new (isDuel(evaluation.survey) ? AlphaBeta : Expectimax)(evaluation);
  searches.set(evaluation, search);
  return search.think(brief, count);
}

/** One choice of a move. It may be weighed in several guesses at what is hidden. */
export class Deliberation {
  private readonly tree: TreeSearch | undefined;
  private readonly votes = new Map<string, { total: number; count: number }>();

  constructor(
    private readonly evaluation: Evaluation,
    private readonly method: Method,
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
    if (count > 0 && this.method === 'rollouts')
      for (const [index, value] of rollOut(this.evaluation, brief, count).entries())
        this.vote(explorer.move(index).text, value, 1);
    else if (count > 0) {
      const { best, values, chances } = lookAhead(this.evaluation, brief, count);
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
