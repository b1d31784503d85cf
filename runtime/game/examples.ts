import type { Chart, Element } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { PIECE_KIND, PIECE_OWNER, type Value } from '../../charts/model/model.ts';
import { valueKey, isChartOf } from '../../charts/model/names.ts';
import { TELL } from '../../charts/model/query.ts';
import { toldText } from '../../charts/model/wording.ts';
import { eventOf } from './admission.ts';
import type { EventInput, TraceEntry } from './events.ts';
import { Game, type StartOptions } from './game.ts';
import { inputOf } from './inputs.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { quote } from './refusals.ts';

/** What came of one example. A failed one has the step at which it failed. */
export type ExampleResult = { name: string; span: Span } & (
  { passed: true } | { passed: false; step: Span; message: string }
);

/** Runs an existential chart: its outside events are played, and the system's must follow from them in order. */
export function runExample(example: Chart, start: (options: StartOptions) => Game): ExampleResult {
  const { name, span, position, main } = example;
  let step = span;
  try {
    const scenario = new Scenario(start({ position }));
    for (const element of unrolled(scenario.game, main)) {
      step = element.span;
      scenario.take(element);
    }
    return { name, span, passed: true };
  } catch (error) {
    if (error instanceof PlayoutError) return { name, span, passed: false, step, message: error.message };
    throw error;
  }
}

export function* unrolled(game: Game, block: Element[]): Generator<Element> {
  const table = Game.tableOf(game);
  for (const element of block) {
    if (element.kind !== 'repeat') yield element;
    else {
      const times = table.use(() => table.machine.compileTerm(element.times).evaluate(table.machine.turn));
      for (let turn = table.machine.support.rangeEnd(1, times); turn >= 1; turn--)
        yield* unrolled(game, element.body);
    }
  }
}

function isSame(one: Value | undefined, other: Value | undefined): boolean {
  return valueKey(one) === valueKey(other);
}

export function fits(entry: TraceEntry, { verb, property, sender, args = {} }: EventInput): boolean {
  if (verb.startsWith(TELL))
    return isSame(entry.sender, sender) && entry.told === toldText(verb, Object.values(args).map(String));
  const isStep = verb === '#decrease' && entry.verb === '#increase';
  const given = isStep ? { by: -Number(args.by) } : args;
  const { piece } = entry;
  const said: TraceEntry['args'] = piece
    ? {
        ...entry.args,
        from: entry.sender,
        on: entry.sender,
        [PIECE_KIND]: piece.kind,
        [PIECE_OWNER]: piece.owner,
      }
    : entry.args;
  const roles = Object.entries(given).every(([role, value]) => isSame(said[role], value));
  return (
    (entry.verb === verb || isStep) &&
    entry.property === property &&
    (!sender || isSame(entry.sender, sender)) &&
    roles
  );
}

class Scenario {
  readonly game: Game;
  /** What the system has done since the last outside event, and has not been matched yet. */
  private unseen: TraceEntry[];

  constructor(game: Game) {
    this.game = game;
    this.unseen = game.startTrace;
  }

  take(element: Element): void {
    const table = Game.tableOf(this.game);
    const { machine, engine, objects } = table;
    if (element.kind === 'condition') {
      if (
        table.use(() =>
          machine.compileQuery<boolean>([], ({ code }) => code.test(element.where))(machine.turn),
        )
      )
        return;
      throw new PlayoutError(`${quote(element.span)} does not hold.`);
    }
    if (element.kind === 'forbid')
      return this.refuse(
        table.use(() => eventOf(engine, objects, element.message)),
        element,
      );
    const input = table.use(() => inputOf(table, element));
    if (!input) return;
    const seen = this.unseen.findIndex((entry) => entry.rule !== null && fits(entry, input));
    if (seen >= 0) return void (this.unseen = this.unseen.slice(seen + 1));
    const outcome = this.game.play(input);
    if (outcome.ok) return void (this.unseen = outcome.trace);
    if (outcome.refusal.kind !== 'not-offered' || outcome.refusal.rule !== null)
      throw new PlayoutError(`${quote(element.span)} was refused. ${outcome.refusal.message}`);
    const instead = this.unseen.filter(({ rule }) => rule !== null).map(({ text }) => text);
    throw new PlayoutError(
      `${quote(element.span)} did not happen, and cannot come from outside. ${instead.length > 0 ? `What happened: ${instead.join('; ')}.` : 'Nothing more happened.'}`,
    );
  }

  private refuse(input: EventInput, { span, refusedBy }: Element & { kind: 'forbid' }): void {
    if (this.unseen.some((entry) => entry.rule !== null && fits(entry, input)))
      throw new PlayoutError(`${quote(span)}, but it happened.`);
    const found = this.game.explain(input);
    if (!found) throw new PlayoutError(`${quote(span)}, but the rules allow it.`);
    if (refusedBy !== undefined && !found.rules.some((rule) => isChartOf(rule, refusedBy))) {
      throw new PlayoutError(`It is refused, but not because of ${refusedBy}. ${found.message}`);
    }
  }
}
