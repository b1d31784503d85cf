import { GAME, WINNER } from '../../../charts/model.ts';
import type { Move } from '../../events.ts';
import { PlayoutError } from '../../playout-error.ts';
import type { Coverage, SearchOptions } from '../states/coverage.ts';
import { ABSENT } from '../states/key-set.ts';
import { Search } from '../states/search.ts';
import type { Origin } from '../states/starts.ts';
import { GameGraph, NOT_FORCED } from './game-graph.ts';

/** `plies` counts the moves to the end, if the winner hurries and the loser holds out. Null is not known. */
export type Prospect = { winner: string; plies: number } | { draw: true } | null;

export interface Solution extends Coverage {
  /** With three or more players, a complete search may still show only that nobody can force a win. */
  result: Prospect;
  /** Every legal move, best first, with what it leads to. The plies count that move. */
  moves: (Move & { result: Prospect })[];
  /** Those that keep the result: the quickest win first, or the slowest loss. */
  best: string[];
  /** A game from here to the win. */
  line: string[];
}

export type SolveOptions = Pick<SearchOptions, 'depth' | 'states' | 'memory'>;

const ROOT = 0;
/** A smaller game is searched whole, so that every move has its result. */
const SMALL = 50_000;

/** Finds who wins with perfect play, by working back from the ends of the game. */
export class Solver extends Search<Solution> {
  private readonly graph = new GameGraph(this.memory);
  private readonly players: string[];
  private readonly firstMoves: { move: Move; to: number }[] = [];
  private isWhole = true;
  private moves = 0;
  private judged = { ply: 0, size: SMALL / 2 };

  constructor(origin: Origin, { depth, states, memory }: SolveOptions) {
    super(origin, { depth: depth === 0 ? 1 : depth, states, memory, movesOnly: true });
    const { players, hides } = this.machine.layout.model;
    this.players = players;
    if (players.length === 0)
      throw new PlayoutError('Only a game can be solved, and this program has no players.');
    if (hides)
      throw new PlayoutError('A game that hides things from its players has no perfect play to find.');
  }

  protected found(): void {
    const { machine } = this;
    this.graph.addState(machine.turn, machine.isOver ? machine.read(WINNER, machine.layout.idOf(GAME)) : 0);
  }

  protected override entered(): void {
    const { ply, size, judged } = this;
    this.graph.beginMoves(this.current);
    this.moves = 0;
    this.isWhole = this.space.unlisted.sampled.size === 0;
    if (ply === judged.ply || size < 2 * judged.size) return void (judged.ply = ply);
    this.judged = { ply, size };
    // A win that takes no longer than what has been searched is the quickest.
    if (this.wins().some((plies) => plies[ROOT] !== NOT_FORCED && plies[ROOT] <= ply)) this.stop('answered');
  }

  protected override stepped(to: number): void {
    if (this.space.drew)
      throw new PlayoutError('A game of chance has no sure result. Use a playtest to weigh it.');
    this.moves++;
    if (to === ABSENT) this.isWhole = false;
    else this.graph.addMove(to);
    if (this.current !== ROOT) return;
    const { events, text } = this.space.transition();
    this.firstMoves.push({ move: { events, text }, to });
  }

  protected override left(): void {
    const { graph, current } = this;
    if (!this.isWhole || this.space.isPartial) return;
    graph.markWhole(current);
    if (!this.machine.isOver && this.moves === 0)
      this.assumptions.add('A position with no move and no result counts as a draw.');
  }

  protected answer(coverage: Coverage): Solution {
    const wins = this.wins();
    const mover = this.players[this.graph.turnAt(ROOT) - 1];
    const prospect = (state: number, before: number): Prospect => {
      const winner = state === ABSENT ? -1 : wins.findIndex((plies) => plies[state] >= 0);
      if (winner >= 0) return { winner: this.players[winner], plies: wins[winner][state] + before };
      return coverage.complete && this.players.length <= 2 ? { draw: true } : null;
    };
    const worth = (result: Prospect): number =>
      result && 'winner' in result ? (result.winner === mover ? 1 : -1) / result.plies : 0;
    const result = prospect(ROOT, 0);
    const moves = this.firstMoves
      .map(({ move, to }) => ({ ...move, result: prospect(to, 1) }))
      .sort((one, other) => worth(other.result) - worth(one.result));
    const kept = moves.filter(
      (move) => result && move.result && Math.sign(worth(move.result)) === Math.sign(worth(result)),
    );
    const winning = wins.find((plies) => plies[ROOT] >= 0);
    return {
      ...coverage,
      result,
      moves,
      best: kept.map(({ text }) => text),
      line: winning ? this.traceAlong(this.pathToWin(winning)).replay.moves.map(({ text }) => text) : [],
    };
  }

  private wins(): Int32Array[] {
    return this.players.map((_, index) => this.graph.forcedWins(index + 1));
  }

  private pathToWin(plies: Int32Array): number[] {
    const path = [ROOT];
    for (let left = plies[ROOT] - 1; left >= 0; left--)
      path.push(this.graph.movesFrom(path[path.length - 1]).find((state) => plies[state] === left) ?? ABSENT);
    return path;
  }
}
