import type { Span } from './diagnostic.ts';
import type { Model } from './model.ts';
import type { Definition, Formula, Message, Term, Variable } from './query.ts';

/** Hot is "must", cold is "may". */
export type Temperature = 'hot' | 'cold';

export interface MessageElement {
  kind: 'message';
  message: Message;
  /** The system sends an executed message, and waits for a monitored one. A player owes an owed one or, if it is cold, may stop instead. */
  mode: 'executed' | 'monitored' | 'owed';
  temperature: Temperature;
  /** May stay blocked from one superstep to the next. */
  eventually?: boolean;
}

/** What ends a prohibition. */
export type Ending =
  { kind: 'event'; message: Message } | { kind: 'state'; where: Formula } | { kind: 'time'; seconds: Term };

/** When a hot condition must hold, if not at once. */
export interface Timing {
  eventually?: boolean;
  /** It has only so long to come true. */
  seconds?: Term;
  /** In a chart that watches: from then on, at each moment when this is true. */
  whenever?: Formula;
}

/** One step of a chart, in the order written. */
export type Element = {
  span: Span;
  /** In a chart that watches: what follows does not wait for it. */
  aside?: boolean;
} & (
  | MessageElement
  /** Messages in any order: all of them, or just one. */
  | { kind: 'unordered'; needs: 'all' | 'one'; parts: MessageElement[] }
  /**
   * A false cold condition leaves the block; a false hot one refuses the event. Before a chart's first
   * message, `every` lists the variables that make one copy for each match.
   */
  | ({
      kind: 'condition';
      temperature: Temperature;
      binds: Variable[];
      where: Formula;
      every?: Variable[];
    } & Timing)
  | { kind: 'assign'; variable: Variable; value: Term }
  /** `together`: its guard is evaluated with that of the `if` before it. */
  | {
      kind: 'if';
      binds: Variable[];
      where: Formula;
      body: Element[];
      otherwise: Element[];
      together?: boolean;
    }
  /** Ends at once on any of the `breakers`. */
  | { kind: 'while'; where: Formula; breakers: Message[]; body: Element[] }
  | { kind: 'repeat'; times: Term; body: Element[] }
  /** `each` runs the body for one match after another; `every` gives each match a copy of its own. */
  | { kind: 'each' | 'every'; variable: Variable; where: Formula; body: Element[] }
  | { kind: 'delay'; seconds: Term }
  /** Waits so long for a message. A hot one that does not come is a violation; a cold one leads to `late`. */
  | { kind: 'deadline'; arrow: MessageElement; seconds: Term; body: Element[]; late: Element[] }
  /** Waits for all that has been triggered ("after that"), or for the end of the move ("in the end"). */
  /** `passed` is the end too, but once the turn has passed, if it does. */
  | { kind: 'barrier'; until: 'settled' | 'end' | 'passed' }
  /** With no ending it holds from the start of its block to the end of the superstep. */
  /** An example may name the rule that is to refuse the message. */
  | { kind: 'forbid'; message: Message; until?: Ending; refusedBy?: string }
  /** For the rest of the superstep, the body takes the place of another rule's request. */
  | { kind: 'instead'; message: Message; body: Element[] }
);

/**
 * - `universal`: whenever the prechart happens, the main part follows.
 * - `offer`: one cold message that may come from outside. `action`: one that may come at any time.
 * - `prohibition`: one `forbid`, always in force. `exception`: one `instead`, always in force.
 * - `example`: an existential chart; its main part is a scenario that must be possible.
 */
export type ChartKind = 'universal' | 'offer' | 'action' | 'prohibition' | 'exception' | 'example';

export interface Chart {
  /** Its label, or else its file and line. */
  name: string;
  kind: ChartKind;
  section: string;
  /** The sentence, without its label. */
  span: Span;
  prechart: Element[];
  main: Element[];
  /** For an offer: it is made to a player whose turn it is not, too. */
  outOfTurn?: boolean;
  /** For an example: where it starts. */
  position?: string;
  /** It only watches: it never acts and never refuses, and says when it is broken. */
  watch?: 'requirement' | 'assumption' | 'claim';
  /** The names of the charts that come before it. */
  yieldsTo?: string[];
}

/** What an author says of the states that can be reached, for the verifier to decide. */
export interface Claim {
  name: string;
  /** What is `recoverable` is possible from every state. */
  kind: 'never' | 'always' | 'possible' | 'recoverable';
  where: Formula;
  /**
   * For a claim about events or time, in place of `where`. With `always` it is like a requirement; otherwise its breach is
   * the moment that is spoken of. It is none of the program's charts.
   */
  watcher?: Chart;
  /** What narrows it, as in "while the motor is on". It is part of `where`. */
  during?: Formula;
  span: Span;
}

/** A whole program as plain data: what the grammar makes and the runtime compiles. */
export interface Specification {
  model: Model;
  definitions: Definition[];
  /** In source order. */
  charts: Chart[];
  examples: Chart[];
  claims: Claim[];
}
