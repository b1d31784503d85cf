import { PlayoutError, type Game } from '../../index.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { print, printJson } from '../terminal.ts';

interface PerftOptions extends ProgramOptions {
  depth: number;
  divide?: boolean;
}

export default async function perft(names: string[], options: PerftOptions): Promise<void> {
  const { depth } = options;
  const game = (await loadProgram(names, options)).start(options);
  const divide = options.divide && depth > 0 ? countsByFirstMove(game, depth) : undefined;
  const count = divide?.reduce((sum, part) => sum + part.count, 0) ?? game.perft(depth);
  if (options.json) return printJson({ depth, count, divide });
  for (const part of divide ?? []) print(`${part.move}: ${part.count}`);
  print(String(count));
}

function countsByFirstMove(game: Game, depth: number): { move: string; count: number }[] {
  return game.moves().map((move) => {
    const text = game.notate(move);
    const outcome = game.play(move);
    if (!outcome.ok) throw new PlayoutError(`"${text}" is refused. ${outcome.refusal.message}`);
    const count = game.perft(depth - 1);
    game.undo();
    return { move: text, count };
  });
}
