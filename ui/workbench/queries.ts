import type { CompileOptions, Game, Program, Source } from '../../index.ts';
import type { Rules } from '../../protocols/session.ts';

/**
 * A view keeps the work that needs the compiler or the game in `queries.ts` in its own folder. Each function that
 * the file exports takes one of these contexts first, and otherwise takes and gives plain data. It runs in a worker.
 */

/** The last good program, and the game in progress. A query must leave the game as it is. */
export interface GameContext {
  program: Program;
  game: Game;
  /** The game under the rules by which it was played, if edits have changed what its moves come to. */
  asPlayed?: Game;
}

/** The text as it is now, good or not. These queries have a worker of their own, so they never wait for the game. */
export interface TextContext {
  sources: Source[];
  options: CompileOptions;
  saved?: Rules['saved'];
}

type Arguments<Query, Context> = Query extends (context: Context, ...args: infer Rest) => unknown
  ? Rest
  : never;
type Answer<Query> = Query extends (...args: never[]) => infer Result ? Awaited<Result> : never;

/** Calls a query by name. It rejects if the query throws or takes too long. */
export type Ask<Module, Context> = <Name extends keyof Module & string>(
  name: Name,
  ...args: Arguments<Module[Name], Context>
) => Promise<Answer<Module[Name]>>;
