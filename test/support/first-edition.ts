/** Small games as version 0.1 saved them, each with a sentence that is now read in another way. */

const saved = (text, ...moves) => ({
  format: 'playout',
  version: 1,
  sources: [{ file: 'rules.lsc', text }],
  without: [],
  settings: {},
  seed: 1,
  moves: moves.map(([sender, verb, args = {}]) => ({
    text: `${sender} ${verb}`,
    events: [{ verb, sender, args }],
    choices: [],
  })),
});

const SCORES = 'The players are Eve and Max.\nA player has a purse, which is a number.\n';
const BOARD = `The board is a grid of 3 by 3 Squares.
The players are Red and Blue.
The pieces are pebble and rock.
Initially a1 holds Red's pebble and c3 holds Blue's pebble.
`;

/** "The player" was the last one named. */
export const TIPPING = saved(
  `${SCORES}Tip: the player may tip any other player.
when the player tips a player Q, Q's purse increases by 5
  and the player's purse decreases by 2 and the turn passes.
when the player tips a player Q, the tip count increases.
`,
  ['Eve', 'tips', { object: 'Max' }],
);

/** The words after the verb were a value, and are now an error. */
export const BEGGING = saved(
  `${SCORES}Beg: the player may beg twice per game.\nAlms: when the player begs, the player's purse increases.\n`,
  ...[1, 2, 3].map(() => ['Eve', 'begs', { object: 'twice per game' }]),
);

/** A piece with no owner named was anybody's. */
export const PUSHING = saved(
  `${BOARD}Push: the player may move a pebble one step orthogonally to an empty Square.
Pushed: when the player moves a piece P to a Square T, P moves to T and the turn passes.
`,
  ['Red', 'moves', { from: 'c3', to: 'c2' }],
);

/** No rule answered the move, and there were no standard ones. */
export const POINTING = saved(
  `${BOARD}Point: the player may move their pebble one step orthogonally to an empty Square.`,
  ...[1, 2].map(() => ['Red', 'moves', { from: 'a1', to: 'a2' }]),
);

/** One draw for each mention. No words say that now. */
export const ROLLING = saved(
  `${SCORES}The roll is a random number from 1 to 1.
The game has a pot, which is a number.
Go: the player may go.
Gain: when the player goes, the player's purse increases by the roll and the pot changes to the roll.
`,
  ['Eve', 'goes'],
);
