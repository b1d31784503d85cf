import type { Machine } from '../../machine.ts';
import { UNDECIDED } from '../../machine/scheduler.ts';
import { ListingChooser, type Request } from '../../game/choosers.ts';
import type { Branches } from './branches.ts';
import type { StateCodec } from './state-codec.ts';

/** After so many choices in one superstep, the oldest copy is served. */
const MOST_CHOICES = 1000;

/** What a run of `Orders` needs from the search that makes it. */
export interface OrderSearch {
  branches: Branches;
  codec: StateCodec;
  /** Whatever else makes one moment differ from another. */
  more(): number[];
  /** A run that comes back to a moment of its own is given up too, and not run on to see whether it ever ends. */
  skipsCircles?: boolean;
}

/**
 * Sends the enabled messages of one run of a superstep in the order that the branches decide. A run that comes to a
 * moment that an earlier one stood at is given up as `UNDECIDED`, so n independent messages cost about 2^n runs and not n!.
 */
export class Orders extends ListingChooser {
  /** The two charts at the last choice that was not the oldest: the one passed over and the one chosen. */
  swapped: number[] = [];
  /** It took an alternative other than a rule's first. */
  tookAlternative = false;
  /** The run went on too long for its later choices to be tried. */
  isCutShort = false;
  private readonly made: number[] = [];
  private readonly search: OrderSearch;
  private readonly earlier: Set<string>;
  private readonly own = new Set<string>();
  private readonly script: readonly number[];

  /** `earlier` is shared by the runs of one transaction. `script` holds choices that are fixed. */
  constructor(machine: Machine, search: OrderSearch, earlier: Set<string>, script: readonly number[] = []) {
    super(machine);
    this.search = search;
    this.earlier = earlier;
    this.script = script;
  }

  /** The choices that run it again. There is always one, since the scheduler left to itself lists nothing, which can show. */
  get order(): number[] {
    const length = Math.max(this.made.findLastIndex((index) => index > 0) + 1, this.script.length, 1);
    return Array.from({ length }, (_, place) => this.made[place] ?? 0);
  }

  protected pick(requests: Request[]): number | undefined {
    const { scheduler } = this.machine;
    const { branches, codec } = this.search;
    const fixed = this.script.at(this.made.length);
    if (fixed === undefined && branches.isOnNewGround) {
      const moment = codec.describeMoment([Number(this.tookAlternative), ...this.search.more()]);
      this.isCutShort = this.made.length >= MOST_CHOICES;
      if (this.isCutShort || (this.own.has(moment) && !this.search.skipsCircles)) {
        scheduler.chooser = undefined;
        return 0;
      }
      if (this.earlier.has(moment)) {
        scheduler.fail(UNDECIDED, 0);
        return undefined;
      }
      this.earlier.add(moment);
      this.own.add(moment);
    }
    const index = Math.min(fixed ?? branches.choose(requests.length), requests.length - 1);
    if (index > 0 || this.swapped.length === 0)
      this.swapped = [0, index || 1].map((each) => scheduler.cutOf(requests[each].copy).chart.index);
    this.tookAlternative ||= this.isLaterAlternative(requests[index]);
    this.made.push(index);
    return index;
  }
}
