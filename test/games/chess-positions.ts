export const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
export const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1';
export const ROOK_ENDING = '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1';
const PROMOTIONS = 'r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1';

/** Positions with their published perft counts, from depth 1. */
export const PERFT = [
  [START, [20, 400, 8902, 197281, 4865609]],
  [KIWIPETE, [48, 2039, 97862]],
  [ROOK_ENDING, [14, 191, 2812, 43238, 674624]],
  [PROMOTIONS, [6, 264, 9467, 422333]],
  ['rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8', [44, 1486, 62379]],
  ['r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10', [46, 2079, 89890]],
];

/** Enough of them to meet castling, en passant, pins and promotion within three moves. */
export const SHALLOW = PERFT.slice(0, 4).map(([position, counts]) => [position, counts[2]]);

/** Games end here by mate, stalemate, the clock or want of material, and need every kind of disambiguation. */
export const TRICKY = [
  ...PERFT.map(([position]) => position),
  'r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 90 60',
  '4k3/pppppppp/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/4K3 w - - 0 1',
  'n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1',
  '7k/8/8/8/Q2Q4/8/Q7/4K3 b - - 0 1',
  '7k/5K2/8/6Q1/8/8/8/8 w - - 0 1',
  '8/8/3bk3/3n4/3B4/3KN3/8/8 w - - 0 1',
];
