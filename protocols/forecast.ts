import { GAME, PlayoutError, type Game, type TraceEntry, type Value } from '../index.ts';
import { isSquare } from './event-text.ts';
import { unpack, type Offer } from './offers.ts';

/** Where the rules allow an attempt that will fail, what each attempt would come to as far as its player can know. */

/** An order with all its parts given but one. */
export interface Attempts {
  verb: string;
  args: Record<string, Value>;
  role: string;
}

export interface Forecast {
  /** The answers that would do something. */
  working: Value[];
  /** What the player would be told of a few of the others. */
  reasons: [value: Value, told: string][];
}

const MOST_TRIED = 1000;
const MOST_REASONS = 60;

interface Trial {
  value: Value;
  /** Every change, as text. */
  changes: string[];
  /** The rules that acted, and their verbs. */
  course: string;
  told: string;
}

function trialOf(value: Value, player: string, trace: TraceEntry[]): Trial {
  const isChange = ({ verb, told }: TraceEntry): boolean => verb.startsWith('#') && told === undefined;
  return {
    value,
    // What the game itself keeps, such as a count of turns, changes with a failure too.
    changes: trace
      .filter(
        (entry) =>
          isChange(entry) && entry.sender !== GAME && (entry.sender !== null || entry.squares.length > 0),
      )
      .map(({ text }) => text),
    course: trace.map(({ rule, verb }) => `${rule} ${verb}`).join(),
    told: trace.flatMap(({ told, sender }) => (sender === player ? (told ?? []) : [])).join(' '),
  };
}

/** Of all the Squares that can be named, most are out of reach. So a shot that hits nothing is known by going another way than those. */
function usualCourse(trials: Trial[]): string | undefined {
  const [middle] = trials
    .map(({ course }) => course)
    .sort()
    .slice(trials.length >> 1);
  const usual = trials.filter(({ course }) => course === middle);
  return usual.length > trials.length / 2 && usual.every(({ changes }) => changes.length === 0)
    ? middle
    : undefined;
}

/**
 * Each attempt is tried in a game that agrees only with what the player sees, so the answer tells nothing else. Gives
 * nothing if they all work, or if the rules have no word for those that do not.
 */
export function forecast(
  game: Game,
  player: string,
  offers: Offer[],
  { verb, args, role }: Attempts,
): Forecast | undefined {
  const given = Object.entries(args);
  const fitting = offers
    .filter(
      (offer) =>
        offer.verb === verb &&
        Object.keys(offer.args).length === given.length + 1 &&
        Object.hasOwn(offer.args, role),
    )
    .filter((offer) =>
      given.every(
        ([name, value]) =>
          name !== role && Object.hasOwn(offer.args, name) && offer.args[name].includes(value),
      ),
    )
    .map((offer) => ({
      ...offer,
      args: { ...offer.args, ...Object.fromEntries(given.map(([name, value]) => [name, [value]])) },
    }));
  const events = unpack(fitting);
  if (events.length === 0 || events.length > MOST_TRIED || game.pending.length > 0) return undefined;
  let guessed: Game;
  try {
    guessed = game.guess(player, 0);
  } catch (error) {
    if (error instanceof PlayoutError) return undefined;
    throw error;
  }
  const trials = events
    .map((event) =>
      trialOf(event.args[role], player, guessed.preview(event, () => guessed.history.at(-1)?.trace) ?? []),
    )
    .sort((one, other) => (typeof one.value === 'number' ? one.value - Number(other.value) : 0));
  const usual = events.every((event) => isSquare(game.model, event.args[role]))
    ? usualCourse(trials)
    : undefined;
  // To ask for more than can be had does no more than to ask for just that.
  const works = ({ value, changes, course }: Trial, index: number): boolean =>
    usual === undefined
      ? changes.length > 0 &&
        (typeof value !== 'number' || changes.join() !== trials[index - 1]?.changes.join())
      : course !== usual;
  const [working, idle] = [trials.filter(works), trials.filter((trial, index) => !works(trial, index))];
  if (idle.every(({ told }) => told === '')) return undefined;
  return {
    working: working.map(({ value }) => value),
    reasons: idle.length > MOST_REASONS ? [] : idle.map(({ value, told }) => [value, told]),
  };
}
