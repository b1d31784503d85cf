import { PlayoutError, type Game, type Refusal } from '../../index.ts';
import { squaresOf } from '../squares.ts';
import { deadIn, leadOf, markedDead, RULE_SET } from './counting.ts';
import { countingRules, freeRules, playoutRules } from './rule-sets.ts';
import { changeOf, startOf } from './sgf-format.ts';
import { freeHandicapOf, hasFixedHandicap, type Colour, type GoMove, type GoRecord } from './sgf.ts';

type SetUp = GoRecord['setUp'];

export interface BoardStart {
  setUp?: SetUp;
  /** With no `setUp`, the stones go on the usual points. */
  handicap?: number;
  ruleSet?: string;
  without?: string[];
}

function moveText({ player, square }: GoMove): string {
  return `${player} ${square ?? 'pass'}`;
}

/** A game of Go as a GTP engine keeps it: either colour may move at any time, and nothing ends it. */
export class FreeBoard {
  readonly size: number;
  /** The stones that have been declared dead in this very position. */
  dead: string[] | undefined;
  private readonly start: BoardStart;
  private readonly settings: Record<string, string | number>;
  private readonly game: Game;
  /** Those since the stones were last set up. */
  private moves: GoMove[] = [];

  /** Throws a `PlayoutError` for a size or a handicap that the rules do not allow. */
  constructor(size: number, start: BoardStart = {}) {
    const { setUp, handicap = 0, ruleSet = 'basic', without } = start;
    this.size = size;
    this.start = start;
    this.settings = { size, [RULE_SET]: ruleSet, handicap: setUp ? 0 : handicap };
    const position = setUp && startOf({ setUp, toPlay: 'Black' }, handicap);
    this.game = freeRules(this.settings, without).start({ position });
  }

  /** The board of a record, before its move of that number. Throws a `PlayoutError` if the rules refuse one. */
  static of(record: GoRecord, moveNumber: number, rules: BoardStart): FreeBoard {
    const { size, handicap, setUp, moves, edits, territory, ruleSet = rules.ruleSet } = record;
    const stones = hasFixedHandicap(record) ? { handicap } : { setUp, handicap: freeHandicapOf(record) };
    const board = new FreeBoard(size, { ...rules, ...stones, ruleSet });
    const played = moves.slice(0, moveNumber - 1);
    for (let ply = 0; ply <= played.length; ply++) {
      const edit = edits.get(ply);
      if (edit) {
        board.game.amend(changeOf(edit).facts);
        board.moves = [];
      }
      const refusal = ply < played.length && board.play(played[ply]);
      if (refusal) throw new PlayoutError(`Move ${ply + 1}, ${moveText(played[ply])}: ${refusal.message}`);
    }
    if (played.length === moves.length && territory.size > 0) board.dead = deadIn(board.game, territory);
    return board;
  }

  /** The same game under another rule set. Throws a `PlayoutError` if that refuses one of its moves. */
  under(ruleSet: string): FreeBoard {
    const board = new FreeBoard(this.size, { ...this.start, ruleSet });
    for (const move of this.game.savedMoves) {
      const outcome = board.game.replay(move);
      if (!outcome.ok) throw new PlayoutError(`${move.text}: ${outcome.refusal.message}`);
    }
    return Object.assign(board, { moves: this.moves, dead: this.dead });
  }

  /** Asks the rules, in their own words. */
  holds(question: string): boolean {
    return this.game.holds(question);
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

  /** The stones that are connected to one. */
  groupOf(point: string): string[] {
    const group = new Set([point]);
    const { size, points, stones } = this;
    for (const member of group) {
      const at = points.indexOf(member);
      const beside = [at % size > 0 ? at - 1 : -1, (at + 1) % size > 0 ? at + 1 : -1, at - size, at + size];
      for (const other of beside)
        if (stones.get(points[other]) === stones.get(point)) group.add(points[other]);
    }
    return points.filter((each) => group.has(each));
  }

  allows(move: GoMove): boolean {
    return this.game.explain(moveText(move)) === null;
  }

  /** Gives the refusal, if the rules do not allow it. */
  play(move: GoMove): Refusal | undefined {
    const outcome = this.game.play(moveText(move));
    if (!outcome.ok) return outcome.refusal;
    this.moves.push(move);
    if (move.square !== null) this.dead = undefined;
    return undefined;
  }

  undo(): boolean {
    const move = this.moves.pop();
    if (move?.square) this.dead = undefined;
    return move !== undefined && this.game.undo();
  }

  /** Black's score less White's, without the stones that have been declared dead. */
  lead(komi: number): number {
    const position = this.game.positionWith(markedDead(this.dead ?? []));
    return leadOf(countingRules({ ...this.settings, komi }).start({ position })) ?? 0;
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
