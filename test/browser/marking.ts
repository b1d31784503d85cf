/** A small game in which two players take turns to mark Squares. */
export const marking = (columns = 3, rows = 3) => `
  The board is a grid of ${columns} by ${rows} Squares.
  The players are Red and Blue.
  A Square has a mark, which is a player or nothing.
  Offer: the player may mark any Square whose mark is nothing.
  Mark: when the player marks any Square, the Square mark changes to the player and the turn passes.`;
