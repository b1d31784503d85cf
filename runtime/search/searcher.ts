import { CHANCE } from '../../charts/model/meanings.ts';
import { actsInMoves } from '../../charts/analysis/slice.ts';
import { below, scramble, seedState } from '../machine/chance.ts';
import { Game } from '../game/game.ts';
import { UNSEEN } from '../view/perspective.ts';
import { choicesOf } from '../game/transaction-choices.ts';
import { imagine } from './imagine.ts';
import { TreeSearch } from './tree-search.ts';

/** The most guesses at what is hidden that one search is spread over, and the fewest playouts that each gets. */
const MOST_GUESSES = 16;
const PLAYOUTS_A_GUESS = 50;
/** How often a move that is begun is played again in a guess, to find a course that looks as it did. */
const COURSES_TRIED = 200;

/** The `nth` of a family of unrelated seeds. */
export function derivedSeed(seed: number, nth: number): number {
  return scramble(seedState(seed) + nth) >>> 0;
}

/** Runs tree search on only what the player to decide can know: no hidden thing, and no draw that is yet to come. */
export class Searcher {
  private readonly player: string;
  private before: Game | undefined;
  private draws = 0;

  constructor(
    private readonly game: Game,
    private readonly options: { seed: number; effort: number; shouldStop: (() => boolean) | undefined },
  ) {
    this.player = game.turn ?? '';
  }

  /** By a move's text: how far it is to be trusted. */
  weigh(): Map<string, number> {
    const { game } = this;
    const { effort, shouldStop } = this.options;
    const { players, hides } = game.model;
    const hasChance = Game.tableOf(game).machine.prepared.analysis.footprints.some(
      (each) => each.reads.has(CHANCE) && actsInMoves(each),
    );
    const search = new TreeSearch({
      players: players.length,
      hasChance,
      isCertain: !hasChance && !hides,
      shouldStop,
    });
    const guesses = hides ? Math.min(MOST_GUESSES, Math.ceil(effort / PLAYOUTS_A_GUESS)) : 1;
    for (let guess = 0; guess < guesses && !search.isDone; guess++) {
      const world = hides ? this.guess() : game;
      if (world) imagine(world, this.nextSeed(), (explorer) => search.grow(explorer, effort / guesses));
    }
    return search.weights();
  }

  private nextSeed(): number {
    return derivedSeed(this.options.seed, this.draws++);
  }

  /** In the middle of a move, the guess is made before it, and the move is then played as far as the player knows it. */
  private guess(): Game | undefined {
    const { game, player } = this;
    if (game.pending.length === 0) return game.guess(player, this.nextSeed());
    const world = (this.before ??= beforePending(game)).guess(player, this.nextSeed());
    const looks = (each: Game): string =>
      JSON.stringify([each.turn, each.seenBy(player).state, each.moves()]);
    const [wanted, known] = [looks(game), game.seenBy(player).pending];
    for (let tried = 0; tried < COURSES_TRIED && !this.options.shouldStop?.(); tried++) {
      const choices = choicesOf(this.nextSeed(), []);
      const isPlayed = known.every((event) => {
        const moves = event.verb === UNSEEN ? world.moves() : [{ events: [event] }];
        const move = moves.at(below(this.nextSeed(), moves.length));
        return (
          move &&
          world.replay({ events: [...world.pending, ...move.events], choices }).ok &&
          world.pending.length > 0
        );
      });
      if (isPlayed && looks(world) === wanted) return world;
      while (world.undo());
    }
    return undefined;
  }
}

function beforePending(game: Game): Game {
  const copy = game.rehearsal();
  for (const move of game.savedMoves.slice(0, -1)) copy.replay(move);
  return copy;
}
