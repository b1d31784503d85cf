import { PlayoutError, type Game, type Refusal } from '../../index.ts';
import { squaresOf } from '../squares.ts';
import { freeRules, playoutRules } from './rule-sets.ts';
import { startOf } from './sgf-format.ts';
import type { Colour, GoMove, GoRecord } from './sgf.ts';

type SetUp = GoRecord['setUp'];

function moveText({ player, square }: GoMove): string {
  return `${player} ${square ?? 'pass'}`;
}

/** A game of Go as a GTP engine keeps it: either colour may move at any time, and nothing ends it. */
export class FreeBoard {
  readonly size: number;
  private readonly game: Game;
  private readonly moves: GoMove[] = [];

  /** Throws a `PlayoutError` for a size or a handicap that the rules do not allow. */
  constructor(size: number, setUp: SetUp | { handicap: number } = new Map()) {
    this.size = size;
    this.game =
      setUp instanceof Map
        ? freeRules({ size }).start({ position: startOf({ setUp, toPlay: 'Black' }) })
        : freeRules({ size, ...setUp }).start();
  }

  /** The board of a record, before its move of that number. Throws a `PlayoutError` if the rules refuse one. */
  static of({ size, handicap, setUp, toPlay, moves, edits }: GoRecord, moveNumber = Infinity): FreeBoard {
    const isFixed = handicap > 1 && setUp.size === 0 && toPlay === 'White';
    let board = new FreeBoard(size, isFixed ? { handicap } : setUp);
    const played = moves.slice(0, moveNumber - 1);
    for (let ply = 0; ply <= played.length; ply++) {
      if (edits.has(ply)) {
        const { stones } = board;
        for (const [square, colour] of edits.get(ply) ?? [])
          if (colour) stones.set(square, colour);
          else stones.delete(square);
        board = new FreeBoard(size, stones);
      }
      const refusal = ply < played.length && board.play(played[ply]);
      if (refusal) throw new PlayoutError(`Move ${ply + 1}, ${moveText(played[ply])}: ${refusal.message}`);
    }
    return board;
  }

  /** Row by row from the bottom left. */
  get points(): string[] {
    return squaresOf(this.game.model);
  }

  get stones(): SetUp {
    return new Map(
      this.points.flatMap((point) => {
        const owner = this.game.get(point, 'owner');
        return owner === 'Black' || owner === 'White' ? [[point, owner] as const] : [];
      }),
    );
  }

  allows(move: GoMove): boolean {
    return this.game.explain(moveText(move)) === null;
  }

  /** Gives the refusal, if the rules do not allow it. */
  play(move: GoMove): Refusal | undefined {
    const outcome = this.game.play(moveText(move));
    if (!outcome.ok) return outcome.refusal;
    this.moves.push(move);
    return undefined;
  }

  undo(): boolean {
    return this.moves.pop() !== undefined && this.game.undo();
  }

  /** Black's score less White's, with every stone taken as alive. */
  lead(komi: number): number {
    return Number(this.underPlayoutRules('Black', komi).value("Black's score minus White's score"));
  }

  /** This position as a game of playouts. The opponent's last stone is played in it, since it may have made a ko. */
  underPlayoutRules(toPlay: Colour, komi: number): Game {
    const program = playoutRules({ size: this.size, komi });
    const last = this.moves.at(-1);
    if (last?.square && last.player !== toPlay) {
      this.game.undo();
      const game = program.start({ position: startOf({ setUp: this.stones, toPlay: last.player }) });
      this.game.redo();
      // These rules refuse only a stone in the player's own eye, which takes nothing.
      if (game.play(moveText(last)).ok) return game;
    }
    return program.start({ position: startOf({ setUp: this.stones, toPlay }) });
  }
}
