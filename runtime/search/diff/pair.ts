import { CHANCE } from '../../../charts/model/meanings.ts';
import { Game } from '../../game/game.ts';
import { Draws, seedState } from '../../machine/chance.ts';
import type { Origin } from '../states/starts.ts';
import { commonTo, type Common } from './changes.ts';
import { FAILED, Side, type Input } from './side.ts';

export type Both<Each> = readonly [before: Each, after: Each];

/** An input that both programs allow, as each of them has it. */
export type Step = Both<Input>;

/** A run that the two programs play alike. Runs share their beginnings. */
export interface Run {
  /** The seed of its start. */
  start: number;
  length: number;
  /** The run before its last step, and the seed of that step if it draws. */
  last?: { run: Run; step: Step; seed: number | undefined };
}

/** After a run, the programs allow other inputs, or one input comes to something else. With no `step`, they start differently. */
export interface Parting {
  run: Run;
  step?: Step;
  seed?: number;
}

/** What both allow, and what only one does. */
export interface Choice {
  steps: Step[];
  lost: Input[];
  gained: Input[];
}

/** `unpaired`: the outcomes and their odds are the same, but this seed gives each program another of them. */
export type Verdict = 'alike' | 'differs' | 'unpaired' | 'fails';

const SEEDS = 1_000_000;
/** To find one that gives both programs the same outcome. */
const MOST_SEEDS_TRIED = 200;
const RANDOM_STEP_WORK = 200;
const STARTS_KEPT = 64;

export function stepsOf(run: Run): NonNullable<Run['last']>[] {
  const steps = [];
  for (let { last } = run; last; last = last.run.last) steps.push(last);
  return steps.reverse();
}

/** Two programs, played in step. */
export class Pair {
  readonly sides: Both<Side>;
  readonly common: Common;
  readonly hasChance: boolean;
  /** Whether chance has a part in the start. */
  readonly startDraws: boolean;
  readonly draws = new Draws();
  /** Inputs listed and played so far: a measure of time that is the same on any machine. */
  work = 0;
  /** The states in which the inputs have been compared. */
  positions = 0;
  /** The most inputs in any of them. */
  widest = 0;
  /** The seed with which the last step was tried, if it drew. */
  seed: number | undefined;
  private readonly origins: Both<Origin>;
  private readonly starts = new Map<number, { games: Both<Game>; marks: number[] }>();
  /** The run at which the machines stand and each beginning of it, with the lengths of the journals there. */
  private path: { run: Run; marks: number[] }[] = [];

  constructor(origins: Both<Origin>, seed: number) {
    const [before, after] = origins.map(({ machine }) => machine.prepared.analysis);
    this.origins = origins;
    this.draws.state = seedState(seed);
    this.common = commonTo([before, after]);
    this.hasChance = [before, after].some(({ footprints }) =>
      footprints.some(({ reads }) => reads.has(CHANCE)),
    );
    const [one, other] = this.gamesOf(seed).games.map((game) => {
      const table = Game.tableOf(game);
      return table.use(() => new Side(table, this.common));
    });
    this.sides = [one, other];
    this.startDraws = this.sides.some((side) => side.table.use(() => side.chance !== seedState(seed)));
  }

  /** The run at which the machines stand. */
  get run(): Run {
    return this.path[this.path.length - 1].run;
  }

  /** Does some work at the end of a run. All that follows here must be called inside this. */
  at<Result>(run: Run, work: () => Result): Result {
    if (this.path.at(0)?.run.start !== run.start) this.begin(run.start);
    const [before, after] = this.sides;
    return before.table.use(() =>
      after.table.use(() => {
        const ahead = [];
        let reached = run;
        for (; reached.last && this.path.at(reached.length)?.run !== reached; reached = reached.last.run)
          ahead.push({ ...reached.last, to: reached });
        this.path.length = reached.length + 1;
        this.path[reached.length].run = reached;
        this.retreat();
        for (const { step, seed, to } of ahead.reverse()) {
          this.play(step, seed);
          this.arrive(to);
        }
        return work();
      }),
    );
  }

  get startsAlike(): boolean {
    for (const side of this.sides) side.forgetInput();
    return this.sides[0].digest === this.sides[1].digest;
  }

  choice(): Choice {
    const [before, after] = this.sides.map((side) => side.inputs());
    const choice: Choice = { steps: [], lost: [], gained: [] };
    this.positions++;
    this.widest = Math.max(this.widest, before.length);
    this.work += 1 + before.length;
    if (before.length === after.length && before.every(({ key }, index) => key === after[index].key))
      choice.steps = before.map((input, index) => [input, after[index]]);
    else {
      const [old, fresh] = [before, after].map(
        (inputs) => new Map(inputs.map((input) => [input.key, input])),
      );
      // Where some values stand in for the rest, each program picks its own.
      const [one, other] = this.sides;
      for (const input of old.values()) {
        const twin = fresh.get(input.key) ?? other.twinOf(input, one);
        if (twin) choice.steps.push([input, twin]);
        else choice.lost.push(input);
      }
      for (const input of [...fresh.values()].filter(({ key }) => !old.has(key))) {
        const twin = one.twinOf(input, other);
        if (twin) choice.steps.push([twin, input]);
        else choice.gained.push(input);
      }
    }
    choice.steps.push(...this.waits());
    return choice;
  }

