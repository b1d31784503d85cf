import { chooseMove, Playtester, type PlaytestReport } from '../index.ts';
import { options } from './options.ts';
import { COMMAND, node } from './processes.ts';
import { bundledProgram } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { race, raceProcesses, rates } from './timing.ts';

/** How long one worker is to play for, so that starting the process is a small part of it. */
const SECONDS = options.quick ? 1 : 6;

function workers(): Figure[] {
  const tester = new Playtester(bundledProgram('connect-four'), {});
  const [rate] = rates([() => tester.play(1000, 2000).games]);
  const games = Math.round(rate * SECONDS);
  let first: string | undefined;
  const withWorkers = (count: number) => (): number => {
    const flags = ['--games', games, '--workers', count, '--seed', 1, '--json'].map(String);
    const report = node(COMMAND, 'playtest', 'connect-four', ...flags)();
    expectSame(`The report of ${count} workers`, report, (first ??= report));
    return (JSON.parse(report) as PlaytestReport).games;
  };
  const [one, two] = raceProcesses([withWorkers(1), withWorkers(2)], games, 1).map(
    (time) => (games * 1000) / time,
  );
  const what = '`playtest connect-four`, two workers, whole process';
  return [{ what, value: two, unit: 'games/s', peer: { name: 'one worker', value: one }, atLeast: 1.7 }];
}

function megabytesInUse(): number {
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** A megabyte is one byte a game. */
function memory(): Figure[] {
  const [warming, games] = [50_000, options.quick ? 50_000 : 1_000_000];
  const tester = new Playtester(bundledProgram('connect-four'), { seed: 1 });
  tester.play(0, warming);
  const before = megabytesInUse();
  expectSame('The playtest', tester.play(warming, warming + games).games, games);
  const value = Math.max(0, megabytesInUse() - before);
  // It is used once more, so that the collector cannot take it with all that it holds.
  tester.play(0, 1);
  return [
    {
      what: `Memory gained over ${games.toLocaleString('en')} Connect Four games`,
      value,
      unit: 'MB',
      atMost: 1,
    },
  ];
}

function bots(): Figure[] {
  return ['connect-four', 'reversi', 'go', 'chess'].map((name) => {
    const game = bundledProgram(name).start({ seed: 1 });
    const choose = (): string => chooseMove(game)?.text ?? '';
    return {
      what: `Tree search, the first move of \`${name}\``,
      value: race([choose], choose(), 1)[0],
      unit: 'ms',
    };
  });
}

export const PLAYTESTS: Row[] = [
  { name: 'two workers', keys: ['workers', 'commands'], measure: workers },
  { name: 'flat memory', keys: ['memory'], measure: memory },
  { name: 'tree search', keys: ['bots'], measure: bots },
];
