import * as v from 'valibot';
import type { Game, StartOptions } from '../runtime/game/game.ts';
import type { SavedMove, SavedRules } from '../runtime/game/saved-game.ts';
import { PlayoutError } from '../runtime/machine/playout-error.ts';
import type { Strategy } from '../runtime/game/strategies.ts';
import type { Program } from './program.ts';
import { readSave, restore } from './restore.ts';

/** All that an actor has to remember. `writeState` and `readState` turn it into JSON and back. */
export interface ActorState {
  game: Game;
  strategy: Strategy;
  /** Whether what the rules did at the start has been told. */
  hasStarted: boolean;
  /** How much of a paused move's trace has been told: it comes again, whole, when the move goes on. */
  told: number;
  /** The milliseconds for which a rule has waited since the game's last transaction. */
  lag: () => number;
}

const persistedState = v.object({
  /** Its moves are those played, then those that can be redone, and then the unfinished one if there is one. */
  save: v.unknown(),
  played: v.number(),
  undone: v.number(),
  /** Null for a function or a controller. */
  strategy: v.nullable(v.picklist(['oldest', 'random', 'interactive', 'smart'])),
  hasStarted: v.boolean(),
  told: v.number(),
  lag: v.number(),
});

export function newState(program: Program, options: StartOptions): ActorState {
  const { strategy = 'oldest' } = options;
  return { game: program.start(options), strategy, hasStarted: false, told: 0, lag: () => 0 };
}

export function writeState({
  game,
  strategy,
  hasStarted,
  told,
  lag,
}: ActorState): v.InferOutput<typeof persistedState> {
  const [save, played, { undone, unfinished }] = [game.save(), game.history.length, game.beyondHistory];
  return {
    save: {
      ...save,
      moves: [...save.moves.slice(0, played), ...undone, ...unfinished],
    },
    played,
    undone: undone.length,
    strategy: typeof strategy === 'string' ? strategy : null,
    hasStarted,
    told,
    lag: lag(),
  };
}

/** Throws a `PlayoutError` rather than give another game than the one that was persisted. */
export function readState(program: Program, persisted: unknown, ownStrategy?: Strategy): ActorState {
  if (!v.is(persistedState, persisted))
    throw new PlayoutError("This is not the snapshot of a program's actor.");
  const { played, undone, hasStarted, told, lag } = persisted;
  const strategy = persisted.strategy ?? (typeof ownStrategy === 'string' ? undefined : ownStrategy);
  if (!strategy)
    throw new PlayoutError(
      'This game has a controller or a function as its strategy, which a snapshot cannot hold. Give it to fromProgram as { strategy }.',
    );
  const { moves, ...save } = readSave(persisted.save);
  const game = hasRulesOf(program, save)
    ? program.start({ ...save, strategy, drivesDevices: false })
    : restore({ ...save, moves: [] }, { ...program.options, strategy });
  const replay = (move: SavedMove): void => {
    const outcome = game.replay(move);
    if (!outcome.ok)
      throw new PlayoutError(`The snapshot's "${move.text}" is refused. ${outcome.refusal.message}`);
  };
  game.drivesDevices = false;
  moves.slice(0, played + undone).forEach(replay);
  while (game.history.length > played && game.undo());
  moves.slice(played + undone).forEach(replay);
  game.drivesDevices = true;
  return { game, strategy, hasStarted, told, lag: () => lag };
}

function hasRulesOf({ saved }: Program, save: SavedRules): boolean {
  const { sources, without, settings, charts = saved.charts } = save;
  return !save.edition && JSON.stringify(saved) === JSON.stringify({ sources, without, settings, charts });
}
