import type { Analysis } from '../../charts/analysis/footprint.ts';
import type { Chart } from '../../charts/model/chart.ts';
import type { Message } from '../../charts/model/query.ts';
import type { Lowered, LoweredChart } from '../forms/cuts.ts';
import type { Optimisations } from '../forms/optimisations.ts';
import type { Offer, Signature, Signatures } from '../forms/signatures.ts';
import type { Groundwork } from './query/query-code.ts';

/** A program after every pass but the writing of code. */
export interface Prepared extends Groundwork {
  analysis: Analysis;
  lowered: Lowered;
  signatures: Signatures;
  offers: Offer[];
  /** Each chart's place in the program. */
  indexes: Map<Chart, number>;
  /** By signature. */
  prohibitions: Map<Signature, { message: Message; site: number }[]>;
  /** The charts that name a message of the signature anywhere. */
  concerned: Map<Signature, LoweredChart[]>;
  /** By signature: 1 for a player's move, 2 for a player's action, 0 for any other event. */
  isMove: Uint8Array;
  optimisations: Optimisations;
}
