import type { Value } from '../../charts/model/model.ts';
import type { EventInput } from './events.ts';

/** What a save keeps of its program. */
export interface SavedRules {
  sources: { file: string; text: string }[];
  without: string[];
  settings: Record<string, Value>;
  /** The model, the definitions and the charts that the text was read as, packed. No later reading alters them. */
  charts?: string;
  /** The text is from a save of version 1, and means what it was then read as. */
  edition?: 1;
}

/** A transaction, with the strategy's choices in it. */
export interface SavedMove {
  text: string;
  events: EventInput[];
  choices: number[];
  edition?: 1;
}

/** A game as data, for `restore`. It carries its rules, so it opens whatever becomes of the files. */
export interface SavedGame extends SavedRules {
  format: 'playout';
  version: 2;
  seed: number;
  secret?: string;
  position?: string;
  judges?: boolean;
  opening?: number[];
  /** The last may be a move that is not yet complete. */
  moves: SavedMove[];
}
