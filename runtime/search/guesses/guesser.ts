import type { Fact, Model } from '../../../charts/model/model.ts';
import type { Game } from '../../game/game.ts';
import { afresh } from '../afresh.ts';
import type { Survey } from '../evaluation/survey.ts';
import { derivedSeed } from '../searcher.ts';
import { Course, type Setting } from './course.ts';
import { Dealer } from './dealer.ts';
import { factsOf, keyOf, observe, Witness } from './witness.ts';

/** The fresh starts that are compared, to see what chance decides in one. */
const STARTS = 8;
/** The steps that a course may play for each new one: fewer in a game with more values and more moves. */
const ALLOWANCE = { inAll: 100_000, least: 2, most: 600 };

const memories = new WeakMap<Game, Map<string, Guesser>>();

/**
 * Guesses at a game that agree with all that one player has seen of it. Each depends only on that and on the seed.
 * They are kept from one choice to the next, which only saves making them again.
 */
export class Guesser {
  readonly witness: Witness;
  private readonly setting: Setting;
  private readonly courses: Course[] = [];
  private readonly dealer: Dealer | undefined;

  private constructor(
    private readonly game: Game,
    private readonly seed: number,
    player: string,
    { hasChance, branching, isDealt }: Survey,
  ) {
    this.witness = new Witness(game, player);
    const starts = Array.from({ length: STARTS }, (_, at) => afresh(game, at));
    const [first, ...others] = starts.map(({ state }) => factsOf(state));
    const seen = this.witness.observations[0].facts;
    if (isDealt && showsSizes(game.model, seen))
      this.dealer = new Dealer(starts, ~seed, this.witness.observations);
    const doubtful = [...first]
      .filter(([key, { value }]) => !seen.has(key) && others.some((other) => other.get(key)?.value !== value))
      .map(([, fact]) => fact);
    const { inAll, least, most } = ALLOWANCE;
    const allowance = Math.max(least, Math.min(most, Math.floor(inAll / (first.size + 2 * branching))));
    this.setting = { like: game, player, doubtful, hasChance, allowance };
  }

  /** For the player who is to decide. */
  static of(game: Game, seed: number, survey: Survey): Guesser {
    const player = game.turn ?? '';
    const byPlayer = memories.get(game) ?? new Map<string, Guesser>();
    let guesser = byPlayer.get(player);
    if (guesser?.seed !== seed || !guesser.witness.catchUp()) {
      guesser = new Guesser(game, seed, player, survey);
      guesser.witness.catchUp();
    }
    memories.set(game, byPlayer.set(player, guesser));
    return guesser;
  }

  /** The `nth` guess, to be explored and left as it is. There is none if it is stopped, or cannot join a move in progress. */
  guess(nth: number, shouldStop?: () => boolean): Game | undefined {
    const { game, setting, seed } = this;
    if (this.dealer && game.pending.length === 0) return this.dealer.guess(nth);
    const [opening, ...steps] = this.witness.observations;
    const course = (this.courses[nth] ??= new Course(setting, derivedSeed(~seed, nth), opening));
    while (course.length < steps.length) {
      if (shouldStop?.()) return undefined;
      course.extend(steps.slice(0, course.length + 1));
    }
    if (game.pending.length === 0) return course.world;
    const begun = course.copy();
    return begun.extend([...steps, observe(game, setting.player)]) ? begun.world : undefined;
  }
}

/** Whether the player is given the size of every pile. */
function showsSizes({ piles = [], classes, properties }: Model, seen: Map<string, Fact>): boolean {
  return piles.every((sort) => {
    const property = properties.find(({ id }) => id === sort.size)?.name ?? '';
    return classes
      .find(({ name }) => name === sort.class)
      ?.objects.every((object) => seen.has(keyOf({ object, property })));
  });
}
