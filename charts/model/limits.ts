/** Past any of these comes a refusal that names the limit. */
export const LIMITS = {
  fileCharacters: 10_000_000,
  /** Words and signs, without those in comments. */
  fileWords: 1_000_000,
  fileSentences: 50_000,
  sentenceWords: 2_000,
  nesting: 100,
  objects: 100_000,
  /** The properties of all objects together. */
  values: 2_000_000,
  /** Objects of one inferred class that events may name while a program runs. */
  namedObjects: 1_000,
  /** Of a board that is drawn: its cells, and its columns times its rows. */
  drawnCells: 500,
  drawnPlaces: 10_000,
  players: 15,
  liveCopies: 250_000,
  steps: 1_000_000,
  /** Times that live copies are offered an event, in one superstep. */
  visits: 200_000_000,
  /** Events in one move. */
  moveSteps: 200,
  /** Outcomes of chance that are all tried to see whether a move is legal: four dice. */
  outcomes: 1_296,
  /** Moves and part-moves on offer at once. */
  offers: 500_000,
} as const;
