import { PAUSE } from '../../forms/layout.ts';
import type { Machine } from '../../machine.ts';
import { scramble } from '../../machine/chance.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import { Budget } from '../budget.ts';
import { softmax, type Evaluation } from '../evaluation/evaluation.ts';
import { POINTS } from '../evaluation/learnt.ts';
import { MOST_PLIES, Tracker } from '../evaluation/tracker.ts';
import { KILLER, MoveOrder, SHARP } from './move-order.ts';
import { shuffled, type Brief, type Finding } from './thought.ts';
import { AT_LEAST, AT_MOST, EXACT, Transpositions, UNJUDGED } from './transpositions.ts';
import { Winners } from '../winners.ts';

/** A win now. Each ply that it is further off makes it one less. */
const WON = 1_000_000;
const PROVED = WON - 2 * MOST_PLIES;
const DEEPEST = MOST_PLIES - 32;
/** Quiescence takes anything for so many plies, then only takes back, and then stops. */
const EXCHANGES = { free: 4, most: 10 };
/** With fewer moves than this, passing may well be the best of them. */
export const FEWEST_TO_PASS = 10;

/**
 * Alpha-beta for two players and no chance, as principal variation search: with iterative deepening, a transposition
 * table, quiescence and late move reductions. Where moving is no burden it also has null moves and futility pruning.
 * A score is for whoever is to decide, who may be the same player twice running.
 */
export class AlphaBeta {
  private readonly machine: Machine;
  private readonly cells: Int32Array;
  private readonly tracker: Tracker;
  private readonly order: MoveOrder;
  private readonly table = new Transpositions();
  private readonly winners: Winners;
  private readonly hasHistory: boolean;
  /** By ply: the key of the move that led there, or 0 after a pass, and the Square that it went to. */
  private readonly lastKeys = new Int32Array(MOST_PLIES + 1);
  private readonly lastSquares = new Int32Array(MOST_PLIES + 1);
  private budget: Budget;
  /** How much one more move of depth is taken to be able to change a score. */
  private margin = 0;
  private noise = 0;
  private salt = 0;
  private nodes = 0;
  private mayStop = false;
  private isStopped = false;

  constructor(private readonly evaluation: Evaluation) {
    const { machine, cells } = evaluation.ground;
    this.machine = machine;
    this.cells = cells;
    this.tracker = new Tracker(evaluation);
    this.order = new MoveOrder(evaluation);
    this.winners = new Winners(machine);
    this.hasHistory = machine.prepared.analysis.readsHistory;
    this.budget = new Budget(machine.store, 0);
  }

  /** Searches the `count` moves of the explorer's latest list. */
  think({ explorer, budget, noise = 0, depth: deepest = DEEPEST, onDepth }: Brief, count: number): Finding {
    this.budget = budget;
    this.margin = this.evaluation.leastWorth;
    this.noise = noise * POINTS;
    this.salt = explorer.random(2 ** 30);
    this.nodes = 0;
    this.isStopped = this.mayStop = false;
    this.table.begin(budget.most);
    this.order.begin();
    this.tracker.begin();
    const moves = shuffled(explorer, count);
    const player = explorer.turn;
    let [score, depth] = [0, 0];
    const finding = (): Finding => {
      const chances = new Float64Array(3);
      chances[player] = score / POINTS;
      const endsIn = Math.abs(score) > PROVED ? Math.sign(score) * (WON - Math.abs(score)) : undefined;
      return {
        best: moves[0],
        depth,
        chances: softmax(chances),
        score: score / POINTS,
        endsIn,
        nodes: this.nodes,
      };
    };
    while (depth < Math.min(deepest, DEEPEST) && WON - Math.abs(score) > depth / 2) {
      let alpha = -WON;
      for (let tried = 0; tried < count; tried++) {
        const at = explorer.entry(moves[tried]);
        const reduction = depth >= 3 && tried >= 4 && !this.evaluation.survey.isSharp(at) ? 1 : 0;
        const value = this.tryMove(
          at,
          this.machine.list.key(at),
          depth,
          reduction,
          tried === 0,
          alpha,
          WON,
          0,
        );
        if (this.isStopped) break;
        // The first depth is finished unless it is far dearer than all that was allowed.
        this.mayStop ||= budget.spent > 4 * budget.most + 20_000;
        if (value <= alpha) continue;
        score = alpha = value;
        moves.unshift(...moves.splice(tried, 1));
      }
      if (this.isStopped) break;
      depth++;
      this.mayStop = true;
      onDepth?.(finding());
      if (budget.isSpent) break;
    }
    return finding();
  }

