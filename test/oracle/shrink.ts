import { compileToPlay, type Program } from '../../index.ts';
import type { Generated } from './generators/programs.ts';

/** A sentence with one step, or one bracket, left out. */
function shorter(rule: string): string[] {
  const cuts = [
    /, and (?:(?!, and ).)*(?=, and |\.$)/g,
    /(?<=, )(?:(?!, and ).)*, and /g,
    / (?:if|unless) [^,]*(?=\.$)/g,
  ];
  return cuts.flatMap((cut) =>
    [...rule.matchAll(cut)].map(
      ({ 0: part, index }) => rule.slice(0, index) + rule.slice(index + part.length),
    ),
  );
}

/** Runs a check on a program. If it fails, the error gives the fewest sentences with which it still does. */
export function checkShrinking<Result>(
  { rules, model, program: whole }: Generated,
  check: (program: Program) => Result,
): Result {
  const failure = (sentences: string[]): Error | undefined => {
    const { program } = compileToPlay([...sentences, model].join('\n'), whole.options);
    try {
      // Without its last offer, a game would be another kind of program.
      const offers = (each: Program): boolean => each.charts.some(({ kind }) => kind === 'offer');
      if (program && offers(program) === offers(whole)) check(program);
      return undefined;
    } catch (error) {
      return error as Error;
    }
  };
  try {
    return check(whole);
  } catch (cause) {
    let [least, error] = [rules, cause as Error];
    for (let at = least.length - 1; at >= 0; at--) {
      for (const replacement of [[], ...shorter(least[at]).map((rule) => [rule])]) {
        const fewer = least.toSpliced(at, 1, ...replacement);
        const found = failure(fewer);
        if (!found) continue;
        [least, error] = [fewer, found];
        at += replacement.length;
        break;
      }
    }
    throw new Error(`${error.message}\n${least.join('\n')}\n\n${model}`, { cause });
  }
}
