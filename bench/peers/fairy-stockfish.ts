import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** The count of a perft and its milliseconds, without those of starting up. Debian puts the program in /usr/games. */
export async function fairyPerft(variant: string, depth: number): Promise<{ count: number; time: number }> {
  const engine = spawn('fairy-stockfish', { env: { PATH: `${process.env.PATH}:/usr/games` } });
  await once(engine, 'spawn');
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  const answer = async (commands: string[], start: string): Promise<string> => {
    engine.stdin.write(`${commands.join('\n')}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next())
      if (line.value.startsWith(start)) return line.value.slice(start.length);
    throw new Error('Fairy-Stockfish has stopped.');
  };
  await answer(
    ['uci', `setoption name UCI_Variant value ${variant}`, 'position startpos', 'isready'],
    'readyok',
  );
  const start = performance.now();
  const count = Number(await answer([`go perft ${depth}`], 'Nodes searched: '));
  const time = performance.now() - start;
  engine.stdin.end('quit\n');
  return { count, time };
}