  /** Plays a move, and scores it for its player: first with a null window and less depth, unless it is the `isFirst`. */
  private tryMove(
    at: number,
    key: number,
    depth: number,
    reduction: number,
    isFirst: boolean,
    alpha: number,
    beta: number,
    ply: number,
    hopelessBelow = -WON,
  ): number {
    const { machine } = this;
    const { store } = machine;
    const mark = store.top;
    const player = machine.decider;
    this.nodes++;
    if (machine.moves.play(at) !== COMMITTED) return -WON;
    let value: number;
    if (machine.isOver && this.cells[PAUSE] === 0) {
      const winner = this.winners.one;
      value = winner === 0 ? 0 : winner === player ? WON - ply - 1 : ply + 1 - WON;
    } else {
      this.tracker.follow(ply, mark);
      this.lastKeys[ply + 1] = key;
      this.lastSquares[ply + 1] = this.evaluation.ground.to(at);
      const next = machine.decider;
      const isSame = next === player;
      const isAlarm = depth >= 0 && this.evaluation.survey.isAlarmed(next);
      if (depth >= 0 && this.repeats(ply + 1)) value = 0;
      else if (!isAlarm && !isSame && hopelessBelow > -WON && this.gainOf(player, ply) < hopelessBelow)
        value = alpha;
      else {
        const full = isAlarm && ply < DEEPEST / 4 ? depth + 1 : depth;
        const less = isAlarm || isFirst ? 0 : reduction;
        value = isFirst ? beta : this.below(isSame, full - less, alpha, alpha + 1, ply + 1);
        if (value > alpha && less > 0) value = this.below(isSame, full, alpha, alpha + 1, ply + 1);
        if (isFirst || (value > alpha && value < beta))
          value = this.below(isSame, full, alpha, beta, ply + 1);
      }
    }
    store.rollback(mark);
    return value;
  }

  private gainOf(player: number, ply: number): number {
    return (player === 1 ? POINTS : -POINTS) * this.tracker.gain(ply);
  }

  private below(isSame: boolean, depth: number, alpha: number, beta: number, ply: number): number {
    return isSame ? this.search(depth, alpha, beta, ply) : 0 - this.search(depth, 0 - beta, 0 - alpha, ply);
  }

  /** Coming back to a position counts as a draw: whoever could do better would have done so the first time. */
  private repeats(ply: number): boolean {
    const { low, high } = this.tracker;
    if (this.cells[PAUSE] !== 0) return false;
    if (this.hasHistory) {
      const { history } = this.machine.support;
      // Where the turn is no part of a position, a pass repeats it.
      return history.occurrences() > 1 && !history.recurs(1);
    }
    for (let before = ply - 2; before >= 0; before--)
      if (low[before] === low[ply] && high[before] === high[ply]) return true;
    return false;
  }

  private evaluate(player: number, ply: number): number {
    const { evaluation, tracker } = this;
    const scores = evaluation.scores(tracker.pieces[ply]);
    const error = this.noise === 0 ? 0 : (this.noise * scramble(tracker.low[ply] ^ this.salt)) / 2 ** 31;
    const lead = POINTS * (scores[player] - scores[3 - player]) + error;
    this.budget.spend(evaluation.cost);
    return Math.max(-PROVED / 2, Math.min(PROVED / 2, lead)) | 0;
  }

