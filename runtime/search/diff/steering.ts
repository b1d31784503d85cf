import { ownOf } from './changes.ts';
import { Landmarks } from './landmarks.ts';
import type { Pair, Parting, Run } from './pair.ts';
import { Walk } from './walk.ts';

interface Place {
  /** The shortest run known to a landmark. */
  run: Run;
  nearness: number;
  /** The walks that have set out from it. */
  visits: number;
}

/** The steps of a walk from a landmark. */
const STRIDE = 8;
/** Of so many places drawn, the most promising is taken. */
const RIVALS = 6;
const FOLLOW_UPS = 8;
const LONGEST_PERIOD = 4;
const MOST_PLACES = 20_000;

/** Go-Explore: keeps the shortest run to each landmark of the changed sentences, and walks on from the least tried. */
export class Steering {
  /** Only runs of fewer steps are wanted. */
  bound = Infinity;
  private readonly pair: Pair;
  private readonly landmarks: Landmarks[];
  private readonly families = new Map<number, { byLandmark: Map<number, Place>; places: Place[] }>();
  private walk: Walk | undefined;
  /** The nearest place that the latest walks have found, or found a shorter run to. It is followed up for a while. */
  private lead: Place | undefined;

  /** Make it inside `pair.at`. */
  constructor(pair: Pair) {
    const specifications = pair.sides.map(({ machine }) => machine.prepared.analysis.specification);
    this.pair = pair;
    this.landmarks = pair.sides.map(
      (side, index) => new Landmarks(side, ownOf(specifications[index], specifications[1 - index])),
    );
    this.note();
  }

  get hasPlaces(): boolean {
    return this.families.size > 0;
  }

  /** Notes the landmarks where the pair stands. */
  readonly note = (): void => {
    const { run, sides } = this.pair;
    if (sides[0].machine.isOver) return;
    for (const [side, landmarks] of this.landmarks.entries())
      landmarks.look((number, landmark, nearness) => {
        let family = this.families.get(2 * number + side);
        if (!family) this.families.set(2 * number + side, (family = { byLandmark: new Map(), places: [] }));
        const known = family.byLandmark.get(landmark);
        if (known ? known.run.length <= run.length : family.places.length === MOST_PLACES) return;
        const place = Object.assign(known ?? { nearness }, { run, visits: 0 });
        if (!known) family.places.push(place);
        family.byLandmark.set(landmark, place);
        if (run === this.walk?.run && nearness > (this.lead?.nearness ?? 0)) this.lead = place;
      });
  };

  advance(): Parting | undefined {
    if (!this.walk || this.walk.hasEnded || this.walk.run.length >= this.bound) this.walk = this.setOut();
    return this.walk.advance(this.note);
  }

  private setOut(): Walk {
    const { draws } = this.pair;
    const { places } = [...this.families.values()][draws.below(this.families.size)];
    const promise = ({ run, nearness, visits }: Place): number =>
      run.length >= this.bound ? 0 : 2 ** (8 * nearness) / (1 + visits);
    let best = places[0];
    for (let drawn = 0; drawn < RIVALS; drawn++) {
      const rival = places[draws.below(places.length)];
      if (drawn === 0 || promise(rival) > promise(best)) best = rival;
    }
    if (this.lead && this.lead.visits >= FOLLOW_UPS) this.lead = undefined;
    if (this.lead && draws.below(3) > 0) best = this.lead;
    best.visits++;
    let { run } = best;
    while (run.last && run.length >= this.bound) run = run.last.run;
    const period = draws.below(8) === 0 ? 1 + draws.below(LONGEST_PERIOD) : 0;
    return new Walk(
      this.pair,
      run,
      Math.min(run.length + (period > 0 ? 3 : 1) * STRIDE, this.bound - 1),
      period,
    );
  }
}
