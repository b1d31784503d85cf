import { Budget } from '../budget.ts';
import { sharesOf, softmax, type Evaluation, type Noted } from '../evaluation/evaluation.ts';
import { POINTS } from '../evaluation/learnt.ts';
import type { Survey } from '../evaluation/survey.ts';
import type { Explorer } from '../explorer.ts';
import { FEWEST_TO_PASS } from '../methods/alpha-beta.ts';
import { LONG_LIST } from '../methods/expectimax.ts';
import { isDuel, lookAhead } from '../methods/methods.ts';
import type { Lesson } from './fit.ts';

/** A game opens with up to so many random moves, and later has one in so many, to meet positions of every sort. */
const RANDOM = { opening: 10, later: 40 };
/** A game is broken off after so many moves. A match of many deals takes longer. */
const LONGEST = { game: 300, match: 1500 };
/**
 * TD(λ): how much of a position's lesson comes from what followed, and not from its own search. A search tells less
 * where luck has a hand, and least with too many moves to look past the first.
 */
const LAMBDA = { usual: 0.7, dealt: 0.9, shortSighted: 0.97 };
/** Expectimax misjudges by this much, or weights that are still near 0 could have it draw cards for ever, and learn nothing. */
const NOISE = 0.03;
/** In a game that nobody wins, this share of each lesson is the way to the goal, all of which is worth so much in log odds. */
const GOAL = { share: 0.1, odds: 6 };
/** The pieces are weighed, and passing is tried, in one position in so many. */
const STRIDE = 24;
/** Passing is a gain if it scores this much more than the best move, in log odds. */
const GAIN = 0.15;

export function longestGame({ isDealt, ground }: Survey): number {
  return isDealt && ground.players > 1 ? LONGEST.match : LONGEST.game;
}

/** A mean in which old values fade. */
export class Average {
  private total = 0;
  private count = 0;

  constructor(private readonly memory: number) {}

  add(value: number): void {
    this.total = this.total * (1 - 1 / this.memory) + value;
    this.count = this.count * (1 - 1 / this.memory) + 1;
  }

  /** Until there are values, it is `otherwise`, which counts as a few of them. */
  mean(otherwise: number): number {
    return (this.total + 4 * otherwise) / (this.count + 4);
  }
}

/** What one game has shown. */
export interface Experience {
  lessons: Lesson[];
  moves: number;
  work: number;
  /** The points that a player lost when a piece of a kind was taken away. */
  losses: [kind: number, points: number][];
  /** For each position in which passing was tried: whether it was better than moving. */
  burdens: boolean[];
}

export interface Sparring {
  /** The game's number, from 0. */
  number: number;
  workAMove: number;
  shouldStop?: () => boolean;
}

/** A position of a game: what the evaluation saw, and the chances by a search and by the way to the goal. */
interface Step {
  noted?: Noted;
  chances?: Float64Array;
  standing?: Float64Array;
  isAstray: boolean;
}

function standingOf({ progress, ground: { players } }: Survey): Float64Array | undefined {
  if (!progress) return undefined;
  return softmax(
    Float64Array.from({ length: players + 1 }, (_, player) => player && GOAL.odds * (progress(player) - 0.5)),
  );
}

