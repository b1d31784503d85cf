import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { programOf } from '../bench/programs.ts';
import { bundled } from '../games/index.ts';
import { readSave, restore, type Game, type Program } from '../index.ts';
import { guarded, verdict, type Verdict } from './verdict.ts';

/** The rule files and saves that users have from the first release. */

interface Expected extends Pick<Game, 'result' | 'state'> {
  bundled?: string;
  moves: number;
}

/** Published counts, but for Go's and the naval game's, which are the release's own. */
const PERFT: Partial<Record<string, [depth: number, count: number]>> = {
  chess: [4, 197_281],
  'connect-four': [7, 823_536],
  go: [3, 531_522],
  naval: [1, 13_727],
  reversi: [7, 55_092],
  'tic-tac-toe': [9, 127_872],
  dots: [3, 12_144],
  draughts: [6, 36_768],
  kalah: [8, 563_055],
  morris: [4, 255_024],
};

function readJson(path: string): unknown {
  return JSON.parse(readFileSync(path, 'utf8'));
}

function sameEnd(name: string, game: Game, { moves, result, state }: Expected): Verdict {
  const now: Partial<Game['state']> = game.state;
  const changed = Object.entries(state).flatMap(([object, values]) =>
    Object.entries(values)
      .filter(([property, value]) => now[object]?.[property] !== value)
      .map(([property, value]) => `${object}.${property} is ${now[object]?.[property]}, not ${value}`),
  );
  return verdict(name, [game.history.length, game.result, changed], [moves, result, []]);
}

function savesIn(sharedDir: string): Map<string, { saved: unknown; expected: Expected }> {
  const folder = join(sharedDir, 'released', 'saves');
  const names = readdirSync(folder).flatMap((file) => /^([^.]+)\.json$/.exec(file)?.[1] ?? []);
  return new Map(
    names.map((name) => [
      name,
      {
        saved: readJson(join(folder, `${name}.json`)),
        expected: readJson(join(folder, `${name}.expected.json`)) as Expected,
      },
    ]),
  );
}

export function releasedSaves(sharedDir: string): Verdict[] {
  return [...savesIn(sharedDir)].flatMap(([name, { saved, expected }]) =>
    guarded(`saves/${name}`, () => {
      const { notation, host } = bundled.get(expected.bundled ?? '') ?? {};
      const game = restore(saved, { notation, host });
      const again = restore(JSON.parse(JSON.stringify(game.save())), { notation, host });
      return [
        sameEnd(`saves/${name}`, game, expected),
        sameEnd(`saves/${name}, saved and opened again`, again, expected),
      ];
    }),
  );
}

/** The moves of a save under a rule file as it stands, which no migration rewrites. */
function playedAgain(program: Program, saved: unknown): Game {
  const { seed, position, moves } = readSave(saved);
  const game = program.start({ seed, position });
  for (const move of moves) {
    const outcome = game.replay(move);
    if (!outcome.ok) throw new Error(`"${move.text}" is refused. ${outcome.refusal.message}`);
  }
  return game;
}

export function releasedRules(sharedDir: string): Verdict[] {
  const saves = savesIn(sharedDir);
  const files = ['games', 'programs'].flatMap((folder) =>
    readdirSync(join(sharedDir, 'released', folder)).map((file) => `${folder}/${file}`),
  );
  return files.flatMap((file) =>
    guarded(file, () => {
      const name = basename(file, '.lsc');
      const program = programOf([{ file, text: readFileSync(join(sharedDir, 'released', file), 'utf8') }]);
      const [perft, save] = [PERFT[name], saves.get(name)];
      if (!perft && !save) throw new Error('There is neither a count nor a save to check it by.');
      return [
        perft && verdict(`${file}: perft ${perft[0]}`, program.start({ seed: 0 }).perft(perft[0]), perft[1]),
        save && sameEnd(`${file}: the moves of its save`, playedAgain(program, save.saved), save.expected),
      ].filter((each) => each !== undefined);
    }),
  );
}
