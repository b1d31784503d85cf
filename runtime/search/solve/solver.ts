import { moveOf } from '../../game/event-text.ts';
import type { GameEvent, Move } from '../../game/events.ts';
import { FIRST_ARGUMENT } from '../../machine/move-list.ts';
import { PlayoutError } from '../../machine/playout-error.ts';
import type { Coverage, SearchOptions } from '../states/coverage.ts';
import { ABSENT } from '../states/key-set.ts';
import { IntList } from '../states/memory.ts';
import { Search } from '../states/search.ts';
import type { Origin } from '../states/starts.ts';
import { GameGraph, NOT_FORCED, type ForcedWins } from './game-graph.ts';
import { Winners } from '../winners.ts';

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

/** The node and the state at which the search begins. */
const ROOT = 0;
/** A smaller game is searched whole, so that every move has its result. */
const SMALL = 50_000;

/** Where the game stands: who is to decide, and what has been played of the move. */
export interface Standing {
  player: number;
  pending: GameEvent[];
}

/**
 * Finds who wins with perfect play, by working back from the ends of the game. Each state is a node of the graph, and so
 * is each point within a move at which another player decides.
 */
export class Solver extends Search<Solution> {
  private readonly graph = new GameGraph(this.memory);
  private readonly nodes = new IntList(this.memory);
  private readonly players: string[];
  private readonly pending: GameEvent[];
  private readonly firstMoves: { move: Move; to: number }[] = [];
  /** By the state that it leads to: the rest of a transaction that is begun at the root. */
  private readonly firstTexts = new Map<number, string>();
  /** The nodes within the present state's moves, by the way to each. */
  private readonly replies = new Map<string, number>();
  private isWhole = true;
  private moves = 0;
  private judged = { ply: 0, size: SMALL / 2 };

  /** The origin's games stand before the move that is pending. */
  constructor(origin: Origin, { player, pending }: Standing, { depth, states, memory }: SolveOptions) {
    super(origin, { depth: depth === 0 ? 1 : depth, states, memory, isTimeless: true });
    const { players, hides } = this.machine.layout.model;
    this.players = players;
    this.pending = pending;
    if (players.length === 0)
      throw new PlayoutError('Only a game can be solved, and this program has no players.');
    if (hides)
      throw new PlayoutError('A game that hides things from its players has no perfect play to find.');
    if (this.machine.prepared.lowered.cuts.some(({ seconds }) => seconds))
      this.assumptions.add('No time passes.');
    if (pending.length > 0) this.graph.addNode(player);
  }

  protected found(): void {
    this.nodes.push(this.graph.addNode(this.machine.turn, this.winner));
  }

  private winners?: Winners;

  private get winner(): number {
    return this.machine.isOver ? (this.winners ??= new Winners(this.machine)).one : 0;
  }

  /** An action, or a move out of turn, is not followed. Resigning harms nobody else, and claiming a draw only bars their wins. */
  protected override keeps(): boolean {
    const { space, machine, winner } = this;
    if (space.role === 'move') return true;
    const sender = space.firstPlayer;
    const isOwnLoss = sender !== 0 && winner !== 0 && winner !== sender && this.players.length === 2;
    if (isOwnLoss) return false;
    this.graph.markInterrupted(this.nodes.get(this.current), sender);
    if (!machine.isOver || winner !== 0 || sender === 0) this.limits.add('interruptions');
    return false;
  }

  protected override entered(): void {
    const { ply, size, judged } = this;
    this.replies.clear();
    this.moves = 0;
    this.isWhole = this.space.unlisted.sampled.size === 0;
    if (ply === judged.ply || size < 2 * judged.size) return void (judged.ply = ply);
    this.judged = { ply, size };
    // A win that takes no longer than what has been searched is the quickest.
    if (this.wins().some(({ plies }) => plies[ROOT] !== NOT_FORCED && plies[ROOT] <= ply))
      this.stop('answered');
  }

  protected override stepped(state: number): void {
    const { space, pending, current } = this;
    if (space.drew)
      throw new PlayoutError('A game of chance has no sure result. Use a playtest to weigh it.');
    this.moves++;
    if (state === ABSENT) this.isWhole = false;
    const to = state === ABSENT ? ABSENT : this.nodes.get(state);
    this.link(this.nodes.get(current), 0, to);
    if (current !== ROOT) return;
    const { events } = space.transition();
    if (pending.some(({ text }, index) => text !== events[index]?.text)) return;
    if (pending.length > 0) this.link(ROOT, pending.length, to);
    this.firstTexts.set(state, moveOf(events.slice(pending.length)).text);
  }

  /** Adds the transition being visited, from its event at `start` on, as one move for each player's part in it. */
  private link(node: number, start: number, to: number): void {
    const { graph, replies, space } = this;
    const { list } = this.machine;
    const chain = list.chain(space.entry);
    const senderAt = (place: number): number => list.events[chain[place] + FIRST_ARGUMENT];
    for (let [from, end] = [node, start + 1]; end <= chain.length; end++) {
      if (end < chain.length && senderAt(end) === senderAt(end - 1)) continue;
      const way = end < chain.length ? `${node} ${space.event} ${String(chain.slice(0, end))}` : '';
      let next = way ? replies.get(way) : undefined;
      if (next === undefined) {
        next = way ? graph.addNode(senderAt(end)) : to;
        if (way) replies.set(way, next);
        if (next !== ABSENT) graph.addMove(from, next);
        if (from === ROOT)
          this.firstMoves.push({ move: moveOf(space.transition().events.slice(start, end)), to: next });
      }
      from = next;
    }
  }

  protected override left(): void {
    const { graph, current } = this;
    if (!this.isWhole || this.space.isPartial) return;
    graph.markWhole(this.nodes.get(current));
    for (const node of this.replies.values()) graph.markWhole(node);
    if (current === ROOT) graph.markWhole(ROOT);
    if (!this.machine.isOver && this.moves === 0)
      this.assumptions.add('A position with no move and no result counts as a draw.');
  }

  protected answer(coverage: Coverage): Solution {
    const wins = this.wins();
    const mover = this.players[this.graph.playerAt(ROOT) - 1];
    const prospect = (node: number, before: number): Prospect => {
      const winner = node === ABSENT ? -1 : wins.findIndex(({ plies }) => plies[node] >= 0);
      if (winner >= 0) return { winner: this.players[winner], plies: wins[winner].plies[node] + before };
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
    const winning = wins.find(({ plies }) => plies[ROOT] >= 0);
    return {
      ...coverage,
      result,
      moves,
      best: kept.map(({ text }) => text),
      line: winning ? this.lineTo(winning) : [],
    };
  }

  private wins(): ForcedWins[] {
    return this.players.map((_, index) => this.graph.forcedWins(index + 1));
  }

  private lineTo({ plies, next }: ForcedWins): string[] {
    const steps = new Map<number, number>();
    for (let node = ROOT; plies[node] > 0;) steps.set((node = next[node]), steps.size);
    const states: number[] = [];
    for (let state = 0; state < this.nodes.length; state++) {
      const step = steps.get(this.nodes.get(state));
      if (step !== undefined) states[step] = state;
    }
    const path = Object.values(states);
    const texts = this.traceAlong([ROOT, ...path]).replay.moves.map(({ text }) => text);
    return this.pending.length > 0 ? texts.with(0, this.firstTexts.get(path[0]) ?? '') : texts;
  }
}
