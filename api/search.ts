import { impossibleValues } from '../charts/checks/impossible-value.ts';
import { neverSet } from '../charts/checks/never-set.ts';
import { races } from '../charts/checks/race.ts';
import { Subject } from '../charts/checks/subject.ts';
import { rangesOf } from '../charts/checks/values.ts';
import { nameKey, nearestName } from '../charts/model/names.ts';
import { seedKey } from '../runtime/machine/chance.ts';
import { Game, type StartOptions } from '../runtime/game/game.ts';
import { PlayoutError } from '../runtime/machine/playout-error.ts';
import { Comparison, type Difference, type DiffOptions } from '../runtime/search/diff/comparison.ts';
import { ExampleSearch } from '../runtime/search/solve/example-search.ts';
import { PositionSearch, type Reach } from '../runtime/search/solve/reach.ts';
import { Solver, type Solution, type SolveOptions } from '../runtime/search/solve/solver.ts';
import type { SearchOptions } from '../runtime/search/states/coverage.ts';
import type { Job } from '../runtime/search/states/search.ts';
import type { Origin } from '../runtime/search/states/starts.ts';
import { TimedSearch } from '../runtime/search/states/timed-search.ts';
import type { Verification } from '../runtime/search/verify/problems.ts';
import { Verifier } from '../runtime/search/verify/verifier.ts';
import type { Program } from './program.ts';
import { observersOf } from '../runtime/search/verify/observers.ts';
import { type Synthesis, Synthesizer } from '../runtime/search/synthesis/synthesizer.ts';
import { TimedSynthesis } from '../runtime/search/synthesis/timed-synthesis.ts';

/** A `seed` fixes what chance does at the start. All later chance is searched. */
export type VerifyOptions = SearchOptions & VerifyStart;
export type SynthesisOptions = Omit<VerifyOptions, 'allOrders'>;
type VerifyStart = Pick<StartOptions, 'position' | 'seed'>;

function originOf(program: Program, { position, seed }: VerifyOptions): Origin {
  if (seedKey(seed ?? 0) !== 0) throw new PlayoutError('A search takes a seed from 0 to 4294967295.');
  return {
    machine: program.engine.machine,
    seed,
    start: (each) => program.start({ position, seed: each, drivesDevices: false }),
  };
}

/** What the checker says of values and properties that no rule gives, by the name of each sentence that tests one. */
function slipsIn(subject: Subject): Map<string, string> {
  const ranges = rangesOf(subject);
  const findings = [...impossibleValues(subject, ranges), ...neverSet(subject, ranges)];
  return new Map(findings.flatMap(({ rules, message }) => rules.map((rule) => [rule, message])));
}

