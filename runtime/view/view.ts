import { placesOf, type BoardShape, type Vector } from '../../charts/model/board.ts';
import { NUMBER, PIECE_KIND, PIECE_OWNER, PLAYER, WORD, type Value } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import { CAPTURE } from '../../charts/model/query.ts';
import type { Played, Result, TraceEntry } from '../game/events.ts';
import type { Machine } from '../machine.ts';
import type { Objects } from '../game/objects.ts';
import { compileDisplay } from './displays.ts';
import { endingOf, type Ending } from './ending.ts';
import { bordersOf, cellOwners, foldOf, type BorderView, type Fold } from './board-features.ts';
import { Standings, type Standing } from './standings.ts';
import { pileViews, tabletopOf, type PileView, type Tabletop } from './tabletop.ts';
import { Glance, type Past } from './things.ts';
import type { Seen } from './sights.ts';
import { joinShapes } from './tiles.ts';

/** What stands on a Square: a piece, a part of a figure, or the property that the rules say it shows. */
export interface Token {
  /** A kind of piece, a class of figure, a value, or "?" for a piece of unseen kind. `model.looks.icons` may give it an icon. */
  shows: string;
  /** Whose it is. `model.looks.colours` may give this a colour. */
  owner: string | null;
  part?: PartView;
  /** On a Square that is a pile: the owner of each of its things, from the bottom. */
  stack?: (string | null)[];
  /** For a cell of a shape: the steps to those of its cells that it touches. */
  joins?: Vector[];
}

export interface PartView {
  tint?: string;
  /** Missing if the figure itself is not seen. `heading` is one step toward its last part, and `number` counts from 1. */
  figure?: { name: string; heading: Vector; number: number; length: number };
}

export interface SquareView {
  name: string;
  /** From 1, counted from the left and from the bottom. */
  column: number;
  row: number;
  token?: Token;
  /** Whose pit it is. */
  owner?: string;
  tint?: string;
  /** The last move that ended here, counted from 1, if the rules ask for move numbers. */
  moveNumber?: number;
  /** The player does not see this Square, though they may see some of what is on it. */
  fog?: true;
}

/** Something that a rule has told someone. */
export interface Notice {
  to: string | null;
  text: string;
  /** The Squares that it names. */
  squares: string[];
  /** The number of the transaction in which it was told, from 1; 0 is the start. */
  at: number;
}

/** All that a page needs to draw a game. */
export interface View {
  board?: {
    shape: BoardShape;
    columns: number;
    rows: number;
    squares: SquareView[];
    fold?: Fold;
    borders?: BorderView[];
  };
  table?: Tabletop;
  standings?: Standing[];
  turn: string | null;
  result: Result | null;
  /** Present if a rule gave the result. */
  ending?: Ending;
  status: string;
  /** The Squares that the last move named. */
  lastMove: string[];
  captures: (Token & { by: string | null })[];
  displays: { label: string; value: Value }[];
  messages: Notice[];
}

/** What a view is made from. */
export interface Outlook {
  objects: Objects;
  result: Result | null;
  startTrace: readonly TraceEntry[];
  /** With the move in progress, and as far as the viewer may know them. */
  played: readonly Played[];
  /** The id of the player who looks, or 0 for someone who is told all. */
  viewer: number;
  /** If anything is hidden: what the viewer sees, and what overwrites the rest. */
  hiding?: { seen: Seen; mask(): void };
}

type Board = NonNullable<View['board']>;

/** Adds what lies between the Squares, and on those that are piles. */
function furnished(board: Board, glance: Glance, past: Past, piles: PileView[]): Board {
  const [fold, borders] = [foldOf(glance), bordersOf(glance, past)];
  const owners = fold ? cellOwners(glance) : [];
  const stacks = piles.filter(({ sort }) => sort === glance.model.board?.class);
  for (const [at, owner] of owners.entries()) if (owner) board.squares[at].owner = String(owner);
  for (const [at, { of, things }] of stacks.entries()) {
    const [square, top] = [board.squares[at], things.at(-1)];
    const shows =
      top === null ? '?' : top?.look === 'card' ? top.name : String(top?.pips ?? of.toLowerCase());
    if (top === undefined) delete square.token;
    else
      square.token = { shows, owner: top?.owner ?? null, stack: things.map((thing) => thing?.owner ?? null) };
  }
  return { ...board, ...(fold && { fold }), ...(borders && { borders }) };
}

