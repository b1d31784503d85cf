import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import {
  Playtester,
  sharePlaytest,
  type BotName,
  type PlaytestOptions,
  type PlaytestReport,
} from '../../index.ts';
import { counted } from '../../protocols/counted.ts';
import {
  branchingText,
  figure,
  intervalText,
  lengthText,
  outcomesOf,
  percent,
  unfinishedText,
} from '../../protocols/playtest-text.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { PlaytestThreads } from '../playtest-threads.ts';
import { Progress } from '../progress.ts';
import { readSources } from '../read-sources.ts';
import { print, printJson } from '../terminal.ts';

/** Each thread compiles the rules for itself, so on a large machine more would mostly cost memory. */
const MOST_BY_DEFAULT = 8;

interface Options extends ProgramOptions, Pick<PlaytestOptions, 'games' | 'effort' | 'maxMoves'> {
  workers?: number;
  bot?: string[];
}

export default async function playtest(names: string[], options: Options): Promise<void> {
  const { workers = Math.min(availableParallelism(), MOST_BY_DEFAULT), games = Infinity } = options;
  const sources = readSources(names);
  const threads = new PlaytestThreads(Math.min(workers, games) - 1, { names, options, sources });
  const progress = new Progress();
  try {
    const program = await loadProgram(names, options, sources);
    const { bot, bots } = botsOf(options.bot ?? []);
    const tester = new Playtester(program, { ...options, bot, bots });
    const { outline } = tester;
    const total = outline.plan.games;
    const report = await sharePlaytest(outline, threads.workers(outline.plan), {
      here: (from, to) => setImmediate().then(() => tester.play(from, to)),
      onProgress: ({ played }) =>
        progress.update(
          () => `Played ${figure(played)} of ${figure(total)} games (${percent(played / total)})`,
        ),
    }).finally(() => progress.clear());
    if (options.json) printJson(report);
    else print(reportText(report));
  } finally {
    await threads.stop();
  }
}

/** Each is NAME or PLAYER=NAME. The library refuses a name that is no bot's. */
function botsOf(given: string[]): Pick<PlaytestOptions, 'bot' | 'bots'> {
  const seats = given.map((text) => {
    const at = text.lastIndexOf('=');
    return [
      text.slice(0, Math.max(at, 0)).trim(),
      text
        .slice(at + 1)
        .trim()
        .toLowerCase() as BotName,
    ] as const;
  });
  const { '': bot, ...bots } = Object.fromEntries(seats);
  return { bot, bots };
}

function reportText(report: PlaytestReport): string {
  const { games, seed, bots, effort, neverFired, untried } = report;
  const seats = Object.entries(bots).map(
    ([player, bot]) => `${player}: ${bot === 'mcts' ? `mcts, effort ${effort}` : bot}`,
  );
  const outcomes = outcomesOf(report);
  const width = Math.max(...outcomes.map(({ label }) => label.length));
  const row = (label: string, count: string, rate: string, interval: string): string =>
    `${label.padEnd(width)}  ${count.padStart(Math.max(5, figure(games).length))}  ${rate.padStart(6)}  ${interval}`;
  return [
    `${counted(games, 'game')} with seed ${seed}. ${seats.join('; ')}.`,
    '',
    row('', 'games', 'rate', '95% interval'),
    ...outcomes.map((each) => row(each.label, figure(each.count), percent(each.rate), intervalText(each))),
    ...unfinishedText(report),
    '',
    `Moves in a game: ${lengthText(report)}`,
    `Legal moves: ${branchingText(report)}`,
    `Never fired: ${neverFired.join(', ') || 'none'}`,
    ...(untried.length > 0 ? [`Not tried, since bots take no actions: ${untried.join(', ')}`] : []),
  ].join('\n');
}
