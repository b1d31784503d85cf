import { LIMITS } from '../../charts/model/limits.ts';
import { scramble } from './chance.ts';
import { CHANCE_STATE } from '../forms/layout.ts';
import { FIRST_ARGUMENT, OUTCOME, type MoveList } from './move-list.ts';
import { Outcomes } from './outcomes.ts';
import type { CompiledProgram } from './compiled.ts';
import { COMMITTED, PAUSED, REFUSED, type Steps } from './scheduler.ts';
import type { Store } from './store.ts';
import type { Support } from './support.ts';
import { DISCARD, KEEP, UNSTEERED, type Courses, type Transactions } from './transactions.ts';

interface Parts {
  store: Store;
  list: MoveList;
  code: CompiledProgram;
  support: Support;
  transactions: Transactions;
  /** With nothing that can refuse a move once it is offered, no trial is needed. */
  needsTrials: boolean;
  trialsDraw: boolean;
  /** Whether chance bears on a rule that refuses moves on purpose. */
  guardsDraw: boolean;
}

/** How a move is tried. */
interface Trial {
  steps: Steps;
  courses: Courses;
  /** How many outcomes of chance may yet be told apart. */
  outcomes: number;
}

/** A rare outcome that the rules refuse, and no sample has shown, is drawn again at most so often. */
const MOST_REDRAWS = 100;

/**
 * The one definition of a legal move. An event is legal if its superstep commits, or pauses for an event that is legal in
 * its turn, whatever chance draws. A listed move ends where the next event is another player's, or follows a draw.
 */
export class Legality {
  readonly trialsDraw: boolean;
  private readonly parts: Parts;
  private readonly list: MoveList;
  private outcomes: number = LIMITS.outcomes;

  constructor(parts: Parts) {
    this.parts = parts;
    this.list = parts.list;
    this.trialsDraw = parts.trialsDraw;
  }

  /** Gives `COMMITTED` for a legal move that ends at this entry, and `PAUSED` if it has added the ways in which its player goes on. */
  judge(at: number, courses = UNSTEERED): number {
    const { list, parts } = this;
    if (!parts.needsTrials) return COMMITTED;
    const from = list.top;
    const trial = this.trial(courses);
    const outcome = this.tryOut(at, trial);
    const isReply =
      outcome === PAUSED &&
      from < list.top &&
      list.events[from + FIRST_ARGUMENT] !== list.events[at + FIRST_ARGUMENT];
    return isReply ? (this.anyLegal(from, trial) ? COMMITTED : REFUSED) : outcome;
  }

  /** Judges every entry from `from` on, and those that they lead to. Gives the number of legal moves. */
  judgeAll(from: number, courses = UNSTEERED): number {
    const { list } = this;
    list.dropRepeats(from);
    let legal = 0;
    for (let at = from; at < list.top; at += list.stride) {
      const outcome = this.judge(at, courses);
      list.events[at + OUTCOME] = outcome;
      if (outcome === COMMITTED) legal++;
    }
    return legal;
  }

  /** Whether any entry from `from` on is legal. Takes them all off the list. */
  anyCompletes(from: number, courses = UNSTEERED): boolean {
    return this.anyLegal(from, this.trial(courses));
  }

  /** The same, for a rule that asks. */
  answer(from: number): boolean {
    return this.anyLegal(from, { ...this.trial(UNSTEERED), steps: this.parts.code.question });
  }

  /** Whether the move that begins at the last entry can end so that a test holds. Takes it off the list. */
  leadsTo(at: number, holds: () => boolean): boolean {
    const { list, store, transactions, code } = this.parts;
    const mark = store.top;
    let found = false;
    for (let each = at; each < list.top && !found; each += list.stride) {
      found = transactions.attempt(code.foresight, each, KEEP) === COMMITTED && holds();
      store.rollback(mark);
    }
    list.top = at;
    return found;
  }

  /** The courses with which to play an event, or nothing if it draws and some outcome would have it refused. */
  coursesFor(at: number, courses = UNSTEERED): Courses | undefined {
    if (!this.trialsDraw) return courses;
    const { list, store } = this.parts;
    const [from, trial] = [list.top, this.trial(courses)];
    const outcomes = new Outcomes(trial.outcomes);
    const outcome = this.tryOutcomes(at, trial, outcomes);
    list.top = from;
    if (outcomes.drew && outcome === REFUSED) return undefined;
    for (let tries = 0; outcomes.isSampled && tries < MOST_REDRAWS; tries++) {
      const redraw = (): void => store.set(CHANCE_STATE, scramble(store.cells[CHANCE_STATE] + tries));
      const redrawn = tries === 0 ? courses : steered(courses, list.placeOf(at), redraw);
      if (this.completes(this.run(at, trial.steps, redrawn), from, this.trial(redrawn))) return redrawn;
    }
    return courses;
  }

  /** Meanwhile a move that draws is tried with one outcome, so one that only some outcomes would refuse may pass. */
  hastily<Found>(act: () => Found): Found {
    const { outcomes } = this;
    this.outcomes = 1;
    try {
      return act();
    } finally {
      this.outcomes = outcomes;
    }
  }

  private trial(courses: Courses): Trial {
    return { steps: this.parts.code.trial, courses, outcomes: this.outcomes };
  }

  private run(at: number, steps: Steps, courses: Courses): number {
    return this.parts.transactions.attempt(steps, at, DISCARD, courses);
  }

  /** As `judge`, but it gives `PAUSED` whoever goes on. */
  private tryOut(at: number, trial: Trial): number {
    return this.trialsDraw
      ? this.tryOutcomes(at, trial, new Outcomes(trial.outcomes))
      : this.run(at, trial.steps, trial.courses);
  }

  private tryOutcomes(
    at: number,
    { steps, courses: earlier, outcomes: most }: Trial,
    outcomes: Outcomes,
  ): number {
    const { list, support } = this.parts;
    const from = list.top;
    const courses = steered(earlier, list.placeOf(at), () => (support.draw = outcomes.begin()));
    let outcome = this.run(at, steps, courses);
    if (!outcomes.drew) return outcome;
    for (;;) {
      const rest = { steps, courses, outcomes: outcomes.isSampled ? 0 : Math.floor(most / outcomes.width) };
      // A move that draws again and again is looked into only so far.
      if (outcome === PAUSED && most === 0) list.top = from;
      else if (!this.completes(outcome, from, rest)) return REFUSED;
      // A larger sample of a whole deal would only look for mistakes in the rules, and play itself draws again past those.
      if (!outcomes.next() || (outcomes.isSampled && !this.parts.guardsDraw)) return COMMITTED;
      outcome = this.run(at, steps, courses);
    }
  }

  private completes(outcome: number, from: number, trial: Trial): boolean {
    return outcome === PAUSED ? this.anyLegal(from, trial) : outcome === COMMITTED;
  }

  private anyLegal(from: number, trial: Trial): boolean {
    const { list } = this;
    // "Stops" is the last of its kind on the list, and far cheaper to try than a further draw.
    const last = this.trialsDraw && from < list.top ? list.top - list.stride : -1;
    let found = !this.parts.needsTrials || (last >= 0 && this.tryOut(last, trial) === COMMITTED);
    for (let at = from; at < list.top && !found; at += list.stride)
      found = at !== last && this.tryOut(at, trial) === COMMITTED;
    list.top = from;
    return found;
  }
}

/** The courses of a move, with this one for the event at a place. */
export function steered(courses: Courses, place: number, course: () => void): Courses {
  return Array.from({ length: place + 1 }, (_, index) => (index === place ? course : courses[index]));
}