  /** From a depth of 0 down, it is quiescence: a player may stand, or play a sharp move. */
  private search(depth: number, floor: number, beta: number, ply: number): number {
    const { machine, order, table, evaluation } = this;
    if (this.mayStop && this.budget.isSpent) this.isStopped = true;
    if (this.isStopped) return 0;
    const player = machine.decider;
    if (ply >= MOST_PLIES - 1 || depth <= -EXCHANGES.most) return this.evaluate(player, ply);
    const isPaused = this.cells[PAUSE] !== 0;
    const low = this.tracker.low[ply];
    const high = this.tracker.high[ply];
    const entry = isPaused ? -1 : table.find(low, high);
    const isWide = beta - floor > 1;
    if (entry >= 0 && table.depth(entry) >= depth && !isWide) {
      const score = fromTable(table.score(entry), ply);
      if (table.bound(entry) !== (score >= beta ? AT_MOST : AT_LEAST)) return score;
    }
    const { survey } = evaluation;
    const isAlarmed = survey.isAlarmed(player);
    const isQuiescing = depth <= 0 && !isAlarmed;
    const prunes = evaluation.prunes && !isWide && !isAlarmed && !isPaused && Math.abs(beta) < PROVED;
    let standing = entry < 0 ? UNJUDGED : table.standing(entry);
    const remembered = entry < 0 ? 0 : table.move(entry);
    const mustLook = isQuiescing && survey.forcesSharp;
    if (standing === UNJUDGED && (prunes || isQuiescing) && !mustLook) standing = this.evaluate(player, ply);
    let alpha = floor;
    let best = -WON;
    if (isQuiescing && !mustLook) {
      if (standing >= beta || !survey.hasSharp) {
        if (!isPaused) table.keep(low, high, 0, survey.hasSharp ? AT_LEAST : EXACT, standing, 0, standing);
        return standing;
      }
      best = standing;
      alpha = Math.max(alpha, standing);
    } else if (prunes && depth > 0 && depth <= 5 && standing - this.margin * depth >= beta) return standing;

    const first = order.top;
    const listed = machine.list.top;
    order.list(ply, remembered, this.lastKeys[ply], isQuiescing);
    const end = order.top;
    this.budget.listed(order.legal);
    let bestKey = 0;
    if (order.legal === 0) best = 0;
    else if (mustLook && end === first)
      best = standing = standing === UNJUDGED ? this.evaluate(player, ply) : standing;
    else if (
      prunes &&
      depth >= 2 &&
      standing >= beta &&
      order.legal >= FEWEST_TO_PASS &&
      this.lastKeys[ply] !== 0
    )
      best = this.afterPassing(depth - 3 - (depth >> 2), beta, ply) >= beta ? beta : best;
    // With no move remembered, the order is poor, and the next depth will come back with one.
    const onward = depth >= 4 && remembered === 0 ? depth - 2 : depth - 1;

    for (let at = first; at < end && best < beta && !this.isStopped; at++) {
      order.bringBest(at, end);
      const move = order.entries[at];
      const rank = order.ranks[at];
      const tried = at - first;
      let hopelessBelow = -WON;
      let reduction = 0;
      if (isQuiescing && !mustLook) {
        if (rank < SHARP) break;
        if (depth <= -EXCHANGES.free && evaluation.ground.to(move) !== this.lastSquares[ply]) continue;
        const prize = order.prize(move);
        if (evaluation.prunes && prize > 0 && standing + 1.25 * prize + this.margin < alpha) continue;
      } else if (depth > 0 && rank < KILLER && best > -PROVED) {
        if (prunes && depth <= 3 && tried >= 5 + 3 * depth * depth) break;
        if (prunes && depth <= 3) hopelessBelow = (alpha - standing - this.margin * (depth + 0.3)) | 0;
        if (depth >= 3 && tried >= 2 && !isAlarmed)
          reduction = Math.min(
            onward - 1,
            ((isWide || !evaluation.prunes ? 0 : 0.7) + (Math.log(depth) * Math.log(tried)) / 2.3) | 0,
          );
      }
      const isFirst = tried === 0 || depth <= 0;
      const value = this.tryMove(
        move,
        order.keys[at],
        onward,
        reduction,
        isFirst,
        alpha,
        beta,
        ply,
        hopelessBelow,
      );
      if (value <= best) continue;
      best = value;
      if (value <= alpha) continue;
      alpha = value;
      bestKey = order.keys[at];
      if (value >= beta && depth > 0 && !survey.isSharp(move))
        order.reward(first, at, ply, depth, this.lastKeys[ply]);
    }
    order.top = first;
    machine.list.top = listed;
    if (!this.isStopped && !isPaused) {
      const bound = best >= beta ? AT_LEAST : best > floor ? EXACT : AT_MOST;
      table.keep(low, high, Math.max(0, depth), bound, fromTable(best, -ply), bestKey, standing);
    }
    return best;
  }

  /** The score if the player did nothing: a null move. */
  private afterPassing(depth: number, beta: number, ply: number): number {
    const { store, turn } = this.machine;
    const mark = store.top;
    store.set(this.evaluation.ground.turnCell, 3 - turn);
    this.tracker.follow(ply, mark);
    this.lastKeys[ply + 1] = this.lastSquares[ply + 1] = 0;
    const value = this.below(false, Math.max(0, depth), beta - 1, beta, ply + 1);
    store.rollback(mark);
    return value;
  }
}

/** The table counts the way to a proved end from its own position, and the search from the root. */
function fromTable(score: number, ply: number): number {
  return score > PROVED ? score - ply : score < -PROVED ? score + ply : score;
}
