import { CHANCE_STATE } from '../../forms/layout.ts';
import { scramble } from '../../machine/chance.ts';
import { sharesOf, softmax, type Evaluation } from '../evaluation/evaluation.ts';
import { Tracker } from '../evaluation/tracker.ts';
import { shuffled, type Brief, type Finding } from './thought.ts';

const DEEPEST = 12;
/** How often a move that draws is played, at the root and further down. Equal outcomes are searched once. */
const DRAWS = { root: 96, below: 24 };
/** Past the first depth, only so many of a position's moves are looked into: those that seem best at once. */
const BEAM = { root: 12, below: 4 };
/** In a longer list, moves that name a Square with nothing on it are passed over. */
export const LONG_LIST = 1000;
/** Of the rest, it tries as many as the budget allows, and at least so many. */
const FEWEST_TRIED = 300;
/** A result that is further off counts for a little less, so that a win is taken. */
const PATIENCE = 0.999;

/**
 * Search for any number of players, each of whom seeks their own win (max-n). A move that draws on chance is worth the
 * mean of its outcomes. All the moves of a position meet the same draws, so that luck does not choose among them.
 */
export class Expectimax {
  private readonly tracker: Tracker;
  private brief!: Brief;
  private salt = 0;
  private nodes = 0;
  private mayStop = false;
  /** Whether the depth cut any line short. */
  private isCut = false;

  constructor(private readonly evaluation: Evaluation) {
    this.tracker = new Tracker(evaluation);
  }

  /** Searches the `count` moves of the explorer's latest list. */
  think(brief: Brief, count: number): Finding {
    const { explorer, budget, depth: deepest = DEEPEST, onDepth } = brief;
    const player = explorer.turn;
    this.brief = brief;
    this.salt = explorer.random(2 ** 30);
    this.nodes = 0;
    this.mayStop = false;
    this.tracker.begin();
    let moves = this.candidates(shuffled(explorer, count));
    let found: Finding | undefined;
    do {
      const depth: number = (found?.depth ?? 0) + 1;
      this.isCut = false;
      const ranked = this.ranked(moves, depth, 0);
      if (found && budget.isSpent) break;
      const values = new Float64Array(count).fill(NaN);
      for (const { index, chances } of ranked) values[index] = chances[player];
      const [{ index: best, chances }] = ranked;
      const score = Math.log((chances[player] + 1e-9) / (1 + 1e-9 - chances[player]));
      found = { best, depth, chances, score, nodes: this.nodes, values };
      onDepth?.(found);
      moves = ranked
        .filter(({ isRepeat }) => !isRepeat)
        .slice(0, BEAM.root)
        .map(({ index }) => index);
      this.mayStop = true;
    } while (this.isCut && found.depth < Math.min(deepest, DEEPEST) && !budget.isSpent);
    return found;
  }

  private candidates(moves: number[]): number[] {
    if (moves.length <= LONG_LIST) return moves;
    const { explorer, budget } = this.brief;
    const { ground } = this.evaluation;
    const isTaken = ground.takenSquares();
    const kept = moves.filter((index) => {
      const to = ground.to(explorer.entry(index));
      return to === 0 || isTaken.has(to);
    });
    return (kept.length > 0 ? kept : moves).slice(0, Math.max(FEWEST_TRIED, budget.most));
  }

  /** Some moves of the latest list with their values, the best for their player first. */
  private ranked(
    moves: number[],
    depth: number,
    ply: number,
  ): { index: number; chances: Float64Array; isRepeat: boolean }[] {
    const player = this.brief.explorer.turn;
    const known = new Map<number, Float64Array>();
    const valued = moves.map((index) => {
      const before = known.size;
      const chances = this.valueOfMove(index, depth, ply, known);
      return { index, chances, isRepeat: known.size === before && !this.evaluation.survey.hasChance };
    });
    return valued.sort((one, other) => other.chances[player] - one.chances[player]);
  }

  /** `known` has the values of the positions that other moves and draws have led to, by their hashes. */
  private valueOfMove(
    index: number,
    depth: number,
    ply: number,
    known: Map<number, Float64Array>,
  ): Float64Array {
    const { explorer } = this.brief;
    const { machine, cells, players } = this.evaluation.ground;
    const mark = explorer.mark();
    const mean = new Float64Array(players + 1);
    let draws = 0;
    for (let most = ply === 0 ? DRAWS.root : DRAWS.below; draws < most; draws++) {
      const course = scramble(this.salt + 1024 * ply + draws);
      machine.store.set(CHANCE_STATE, course);
      explorer.play(index);
      if (cells[CHANCE_STATE] === course) most = 1;
      this.tracker.follow(ply, mark);
      // What a move that waits for a player has come to is not all in the store.
      const key = this.tracker.low[ply + 1] ^ (machine.pauses.current ? scramble(index + 1) : 0);
      const value = known.get(key) ?? this.valueHere(depth - 1, ply + 1);
      known.set(key, value);
      explorer.rollback(mark);
      for (let player = 1; player <= players; player++) mean[player] += value[player];
    }
    for (let player = 1; player <= players; player++)
      mean[player] = (PATIENCE * mean[player]) / draws + (1 - PATIENCE) / Math.max(2, players);
    return mean;
  }

  private valueHere(depth: number, ply: number): Float64Array {
    const { evaluation, tracker } = this;
    const { explorer, budget, noise = 0 } = this.brief;
    const { players } = evaluation.ground;
    this.nodes++;
    if (explorer.isOver) return sharesOf(explorer.winners, players);
    if (depth === 0 || (this.mayStop && budget.isSpent)) {
      this.isCut = true;
      budget.spend(evaluation.cost);
      const scores = evaluation.scores(tracker.pieces[ply]).slice();
      for (let player = 1; player <= players && noise > 0; player++)
        scores[player] += (noise * scramble((tracker.low[ply] ^ this.salt) + player)) / 2 ** 31;
      return softmax(scores);
    }
    const count = explorer.list();
    budget.listed(count);
    let moves = this.candidates(shuffled(explorer, count));
    if (depth > 1 && moves.length > BEAM.below) {
      const seeming = this.ranked(moves, 1, ply).filter(({ isRepeat }) => !isRepeat);
      moves = seeming.slice(0, BEAM.below).map(({ index }) => index);
    }
    const [best] = this.ranked(moves, depth, ply);
    explorer.unlist();
    return best?.chances ?? sharesOf(0, players);
  }
}
