import { FreeBoard } from '../../games/go/free-board.ts';
import { referenceMove, type Verdict } from '../../games/go/reference-bot.ts';
import { readSgf, type Colour } from '../../games/go/sgf.ts';
import { PlayoutError } from '../../index.ts';
import { Clock } from './clock.ts';
import { GtpFailure, LONGEST_LINE, readCommand, writeReply } from './framing.ts';
import { readColour, readFloat, readInteger, readVertex, readWord, writeVertex } from './values.ts';

export interface GtpOptions {
  version: string;
  playouts: number;
  seed: number;
  /** Throws a `PlayoutError` if it cannot. */
  readFile(path: string): string;
  /** Is told the reason behind one of the protocol's fixed error texts. */
  explain(reason: string): void;
}

const START = { size: 9, komi: 7.5 };
const FEWEST_HANDICAP_STONES = 2;
/** The protocol's table of fixed handicaps ends here. */
const MOST_FIXED_STONES = 9;
const MARKS = { Black: 'X', White: 'O' };

/** The reference bot behind the Go Text Protocol. A command that is refused changes nothing. */
export class GtpEngine {
  hasQuit = false;
  private readonly options: GtpOptions;
  private komi = START.komi;
  private made: FreeBoard | undefined;
  private times: [main: number, period: number, stones: number] | [] = [];
  private clocks = { Black: new Clock(), White: new Clock() };
  private verdict: Verdict = { square: null, nodes: 0, score: 0 };
  private searches = 0;

  private readonly commands = new Map<string, (...args: string[]) => string | void>([
    ['protocol_version', () => '2'],
    ['name', () => 'Playout'],
    ['version', () => this.options.version],
    ['known_command', (name): string => String(this.commands.has(name))],
    ['list_commands', (): string => [...this.commands.keys()].join('\n')],
    ['quit', () => void (this.hasQuit = true)],
    ['boardsize', (size) => this.resize(readInteger(size))],
    ['clear_board', () => this.resize(this.board.size)],
    ['komi', (komi) => void (this.komi = readFloat(komi))],
    ['fixed_handicap', (count) => this.fixedHandicap(readInteger(count))],
    ['place_free_handicap', (count) => this.placeFreeHandicap(readInteger(count))],
    ['set_free_handicap', (...vertices) => this.setFreeHandicap(vertices.map(readVertex))],
    ['play', (colour, vertex) => this.play(readColour(colour), readVertex(vertex))],
    ['genmove', (colour) => this.generate(readColour(colour))],
    ['reg_genmove', (colour) => writeVertex(this.search(readColour(colour), this.options.playouts))],
    ['undo', () => this.undo()],
    ['time_settings', (main, period, stones) => this.setTimes(main, period, stones)],
    [
      'time_left',
      (colour, seconds, stones) =>
        this.clocks[readColour(colour)].correct(readFloat(seconds), readInteger(stones)),
    ],
    ['final_score', () => this.finalScore()],
    ['loadsgf', (path, move) => this.load(readWord(path), move === undefined ? 0 : readInteger(move))],
    ['showboard', () => this.diagram()],
    ['ref-nodes', () => String(this.verdict.nodes)],
    ['ref-score', () => this.verdict.score.toFixed(6)],
  ]);

  constructor(options: GtpOptions) {
    this.options = options;
  }

  /** The whole reply to a line, which is "" if the line holds no command. */
  answer(line: string): string {
    const command = readCommand(line);
    if (!command) return '';
    try {
      const run = this.commands.get(command.name);
      if (line.length > LONGEST_LINE) throw new GtpFailure('line too long');
      if (!run) throw new GtpFailure('unknown command');
      return writeReply(command, run(...command.args) ?? '');
    } catch (error) {
      if (!(error instanceof GtpFailure || error instanceof PlayoutError)) throw error;
      return writeReply(command, error);
    }
  }

  /** Most controllers start with a size of their own, so the first board is not compiled until it is needed. */
  private get board(): FreeBoard {
    return (this.made ??= new FreeBoard(START.size));
  }

  private failingAs<Result>(text: string, act: () => Result): Result {
    try {
      return act();
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      this.options.explain(error.message);
      throw new GtpFailure(text);
    }
  }

  private resize(size: number): void {
    this.made = this.failingAs('unacceptable size', () => new FreeBoard(size));
    this.resetClocks();
  }

  private setTimes(main: string, period: string, stones: string): void {
    this.times = [readFloat(main), readFloat(period), readInteger(stones)];
    this.resetClocks();
  }