/** The searches, each as a job to run a while at a time. The functions below run them to their end. */
export const searches = {
  verify(program: Program, options: VerifyOptions & Pick<StartOptions, 'strategy'> = {}): Job<Verification> {
    const subject = new Subject(program.analysis);
    const { strategy: given = 'oldest' } = options;
    // What is left to chance or to a person can come in any order.
    const isFree = given === 'random' || given === 'interactive';
    const [strategy, allOrders] = isFree ? ['oldest' as const, true] : [given, options.allOrders];
    if (allOrders && strategy !== 'oldest')
      throw new PlayoutError('A search takes a strategy or every order, not both.');
    // Where the checker suspects a race, a look at the other orders says whether it is real.
    const comparesOrders = !allOrders && strategy === 'oldest' && !races(subject).next().done;
    const observers = observersOf(program.analysis);
    const watched = program.watchedBy([...observers.claims, ...observers.probes.map(({ chart }) => chart)]);
    const [origin, slips] = [originOf(watched, options), slipsIn(subject)];
    return new TimedSearch(
      { ...options, allOrders, comparesOrders },
      (each) => new Verifier(origin, { ...options, ...each, strategy, slips, observers }),
    );
  },

  synthesize(program: Program, options: SynthesisOptions = {}): Job<Synthesis> {
    const origin = originOf(program, options);
    return new TimedSynthesis(options, (each) => new Synthesizer(origin, program.engine, each));
  },

  solve(game: Game, options: SolveOptions = {}): Job<Solution> {
    if (game.choices.length > 0) throw new PlayoutError("Choose the system's next message first.");
    const { pending, history, model, turn } = game;
    const moves = game.savedMoves.slice(0, history.length);
    const start = (seed: number): Game => {
      const copy = game.again({ seed, drivesDevices: false });
      for (const move of moves) copy.replay(move);
      return copy;
    };
    const standing = { player: model.players.indexOf(turn ?? '') + 1, pending };
    return new Solver({ machine: Game.tableOf(game).machine, seed: game.seed, start }, standing, options);
  },

  reach(program: Program, positions: readonly string[], options: VerifyOptions = {}): Job<Reach[]> {
    const { notation } = program.options;
    const [origin, read] = [originOf(program, options), notation?.readPosition?.bind(notation)];
    return new TimedSearch(options, (each) => new PositionSearch(origin, positions, read, each));
  },

  diff(before: Program, after: Program, options: DiffOptions & VerifyStart = {}): Comparison {
    const [old, fresh] = [before, after].map(({ options: { host = {} } }) => host);
    return new Comparison(
      [before.specification, after.specification],
      () => [originOf(before, options), originOf(after, options)],
      Object.keys({ ...old, ...fresh }).every((verb) => old[verb] === fresh[verb]),
      options,
    );
  },

  findRun(program: Program, name: string, options: VerifyOptions = {}): Job<Reach> {
    const { examples } = program.specification;
    const example = examples.find((each) => nameKey(each.name) === nameKey(name));
    if (example) {
      const origin = originOf(program, { ...options, position: example.position ?? options.position });
      return new TimedSearch(options, (each) => new ExampleSearch(origin, example, each));
    }
    const nearest = nearestName(
      name,
      examples.map((each) => each.name),
    );
    throw new PlayoutError(
      `There is no example "${name}".${nearest === undefined ? '' : ` Did you mean "${nearest}"?`}`,
    );
  },
};

function whole<Answer>(job: Omit<Job<Answer>, 'progress'>): Answer {
  job.advance();
  return job.finish();
}

/** Explores every reachable state, and gives the problems with a shortest trace for each. */
export function verify(program: Program, options?: Parameters<typeof searches.verify>[1]): Verification {
  return whole(searches.verify(program, options));
}

/** Whether the system can always meet its requirements by its choices among alternatives and orders, and how. */
export function synthesize(program: Program, options?: SynthesisOptions): Synthesis {
  return whole(searches.synthesize(program, options));
}

/** Who wins from where a game stands, with perfect play, and by which moves. The game is left as it is. */
export function solve(game: Game, options?: SolveOptions): Solution {
  return whole(searches.solve(game, options));
}

/** Whether play can lead to a position. Given several, it answers for all from one search. */
export function reach(program: Program, position: string, options?: VerifyOptions): Reach;
export function reach(program: Program, positions: readonly string[], options?: VerifyOptions): Reach[];
export function reach(
  program: Program,
  asked: string | readonly string[],
  options?: VerifyOptions,
): Reach | Reach[] {
  const answers = whole(searches.reach(program, typeof asked === 'string' ? [asked] : asked, options));
  return typeof asked === 'string' ? answers[0] : answers;
}

/** A run that satisfies an example scenario, with whatever else has to happen between its steps. */
export function findRun(program: Program, example: string, options?: VerifyOptions): Reach {
  return whole(searches.findRun(program, example, options));
}

/** What a change to the rules does: a short run after which the legal moves or their outcomes differ, if one is found. */
export function diff(before: Program, after: Program, options?: DiffOptions & VerifyStart): Difference {
  return whole(searches.diff(before, after, options));
}
