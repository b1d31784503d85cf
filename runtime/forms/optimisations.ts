/** Each can be switched off. No trace changes either way. */
export interface Optimisations {
  /** Queries start from what is bound and what is rare, and the costly ones about a player are not repeated. */
  plan: boolean;
  /** A bit set of Squares for each kind of piece, and for each owner. */
  index: boolean;
  /** On a small board, what is asked of many Squares is worked out for all of them at once. */
  sets: boolean;
  /** Trials run only the charts that can affect legality. */
  slice: boolean;
  /** A send looks for equal requests only where there can be some. */
  omitScans: boolean;
  /** In a search, a superstep whose order is known beforehand runs as straight code. */
  fuse: boolean;
  /** In a search, a move that cannot change what the guarding conditions read is not tried. */
  skipTrials: boolean;
}

export const EVERY_OPTIMISATION: Optimisations = {
  plan: true,
  index: true,
  sets: true,
  slice: true,
  omitScans: true,
  fuse: true,
  skipTrials: true,
};
