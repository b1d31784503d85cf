import type { Span } from '../../charts/model/diagnostic.ts';
import type { Value } from '../../charts/model/model.ts';

/** The verb of time passing; its one argument is `seconds`. */
export const ELAPSE = '#elapse';

/** The verb of `game.amend`. */
export const AMEND = '#amend';

/** The `rule` of a result that `game.amend` gave. */
export const BY_RECORD = 'Record';

/** Something that happens. The engine's own verbs start with #. */
export interface GameEvent {
  verb: string;
  /** For a write: the property's id. Its owner is the sender. */
  property?: string;
  sender: string | null;
  /** By role: `object` for the direct object, else the preposition. */
  args: Record<string, Value>;
  /** The Squares among the arguments, in the order of the sentence. */
  squares: string[];
  /** In English that `play` reads. */
  text: string;
}

/** An event as a caller gives it. With no sender it is the player's, or the user's. */
export type EventInput = Pick<GameEvent, 'verb' | 'property'> & Partial<Pick<GameEvent, 'sender' | 'args'>>;

/** One event, or several if the rules make the player go on, as a promotion does. */
export interface Move {
  events: GameEvent[];
  text: string;
}

export interface TraceEntry extends GameEvent {
  /** The rule that sent it; null if it came from outside. */
  rule: string | null;
  /** The piece that moved or was captured. */
  piece?: { kind: string; owner: string | null };
  /** The words, if its sender is being told something. */
  told?: string;
}

/** A move, or any other event from outside, with all that followed from it. */
export interface Played extends Move {
  /** Whether it was a player's move, rather than an action, a user's event or time passing. */
  isMove: boolean;
  trace: TraceEntry[];
}

/** Where several players win, `winners` has them all, and `winner` is one. */
export type Result = { winner: string; winners?: string[]; rule: string } | { draw: true; rule: string };

/**
 * On purpose: `forbidden` by a "cannot" or as out of turn, or a "must" is `unmet`, or it is `not-offered`,
 * `not-your-turn`, or the game is `over`. The text may be `unreadable`. The rest are faults in the rules.
 */
export type RefusalKind =
  | 'unreadable'
  | 'over'
  | 'not-your-turn'
  | 'not-offered'
  | 'forbidden'
  | 'unmet'
  | 'deadlock'
  | 'step-limit'
  | 'copy-limit'
  | 'undefined'
  | 'host';

export interface Refusal {
  kind: RefusalKind;
  /** The rule that refused or, for `not-offered`, the nearest offer. */
  rule: string | null;
  /** Every rule concerned, that one first. */
  rules: string[];
  /** A whole explanation in plain sentences. */
  message: string;
  /** The rule's sentence, and the part that failed. The part may lie in a definition that the rule uses. */
  sentence?: Span;
  part?: Span;
  /** For a part that lies in a definition: that sentence. */
  definition?: Span;
}

/** A message that the system could send next. */
export interface Choice {
  event: GameEvent;
  rule: string;
}

/** `paused`: the player owes a further event. `choosing`: the interactive strategy waits for `choose`. */
export type Outcome =
  | { ok: true; status: 'played' | 'paused' | 'choosing'; trace: TraceEntry[] }
  | { ok: false; refusal: Refusal };

/** An event as the machine takes it. */
export interface Encoded {
  signature: number;
  args: number[];
}
