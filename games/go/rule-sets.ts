import { compile, PlayoutError, ReadingMemory, type Program, type Source, type Value } from '../../index.ts';
import go from './go.lsc?raw';
import { goNotation } from './notation.ts';
import playouts from './variants/playouts.lsc?raw';

const GO = [{ file: 'go.lsc', text: go }];
const memory = new ReadingMemory();

/** Compiles the rules for some settings, and keeps the latest. Settings that they refuse throw a `PlayoutError`. */
function ruleSet(
  sources: Source[],
  without: string[] = [],
): (settings: Record<string, Value>, more?: string[]) => Program {
  let latest: { key: string; program: Program } | undefined;
  return (settings, more = []) => {
    const key = JSON.stringify([settings, more]);
    if (latest?.key === key) return latest.program;
    const { program, diagnostics } = compile(sources, {
      without: [...without, ...more],
      settings,
      memory,
      notation: goNotation,
    });
    if (!program) throw new PlayoutError(diagnostics[0].message);
    latest = { key, program };
    return program;
  };
}

/** Real play, in which either colour may move at any time. */
export const freeRules = ruleSet(GO, ['Turns', 'Ending']);

/** The same, kept apart since only a count depends on the komi. */
export const countingRules = ruleSet(GO, ['Turns', 'Ending']);

/** Rules under which a reference playout is just random legal moves. */
export const playoutRules = ruleSet([...GO, { file: 'playouts.lsc', text: playouts }]);
