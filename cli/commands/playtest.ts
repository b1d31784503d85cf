import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import {
  comparePlaytests,
  measureSkill,
  Playtester,
  sharePlaytest,
  type BotName,
  type PlaytestOptions,
  type PlaytestReport,
  type SkillRung,
} from '../../index.ts';
import { GAMES_WITH_BEST } from '../../internal.ts';
import { counted } from '../../protocols/counted.ts';
import {
  advantageText,
  branchingText,
  comparisonRows,
  figure,
  intervalText,
  lengthText,
  outcomesOf,
  percent,
  unfinishedText,
} from '../../protocols/playtest-text.ts';
import { learntFor, type LearntOptions } from '../learnt-file.ts';
import { loadProgram } from '../load-program.ts';
import { PlaytestThreads } from '../playtest-threads.ts';
import { Progress } from '../progress.ts';
import { readSources } from '../read-sources.ts';
import { print, printJson, report } from '../terminal.ts';

/** Each thread compiles the rules for itself, so on a large machine more would mostly cost memory. */
const MOST_BY_DEFAULT = 8;

interface Options extends LearntOptions, Pick<PlaytestOptions, 'games' | 'effort' | 'maxMoves'> {
  workers?: number;
  bot?: string[];
  skill?: boolean;
  with?: string[];
}

type Findings = PlaytestReport & { skill?: SkillRung[] };

export default async function playtest(names: string[], options: Options): Promise<void> {
  const others = options.with && [...names, ...options.with];
  // A file that is missing is best told before the first playtest.
  if (others) readSources(others);
  const found = await study(names, options);
  if (!others) return options.json ? printJson(found) : print(reportText(found));
  const variant = await study(others, { ...options, seed: found.seed });
  const changes = comparePlaytests(found, variant);
  if (options.json) return printJson({ ...found, variant, changes });
  const [title, rows] = [`With ${options.with?.join(', ')}`, comparisonRows(found, variant)];
  const table = columns([['', 'without', 'with', 'change', '95% interval'], ...rows]);
  print([reportText(found), '', `${title}: ${reportText(variant)}`, '', ...table].join('\n'));
}

async function study(names: string[], options: Options): Promise<Findings> {
  const { bot = options.skill ? 'best' : undefined, bots } = botsOf(options.bot ?? []);
  const hasBest = options.skill === true || [bot, ...Object.values(bots ?? {})].includes('best');
  const {
    workers = Math.min(availableParallelism(), MOST_BY_DEFAULT),
    games = hasBest ? GAMES_WITH_BEST : undefined,
  } = options;
  const sources = readSources(names);
  const threads = new PlaytestThreads(Math.min(workers, games ?? Infinity) - 1, { names, options, sources });
  const progress = new Progress();
  try {
    const program = await loadProgram(names, options, sources);
    const play = (given: PlaytestOptions): Promise<PlaytestReport> => {
      const tester = new Playtester(program, given);
      const { outline } = tester;
      const total = outline.plan.games;
      return sharePlaytest(outline, threads.workers(outline.plan), {
        here: (from, to) => setImmediate().then(() => tester.play(from, to)),
        onProgress: ({ played }) =>
          progress.update(
            () => `Played ${figure(played)} of ${figure(total)} games (${percent(played / total)})`,
          ),
      }).finally(() => progress.clear());
    };
    const given = { ...options, games, bot, bots, learnt: undefined };
    if (!hasBest) return await play(given);
    const plan = {
      ...new Playtester(program, given).outline.plan,
      learnt: learntFor(names, options, program, report),
    };
    const found = await play(plan);
    return options.skill ? { ...found, skill: await measureSkill(plan, play) } : found;
  } finally {
    await threads.stop();
  }
}

/** The first column is set to the left, the last is left as it is, and the others are set to the right. */
function columns(rows: string[][]): string[] {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  const set = (cell: string, at: number): string =>
    at === 0 ? cell.padEnd(widths[0]) : at === widths.length - 1 ? cell : cell.padStart(widths[at]);
  return rows.map((row) => row.map(set).join('  '));
}

function skillText(rungs: SkillRung[]): string[] {
  const rows = rungs.map(({ stronger, weaker, games, score }) => [
    `Effort ${figure(stronger)} against ${weaker === 0 ? 'random' : figure(weaker)}`,
    figure(games),
    percent(score.rate),
    intervalText(score),
  ]);
  return ['', ...columns([['Skill', 'games', 'score', '95% interval'], ...rows])];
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

function reportText(found: Findings): string {
  const { games, seed, bots, effort, neverFired, untried, skill } = found;
  const seats = Object.entries(bots).map(
    ([player, bot]) => `${player}: ${bot === 'random' ? bot : `${bot}, effort ${effort}`}`,
  );
  const outcomes = outcomesOf(found);
  const width = Math.max(...outcomes.map(({ label }) => label.length));
  const row = (label: string, count: string, rate: string, interval: string): string =>
    `${label.padEnd(width)}  ${count.padStart(Math.max(5, figure(games).length))}  ${rate.padStart(6)}  ${interval}`;
  return [
    `${counted(games, 'game')} with seed ${seed}. ${seats.join('; ')}.`,
    '',
    row('', 'games', 'rate', '95% interval'),
    ...outcomes.map((each) => row(each.label, figure(each.count), percent(each.rate), intervalText(each))),
    ...unfinishedText(found),
    ...advantageText(found),
    ...(skill ? skillText(skill) : []),
    '',
    `Moves in a game: ${lengthText(found)}`,
    `Legal moves: ${branchingText(found)}`,
    `Never fired: ${neverFired.join(', ') || 'none'}`,
    ...(untried.length > 0 ? [`Not tried, since bots take no actions: ${untried.join(', ')}`] : []),
  ].join('\n');
}
