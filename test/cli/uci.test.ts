import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { limitsOf } from '../../protocols/uci/limits.ts';
import { COMMAND, playout } from './playout.ts';

const uci = (lines, ...args) => playout(['uci', ...args], `${lines.join('\n')}\n`).stdout;

describe('playout uci', () => {
  it('greets, follows moves, promotes and announces a mate', () => {
    const said = uci([
      'uci',
      'nonsense isready',
      'position startpos moves f2f3 e7e5 g2g4',
      'go depth 3',
      'position fen 8/5P1k/5K2/8/8/8/8/8 w - - 0 1',
      'go depth 6',
    ]);
    expect(said).toMatch(/^id name Playout.*\n[^]*uciok\nreadyok\n/);
    expect(said).toMatch(/score mate 1 .* pv d8h4\nbestmove d8h4\n/);
    expect(said).toMatch(/bestmove f7f8r\n$/);
  });

  it('gives no move after a bad position or at the end, and says why', () => {
    const said = uci([
      'position startpos moves e2e5',
      'go movetime 10',
      'setoption name Level value silly',
      'position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1',
      'go depth 1',
    ]);
    expect(said).toMatch(
      /^info string e2e5: .*\ninfo string There is no position.\nbestmove 0000\ninfo string There is no level "silly".*\nbestmove 0000\n$/,
    );
    expect(playout(['uci', 'go'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('UCI is for chess'),
    });
  });

  it('answers isready in an endless search, and gives its move only on stop', async () => {
    const engine = spawn(process.execPath, [COMMAND, 'uci']);
    onTestFinished(() => void engine.kill());
    const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
    const until = async (command, pattern) => {
      engine.stdin.write(`${command}\n`);
      const said: string[] = [];
      do said.push((await lines.next()).value);
      while (said.at(-1) !== undefined && !pattern.test(said.at(-1)));
      return said.join('\n');
    };
    await until('position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo infinite', /mate 1/);
    expect(await until('isready', /readyok/)).not.toContain('bestmove');
    expect(await until('stop', /bestmove/)).toContain('bestmove a1a8');
    await until('position startpos\ngo infinite', /depth 2/);
    await until('stop', /bestmove [a-h][12][a-h][34]/);
    engine.stdin.write('quit\n');
    expect(await once(engine, 'exit')).toEqual([0, null]);
  });

  it("spends a part of its own side's clock, and never all of it", () => {
    const spent = (words, isWhite = true) => limitsOf(words.split(' '), isWhite).milliseconds;
    expect([true, false].map((isWhite) => spent('wtime 28000 btime 56000 winc 0 binc 400', isWhite))).toEqual(
      [1000, 2300],
    );
    expect(spent('wtime 100 winc 5000')).toBeLessThan(60);
    expect(spent('wtime 1000 movestogo 1')).toBeLessThan(700);
    expect(spent('movetime 500')).toBe(475);
  });
});
