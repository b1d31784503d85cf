import {
  USER,
  type EventInput,
  type Formula,
  type Game,
  type GameEvent,
  type Message,
  type Program,
  type Term,
  type Value,
} from '../../index.ts';

/** An event that lacks only its Squares. With no sender it is the player's, or the user's. */
export interface Action {
  name: string;
  event: EventInput;
  /** The roles that the clicks fill, in order. */
  roles: string[];
}

/** What the board does itself, besides the rules' events. */
export const OWN_ACTIONS = ['wait', 'undo', 'reset'];

/** The values of a choice such as "a queen or a rook", or the one that is named. */
function namedValues(term: Term, where: Formula): Value[] {
  if (term.kind === 'constant') return [term.value];
  if (where.kind === 'or' || where.kind === 'and')
    return where.parts.flatMap((part) => namedValues(term, part));
  if (where.kind !== 'compare' || where.comparison !== '=' || where.right.kind !== 'constant') return [];
  return where.left.kind === 'variable' && term.kind === 'variable' && where.left.id === term.id
    ? [where.right.value]
    : [];
}

/** The verb as "may" or "must" has it in the sentence: "mark" for "marks". */
function baseForm({ verb, span }: Message): string {
  const [head, ...rest] = verb.split(' ');
  const base = span.text
    .toLowerCase()
    .match(/[\p{L}\p{N}_-]+/gu)
    ?.find((word) => [`${word}s`, `${word}es`, word.replace(/y$/, 'ies')].includes(head) && word !== head);
  // "A king moves …" offers what "may move" does.
  return [base ?? (head === 'moves' ? 'move' : head), ...rest].join(' ');
}

/**
 * GRT gives an action one Square at a time and nothing else, so every other argument is part of its name:
 * "choose queen". One that never varies is left out, as the stone is from "place".
 */
export class Actions {
  /** Those that the sentences spell out, whether or not they are legal now. */
  readonly stated: Action[];
  private readonly messages: Message[];
  private readonly squares: Set<Value>;
  private readonly squareClass: string | undefined;

  constructor({ analysis: { footprints, inputs }, model }: Program) {
    const offers = footprints.filter(({ chart }) => chart.kind === 'offer' || chart.kind === 'action');
    this.squareClass = model.board?.class;
    this.squares = new Set(model.classes.find(({ name }) => name === this.squareClass)?.objects);
    this.messages = [
      ...offers.map(({ sends }) => sends[0]),
      ...footprints.flatMap(({ owes }) => owes),
      ...inputs.map(({ message }) => message),
    ].filter(({ property }) => property === undefined);
    const anyTime = offers.flatMap(({ chart, sends }) =>
      chart.kind === 'action' || chart.outOfTurn ? [sends[0]] : [],
    );
    this.stated = [
      ...this.messages.flatMap((message) => this.spelledOut(message)),
      ...anyTime
        .flatMap((message) => this.spelledOut(message))
        .flatMap(({ event, roles }) =>
          model.players.map((sender) => this.named({ ...event, sender }, roles)),
        ),
    ];
  }

  /** Each event that is legal now, with its action. This finds the names that hold numbers or objects. */
  legal(game: Game): { action: Action; squares: string[] }[] {
    const { turn } = game;
    return [...game.moves(), ...game.actions()].map(({ events: [event] }) => {
      const action = this.actionOf(event, turn);
      return { action, squares: action.roles.map((role) => String(event.args[role])) };
    });
  }

  private actionOf({ verb, property, sender, args, text }: GameEvent, turn: string | null): Action {
    if (property !== undefined) return { name: text, event: { verb, property, sender, args }, roles: [] };
    const roles = Object.keys(args).filter((role) => this.squares.has(args[role]));
    return this.named({ verb, sender: sender === turn ? null : sender, args }, roles);
  }

  private spelledOut({ verb, sender, args, where }: Message): Action[] {
    const roles = args
      .filter(({ term }) =>
        term.kind === 'constant'
          ? this.squares.has(term.value)
          : term.kind === 'variable' && term.type === this.squareClass,
      )
      .map(({ role }) => role);
    let choices: Record<string, Value>[] = [{}];
    for (const { role, term } of args.filter(({ role }) => !roles.includes(role)))
      choices = choices.flatMap((chosen) =>
        namedValues(term, where).map((value) => ({ ...chosen, [role]: value })),
      );
    const who = sender?.kind === 'constant' ? String(sender.value) : null;
    return choices.map((values) => this.named({ verb, sender: who, args: values }, roles));
  }

  private named(event: EventInput, roles: string[]): Action {
    const { verb, sender, args = {} } = event;
    const alike = this.messages.filter((message) => message.verb === verb);
    const isFixed = (role: string): boolean =>
      alike.every((message) =>
        message.args.some(
          ({ role: its, term }) => its === role && term.kind === 'constant' && term.value === args[role],
        ),
      );
    // The order of an event's roles need not be the sentence's.
    const written = [...new Set(alike.flatMap((message) => message.args.map(({ role }) => role)))];
    const inOrder = (some: string[]): string[] =>
      some.toSorted((one, other) => written.indexOf(one) - written.indexOf(other));
    const values = inOrder(Object.keys(args)).flatMap((role) =>
      roles.includes(role) || isFixed(role) ? [] : [args[role]],
    );
    const nameWith = (form: string): string =>
      [...(sender && sender !== USER ? [sender] : []), form, ...values].join(' ');
    const name = nameWith(alike.length > 0 ? baseForm(alike[0]) : verb);
    return { name: OWN_ACTIONS.includes(name) ? nameWith(verb) : name, event, roles: inOrder(roles) };
  }
}
