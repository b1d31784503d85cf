import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { programOf } from '../support/programs.ts';

function gameOf(name, more = '') {
  const { sources, notation } = bundled.get(name);
  return programOf([sources[0], { file: 'more.lsc', text: more }], { notation });
}

const discs = (owner, squares) =>
  squares
    .split(' ')
    .map((square) => `${square}=${owner}:disc`)
    .join(' ');

describe('a position that is set up', () => {
  it.each(['X', 'O'])('is won by the owner of the line, with %s to move', (turn) => {
    const position = `game.turn=${turn} c1.mark=X c2.mark=X c3.mark=X`;
    expect(gameOf('tic-tac-toe').start({ position }).result).toMatchObject({ winner: 'X' });
  });

  it('is over if its pieces make a winning line, and not if they do not', () => {
    const program = gameOf('connect-four');
    const resultOf = (squares) =>
      program.start({ position: `game.turn=Yellow ${discs('Red', 'a1 g1')} ${discs('Yellow', squares)}` })
        .result;
    expect(resultOf('b1 c1 d1 e1')).toMatchObject({ winner: 'Yellow', rule: 'Four' });
    expect(resultOf('b1 c1 d1 f1')).toBeNull();
  });

  it('is over if a piece stands where moving to wins', () => {
    const program = gameOf('chess', 'when a king moves to d5, the player wins.');
    expect(program.start({ position: 'r7/8/8/3k4/8/8/8/4K2R b - - 0 1' }).result).toMatchObject({
      winner: 'Black',
    });
    expect(program.start({ position: 'r7/8/3k4/8/8/8/8/4K2R b - - 0 1' }).result).toBeNull();
  });

  it('is not over if its pieces can have come in an order that ends nothing', () => {
    const program =
      programOf(`The board is a track of 3 Cells. The players are Red and Blue. The only piece is the disc.
      the player may place a disc on any empty Cell.
      when the player places a disc on a Cell C, the player's disc is placed on C and the turn passes.
      when a disc is placed on a Cell C, if at least 2 discs are next to C, the player loses.`);
    const game = program.start();
    for (const move of [
      'Red places a disc on Cell2',
      'Blue places a disc on Cell1',
      'Red places a disc on Cell3',
    ])
      expect(game.play(move).ok).toBe(true);
    expect([game.result, program.start({ position: game.position }).result]).toEqual([null, null]);
  });

  it('takes a piece that is put off its first Square as one that has moved', () => {
    const program = gameOf('chess');
    const bare = program.start({ position: '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1' });
    const castlings = (square) => {
      const put = (object, kind) => [
        { object, property: 'kind', value: kind },
        { object, property: 'owner', value: kind && 'White' },
        { object, property: 'unmoved', value: true },
      ];
      const position = bare.positionWith([...put('e1', null), ...put(square, 'king')]);
      return program
        .start({ position })
        .moves()
        .filter(
          ({ events: [{ args }] }) =>
            args.from === square && Math.abs(args.to.charCodeAt(0) - square.charCodeAt(0)) === 2,
        ).length;
    };
    expect([castlings('e1'), castlings('g1'), castlings('d1')]).toEqual([2, 0, 0]);
  });
});

it('a position holds what its notation has no place for', () => {
  const program = gameOf(
    'chess',
    `A player has a knight tour, which is a number.
    when the player moves a knight, the player's knight tour increases.`,
  );
  const game = program.start();
  expect(game.position).toBe('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1');
  game.play('Nf3');
  expect(game.position).toBe(
    'rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1 White."knight tour"=1',
  );
  const again = program.start({ position: game.position });
  expect([again.get('White', 'knight tour'), again.position]).toEqual([1, game.position]);
});
