import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundled } from '../games/index.ts';
import { compile, PlayoutError } from '../index.ts';

const LARGEST_COUNT = 5_000_000;

/** Every count of up to five million in the EPD files of data/perft, whose lines read "FEN; D1 20; D2 400". */
export function perftCounts(sharedDir: string): { name: string; passed: boolean; detail: string }[] {
  const chess = bundled.get('chess');
  const { program, diagnostics } = compile(chess?.sources ?? [], {
    notation: chess?.notation,
    without: ['Draws'],
  });
  if (!program) throw new PlayoutError(`Chess does not compile: ${diagnostics[0].message}`);
  const folder = join(sharedDir, 'data', 'perft');
  const lines = readdirSync(folder)
    .filter((file) => file.endsWith('.epd'))
    // The published file ends each line with a NUL.
    .flatMap((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\0', '').split('\n'))
    .filter((line) => line.trim() !== '');
  return lines.flatMap((line) => {
    const [position, ...fields] = line.split(';').map((field) => field.trim());
    return fields.filter(Boolean).flatMap((field) => {
      const [depth, expected] = /^D(\d+)\s+(\d+)$/.exec(field)?.slice(1).map(Number) ?? [];
      const name = `perft ${position}, ${field}`;
      if (expected === undefined) return { name, passed: false, detail: 'This is not a depth and a count.' };
      if (expected > LARGEST_COUNT) return [];
      try {
        const count = program.start({ position }).perft(depth);
        return { name, passed: count === expected, detail: `counted ${count}` };
      } catch (error) {
        return { name, passed: false, detail: String(error) };
      }
    });
  });
}
