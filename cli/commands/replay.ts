import { resultText } from '../../games/records/conclusion.ts';
import type { FormatName } from '../../games/records/format.ts';
import { writeRecord } from '../../games/records/formats.ts';
import { Replayer, type Replayed } from '../../games/records/replay.ts';
import { savedUnder } from '../../games/records/save-format.ts';
import { PlayoutError, type Program } from '../../index.ts';
import { BY_RECORD, savedProgram } from '../../internal.ts';
import { counted } from '../../protocols/counted.ts';
import { FAULT, MISUSE, RulesError } from '../exit.ts';
import { compileOptions, compileProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { readRecordFile } from '../read-record.ts';
import { jsonText, print, printable, report } from '../terminal.ts';

/** Games are written as they are played, so that memory stays flat, but so many at once, since a write is slow. */
const BATCH = 200;

export default async function replay(
  words: string[],
  options: ProgramOptions & { export?: FormatName },
): Promise<void> {
  const file = words[words.length - 1];
  if (words.length < 2) {
    process.exitCode = MISUSE;
    return report('error: name the rules and then the file, as in: playout replay chess games.pgn');
  }
  const text = readRecordFile(file);
  const replayer = new Replayer(await programFor(text, words.slice(0, -1), options), text, options);
  if (options.export) return exportGames(replayer, file, options.export);
  const waiting: string[] = [];
  let [games, plies, faults] = [0, 0, 0];
  for (const replayed of replayer.replayAll()) {
    if (waiting.length === BATCH) print(waiting.splice(0).join('\n'));
    waiting.push(options.json ? `${games === 0 ? '[' : ','}${jsonText(replayed)}` : lineOf(replayed));
    reportOn(file, replayed);
    games++;
    plies += replayed.plies;
    faults += Number(replayed.error !== null);
  }
  const total = `${counted(games, 'game')}, ${pliesText(plies)}${faults > 0 ? `, ${faults} with an error` : ''}`;
  print([...waiting, options.json ? ']' : total].join('\n'));
}

/** Rules that have become an error still play a game that was saved under them. */
async function programFor(text: string, names: string[], options: ProgramOptions): Promise<Program> {
  const { program, diagnostics, sources } = await compileProgram(names, options);
  if (program) return program;
  const saved = savedUnder(sources, text);
  if (!saved) throw new RulesError(diagnostics);
  report('The game is played by what these rules meant when it was saved.');
  return savedProgram(saved, await compileOptions(names, options));
}

function reportOn(file: string, { game, line, error, remarks }: Replayed): void {
  for (const remark of remarks) report(`${file}:${line} remark: Game ${game}: ${remark}`);
  if (error === null) return;
  report(`${file}:${line} error: ${error}`);
  process.exitCode = FAULT;
}

/** A game with a fault is passed on as it was written, so that none of it is lost. */
function exportGames(replayer: Replayer, file: string, format: FormatName): void {
  const [, second] = replayer.records();
  if (format === 'save' && second)
    throw new PlayoutError('A saved game is one game, and the file has several.');
  for (const { replayed, game, text } of replayer.openAll()) {
    reportOn(file, replayed);
    const isPassedOn = replayed.error !== null && format === replayer.format.name;
    const written =
      isPassedOn && text !== undefined ? `${text.trim()}\n\n` : game && writeRecord(game, format);
    // A file must get the very text, and a terminal nothing that could drive it.
    if (written) process.stdout.write(process.stdout.isTTY ? printable(written) : written);
  }
}

function pliesText(plies: number): string {
  return plies === 1 ? '1 ply' : `${plies} plies`;
}

function lineOf({ game, title, plies, position, result, recorded, error }: Replayed): string {
  const ending =
    result && `${resultText(result)}${result.rule === BY_RECORD && recorded ? ` (${recorded})` : ''}`;
  const parts = [pliesText(plies), ending, error && 'then an error'].filter(Boolean);
  return `${game}. ${title && `${title}: `}${parts.join(', ')}${position === null ? '' : `\n   ${position}`}`;
}
