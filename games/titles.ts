export const FAMILIES = [
  'Chess and its kin',
  'Variants of chess',
  'Lines and connections',
  'Jumping and capturing',
  'Territory',
  'Races and sowing',
  'Dice',
  'Cards',
  'Systems to verify',
  'Other programs',
] as const;

export type Family = (typeof FAMILIES)[number];

type Row = [name: string, title: string, family: Family, description: string, variantOf?: string];

/** A program is the folder of its name. A variant is its game's rules, and the file of its name in their `variants`. */
// prettier-ignore
const ROWS: Row[] = [
  ['chess', 'Chess', 'Chess and its kin', 'Checkmate the king, by the FIDE Laws.'],
  ['xiangqi', 'Xiangqi', 'Chess and its kin', 'Chinese chess, with cannons, a river and two palaces.'],
  ['shogi', 'Shogi', 'Chess and its kin', 'Japanese chess: what you capture, you may drop back as your own.'],
  ['chess960', 'Chess960', 'Variants of chess', 'The first rank is shuffled.', 'chess'],
  ['three-check', 'Three-check', 'Variants of chess', 'The third check also wins.', 'chess'],
  ['crazyhouse', 'Crazyhouse', 'Variants of chess', 'Captured pieces change sides, and are dropped back in.', 'chess'],
  ['atomic', 'Atomic chess', 'Variants of chess', 'Each capture blows up the pieces around it.', 'chess'],
  ['antichess', 'Antichess', 'Variants of chess', 'Captures are compulsory: lose all your pieces to win.', 'chess'],

  ['tic-tac-toe', 'Tic-tac-toe', 'Lines and connections', 'Three in a row on a grid of nine.'],
  ['connect-four', 'Connect Four', 'Lines and connections', 'Drop discs into columns to get four in a row.'],
  ['gomoku', 'Gomoku', 'Lines and connections', 'Exactly five in a row on a board of 15 by 15.'],
  ['yavalath', 'Yavalath', 'Lines and connections', 'Four in a row wins, but three in a row loses.'],
  ['hex', 'Hex', 'Lines and connections', 'Join your two edges with a chain of stones.'],
  ['morris', "Nine men's morris", 'Lines and connections', 'Three men in a line make a mill, which takes a man.'],

  ['draughts', 'Draughts', 'Jumping and capturing', 'English draughts, or checkers: jumps are compulsory.'],
  ['international-draughts', 'International draughts', 'Jumping and capturing', 'Ten by ten, with flying kings: take as many as you can.'],
  ['breakthrough', 'Breakthrough', 'Jumping and capturing', 'Be the first to get a pawn to the far side.'],

  ['reversi', 'Reversi', 'Territory', 'Flank discs to flip them, and end with the most.'],
  ['go', 'Go', 'Territory', 'Surround stones and territory.'],
  ['amazons', 'Amazons', 'Territory', 'Move like a queen, shoot an arrow, and be the last to move.'],
  ['dots-and-boxes', 'Dots and boxes', 'Territory', 'Draw the fourth side of a box to take it.'],
  ['pentominoes', 'Pentominoes', 'Territory', 'Lay the twelve shapes of five squares, and be the last to fit one.'],

  ['kalah', 'Kalah', 'Races and sowing', 'Sow seeds round the board, and gather the most.'],
  ['chinese-checkers', 'Chinese checkers', 'Races and sowing', 'Hop your ten pegs across the star. For two to six.'],
  ['quoridor', 'Quoridor', 'Races and sowing', 'Race to the far side, and put walls in the way.'],
  ['backgammon', 'Backgammon', 'Races and sowing', 'Race fifteen checkers home by the dice, and bear them off.'],

  ['yacht', 'Yacht', 'Dice', 'Roll five dice up to three times, and fill twelve boxes.'],
  ['liars-dice', "Liar's dice", 'Dice', 'Bid on dice that you cannot see, or call the bluff.'],

  ['hearts', 'Hearts', 'Cards', 'Avoid the hearts and the queen of spades, or take them all.'],
  ['spades', 'Spades', 'Cards', 'Bid for tricks with a partner. Spades are trumps.'],
  ['crazy-eights', 'Crazy eights', 'Cards', 'Match the suit or the rank. Eights are wild.'],
  ['goofspiel', 'Goofspiel', 'Cards', 'Bid for each prize, all at once and in secret.'],
  ['leduc', 'Leduc poker', 'Cards', 'Poker with six cards and two rounds of betting.'],
  ['klondike', 'Klondike', 'Cards', 'Patience: build the four suits up from their aces.'],

  ['level-crossing', 'Level crossing', 'Systems to verify', 'The gate must be down whenever a train is there.'],
  ['level-crossing-faulty', 'Level crossing: Faulty', 'Systems to verify', 'The gate rises late, in front of the next train.', 'level-crossing'],
  ['philosophers', 'Dining philosophers', 'Systems to verify', 'Five share five forks, and never all wait.'],
  ['philosophers-faulty', 'Dining philosophers: Faulty', 'Systems to verify', 'All reach the same way round, into a deadlock.', 'philosophers'],
  ['lift', 'Lift', 'Systems to verify', 'Every call to one of three floors is answered.'],
  ['lift-faulty', 'Lift: Faulty', 'Systems to verify', 'It hurries down, and the top floor can wait for ever.', 'lift'],
  ['lift-open', 'Lift: Open', 'Systems to verify', 'No rule says which way to go: synthesize a controller.', 'lift'],
  ['unbeatable', 'Tic-tac-toe: Unbeatable', 'Systems to verify', 'A stack of small scenarios plays O, and never loses.', 'tic-tac-toe'],
  ['naval', 'Naval battle', 'Other programs', 'Two fleets manoeuvre and fire in the fog.'],
  ['click-chess', 'Chess by clicks', 'Other programs', 'Chess with its user interface written as rules.'],
  ['watch', 'Digital watch', 'Other programs', 'A device with buttons and timers, and no board.'],
];

export interface Title {
  title: string;
  family: Family;
  /** One line. */
  description: string;
  variantOf?: string;
}

/** The bundled programs, by name. A page can list them without loading their text. */
export const TITLES: ReadonlyMap<string, Title> = new Map(
  ROWS.map(([name, title, family, description, variantOf]) => [
    name,
    { title, family, description, variantOf },
  ]),
);

/** The site reads these ahead of time, and the slower tests keep to them. */
export const FEATURED: readonly string[] = [
  'chess',
  'tic-tac-toe',
  'connect-four',
  'reversi',
  'go',
  'naval',
  'click-chess',
  'watch',
];

/** Where a program's own files are, under games/. */
export function folderOf(name: string): string {
  const { variantOf } = TITLES.get(name) ?? {};
  return variantOf ? `${variantOf}/variants` : name;
}

/** Picks a program's files, with the examples last, from those under games/. Their paths begin with "./". */
export function filesOf<Text>(name: string, texts: Record<string, Text>): { file: string; text: Text }[] {
  const { variantOf } = TITLES.get(name) ?? {};
  const paths = variantOf
    ? [`./${variantOf}/${variantOf}.lsc`, `./${variantOf}/variants/${name}.lsc`]
    : Object.keys(texts).filter((path) => path.slice(0, path.lastIndexOf('/')) === `./${name}`);
  return paths
    .map((path) => ({ file: path.slice(path.lastIndexOf('/') + 1), text: texts[path] }))
    .sort((one, other) => Number(one.file === 'examples.lsc') - Number(other.file === 'examples.lsc'));
}
