import { Replayer, type Replayed } from '../../games/records/replay.ts';
import { counted } from '../../protocols/counted.ts';
import { FAULT, MISUSE } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { readRecordFile } from '../read-record.ts';
import { jsonText, print, report } from '../terminal.ts';

/** Games are written as they are played, so that memory stays flat, but so many at once, since a write is slow. */
const BATCH = 200;

export default async function replay(words: string[], options: ProgramOptions): Promise<void> {
  const file = words[words.length - 1];
  if (words.length < 2) {
    process.exitCode = MISUSE;
    return report('error: name the rules and then the file, as in: playout replay chess games.pgn');
  }
  const text = readRecordFile(file);
  const replayer = new Replayer(await loadProgram(words.slice(0, -1), options), text, options);
  const waiting: string[] = [];
  let [games, plies, faults] = [0, 0, 0];
  for (const replayed of replayer.replayAll()) {
    const { game, line, error, remarks } = replayed;
    if (waiting.length === BATCH) print(waiting.splice(0).join('\n'));
    waiting.push(options.json ? `${games === 0 ? '[' : ','}${jsonText(replayed)}` : lineOf(replayed));
    for (const remark of remarks) report(`${file}:${line} remark: Game ${game}: ${remark}`);
    if (error !== null) report(`${file}:${line} error: ${error}`);
    games++;
    plies += replayed.plies;
    faults += Number(error !== null);
  }
  const total = `${counted(games, 'game')}, ${pliesText(plies)}${faults > 0 ? `, ${faults} with an error` : ''}`;
  print([...waiting, options.json ? ']' : total].join('\n'));
  if (faults > 0) process.exitCode = FAULT;
}

function pliesText(plies: number): string {
  return plies === 1 ? '1 ply' : `${plies} plies`;
}

function lineOf({ game, title, plies, position, result, error }: Replayed): string {
  const ending = result && `${'winner' in result ? `${result.winner} wins` : 'drawn'} by ${result.rule}`;
  const parts = [pliesText(plies), ending, error && 'then an error'].filter(Boolean);
  return `${game}. ${title && `${title}: `}${parts.join(', ')}${position === null ? '' : `\n   ${position}`}`;
}
