/** The order of suggestions. */
export const RANK = {
  /** A value of the property just named, a property of the object just named, or the rest of a name. */
  fitting: 0,
  lifeline: 1,
  ownWord: 2,
  common: 3,
  name: 4,
  builtIn: 5,
  keyword: 6,
  /** One of very many, such as a cell of the board. */
  crowd: 7,
  synonym: 8,
} as const;