/** The looks of a program, compiled. */
export class Viewer {
  private readonly machine: Machine;
  private readonly tints;
  private readonly statuses;
  private readonly displays;
  private readonly places: Vector[];
  private readonly standings: Standings;
  private readonly read: Set<string>;
  private readonly written: Set<string>;

  constructor(machine: Machine) {
    const { board, looks } = machine.layout.model;
    const { footprints } = machine.prepared.analysis;
    this.machine = machine;
    this.standings = new Standings(machine);
    this.read = new Set(footprints.flatMap(({ reads }) => [...reads]));
    this.written = new Set(footprints.flatMap(({ writes }) => [...writes]));
    this.places = board ? placesOf(board) : [];
    this.tints = looks.tints.map(({ square, where, colour }) => ({
      colour,
      matches: machine.compileQuery<number[]>([], ({ code }) => code.list(square, where)),
    }));
    this.statuses = looks.statuses.map((status) => ({
      ...status,
      holds: machine.compileQuery<boolean>([], ({ code }) => code.test(status.where)),
    }));
    this.displays = looks.displays.map((display) => ({
      label: display.label,
      read: compileDisplay(machine, display),
    }));
  }

  /** It may write to the store, for the caller to take back. */
  view(outlook: Outlook): View {
    const { objects, played, result, viewer, hiding, startTrace } = outlook;
    const { decider: turn, layout } = this.machine;
    const player = (layout.model.hides && viewer) || this.machine.turn;
    const overlays = this.overlays(outlook);
    hiding?.mask();
    const captures = played.flatMap(({ events, trace }) =>
      trace.flatMap(({ verb, piece }) =>
        verb === CAPTURE && piece ? [{ shows: piece.kind, owner: piece.owner, by: events[0].sender }] : [],
      ),
    );
    const reader = viewer === 0 ? undefined : objects.name(viewer);
    const glance = new Glance(this.machine, objects, this.written, hiding?.seen);
    const past = [{ events: [], trace: [...startTrace] }, ...played];
    const piles = pileViews(glance, past, this.read);
    const cells = this.board(outlook, player, overlays);
    const board = cells && furnished(cells, glance, past, piles);
    const [table, standings] = [tabletopOf(glance, piles), this.standings.of(glance, result)];
    if (board && table?.shapes) joinShapes(board.squares, table.shapes, past);
    const ending = result && endingOf(this.machine, objects, result);
    // Blank Squares are alike too, and may well lie in a row.
    const taken = new Set(
      ending?.line.length ? board?.squares.flatMap(({ name, token }) => (token ? name : [])) : [],
    );
    return {
      board,
      ...(table && { table }),
      ...(standings.length > 0 && { standings }),
      ...(ending && { ending: { ...ending, line: ending.line.filter((name) => taken.has(name)) } }),
      turn: turn === 0 ? null : objects.name(turn),
      result,
      status: this.status(turn === 0 ? null : objects.name(turn), result),
      lastMove: played.findLast(({ isMove }) => isMove)?.events.flatMap(({ squares }) => squares) ?? [],
      captures,
      displays: this.displays.map(({ label, read }) => ({ label, value: read(objects, player) })),
      messages: [startTrace, ...played.map(({ trace }) => trace)].flatMap((trace, at) =>
        trace.flatMap(({ told, sender, squares }) =>
          told !== undefined && (reader ?? sender) === sender
            ? [{ to: sender, text: told, squares, at }]
            : [],
        ),
      ),
    };
  }

  private status(turn: string | null, result: Result | null): string {
    const holding = this.statuses.filter(({ holds }) => holds(this.machine.turn));
    const ending =
      result &&
      `Game Over: ${'winner' in result ? `${listed(result.winners ?? [result.winner])} won` : 'Draw!'}`;
    const main =
      holding.findLast(({ adds }) => !adds)?.text ?? ending ?? (turn === null ? '' : `${turn}'s turn`);
    return [main, ...holding.filter(({ adds }) => adds).map(({ text }) => text)].filter(Boolean).join(' · ');
  }

