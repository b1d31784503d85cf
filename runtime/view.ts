import { NUMBER, PIECE_KIND, PIECE_OWNER, WORD, type Value } from '../charts/model.ts';
import { CAPTURE } from '../charts/query.ts';
import type { Played, Result } from './events.ts';
import type { Machine } from './machine.ts';
import type { Objects } from './objects.ts';

/** What stands on a Square: a piece, or the property that the rules say it shows. */
export interface Token {
  /** A kind of piece, or a value. `model.looks.icons` may give it an icon. */
  shows: string;
  /** Whose it is. `model.looks.colours` may give this a colour. */
  owner: string | null;
}

export interface SquareView {
  name: string;
  /** From 1, counted from the left and from the bottom. */
  column: number;
  row: number;
  token?: Token;
  tint?: string;
  /** The last move that ended here, counted from 1, if the rules ask for move numbers. */
  moveNumber?: number;
}

/** All that a page needs to draw a game. */
export interface View {
  board?: { columns: number; rows: number; squares: SquareView[] };
  turn: string | null;
  result: Result | null;
  status: string;
  /** The Squares that the last move named. */
  lastMove: string[];
  captures: (Token & { by: string | null })[];
  displays: { label: string; value: Value }[];
}

/** The looks of a program, compiled. */
export class Viewer {
  private readonly machine: Machine;
  private readonly tints;
  private readonly statuses;
  private readonly displays;

  constructor(machine: Machine) {
    const { tints, statuses, displays } = machine.layout.model.looks;
    this.machine = machine;
    this.tints = tints.map(({ square, where, colour }) => ({
      colour,
      squares: machine.compileQuery<number[]>([], ({ code }) => code.list(square, where)),
    }));
    this.statuses = statuses.map((status) => ({
      ...status,
      holds: machine.compileQuery<boolean>([], ({ code }) => code.test(status.where)),
    }));
    this.displays = displays.map(({ label, term }) => ({ label, ...machine.compileTerm(term) }));
  }

  /** `played` includes the move in progress. */
  view(objects: Objects, played: readonly Played[], result: Result | null): View {
    const { machine } = this;
    const { turn } = machine;
    const captures = played.flatMap(({ events, trace }) =>
      trace.flatMap(({ verb, piece }) =>
        verb === CAPTURE && piece ? [{ shows: piece.kind, owner: piece.owner, by: events[0].sender }] : [],
      ),
    );
    return {
      board: this.board(objects, played),
      turn: turn === 0 ? null : objects.name(turn),
      result,
      status: this.status(turn === 0 ? null : objects.name(turn), result),
      lastMove: played.findLast(({ isMove }) => isMove)?.events.flatMap(({ squares }) => squares) ?? [],
      captures,
      displays: this.displays.map(({ label, evaluate, type }) => ({
        label,
        value: objects.decode(evaluate(turn), type),
      })),
    };
  }

  private status(turn: string | null, result: Result | null): string {
    const holding = this.statuses.filter(({ holds }) => holds(this.machine.turn));
    const ending = result && `Game Over: ${'winner' in result ? `${result.winner} won` : 'Draw!'}`;
    const main =
      holding.findLast(({ adds }) => !adds)?.text ?? ending ?? (turn === null ? '' : `${turn}'s turn`);
    return [main, ...holding.filter(({ adds }) => adds).map(({ text }) => text)].filter(Boolean).join(' · ');
  }

  private board(objects: Objects, played: readonly Played[]): View['board'] {
    const { layout, turn } = this.machine;
    if (!layout.board) return undefined;
    const { columns, rows, first, of } = layout.board;
    const squares = of.objects.map((name, index): SquareView => {
      const token = this.token(objects, first + index);
      return {
        name,
        column: (index % columns) + 1,
        row: Math.floor(index / columns) + 1,
        ...(token && { token }),
      };
    });
    for (const { colour, squares: tinted } of this.tints)
      for (const id of tinted(turn)) squares[id - first].tint = colour;
    for (const [index, { events }] of layout.model.looks.moveNumbers
      ? played.filter(({ isMove }) => isMove).entries()
      : []) {
      const last = events.flatMap((event) => event.squares).at(-1);
      const square = last === undefined ? undefined : squares[layout.idOf(last) - first];
      if (square?.token) square.moveNumber = index + 1;
    }
    return { columns, rows, squares };
  }

  /** With nothing said, a Square shows its piece, or else its first property. */
  private token(objects: Objects, square: number): Token | undefined {
    const { layout } = this.machine;
    const { looks, pieces, players, board } = layout.model;
    const fallback =
      pieces.length > 0
        ? { property: PIECE_KIND, colouredBy: PIECE_OWNER }
        : { property: layout.propertiesOf(board?.class ?? '')[0]?.id };
    const { property, colouredBy } = { colouredBy: undefined, ...(looks.face ?? fallback) };
    if (property === undefined) return undefined;
    const { type, name } = layout.property(property);
    const stored = this.machine.read(property, square);
    if (stored === 0 && (type !== NUMBER || !looks.face)) return undefined;
    const value = objects.decode(stored, type);
    const shows = value === true ? name : String(value);
    const owner =
      colouredBy === undefined
        ? players.includes(shows)
          ? shows
          : null
        : objects.decode(this.machine.read(colouredBy, square), WORD);
    return { shows, owner: owner === null ? null : String(owner) };
  }
}
