import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { writeUci } from '../../games/chess/uci.ts';
import type { Contestant } from '../duel.ts';

/** Stockfish on one thread, held to a rating. Debian puts it in /usr/games, which is not on PATH. */
export async function stockfish(
  elo: number,
  milliseconds: number,
): Promise<{ choose: Contestant; depths: number[]; quit(): void }> {
  const engine = spawn('stockfish', { env: { PATH: `${process.env.PATH}:/usr/games` } });
  await once(engine, 'spawn');
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  const send = (...commands: string[]): boolean => engine.stdin.write(`${commands.join('\n')}\n`);
  send('uci', 'setoption name UCI_LimitStrength value true', `setoption name UCI_Elo value ${elo}`);
  // Its time is by the wall clock, so these show whether a busy machine has starved it.
  const depths: number[] = [];
  const choose: Contestant = async (game) => {
    if (game.history.length < 2) send('ucinewgame');
    send(`position startpos moves ${game.history.map((move) => writeUci(game, move)).join(' ')}`);
    send(`go movetime ${milliseconds}`);
    let depth = 0;
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      depth = Number(/^info depth (\d+)/.exec(line.value)?.[1] ?? depth);
      if (!line.value.startsWith('bestmove ')) continue;
      depths.push(depth);
      return line.value.split(' ')[1];
    }
    throw new Error('Stockfish has stopped.');
  };
  return { choose, depths, quit: () => send('quit') };
}
