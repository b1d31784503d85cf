import type { Origin } from '../../games/records/origin.ts';
import { nameKey } from '../../index.ts';
import type { Resumed, Rules } from '../../protocols/session.ts';
import { wholeLine } from '../variations.ts';
import type { Level } from './bots/levels.ts';

/** All that is given to a program beside its text. */
export type Setup = Pick<
  Rules,
  'settings' | 'without' | 'position' | 'seed' | 'judges' | 'secret' | 'opening' | 'strategy' | 'saved'
>;

/** Of a game that came from a record: the author's own set-up, and the one that the record put in its place. */
export interface Imported {
  before: Setup;
  given: Setup;
  /** All that the record holds beside the game, for an export. */
  origin?: Origin;
  /** The settings that end with the game. */
  ruleSettings?: string[];
}

/** A game as plain data, from which it can go on. */
export interface KeptGame {
  setup: Setup;
  played: Resumed;
  imported: Imported | null;
  bots: [player: string, level: Level][];
  botsStopped: boolean;
}

/** The game in progress, and those that it took the place of, the latest first. */
export interface KeptGames {
  game?: KeptGame;
  earlier: readonly KeptGame[];
}

export function setupOf({
  settings,
  without,
  position,
  seed,
  judges,
  secret,
  opening,
  strategy,
  saved,
}: Setup): Setup {
  return { settings, without, position, seed, judges, secret, opening, strategy, saved };
}

/** The set-up once an imported game is over. Its other settings stay, and so does what the author has changed since. */
export function ownSetup({ imported, ...now }: Setup & { imported: Imported | null }): Setup {
  if (!imported) return setupOf(now);
  const { before, given, ruleSettings = [] } = imported;
  const ends = (name: string): boolean => ruleSettings.some((each) => nameKey(each) === nameKey(name));
  const switchedOn = before.without.filter((name) => !given.without.includes(name));
  const stillOff = now.without.filter(
    (name) => before.without.includes(name) || !given.without.includes(name),
  );
  return {
    settings: Object.fromEntries([
      ...Object.entries(now.settings).filter(([name]) => !ends(name)),
      ...Object.entries(before.settings).filter(([name]) => ends(name)),
    ]),
    without: [...new Set([...switchedOn, ...stillOff])],
    position: before.position,
    seed: now.seed === given.seed ? before.seed : now.seed,
    judges: undefined,
    secret: undefined,
    opening: undefined,
    strategy: now.strategy === given.strategy ? before.strategy : now.strategy,
    saved: undefined,
  };
}

/** In its longest line. */
export function movesIn({ played }: KeptGame): number {
  const lines = [played.moves, ...(played.variations ?? []).map((each) => wholeLine(played.moves, each))];
  return Math.max(...lines.map((line) => line.filter(({ isTimePassing }) => !isTimePassing).length));
}
