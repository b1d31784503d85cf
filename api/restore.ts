import * as v from 'valibot';
import { event, values } from './event-schema.ts';
import type { Game, StartOptions } from '../runtime/game/game.ts';
import type { SavedGame } from '../runtime/game/saved-game.ts';
import { PlayoutError } from '../runtime/machine/playout-error.ts';
import { fromVersion1 } from './migrate.ts';
import type { CompileOptions, Program } from './program.ts';
import { blamingCharts, savedProgram } from './saved-rules.ts';

const savedGame = v.object({
  format: v.literal('playout'),
  version: v.picklist([1, 2]),
  sources: v.array(v.object({ file: v.string(), text: v.string() })),
  without: v.array(v.string()),
  settings: values,
  charts: v.optional(v.string()),
  edition: v.optional(v.literal(1)),
  seed: v.number(),
  secret: v.optional(v.string()),
  position: v.optional(v.string()),
  judges: v.optional(v.boolean()),
  opening: v.optional(v.array(v.number())),
  moves: v.array(
    v.object({
      text: v.string(),
      events: v.pipe(v.array(event), v.nonEmpty()),
      choices: v.array(v.number()),
      edition: v.optional(v.literal(1)),
    }),
  ),
});

/** Checks that some data has the form of a save, brings it up to the present version, and plays nothing. Throws a `PlayoutError` if it has not. */
export function readSave(saved: unknown): SavedGame {
  const parsed = v.safeParse(savedGame, saved);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw new PlayoutError(
      `This is not a saved game that this version can open (${v.getDotPath(issue) ?? 'the file'}: ${issue.message}).`,
    );
  }
  return parsed.output.version === 1 ? fromVersion1(parsed.output) : { ...parsed.output, version: 2 };
}

/**
 * Opens what `game.save()` gave, by playing its moves under the rules that it carries. A save never causes code
 * to load, so a host and a notation are given again here. Throws a `PlayoutError` if it is damaged.
 */
export function restore(
  saved: unknown,
  options: Pick<CompileOptions, 'host' | 'notation'> & Pick<StartOptions, 'strategy'> = {},
): Game {
  const save = readSave(saved);
  const program = savedProgram(save, options);
  return blamingCharts(program, () => playedThrough(program, save, options.strategy));
}

function playedThrough(program: Program, save: SavedGame, strategy: StartOptions['strategy']): Game {
  const { seed, secret, position, judges, opening, moves } = save;
  const game = program.start({ seed, secret, position, judges, opening, strategy, drivesDevices: false });
  for (const [index, move] of moves.entries()) {
    const outcome = game.replay(move);
    if (!outcome.ok)
      throw new PlayoutError(
        `Move ${index + 1} of the save, "${move.text}", is refused. ${outcome.refusal.message}`,
      );
  }
  game.drivesDevices = true;
  return game;
}
