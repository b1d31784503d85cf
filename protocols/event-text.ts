import {
  actionText,
  ELAPSE,
  propertyText,
  USER,
  valueText,
  type EventInput,
  type GameEvent,
  type Model,
  type ObjectClass,
  type PlayInput,
  type Value,
} from '../index.ts';

/** English for an event that the engine has not put into words: one that was packed, or not yet accepted. */

const classesByObject = new WeakMap<Model, Map<Value, ObjectClass>>();

export function classOf(model: Model, value: Value): ObjectClass | undefined {
  const classes =
    classesByObject.get(model) ??
    new Map(model.classes.toReversed().flatMap((of) => of.objects.map((name) => [name, of])));
  classesByObject.set(model, classes);
  return classes.get(value);
}

/** The Squares that an event names, in the order of its sentence. */
export function squaresOf(model: Model, { sender = null, args = {} }: EventInput): string[] {
  return [sender, ...Object.values(args)].filter((value) => isSquare(model, value));
}

export function isSquare(model: Model, value: Value): value is string {
  return model.board !== undefined && classOf(model, value)?.name === model.board.class;
}

export function worded(model: Model, input: EventInput): GameEvent {
  return {
    sender: null,
    args: {},
    ...input,
    squares: squaresOf(model, input),
    text: eventText(model, input),
  };
}

/** `blanks` gives the text to put in the place of a role's value. The sender's role is "sender". */
export function eventText(
  model: Model,
  { verb, property, sender, args = {} }: EventInput,
  blanks: Record<string, string> = {},
): string {
  const text = (role: string, value: Value): string =>
    blanks[role] ?? valueText(value, classOf(model, value));
  const who = blanks.sender ?? ((sender ?? USER) === USER ? 'the user' : text('sender', sender ?? null));
  const said = Object.entries(args).map(([role, value]): [string, string] => [role, text(role, value)]);
  if (verb === ELAPSE) return args.seconds === 1 ? '1 second elapses' : `${said[0][1]} seconds elapse`;
  const written = model.properties.find(({ id }) => id === property);
  if (!written) return `${who} ${actionText(verb, said)}`;
  if (written.flag && typeof args.to === 'boolean')
    return `${who} ${args.to ? 'becomes' : 'is no longer'} ${written.name}`;
  const owner = propertyText(who, written.name, classOf(model, sender ?? null));
  return `${owner} ${actionText({ '#increase': 'increases', '#decrease': 'decreases' }[verb] ?? 'changes', said)}`;
}

export function inputText(model: Model, input: PlayInput): string {
  if (typeof input === 'string') return input;
  if (Array.isArray(input)) return input.map((event) => inputText(model, event)).join(', and then ');
  return 'text' in input ? input.text : eventText(model, input);
}
