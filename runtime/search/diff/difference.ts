import { elapseEvent, moveOf } from '../../game/event-text.ts';
import type { Move } from '../../game/events.ts';
import type { Game } from '../../game/game.ts';
import { choicesOf } from '../../game/transaction-choices.ts';
import { unrepeatable } from '../states/search.ts';
import { traceOf, type Trace } from '../states/trace.ts';
import { stepsOf, type Pair, type Parting, type Step } from './pair.ts';
import type { Input, Side } from './side.ts';

/** What one move comes to under each set of rules, leaving out all in which they agree. */
export interface ChangedOutcome {
  /** Null for the start itself. */
  move: string | null;
  before: string[];
  after: string[];
}

/** How two sets of rules differ at the end of a run. Moves are in English that `play` reads. */
export interface Contrast extends Trace {
  /** Legal only under the new rules, and only under the old. */
  gained: string[];
  lost: string[];
  /** Legal under both, with another outcome. */
  changed: string[];
  /** Of the first 50 of those. */
  outcomes: ChangedOutcome[];
  /** The Squares that all these moves name. */
  squares: { first: string[]; others: string[] };
}

/** A move that draws is tried with so many seeds. */
const SEEDS_TRIED = 36;
const MOST_DESCRIBED = 50;

export const NO_CONTRAST: Contrast = {
  ...traceOf({}, []),
  gained: [],
  lost: [],
  changed: [],
  outcomes: [],
  squares: { first: [], others: [] },
};

/** `game` is a new one, under the old rules, from the start of the parting's run. */
export function contrastAt(pair: Pair, parting: Parting, game: Game): Contrast {
  const [before, after] = pair.sides;
  const trace = traceTo(pair, parting, game);
  return pair.at(parting.run, () => {
    const startsAlike = parting.run.length > 0 || pair.startsAlike;
    const outcomes = startsAlike ? [] : [outcomeOf(pair, null)];
    const choice = pair.choice();
    const gained = choice.gained.map((input) => named(after, input));
    const lost = choice.lost.map((input) => named(before, input));
    const changed: Move[] = [];
    for (const step of startsAlike ? choice.steps : []) {
      const move = named(before, step[0]);
      if (differs(pair, step, parting.seed)) {
        changed.push(move);
        if (outcomes.length < MOST_DESCRIBED) outcomes.push(outcomeOf(pair, move.text));
      }
      pair.retreat();
    }
    const squares = [...gained, ...lost, ...changed].map(({ events }) =>
      events.flatMap((each) => each.squares),
    );
    const first = new Set(squares.flatMap((each) => each.slice(0, 1)));
    const texts = (moves: Move[]): string[] => moves.map(({ text }) => text);
    return {
      ...trace,
      gained: texts(gained),
      lost: texts(lost),
      changed: texts(changed),
      outcomes,
      squares: { first: [...first], others: [...new Set(squares.flat())].filter((each) => !first.has(each)) },
    };
  });
}

function named(side: Side, input: Input): Move {
  return input.milliseconds === undefined
    ? side.moveOf(input)
    : moveOf([elapseEvent(input.milliseconds / 1000)]);
}

/** Leaves the step played if it does. */
function differs(pair: Pair, step: Step, firstSeed = 0): boolean {
  for (let tries = 0; tries < SEEDS_TRIED; tries++) {
    if (pair.try(step, firstSeed + tries) === 'differs') return true;
    if (pair.seed === undefined) break;
  }
  return false;
}

function outcomeOf({ sides }: Pair, move: string | null): ChangedOutcome {
  const [before, after] = sides.map(({ clauses }) => new Set(clauses));
  const only = (these: Set<string>, those: Set<string>): string[] =>
    [...these].filter((each) => !those.has(each));
  return { move, before: only(before, after), after: only(after, before) };
}

/** The run is played in a real game, which joins the parts of a move that several players make. */
function traceTo(pair: Pair, { run }: Parting, game: Game): Trace {
  for (const { run: earlier, step, seed } of stepsOf(run)) {
    const { events } = pair.at(earlier, () => named(pair.sides[0], step[0]));
    const outcome =
      seed === undefined ? game.play(events) : game.replay({ events, choices: choicesOf(seed, []) });
    if (!outcome.ok) throw unrepeatable();
  }
  const played = [...game.history, moveOf(game.pending)];
  const moves = game
    .save()
    .moves.map(({ text, choices }, index) => ({ text, choices, events: played[index].events }));
  const draws = pair.startDraws || (pair.hasChance && moves.some(({ events }) => events.length > 1));
  return traceOf(draws ? { seed: run.start } : {}, moves);
}
