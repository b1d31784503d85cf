import { ELAPSE, type Specification } from '../../index.ts';
import { BROKEN, HALF_SECOND, START, type Moment, type Monitor, type Plant } from './generators/plants.ts';
import { Oracle, Refused, type Event, type Outcome, type State } from './interpreter/oracle.ts';
import { elapse } from './walk.ts';

/** One way in which the system can answer an event. */
interface Answer {
  /** Nothing if it is refused. */
  to?: Place;
  broken: Monitor[];
  /** The monitors that did not wait all through it, and `TIME` if it is a wait. */
  paid: Set<Monitor | typeof TIME>;
  meetsHope: boolean;
}

interface Place {
  state: State;
  values: Moment['state'];
  at: number[];
  /** For each event, the answers that keep to the assumptions. */
  events: Answer[][];
}

const TIME = 'time';

function fixpoint(start: Place[], next: (set: Set<Place>) => Place[]): Set<Place> {
  for (let set = new Set(start); ;) {
    const after = new Set(next(set));
    if (after.size === set.size) return set;
    set = after;
  }
}

/** Every run of a plant's rules on the oracle, beside its monitors. Questions are answered by the fixpoints of the textbooks. */
export class Runs {
  private readonly plant: Plant;
  private readonly monitors: Monitor[];
  private readonly places: Place[];
  private readonly fairness: (Monitor | typeof TIME)[];

  /** The specification holds the rules alone. */
  constructor(specification: Specification, plant: Plant, isEveryOrder: boolean) {
    const oracle = new Oracle(specification);
    this.plant = plant;
    this.monitors = [...plant.requirements, ...plant.assumptions];
    this.fairness = [TIME, ...plant.assumptions.filter(({ waits }) => waits)];
    const root = { state: oracle.setUp([]), values: START, at: this.monitors.map(() => 0), events: [] };
    const known = new Map<string, Place>([['', root]]);
    for (const place of known.values()) {
      const events: Event[] =
        place === root
          ? [{ verb: '#start', sender: null, args: {} }]
          : [...oracle.offered(place.state), elapse(0.5)];
      for (const event of events) {
        const outcomes = oracle.inEveryOrder(place.state, event).slice(0, isEveryOrder ? Infinity : 1);
        const answers = outcomes.map((outcome) => this.answer(place, event, outcome));
        for (const answer of answers.filter(
          ({ broken }) => !broken.some((each) => plant.assumptions.includes(each)),
        )) {
          const key = answer.to && oracle.key(answer.to.state) + answer.to.at.join();
          if (key && !known.has(key)) known.set(key, answer.to!);
          if (key) answer.to = known.get(key);
        }
        place.events.push(
          answers.filter(({ broken }) => !broken.some((each) => plant.assumptions.includes(each))),
        );
      }
    }
    this.places = [...known.values()];
  }

  get hasFault(): boolean {
    return this.places.some(({ events }) => events.flat().some(({ to }) => !to));
  }

  breaks(monitor: Monitor): boolean {
    const { places } = this;
    if (!monitor.waits)
      return places.some(({ events }) =>
        events.flat().some(({ to, broken }) => to && broken.includes(monitor)),
      );
    const some = (place: Place, test: (answer: Answer) => boolean): boolean =>
      place.events.flat().some((answer) => !answer.paid.has(monitor) && test(answer));
    const endless = fixpoint(places, (outer) =>
      this.fairness.reduce((left, fair) => {
        const paying = fixpoint([], (inner) =>
          places.filter((place) =>
            some(place, ({ to, paid }) => inner.has(to!) || (paid.has(fair) && outer.has(to!))),
          ),
        );
        return left.filter((place) => paying.has(place));
      }, places),
    );
    return endless.size > 0;
  }

  keepsHope(): boolean {
    const places = this.places.slice(1);
    const hopeful = fixpoint([], (set) =>
      places.filter(
        ({ values, events }) =>
          this.plant.hope.isMet({ event: '', state: values }) ||
          events.flat().some(({ to, meetsHope }) => to && (meetsHope || set.has(to))),
      ),
    );
    return hopeful.size === places.length;
  }

  /** Piterman, Pnueli and Sa'ar's formula for GR(1), with the goals and the fairness on transitions. */
  isRealizable(): boolean {
    const { places } = this;
    const forcing = (test: (answer: Answer, to: Place) => boolean): Place[] =>
      places.filter(({ events }) =>
        events.every(
          (answers) =>
            answers.length === 0 ||
            answers.some((each) => each.to && each.broken.length === 0 && test(each, each.to)),
        ),
      );
    const goals = [undefined, ...this.plant.requirements.filter(({ waits }) => waits)];
    const winning = fixpoint(places, (z) =>
      goals.reduce((left, goal) => {
        const reaching = fixpoint([], (y) =>
          this.fairness.flatMap((fair) => [
            ...fixpoint(places, (x) =>
              forcing(
                ({ paid }, to) =>
                  z.has(to) && (!goal || paid.has(goal) || y.has(to) || (!paid.has(fair) && x.has(to))),
              ),
            ),
          ]),
        );
        return left.filter((place) => reaching.has(place));
      }, places),
    );
    return winning.has(places[0]);
  }

  private answer(from: Place, event: Event, outcome: Outcome | Refused): Answer {
    const { monitors, plant } = this;
    const answer: Answer = {
      broken: [],
      paid: new Set(event.verb === ELAPSE ? [TIME] : []),
      meetsHope: false,
    };
    const at = [...from.at];
    let state = from.values;
    const show = (name: string): void => {
      const moment = { event: name, state };
      answer.meetsHope ||= plant.hope.isMet(moment);
      for (const [index, monitor] of monitors.entries()) {
        at[index] = monitor.next(at[index], moment);
        if (at[index] === BROKEN) answer.broken.push(monitor);
        if (at[index] <= 0) [at[index]] = [0, answer.paid.add(monitor)];
      }
    };
    for (const { sender, verb, property, args } of outcome instanceof Refused ? [event] : outcome.trace) {
      if (property) state = { ...state, [String(sender)]: String(args.to) };
      show(`${sender} ${verb}`);
    }
    if (event.verb === ELAPSE) show(HALF_SECOND);
    return outcome instanceof Refused
      ? answer
      : { ...answer, to: { state: outcome.state, values: state, at, events: [] } };
  }
}
