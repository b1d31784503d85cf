import { PlayoutError } from '../../machine/playout-error.ts';

/** The ways in which `best` can search. */
export const METHODS = ['alpha-beta', 'expectimax', 'rollouts', 'uct', 'rave'] as const;
export type Method = (typeof METHODS)[number];

/** Weights, worths and alpha-beta's scores are whole numbers, of which so many make one unit of log odds. */
export const POINTS = 1000;

/** What self-play has taught about a game, as plain data. It names only things of the model, so it outlives an edit. */
export interface Learnt {
  format: 'playout-learnt';
  version: 1;
  /** The games of self-play behind it. */
  games: number;
  method: Method;
  /** The work for each move at which the methods were compared, or 0. */
  comparedAt: number;
  /** Whether having to move is seldom a burden, so that alpha-beta may prune as if a player could pass. */
  prunes: boolean;
  /** By kind of piece: what a player loses with one, on average. */
  worth: Record<string, number>;
  /** By feature, then by player: its weights on an empty board, followed by those on a full one. */
  weights: Record<string, number[][]>;
}

export const NOTHING_LEARNT: Learnt = {
  format: 'playout-learnt',
  version: 1,
  games: 0,
  method: 'uct',
  comparedAt: 0,
  prunes: false,
  worth: {},
  weights: {},
};

function isRecordOf(value: unknown, test: (each: unknown) => boolean): boolean {
  return typeof value === 'object' && value !== null && Object.values(value).every(test);
}

function isListOf(value: unknown, test: (each: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(test);
}

/** Throws a `PlayoutError` unless the value is what `train` gives. */
export function checkLearnt(value: unknown): asserts value is Learnt {
  const { format, version, games, method, comparedAt, prunes, worth, weights } = (value ?? {}) as Learnt;
  const isWeight = (each: unknown): boolean => typeof each === 'number' && Math.abs(each) < 1e9;
  const isSound =
    format === NOTHING_LEARNT.format &&
    version === NOTHING_LEARNT.version &&
    [games, comparedAt].every((count) => Number.isInteger(count) && count >= 0) &&
    METHODS.includes(method) &&
    typeof prunes === 'boolean' &&
    isRecordOf(worth, isWeight) &&
    isRecordOf(weights, (table) => isListOf(table, (row) => isListOf(row, isWeight)));
  if (!isSound) throw new PlayoutError('This is not what "playout train" writes.');
}
