/** The bundled programs, by the names of their folders. A page can list them without loading their text. */
export const TITLES = {
  chess: 'Chess',
  'tic-tac-toe': 'Tic-tac-toe',
  'connect-four': 'Connect Four',
  reversi: 'Reversi',
  go: 'Go',
  naval: 'Naval battle',
  'click-chess': 'Chess by clicks',
  watch: 'Digital watch',
};
