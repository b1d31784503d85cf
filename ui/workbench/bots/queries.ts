import { fetchSources } from '../../../games/fetch-sources.ts';
import {
  chooseMove,
  LEVELS,
  PlayoutError,
  Trainer,
  type Game,
  type GameEvent,
  type Learnt,
} from '../../../index.ts';
import type { Rules, SavedMove } from '../../../protocols/session.ts';
import type { TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';
import type { Level } from './levels.ts';

/** The bots' worker keeps a copy of the game, so that each move costs it only the moves since the last. */
let copy: Game | undefined;
/** The tutor's worker keeps this. */
let trainer: Trainer | undefined;

const SHIPPED = import.meta.glob<string>('../../../games/*/learnt.json', {
  query: '?raw',
  import: 'default',
});
/** Comparing the methods of search is cut off after so many milliseconds. */
const LONGEST_CONTEST = 10_000;

export function start(
  context: TextContext,
  { position, judges, secret, opening }: Rules,
  seed: number,
): void {
  copy = programOf(context).start({ position, judges, secret, opening, seed });
}

/** The game is now its first `kept` moves, then these, and then the events of a move begun. */
export function choose(
  _: TextContext,
  kept: number,
  moves: SavedMove[],
  pending: GameEvent[],
  { bot, name, effort, seconds }: Level,
  learnt: Learnt | undefined,
): { events: GameEvent[]; text: string } | undefined {
  if (!copy) throw new PlayoutError('The bot has no game.');
  while (copy.pending.length > 0 || copy.history.length > kept) copy.undo();
  for (const move of moves) {
    const outcome = copy.replay(move);
    if (!outcome.ok) throw new PlayoutError(`The bot cannot follow the game. ${outcome.refusal.message}`);
  }
  if (pending.length > 0) copy.play(pending);
  // The time counts from when the search begins, since the first one has much to compile.
  let end: number | undefined;
  const move = chooseMove(copy, {
    bot,
    effort,
    ...(name && LEVELS[name]),
    learnt,
    shouldStop: () => performance.now() > (end ??= performance.now() + seconds * 1000),
  });
  if (!move) return undefined;
  // Where the move asks something of another player, that is theirs to answer.
  const { events } = move;
  const others = events.findIndex(({ sender }) => sender !== events[0].sender);
  return others < 0
    ? { events, text: copy.notate(move) }
    : { events: events.slice(0, others), text: events[0].text };
}

/** Gives what a bundled game ships, if these are just its rules and no more learning `isAsked` for. Otherwise it gets ready to `learn`. */
export async function beginLearning(
  context: TextContext,
  bundled: string | undefined,
  known: Learnt | undefined,
  isAsked: boolean,
): Promise<Learnt | undefined> {
  const {
    sources,
    saved,
    options: { without = [], settings = {} },
  } = context;
  const text = await SHIPPED[`../../../games/${bundled}/learnt.json`]?.();
  const shipped: Learnt | undefined = text && JSON.parse(text);
  const texts = (files: TextContext['sources'] = []): string =>
    JSON.stringify(files.map((file) => file.text));
  const isAltered =
    saved ||
    without.length > 0 ||
    Object.keys(settings).length > 0 ||
    texts(sources) !== texts(await fetchSources(bundled ?? ''));
  if (shipped && !isAltered && !isAsked) return shipped;
  trainer = new Trainer(programOf(context).start({ seed: 0, drivesDevices: false }), {
    from: known ?? shipped,
  });
  return undefined;
}

/** Plays whole games, until so many seconds have passed. */
export function learn(_: TextContext, seconds: number): { learnt: Learnt; seconds: number } {
  if (!trainer) throw new PlayoutError('The bot has no game.');
  const began = performance.now();
  while (performance.now() - began < 1000 * seconds) trainer.play();
  return { learnt: trainer.learnt, seconds: (performance.now() - began) / 1000 };
}

export function endLearning(context: TextContext): Learnt {
  const end = performance.now() + LONGEST_CONTEST;
  trainer?.compareMethods(() => performance.now() > end);
  return learn(context, 0).learnt;
}
