import { BOARD_PAIRINGS } from './board-pairings.ts';
import type { Pairing } from './lockstep.ts';
import { TABLE_PAIRINGS } from './table-pairings.ts';

/** Each with the number of games that the conformance run plays. */
export const PAIRINGS: [pairing: Pairing, games: number][] = [...BOARD_PAIRINGS, ...TABLE_PAIRINGS];
