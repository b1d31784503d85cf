import {
  playLine,
  type Game,
  type Outcome,
  type Refusal,
  type RefusalKind,
  type TraceEntry,
} from '../index.ts';

export interface RefusedLine extends Pick<Refusal, 'rule' | 'rules' | 'message'> {
  line: number;
  text: string;
  kind: RefusalKind | 'nothing-to-undo' | 'nothing-to-redo';
}

/** A line without its comment and its margins. Two slashes inside quotes start no comment. */
export function withoutComment(line: string): string {
  return line.replace(/("[^"]*"|“[^“”]*”)|\/\/.*/g, '$1').trim();
}

/** Plays the lines of a script on a game, and keeps what was refused. */
export class EventScript {
  readonly refused: RefusedLine[] = [];
  /** A line may start the game again. */
  game: Game;
  /** What has happened so far in a transaction that is waiting for the player or for a choice. */
  private unfinished: TraceEntry[] = [];

  constructor(game: Game) {
    this.game = game;
  }

  /** All that happened and still stands: what was refused or undone is not in it. */
  get trace(): TraceEntry[] {
    return [...this.game.startTrace, ...this.game.history.flatMap(({ trace }) => trace), ...this.unfinished];
  }

  /** Gives what happened because of the line, or why it was refused. */
  play(text: string, line: number): TraceEntry[] | RefusedLine {
    const found = this.apply(text);
    if (Array.isArray(found)) return found;
    const { kind, rule, rules, message } = found;
    const refused = { line, rule, message, kind, rules, text };
    this.refused.push(refused);
    return refused;
  }

  private apply(text: string): TraceEntry[] | Omit<RefusedLine, 'line' | 'text'> {
    const { game } = this;
    const word = /^(undo|redo)\.?$/i.exec(text)?.[1].toLowerCase();
    if (word === 'undo' || word === 'redo') {
      if (!game[word]()) return refusal(`nothing-to-${word}`, `There is nothing to ${word}.`);
      this.unfinished = [];
      return word === 'redo' ? (game.history.at(-1)?.trace ?? []) : [];
    }
    const { choices } = game;
    if (choices.length === 0) {
      const played = playLine(game, text);
      if (played.game !== game) [this.game, this.unfinished] = [played.game, []];
      return this.follow(played.outcome);
    }
    const index = /^\d+$/.test(text) ? Number(text) - 1 : -1;
    if (!choices[index])
      return refusal('unreadable', `Choose the next message by its number, from 1 to ${choices.length}.`);
    return this.follow(game.choose(index));
  }

  /** An outcome has the trace of its whole transaction, of which earlier lines may have given the beginning. */
  private follow(outcome: Outcome): TraceEntry[] | Refusal {
    if (!outcome.ok) {
      if (this.game.pending.length === 0) this.unfinished = [];
      return outcome.refusal;
    }
    const added = outcome.trace.slice(this.unfinished.length);
    this.unfinished = outcome.status === 'played' ? [] : outcome.trace;
    return added;
  }
}

function refusal(kind: RefusedLine['kind'], message: string): Omit<RefusedLine, 'line' | 'text'> {
  return { kind, rule: null, rules: [], message };
}
