import { CHANCE, type Analysis } from '../../charts/footprint.ts';
import { below, scramble, seedState } from '../chance.ts';
import type { GameEvent, Move } from '../events.ts';
import { Game } from '../game.ts';
import { PlayoutError } from '../playout-error.ts';
import type { Explorer } from './explorer.ts';
import { TreeSearch, type Opening } from './tree-search.ts';

/** `random` picks uniformly among the legal moves. `mcts` is Monte Carlo tree search. */
export const BOTS = ['random', 'mcts'] as const;
export type BotName = (typeof BOTS)[number];

export const DEFAULT_EFFORT = 500;
export const MOST_EFFORT = 1_000_000;

/** How many courses of chance are tried, and how many kept, to find those that agree with a move begun. */
const COURSES_TRIED = 2000;
const COURSES_KEPT = 32;

export interface BotOptions {
  /** `mcts` unless given. */
  bot?: BotName;
  /** The game's own unless given. One seed serves a whole game. */
  seed?: number;
  /** The playouts that tree search spends on a choice. */
  effort?: number;
  /** Asked after each playout, as for a time limit. */
  shouldStop?: () => boolean;
}

/** The `nth` of a family of unrelated seeds. */
export function derivedSeed(seed: number, nth: number): number {
  return scramble(seedState(seed) + nth) >>> 0;
}

export function hasChance({ footprints }: Analysis): boolean {
  return footprints.some(({ reads }) => reads.has(CHANCE));
}

/** Throws a `PlayoutError` unless `value` is a whole number from 1 to `most`. */
export function checkCount(what: string, value: number, most: number): void {
  if (!Number.isInteger(value) || value < 1 || value > most)
    throw new PlayoutError(`${what} is a whole number from 1 to ${most.toLocaleString('en')}.`);
}

export function checkBot(bot: BotName, effort: number): void {
  if (!BOTS.includes(bot))
    throw new PlayoutError(`There is no bot "${bot}". The bots are ${BOTS.join(' and ')}.`);
  checkCount('The effort', effort, MOST_EFFORT);
}

/** One of `game.moves()`, for the player to move, or nothing if there is none. The game is left as it is. */
export function chooseMove(game: Game, options: BotOptions = {}): Move | undefined {
  const { bot = 'mcts', effort = DEFAULT_EFFORT, shouldStop } = options;
  checkBot(bot, effort);
  const seed = derivedSeed(options.seed ?? game.seed, game.history.length);
  const moves = game.moves();
  if (bot === 'random' || moves.length <= 1) return moves[below(seed, moves.length)];

  const { pending } = game;
  const searcher = new Searcher(pending.length > 0 ? beforePending(game) : game, {
    seed,
    effort,
    shouldStop,
  });
  let open = moves.map((move) => ({ move, events: [...pending, ...move.events] }));
  for (let step = pending.length; open.length > 1 && step < open[0].events.length; step++) {
    // The legal moves betray what chance will do within them, so each step is settled before the next is looked at.
    const choiceOf = ({ events }: { events: GameEvent[] }): string =>
      textOf(events.slice(step, searcher.hasChance ? step + 1 : undefined));
    const choices = [...new Set(open.map(choiceOf))];
    if (choices.length === 1) continue;
    const weights = new Map<string, number>();
    for (const { move, weight } of searcher.weigh(open[0].events.slice(0, step)))
      weights.set(choiceOf(move), (weights.get(choiceOf(move)) ?? 0) + weight);
    const best = choices.reduce((one, other) =>
      (weights.get(other) ?? 0) > (weights.get(one) ?? 0) ? other : one,
    );
    open = open.filter((each) => choiceOf(each) === best);
  }
  return open[0].move;
}

function textOf(events: GameEvent[]): string {
  return events.map(({ text }) => text).join('\n');
}

/** A copy of the game from before the move that is half made. */
function beforePending(game: Game): Game {
  const copy = game.again({ seed: game.seed });
  for (const move of game.save().moves.slice(0, -1)) copy.replay(move);
  return copy;
}

/** Searches from what the player to move can know. */
class Searcher {
  readonly hasChance: boolean;
  private draws = 0;

  constructor(
    private readonly game: Game,
    private readonly options: { seed: number; effort: number; shouldStop: BotOptions['shouldStop'] },
  ) {
    this.hasChance = hasChance(Game.tableOf(game).machine.prepared.analysis);
  }

  /** The whole moves that begin with these events, each with how far it is to be trusted. */
  weigh(begun: GameEvent[]): ReturnType<TreeSearch['weights']> {
    const { game, hasChance } = this;
    const { effort, shouldStop } = this.options;
    const search = new TreeSearch({ players: game.model.players.length, isCertain: !hasChance, shouldStop });
    const seen = begun.length > 0 && hasChance ? this.seenAfter(game, begun) : undefined;
    game.explore((explorer) => {
      const courses = seen === undefined ? [] : this.coursesShowing(seen, game, explorer, begun);
      const opening: Opening = {};
      if (begun.length > 0)
        opening.allows = ({ events }) => textOf(events.slice(0, begun.length)) === textOf(begun);
      if (hasChance)
        opening.drawChance = () => this.takeCourse(explorer, courses[explorer.random(courses.length)]);
      explorer.seed(this.nextSeed());
      search.grow(explorer, effort, opening);
    });
    return search.weights();
  }

  private nextSeed(): number {
    return derivedSeed(this.options.seed, this.draws++);
  }

  private takeCourse(explorer: Explorer, course = this.nextSeed()): void {
    explorer.seed(course);
    explorer.reseedChance();
    explorer.seed(this.nextSeed());
  }

  private seenAfter(game: Game, begun: GameEvent[]): string | undefined {
    return game.preview(begun, () => JSON.stringify(game.state));
  }

  /** Courses of chance in which the dice that the player has already seen fall as they did. */
  private coursesShowing(seen: string, world: Game, explorer: Explorer, begun: GameEvent[]): number[] {
    const courses: number[] = [];
    const mark = explorer.mark();
    for (let tried = 0; tried < COURSES_TRIED && courses.length < COURSES_KEPT; tried++) {
      const course = this.nextSeed();
      this.takeCourse(explorer, course);
      if (this.seenAfter(world, begun) === seen) courses.push(course);
      explorer.rollback(mark);
    }
    return courses;
  }
}
