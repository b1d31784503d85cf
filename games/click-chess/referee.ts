import { compileToPlay, type Game, type HostCall, type Program } from '../../index.ts';
import chess from '../chess/chess.lsc?raw';

/** The click model's position, put to the English chess and copied back. */

export const POSITION = [
  'Square.type',
  'Square.piecename',
  'Square.unmoved',
  'board.skipped square',
] as const;
export type PositionPath = (typeof POSITION)[number];

const VACANT = 'vacent';

let rules: Program | undefined;

/** The click model keeps no earlier positions and has no way to claim, so the section on draws is left out. */
export function startChess(position?: string): Game {
  rules ??= compileToPlay([{ file: 'chess.lsc', text: chess }], { without: ['Draws'] }).program;
  if (!rules) throw new Error('The rules of chess do not compile.');
  return rules.start({ position, seed: 0 });
}

/** A game of chess at the position on the board, with `side` to move. */
export function chessAt(call: HostCall<PositionPath, never>, side: string): Game {
  const pieces = call
    .objects('Square')
    .filter((square) => call.get(square, 'piecename') !== null)
    .map(
      (square) =>
        `${square}=${call.get(square, 'type')}:${call.get(square, 'piecename')} ${square}.unmoved=${call.get(square, 'unmoved') === true}`,
    );
  const skipped = call.get('board', 'skipped square') ?? 'nothing';
  return startChess(`game.turn=${side} game."skipped square"=${skipped} ${pieces.join(' ')}`);
}

/** Writes only what differs, so that a trace shows the move and not the whole board. */
export function copyPosition(call: HostCall<PositionPath, PositionPath>, game: Game): void {
  for (const square of call.objects('Square')) {
    const kind = game.get(square, 'kind');
    const wanted = [
      ['piecename', kind],
      ['type', kind === null ? VACANT : String(game.get(square, 'owner')).toLowerCase()],
      ['unmoved', kind !== null && game.get(square, 'unmoved') === true],
    ] as const;
    for (const [property, value] of wanted)
      if (call.get(square, property) !== value) call.set(square, property, value);
  }
  call.set('board', 'skipped square', game.get('game', 'skipped square'));
}
