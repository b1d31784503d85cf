import { Dice } from './dice.ts';

/** What a monitor is shown: each event with the state after it, and then the end of each half second. */
export interface Moment {
  event: string;
  state: Record<string, string>;
}

export const HALF_SECOND = 'half a second';
export const BROKEN = -1;

/** A sentence's meaning, written apart from the engine as an automaton over numbers. It starts at 0, and with `waits` it must not stay above that. */
export interface Monitor {
  text: string;
  next(at: number, moment: Moment): number;
  waits?: boolean;
}

export interface Plant {
  rules: string;
  requirements: Monitor[];
  assumptions: Monitor[];
  /** What is claimed to be always possible. */
  hope: { text: string; isMet(moment: Moment): boolean };
}

export const START = { gate: 'up', lamp: 'off' };
const VALUES = { gate: ['up', 'down'], lamp: ['off', 'on'] };
const INPUTS = ['user taps', 'user pulls', 'user kicks'];
const OUTPUTS = ['bell rings', 'horn sounds'];

/** A small system with alternatives, priorities and bans, and things to require and assume of it. */
export function plant(seed: number): Plant {
  const dice = new Dice(seed);
  const isTimed = dice.percent(30);
  const isFree = dice.percent(50);
  const test = () => {
    const name = dice.of(['gate', 'lamp'] as const);
    const value = dice.of(VALUES[name]);
    return {
      name,
      value,
      text: `the ${name} is ${value}`,
      holds: ({ state }: Moment) => state[name] === value,
    };
  };
  const action = (): string => {
    const { name, value } = test();
    return dice.percent(55) ? `the ${name} changes to ${value}` : `the ${dice.of(OUTPUTS)}`;
  };
  const other = (than: string): string =>
    [action(), action(), 'the horn sounds', 'the bell rings'].find((each) => each !== than)!;
  const body = (first = action()): string =>
    isFree || dice.percent(40)
      ? `${first} or ${other(first)}`
      : dice.pick(first, `${first} and ${other(first)}`);
  const triggers = [...INPUTS, ...dice.some(1, 2, () => dice.of(INPUTS))];
  const names = triggers.map((_, at) => `Rule${'ABCDE'[at]}`);
  const rules = [
    'The gate is either up or down. The lamp is either off or on.',
    ...triggers.map(
      (input, at) =>
        `${names[at]}: when the ${input}, ${dice.percent(35) ? `if ${test().text}, ` : ''}${body()}.`,
    ),
    'when the user kicks, if the gate is down and the lamp is on, the bell rings and the horn sounds.',
    dice.percent(50) && `${names.at(-1)} comes before ${names[INPUTS.indexOf(triggers.at(-1)!)]}.`,
    dice.percent(20) &&
      `the ${dice.of(OUTPUTS)} cannot happen while ${test().text}.`.replace(
        /(\w+)s cannot happen/,
        'cannot $1',
      ),
    dice.percent(20) && `when the system starts, ${body()}.`,
    isTimed &&
      `when the system starts or the drum beats, 1 second elapses, ${body()}, and then the drum beats.`,
  ];

  const never = (event: string, during = test()): Monitor => ({
    text: `the ${event.replace(' ', ' never ')} while ${during.text}`,
    next: (_, moment) => (moment.event === event && during.holds(moment) ? BROKEN : 0),
  });
  const onlyAfter = (event: string, earlier: string): Monitor => ({
    text: `the ${event} only after the ${earlier}`,
    next: (at, moment) => (at === 1 || moment.event === earlier ? 1 : moment.event === event ? BROKEN : 0),
  });
  const response = (cause: string, effect: string): Monitor => ({
    text: `when the ${cause}, the ${effect.replace(' ', ' eventually ')}`,
    next: (at, { event }) => (event === cause ? 1 : event === effect ? 0 : at),
    waits: true,
  });
  const within = (cause: string, effect: string, seconds: number): Monitor => ({
    text: `when the ${cause}, the ${effect} within ${seconds} seconds`,
    next: (at, { event }) => {
      if (event === cause) return at || 2 * seconds;
      if (event === HALF_SECOND && at > 0) return at - 1 || BROKEN;
      return event === effect ? 0 : at;
    },
  });
  const again = (event: string): Monitor => ({
    text: `the ${event.replace(' ', ' always eventually ')}`,
    next: (_, moment) => (moment.event === event ? 0 : 1),
    waits: true,
  });
  const settles = (cause: string, goal = test()): Monitor => ({
    text: `when the ${cause}, the ${goal.name} is eventually ${goal.value}`,
    next: (at, moment) => (goal.holds(moment) ? 0 : moment.event === cause ? 1 : at),
    waits: true,
  });
  const recurs = (goal = test()): Monitor => ({
    text: `the ${goal.name} is always eventually ${goal.value}`,
    next: (_, moment) => (goal.holds(moment) ? 0 : 1),
    waits: true,
  });
  const apart = (gate: string, lamp: string): Monitor => ({
    text: `the gate is never ${gate} while the lamp is ${lamp}`,
    next: (_, { state }) => (state.gate === gate && state.lamp === lamp ? BROKEN : 0),
  });
  const [input, output] = [INPUTS, OUTPUTS].map((events) => () => dice.of(events));
  const two = (): [string, string] => {
    const at = dice.below(3);
    return [INPUTS[at], INPUTS[(at + 1 + dice.below(2)) % 3]];
  };
  const requirement = (): Monitor =>
    dice.of([
      () => never(output()),
      () => onlyAfter(output(), input()),
      () => response(input(), output()),
      () => settles(input()),
      () => recurs(),
      () => again(output()),
      () => apart('down', dice.of(VALUES.lamp)),
      () => (isTimed ? within(input(), output(), 2) : settles(output())),
    ])();
  const assumption = (): Monitor =>
    dice.of([
      () => again(input()),
      () => again(input()),
      () => response(...two()),
      () => never(input()),
      () => onlyAfter(...two()),
      () => (isTimed ? within(...two(), 2) : again(input())),
    ])();
  const [goal, sound] = [test(), output()];
  return {
    rules: rules.filter(Boolean).join('\n'),
    requirements: Array.from({ length: 1 + dice.below(2) }, requirement),
    assumptions: Array.from({ length: dice.below(4) }, assumption),
    hope: dice.percent(60)
      ? { text: goal.text, isMet: goal.holds }
      : { text: `the ${sound}`, isMet: ({ event }) => event === sound },
  };
}
