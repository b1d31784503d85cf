import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { compileBundled, picker, programOf, source } from './programs.ts';

function click(game, names) {
  for (const name of names.split(' ')) expect(game.play(`the user clicks ${name}`).refusal).toBeUndefined();
  return game;
}

const squaresOf = (game) => game.view().board.squares;
const highlighted = (game) =>
  squaresOf(game)
    .flatMap(({ name, tint }) => (tint === 'green' ? name : []))
    .sort();
const displays = (game) => game.view().displays.map(({ value }) => value);

const KINDS = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' };
const WORTH = { q: 9, r: 5, b: 3, n: 3, p: 1 };
const SIDES = { w: 'white', b: 'black' };

/** Plays by clicks, and compares all that is shown with chess.js. */
function follow(game, plies, nextMove) {
  const oracle = new Chess();
  const score = { w: 0, b: 0 };
  for (let ply = 0; ply < plies && oracle.moves().length > 0; ply++) {
    const { from, to } = nextMove(oracle, ply);
    const targets = new Set(oracle.moves({ square: from, verbose: true }).map((move) => move.to));
    expect(highlighted(click(game, from))).toEqual([...targets].sort());
    expect(highlighted(click(game, to))).toEqual([]);
    const { color, captured } = oracle.move({ from, to, promotion: 'q' });
    score[color] += WORTH[captured] ?? 0;
    const shown = squaresOf(game).flatMap(({ name, token }) =>
      token ? `${name} ${token.owner} ${token.shows}` : [],
    );
    const pieces = oracle.board().flat().filter(Boolean);
    expect(shown.sort()).toEqual(
      pieces.map((piece) => `${piece.square} ${SIDES[piece.color]} ${KINDS[piece.type]}`).sort(),
    );
    expect(displays(game)).toEqual([score.w, score.b, SIDES[oracle.turn()]]);
    expect(/check/i.test(game.view().status)).toBe(oracle.inCheck());
  }
  return game;
}

function followScript(game, script) {
  const moves = script.split(' ');
  return follow(game, moves.length, (oracle, ply) => new Chess(oracle.fen()).move(moves[ply]));
}

describe.each([
  ['its own rules', {}],
  ['the two-click rules', { without: ['Rules'], add: [source('click-chess/variants/two-clicks.lsc')] }],
])('click-chess with %s', (_name, options) => {
  const compiled = compileBundled('click-chess', options);
  const program = programOf(compiled);

  test('has no warnings, and its examples pass', () => {
    expect(compiled.diagnostics.map(({ message }) => message)).toEqual([]);
    expect(program.test().filter(({ passed }) => !passed)).toEqual([]);
  });

  test('plays en passant, promotion and castling', () => {
    const game = followScript(
      program.start(),
      'e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=Q O-O d4 Rxb8 Nc3 h6 Be3 a6 Qd2 a5 O-O-O',
    );
    expect(['d1', 'f8'].map((square) => game.get(square, 'piecename'))).toEqual(['rook', 'rook']);
  });

  test('plays a seeded random game', () => {
    const pick = picker(3);
    const game = follow(program.start(), 50, (oracle) => pick(oracle.moves({ verbose: true })));
    expect(game.history).toHaveLength(100);
  }, 30_000);

  test('a king that has been away cannot castle', () => {
    const game = followScript(program.start(), 'e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 a6 Ke1 a5');
    expect(highlighted(click(game, 'e1'))).toEqual(['e2', 'f1']);
  });

  test('shows mate, and a new game clears everything', () => {
    const game = followScript(program.start(), 'f3 e5 g4 h5 gxh5 Qh4#');
    expect(game.view().status).toBe('Checkmate: Black won');
    expect(click(game, 'newgame').view()).toEqual(program.start().view());
    expect(displays(click(game, 'e2 e4'))).toEqual([0, 0, 'black']);
  });

  test('shows stalemate', () => {
    const script = 'e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6';
    expect(followScript(program.start(), script).view().status).toBe('Stalemate: Draw!');
  });

  test('the wrong-turn message lasts until a piece is picked up', () => {
    const game = click(program.start(), 'e7');
    expect(game.view().status).toMatch(/Wrong turn/);
    expect(click(game, 'e2').view().status).toBe("White's turn");
  });

  test('a second piece takes the place of the first, and a bad target drops it', () => {
    const game = click(program.start(), 'e2 e2 g1');
    expect(highlighted(game)).toEqual(['f3', 'h3']);
    expect(click(game, 'g3 f3').view()).toEqual(program.start().view());
  });

  test('undo takes back what the host methods did', () => {
    const game = click(program.start(), 'e2 e4 d7 d5 e4');
    const before = game.state;
    click(game, 'd5').undo();
    expect(game.state).toEqual(before);
    expect(displays(click(game, 'e5'))).toEqual([0, 0, 'black']);
  });
});