/** Has the evaluation play one game against itself, with all things open. It gives nothing if it is stopped. */
export function playItself(
  evaluation: Evaluation,
  explorer: Explorer,
  { number, workAMove, shouldStop }: Sparring,
): Experience | undefined {
  const { survey, ground } = evaluation;
  const { store, pauses } = ground.machine;
  const steps: Step[] = [];
  const found: Experience = { lessons: [], moves: 0, work: 0, losses: [], burdens: [] };
  const isShortSighted = survey.branching > LONG_LIST;
  const lambda = LAMBDA[isShortSighted ? 'shortSighted' : survey.isDealt ? 'dealt' : 'usual'];
  const noise = isDuel(survey) ? 0 : NOISE;
  // A search that finds no plan by itself has, in some games, an opponent who plays at random and can be beaten.
  const careless = isShortSighted ? (number + 1) % (ground.players + 1) : 0;
  const opening = explorer.random(Math.min(RANDOM.opening, Math.ceil(survey.length / 6)) + 1);
  for (; found.moves < longestGame(survey) && !explorer.isOver; found.moves++) {
    if (shouldStop?.()) return undefined;
    if (explorer.turn === careless && explorer.playRandom()) continue;
    const budget = new Budget(store, workAMove);
    const count = explorer.list();
    if (count === 0) break;
    budget.listed(count);
    let index = explorer.random(count);
    // Expectimax would spend most of its work on rolls of the dice, where there is nothing to choose.
    if (found.moves >= opening && count === 1 && !isDuel(survey))
      steps.push({ noted: evaluation.note(), isAstray: false });
    else if (found.moves >= opening) {
      const { best, chances } = lookAhead(evaluation, { explorer, budget, noise }, count);
      const isAstray = !isShortSighted && explorer.random(RANDOM.later) === 0;
      const at = explorer.entry(best);
      // The evaluation is asked only about quiet positions, so it learns only from them.
      const isSharp = survey.isSharp(at) || survey.isAlarmed(explorer.turn);
      const isQuiet = !isSharp || !isDuel(survey);
      steps.push({
        noted: isQuiet ? evaluation.note() : undefined,
        chances,
        standing: standingOf(survey),
        isAstray,
      });
      if (!isSharp && !pauses.current && explorer.random(STRIDE) === 0)
        probe(evaluation, explorer, count, found);
      if (!isAstray) index = best;
    }
    explorer.play(index);
    explorer.unlist();
    found.work += 1 + budget.spent;
  }
  let later = explorer.isOver ? sharesOf(explorer.winners, ground.players) : undefined;
  for (const { noted, chances = later?.slice(), standing, isAstray } of steps.reverse()) {
    if (!chances) continue;
    for (let player = 1; player < chances.length && later && !isAstray; player++)
      chances[player] += lambda * (later[player] - chances[player]);
    for (let player = 1; player < chances.length && standing && explorer.winners === 0; player++)
      chances[player] += GOAL.share * (standing[player] - chances[player]);
    later = chances;
    if (noted) found.lessons.push({ ...noted, chances });
  }
  return found;
}

/** Takes each piece away in turn, to see what it is worth; and lets the player pass, to see whether moving is a burden. */
function probe(evaluation: Evaluation, explorer: Explorer, count: number, found: Experience): void {
  const { ground, survey } = evaluation;
  const { store, code } = ground.machine;
  const [mark, pieces] = [explorer.mark(), ground.countPieces()];
  const leadOf = (player: number): number => {
    const scores = evaluation.scores(pieces);
    const others = scores.reduce((total, score) => total + score) - scores[player];
    return scores[player] - others / Math.max(1, ground.players - 1);
  };
  const leads = Array.from({ length: ground.players + 1 }, (_, player) => player && leadOf(player));
  for (let square = ground.firstSquare; square < ground.firstSquare + ground.squares; square++) {
    const [kind, owner] = [ground.kindOf[ground.on(square)], ground.ownerOf[ground.on(square)]];
    if (owner === 0 || kind === survey.loneKind) continue;
    code.put(square, 0);
    found.losses.push([kind, POINTS * (leads[owner] - leadOf(owner))]);
    explorer.rollback(mark);
  }
  if (count < FEWEST_TO_PASS || !isDuel(survey)) return;
  const scoreAt = (depth: number, moves: number): number =>
    lookAhead(evaluation, { explorer, budget: new Budget(store, 2000), depth }, moves).score;
  const moving = scoreAt(2, count);
  store.set(ground.turnCell, 3 - explorer.turn);
  const replies = explorer.list();
  if (replies > 0) found.burdens.push(-scoreAt(1, replies) > moving + GAIN);
  explorer.unlist();
  explorer.rollback(mark);
}