  private resetClocks(): void {
    this.clocks = { Black: new Clock(...this.times), White: new Clock(...this.times) };
  }

  private play(player: Colour, square: string | null): void {
    const refusal = this.board.play({ player, square });
    if (!refusal) return;
    this.options.explain(refusal.message);
    throw new GtpFailure('illegal move');
  }

  private undo(): void {
    if (!this.board.undo()) throw new GtpFailure('cannot undo');
  }

  private search(player: Colour, playouts: number, seconds?: number): string | null {
    const seed = (this.options.seed + this.searches++ * 0x9e3779b9) >>> 0;
    this.verdict = referenceMove(this.board, player, { playouts, komi: this.komi, seed, seconds });
    return this.verdict.square;
  }

  private generate(player: Colour): string {
    const [clock, started] = [this.clocks[player], performance.now()];
    const square = this.search(player, this.options.playouts, clock.allowance);
    this.play(player, square);
    clock.spend((performance.now() - started) / 1000);
    return writeVertex(square);
  }

  private checkHandicap(count: number, refusal = 'invalid number of stones'): void {
    if (this.board.stones.size > 0) throw new GtpFailure('board not empty');
    if (count < FEWEST_HANDICAP_STONES || count >= this.board.points.length) throw new GtpFailure(refusal);
  }

  /** Handicap stones are no moves, so they cannot be undone. Gives them from the top left. */
  private setHandicap(points: string[]): string {
    this.made = new FreeBoard(this.board.size, new Map(points.map((point) => [point, 'Black'])));
    const rowOf = (point: string): number => Number(point.slice(1));
    return points
      .toSorted((one, other) => rowOf(other) - rowOf(one) || one.localeCompare(other))
      .map(writeVertex)
      .join(' ');
  }

  /** The points that the rules give this handicap, or none if they do not allow it. */
  private fixedPoints(handicap: number): string[] {
    try {
      return [...new FreeBoard(this.board.size, { handicap }).stones.keys()];
    } catch (error) {
      if (error instanceof PlayoutError) return [];
      throw error;
    }
  }

  private fixedHandicap(count: number): string {
    this.checkHandicap(count);
    const points = this.fixedPoints(count);
    if (points.length !== count) throw new GtpFailure('invalid number of stones');
    return this.setHandicap(points);
  }

  /** The fixed points as far as they go, and then the bot's own moves, which share the playouts of one. */
  private placeFreeHandicap(count: number): string {
    this.checkHandicap(count);
    let points: string[] = [];
    for (
      let fixed = Math.min(count, MOST_FIXED_STONES);
      fixed >= FEWEST_HANDICAP_STONES && points.length === 0;
      fixed--
    )
      points = this.fixedPoints(fixed);
    const playouts = Math.ceil(this.options.playouts / count);
    for (;;) {
      const vertices = this.setHandicap(points);
      const square = points.length < count && this.search('Black', playouts);
      if (!square) return vertices;
      points.push(square);
    }
  }

  private setFreeHandicap(vertices: (string | null)[]): void {
    this.checkHandicap(vertices.length, 'bad vertex list');
    const points = this.board.points.filter((point) => vertices.includes(point));
    if (points.length !== vertices.length) throw new GtpFailure('bad vertex list');
    this.setHandicap(points);
  }

  private finalScore(): string {
    const lead = Number(this.board.lead(this.komi).toFixed(9));
    return lead === 0 ? '0' : `${lead > 0 ? 'B' : 'W'}+${Math.abs(lead)}`;
  }

  private load(path: string, moveNumber: number): void {
    this.failingAs('cannot load file', () => {
      const [record] = readSgf(this.options.readFile(path));
      if (!record) throw new PlayoutError(`"${path}" holds no game.`);
      if (record.error !== undefined) throw new PlayoutError(record.error);
      this.made = FreeBoard.of(record, moveNumber > 0 ? moveNumber : Infinity);
      this.komi = record.komi ?? this.komi;
    });
  }

  private diagram(): string {
    const { size, points, stones } = this.board;
    const letters = `   ${points
      .slice(0, size)
      .map((point) => writeVertex(point)[0])
      .join(' ')}`;
    const rows = Array.from({ length: size }, (_, row) => {
      const marks = points.slice(row * size, (row + 1) * size).map((point) => {
        const colour = stones.get(point);
        return colour ? MARKS[colour] : '.';
      });
      return `${String(row + 1).padStart(2)} ${marks.join(' ')} ${row + 1}`;
    });
    return ['', letters, ...rows.reverse(), letters].join('\n');
  }
}
