import { CHANCE, type Analysis } from '../../charts/footprint.ts';
import { START } from '../../charts/query.ts';
import { scramble, seedState } from '../chance.ts';
import type { GameEvent } from '../events.ts';
import { Game } from '../game.ts';
import type { Explorer } from './explorer.ts';
import { TreeSearch, type Opening } from './tree-search.ts';

/** The most guesses at what is hidden that one search is spread over, and the fewest playouts that each gets. */
const MOST_GUESSES = 16;
const PLAYOUTS_A_GUESS = 50;
/** How many courses of chance are tried, and how many kept, to find those that agree with a move begun. */
const COURSES_TRIED = 2000;
const COURSES_KEPT = 128;

/** The `nth` of a family of unrelated seeds. */
export function derivedSeed(seed: number, nth: number): number {
  return scramble(seedState(seed) + nth) >>> 0;
}

/** Whether any rule draws on chance, but for those that only set the game up. */
function hasChanceInPlay({ footprints }: Analysis): boolean {
  return footprints.some(
    ({ reads, monitors }) => reads.has(CHANCE) && !(monitors.length === 1 && monitors[0].verb === START),
  );
}

export function textOf(events: GameEvent[]): string {
  return events.map(({ text }) => text).join('\n');
}

/** Runs tree search on only what the player to move can know: no hidden thing, and no draw that is yet to come. */
export class Searcher {
  readonly hasChance: boolean;
  private readonly player: string;
  private draws = 0;

  constructor(
    private readonly game: Game,
    private readonly options: { seed: number; effort: number; shouldStop: (() => boolean) | undefined },
  ) {
    this.hasChance = hasChanceInPlay(Game.tableOf(game).machine.prepared.analysis);
    this.player = game.turn ?? '';
  }

  /** The whole moves that begin with these events, each with how far it is to be trusted. */
  weigh(begun: GameEvent[]): ReturnType<TreeSearch['weights']> {
    const { game, hasChance } = this;
    const { effort, shouldStop } = this.options;
    const { players, hides } = game.model;
    const search = new TreeSearch({ players: players.length, isCertain: !hasChance && !hides, shouldStop });
    const seen = begun.length > 0 && hasChance ? this.seenAfter(game, begun) : undefined;
    const guesses = hides ? Math.min(MOST_GUESSES, Math.ceil(effort / PLAYOUTS_A_GUESS)) : 1;
    for (let guess = 0; guess < guesses && !search.isDone; guess++) {
      const world = hides ? game.guess(this.player, this.nextSeed()) : game;
      world.explore((explorer) => {
        const courses = seen === undefined ? [] : this.coursesShowing(seen, world, explorer, begun);
        const opening: Opening = {};
        if (begun.length > 0)
          opening.allows = ({ events }) => textOf(events.slice(0, begun.length)) === textOf(begun);
        if (hasChance)
          opening.drawChance = () => this.takeCourse(explorer, courses[explorer.random(courses.length)]);
        this.takeCourse(explorer);
        search.grow(explorer, effort / guesses, opening);
      });
    }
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
    return game.preview(begun, () =>
      JSON.stringify(game.model.hides ? game.seenBy(this.player).state : game.state),
    );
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
