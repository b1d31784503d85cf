/** The order of suggestions. Fractions settle the order within a rank. */
export const RANK = {
  /** A value of the property just named, a property of the object just named, or the rest of a name. */
  fitting: 0,
  /** What other sentences of the program say after the same words. */
  precedent: 1,
  lifeline: 2,
  ownWord: 3,
  common: 4,
  name: 5,
  builtIn: 6,
  keyword: 7,
  /** One of very many, such as a cell of the board; or what this sort of program has no use for. */
  crowd: 8,
  synonym: 9,
} as const;