  /** A move that is drawn in one of the programs, if the other allows it too. It is far cheaper than a `choice` of thousands. */
  randomStep(): Step | undefined {
    const isOld = this.draws.below(2) === 0;
    const [side, other] = isOld ? this.sides : this.sides.toReversed();
    const input = side.randomMove(this.draws);
    const twin = input && other.twinOf(input, side);
    this.work += RANDOM_STEP_WORK;
    return twin && (isOld ? [input, twin] : [twin, input]);
  }

  /** Plays a step in both programs, and leaves it played unless the verdict is `unpaired`. */
  try(step: Step, wanted = this.draws.below(SEEDS)): Verdict {
    const [before, after] = this.sides;
    this.retreat();
    // A move that is under way goes on with the chance that it has.
    const seed = this.hasChance && !before.isPaused ? wanted : undefined;
    const undrawn = this.sides.map(({ chance }) => (seed === undefined ? chance : seedState(seed)));
    this.play(step, seed);
    const drew = before.chance !== undrawn[0] || after.chance !== undrawn[1];
    if (!drew && seed !== undefined) {
      this.retreat();
      this.play(step, undefined);
    }
    this.seed = drew ? seed : undefined;
    const { digest } = before;
    if (digest === after.digest) return digest === FAILED ? 'fails' : 'alike';
    if (!drew) return 'differs';
    if (this.haveSameOdds(step)) return 'unpaired';
    this.play(step, this.seed);
    return 'differs';
  }

  /** As `try`, with other seeds if the first is unpaired. The run is extended if the verdict is `alike`. */
  take(step: Step, seed?: number): Verdict {
    let verdict = this.try(step, seed);
    for (
      let tries = 0;
      verdict === 'unpaired' && this.seed !== undefined && tries < MOST_SEEDS_TRIED;
      tries++
    )
      verdict = this.try(step);
    if (verdict === 'alike') this.arrive(this.extended(step));
    else this.retreat();
    return verdict;
  }

  /** The run with the step that has just been tried. */
  extended(step: Step): Run {
    const { run, seed } = this;
    return { start: run.start, length: run.length + 1, last: { run, step, seed } };
  }

  /** Takes back what has been tried. */
  retreat(): void {
    const { marks } = this.path[this.path.length - 1];
    this.sides[0].machine.store.rollback(marks[0]);
    this.sides[1].machine.store.rollback(marks[1]);
  }

  private play(step: Step, seed: number | undefined): void {
    this.work++;
    this.sides[0].play(step[0], seed);
    this.sides[1].play(step[1], seed);
  }

  private arrive(run: Run): void {
    this.path.push({ run, marks: this.sides.map(({ machine }) => machine.store.top) });
  }

  /** One more draw in a new rule shifts all later ones, and yet may change nothing. */
  private haveSameOdds(step: Step): boolean {
    this.retreat();
    const [before, after] = this.sides.map((side, index) => side.odds(step[index]));
    if (!before || !after || before.size !== after.size) return false;
    this.work += before.size;
    return [...before].every(([digest, chance]) => Math.abs(chance - (after.get(digest) ?? 0)) < 1e-9);
  }

  /** For a tick, until the first rule of either program is due, and until the last. */
  private waits(): Step[] {
    const [{ machine, isPaused }] = this.sides;
    const due = Math.min(...this.sides.map(({ clock }) => clock.untilDeadline));
    if (due === Infinity || machine.isOver || isPaused) return [];
    const tick = Math.min(...this.sides.map(({ clock }) => clock.tick || Infinity));
    const last = Math.max(...this.sides.map(({ longestWait }) => longestWait));
    return [...new Set([due, Math.min(tick, due), Math.max(last, due)])].map((milliseconds): Step => {
      const key = milliseconds + 0.5;
      const wait = { key, aim: 0, events: [], isMove: machine.turn === 0, milliseconds };
      return [wait, wait];
    });
  }

  private begin(seed: number): void {
    const { games, marks } = this.gamesOf(seed);
    for (const [index, side] of this.sides.entries()) side.table = Game.tableOf(games[index]);
    this.path = [{ run: { start: seed, length: 0 }, marks }];
  }

  private gamesOf(seed: number): { games: Both<Game>; marks: number[] } {
    let found = this.starts.get(seed);
    if (!found) {
      if (this.starts.size === STARTS_KEPT) this.starts.clear();
      const games: Both<Game> = [this.origins[0].start(seed), this.origins[1].start(seed)];
      const marks = games
        .map((game) => Game.tableOf(game))
        .map((table) => table.use(() => table.machine.store.top));
      this.starts.set(seed, (found = { games, marks }));
    }
    return found;
  }
}
