/** A table of weights, of which each player has their own. */
export interface Feature {
  /** Made of the model's own names. It is the key under which its weights are kept. */
  name: string;
  size: number;
  /**
   * What its entries stand for, which says what training may share among them: the board's Squares, its directions,
   * amounts that rise by one, like objects, or unrelated things.
   */
  axis: 'squares' | 'directions' | 'amounts' | 'objects' | 'apart';
  /** For objects: the names of the groups that an entry is in, as a card's suit and rank. Each has a share in its weight. */
  kin?: (entry: number) => string[];
  /** The usual size of its values, if that is far from 1. */
  scale?: number;
}

/** Hands out the places of the weights, and adds up those that a position has. */
export class Sum {
  readonly features: (Feature & { first: number })[] = [];
  /** The number of weights that one player has. */
  width = 0;
  /** The work that the dearer features add to each evaluation. */
  cost = 0;
  /** By player. */
  readonly scores: Float64Array;
  /** The weights for the present stage of the game, one player's after another's. */
  weights: Float32Array = new Float32Array(0);
  /** While a position is noted for training: the place and the value of each thing that it has. */
  noted: number[] | undefined = undefined;

  constructor(players: number) {
    this.scores = new Float64Array(players + 1);
  }

  /** Gives the place of its first entry. Features that are declared one after another lie side by side. */
  declare(feature: Feature): number {
    const first = this.width;
    this.features.push({ ...feature, first });
    this.width += feature.size;
    return first;
  }

  add(player: number, place: number, value: number): void {
    const at = (player - 1) * this.width + place;
    this.scores[player] += this.weights[at] * value;
    if (this.noted !== undefined && value !== 0) this.noted.push(at, value);
  }
}

/** Adds what it finds in the machine's position to the sum. It is given the player who is to decide. */
export type Observer = (decider: number) => void;
