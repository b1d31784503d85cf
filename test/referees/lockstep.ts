import { isDeepStrictEqual } from 'node:util';
import type { Game, Move, Program } from '../../index.ts';
import type { Referee } from './referee.ts';

/** How a bundled game and its referee say the same things. */
export interface Pairing<R extends Referee = Referee> {
  game: string;
  settings?: Record<string, number>;
  without?: string[];
  referee(): R;
  /** The referee's name for a move. */
  action(move: Move, game: Game): string;
  /** Whether several moves may be one action, as keeping either of two sixes is. */
  hasTwins?: boolean;
  /** What the game drew where the referee waits for chance. Nothing, if a player must first make their only move. */
  chance?(game: Game, referee: R): string | undefined;
  /** Two descriptions of the state, the game's and the referee's, which must be equal. */
  states?(game: Game, referee: R): [unknown, unknown];
  /** Narrows the choice, in a game that aimless play would not finish. */
  prefer?(moves: Move[], game: Game): Move[];
}

const MOST_MOVES = 5000;

function winnersOf({ result, model }: Game): number[] | undefined {
  if (!result) return undefined;
  const drawers = model.players.length > 1 ? model.players : [];
  const winners = 'winner' in result ? (result.winners ?? [result.winner]) : drawers;
  return winners.map((name) => model.players.indexOf(name)).sort((one, other) => one - other);
}

/** Plays one seeded random game to its end in both, and throws where they first differ. */
export function playInLockstep(program: Program, pairing: Pairing, seed: number): void {
  const [game, referee] = [program.start({ seed }), pairing.referee()];
  const compare = (what: string, found: unknown, wanted: unknown): void => {
    if (isDeepStrictEqual(found, wanted)) return;
    const [ours, theirs] = [found, wanted].map((each) => JSON.stringify(each));
    throw new Error(
      `With seed ${seed}, ${what}: the game has ${ours}, the referee ${theirs}, at ${game.position}`,
    );
  };
  let state = seed * 1_000_003;
  for (let played = 0; played < MOST_MOVES; played++) {
    if (referee.actor() === 'chance') {
      const drawn = pairing.chance?.(game, referee);
      if (drawn === undefined) {
        compare('the number of moves before chance', game.moves().length, 1);
        game.play(game.moves()[0]);
      } else referee.apply(drawn);
      continue;
    }
    if (pairing.states) compare('the state', ...pairing.states(game, referee));
    compare('the winners', winnersOf(game), referee.outcome?.winners);
    if (game.result) return;
    compare('who acts', game.model.players.indexOf(game.turn ?? ''), referee.actor());
    const moves = game.moves();
    const actions = moves.map((move) => pairing.action(move, game));
    const distinct = pairing.hasTwins ? [...new Set(actions)] : actions;
    compare('the legal actions', distinct.toSorted(), referee.actions().toSorted());
    const preferred = pairing.prefer?.(moves, game) ?? [];
    const choices = preferred.length > 0 ? preferred : moves;
    state = (state * 48_271) % 2_147_483_647;
    const move = choices[state % choices.length];
    referee.apply(actions[moves.indexOf(move)]);
    compare(`whether "${move.text}" plays`, game.play(move).ok, true);
  }
  throw new Error(`With seed ${seed}, the game does not end.`);
}
