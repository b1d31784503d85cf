import { below, nextState } from './chance.ts';

/**
 * Takes the place of chance, and gives each outcome in turn. Once there would be more than `most`, the further draws of a
 * run are a sample that is always the same.
 */
export class Outcomes {
  /** Whether some run has had such draws. */
  isSampled = false;
  /** Of the last run: whether it drew at all, and into how many outcomes its draws divided. */
  drew = false;
  width = 1;
  private readonly most: number;
  private readonly decisions: { taken: number; count: number }[] = [];
  private made = 0;
  private runs = 0;
  /** The state of the sample, once this run has come to it. */
  private sample: number | undefined;

  constructor(most: number) {
    this.most = most;
  }

  /** Starts the present outcome's run, again if need be. */
  begin(): (state: number, count: number) => number {
    [this.drew, this.width, this.made, this.sample] = [false, 1, 0, undefined];
    return this.draw;
  }

  /** Goes on to the next outcome, if there is one. */
  next(): boolean {
    const { decisions } = this;
    this.runs++;
    for (let last = decisions.at(-1); last; last = decisions.at(-1)) {
      if (++last.taken < last.count) return true;
      decisions.pop();
    }
    return false;
  }

  private readonly draw = (_state: number, count: number, split?: number): number => {
    this.drew = true;
    if (
      split !== undefined &&
      split > 0 &&
      split < count &&
      this.sample === undefined &&
      this.width * 2 <= this.most
    )
      return this.draw(0, 2) * split;
    if (this.sample === undefined && this.width * count <= this.most) {
      this.width *= Math.max(1, count);
      return (this.decisions[this.made++] ??= { taken: 0, count }).taken;
    }
    this.isSampled = true;
    return below((this.sample = nextState(this.sample ?? this.runs)), count);
  };
}