  /** The tokens that the masked store could not give: parts of figures, by their ids, and pieces of unseen kind. */
  private overlays({ objects, hiding }: Outlook): Map<number, { square: number; token: Token }> {
    const { machine } = this;
    const { layout, prepared } = machine;
    const found = new Map<number, { square: number; token: Token }>();
    if (!layout.board || !prepared.planner.topology) return found;
    for (const square of hiding && layout.model.pieces.length > 0 ? objects.members(layout.board) : []) {
      const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((id) =>
        hiding?.seen.knows(layout.property(id), square),
      );
      const player = machine.read(PIECE_OWNER, square);
      if (owner && !kind && player !== 0)
        found.set(square, { square, token: { shows: '?', owner: objects.name(player) } });
    }
    for (const { class: shows, parts, place, heading, whole, number } of layout.model.figures) {
      const owner = layout.propertiesOf(shows).find(({ type }) => type === PLAYER);
      const all = objects.members(layout.extent(parts));
      const lengths = new Map(all.map((part) => [machine.read(whole, part), machine.read(number, part)]));
      for (const part of all) {
        const [of, index] = [machine.read(whole, part), machine.read(number, part)];
        const square = prepared.planner.topology.shifted(
          machine.read(place, of),
          machine.read(heading, of),
          index - 1,
        );
        if (square === 0 || hiding?.seen.objects.has(part) === false) continue;
        const step = prepared.planner.topology.stepOf(machine.read(heading, of)) ?? [0, 0];
        const figure = { name: objects.name(of), heading: step, number: index, length: lengths.get(of) ?? 0 };
        const player = owner ? machine.read(owner.id, of) : 0;
        const token = {
          shows,
          owner: player === 0 ? null : objects.name(player),
          part: hiding?.seen.objects.has(of) === false ? {} : { figure },
        };
        found.set(part, { square, token });
      }
    }
    return found;
  }

  private board(
    { objects, played, hiding }: Outlook,
    player: number,
    overlays: ReturnType<Viewer['overlays']>,
  ): View['board'] {
    const { layout } = this.machine;
    if (!layout.board) return undefined;
    const { shape, columns, rows, first, of } = layout.board;
    const squares = of.objects.map((name, index): SquareView => {
      const square: SquareView = { name, column: this.places[index][0] + 1, row: this.places[index][1] + 1 };
      const token = this.token(objects, first + index, hiding?.seen);
      if (token) square.token = token;
      if (hiding?.seen.objects.has(first + index) === false) square.fog = true;
      return square;
    });
    for (const { square, token } of overlays.values()) squares[square - first].token = token;
    for (const { colour, matches } of this.tints) {
      for (const id of matches(player)) {
        const tinted = layout.extentOf(id)?.of === of ? squares[id - first] : overlays.get(id)?.token.part;
        if (tinted) tinted.tint = colour;
      }
    }
    for (const [index, { events }] of layout.model.looks.moveNumbers
      ? played.filter(({ isMove }) => isMove).entries()
      : []) {
      const last = events.flatMap((event) => event.squares).at(-1);
      const square = last === undefined ? undefined : squares[layout.idOf(last) - first];
      if (square?.token) square.moveNumber = index + 1;
    }
    return { shape, columns, rows, squares };
  }

  /** With nothing said, a Square shows its piece, or else its first property. */
  private token(objects: Objects, square: number, seen: Seen | undefined): Token | undefined {
    const { layout } = this.machine;
    const { looks, pieces, players, board } = layout.model;
    const property =
      looks.face?.property ??
      (pieces.length > 0 ? PIECE_KIND : layout.propertiesOf(board?.class ?? '')[0]?.id);
    const colouredBy = looks.face ? looks.face.colouredBy : pieces.length > 0 ? PIECE_OWNER : undefined;
    if (property === undefined || seen?.shows(layout.property(property), square) === false) return undefined;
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
