import { bestMove } from '../../games/go/best-bot.ts';
import { leadText, ruleSetCalled } from '../../games/go/counting.ts';
import { FreeBoard, type BoardStart } from '../../games/go/free-board.ts';
import { groupsByStatus, STATUSES } from '../../games/go/life-and-death.ts';
import { referenceMove, type Verdict } from '../../games/go/reference-bot.ts';
import { readSgf, type Colour } from '../../games/go/sgf.ts';
import { PlayoutError, type Learnt } from '../../index.ts';
import { Clock, kgsTimes, type Times } from './clock.ts';
import { GtpFailure, LONGEST_LINE, readCommand, writeReply } from './framing.ts';
import { readColour, readFloat, readInteger, readVertex, readWord, writeVertex } from './values.ts';

export interface GtpOptions {
  version: string;
  playouts: number;
  /** Given this, `best` chooses the moves, and `playouts` is its effort. */
  learnt?: Learnt;
  seed: number;
  /** As go.lsc names it. */
  ruleSet?: string;
  without?: string[];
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

/** The reference bot, or `best`, behind the Go Text Protocol. A command that is refused changes nothing. */
export class GtpEngine {
  hasQuit = false;
  private readonly options: GtpOptions;
  private komi = START.komi;
  private made: FreeBoard | undefined;
  private rules: Pick<BoardStart, 'ruleSet' | 'without'>;
  private times: Times = [];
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
    [
      'time_settings',
      (main, period, stones) => this.setTimes([readFloat(main), readFloat(period), readInteger(stones)]),
    ],
    [
      'time_left',
      (colour, seconds, stones) =>
        this.clocks[readColour(colour)].correct(readFloat(seconds), readInteger(stones)),
    ],
    ['final_score', () => this.finalScore()],
    ['final_status_list', (status) => this.statusList(readWord(status).toLowerCase())],
    ['loadsgf', (path, move) => this.load(readWord(path), move === undefined ? 0 : readInteger(move))],
    ['showboard', () => this.diagram()],
    ['kgs-rules', (name) => this.setRules(readWord(name))],
    ['kgs-time_settings', (...words) => this.setTimes(kgsTimes(words))],
    // The bot passes only when all that is left would fill its own eyes, so it has taken whatever it can.
    ['kgs-genmove_cleanup', (colour) => this.generate(readColour(colour))],
    ['kgs-game_over', () => {}],
    ['kgs-chat', () => `I am Playout ${this.options.version}, a Go bot whose rules are written in English.`],
    ['ref-nodes', () => String(this.verdict.nodes)],
    ['ref-score', () => this.verdict.score.toFixed(6)],
  ]);

  constructor(options: GtpOptions) {
    this.options = options;
    this.rules = { ruleSet: options.ruleSet, without: options.without };
    // A name that the rules do not have is best told at once, before a controller depends on the engine.
    if (options.without) this.made = this.board;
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
    return (this.made ??= new FreeBoard(START.size, this.rules));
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
    this.made = this.failingAs('unacceptable size', () => new FreeBoard(size, this.rules));
    this.resetClocks();
  }

  private setRules(name: string): void {
    const ruleSet = ruleSetCalled(name);
    if (ruleSet === undefined) throw new GtpFailure('unknown rules');
    this.made &&= this.failingAs('cannot change rules', () => this.board.under(ruleSet));
    this.rules = { ...this.rules, ruleSet };
  }

  private setTimes(times: Times): void {
    this.times = times;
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
    const [{ learnt }, search] = [this.options, { playouts, komi: this.komi, seed, seconds }];
    this.verdict = learnt
      ? bestMove(this.board, player, search, learnt)
      : referenceMove(this.board, player, search);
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
    const setUp = new Map(points.map((point) => [point, 'Black' as const]));
    this.made = new FreeBoard(this.board.size, { ...this.rules, setUp, handicap: points.length });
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
    // Under area counting a dead stone can be captured at no cost, so one that is left is alive until declared dead.
    if (this.board.holds('territory is counted')) this.statusList('dead');
    return leadText(this.board.lead(this.komi));
  }

  /** A group on each line. The dead ones are then left out of the score. */
  private statusList(status: string): string {
    const wanted = STATUSES.find((each) => each === status);
    if (!wanted) throw new GtpFailure('syntax error');
    const groups = groupsByStatus(this.board, this.options.seed);
    this.board.dead = groups.dead.flat();
    return groups[wanted].map((group) => group.map(writeVertex).join(' ')).join('\n');
  }

  private load(path: string, moveNumber: number): void {
    this.failingAs('cannot load file', () => {
      const [record] = readSgf(this.options.readFile(path));
      if (!record) throw new PlayoutError(`"${path}" holds no game.`);
      if (record.error !== undefined) throw new PlayoutError(record.error);
      this.made = FreeBoard.of(record, moveNumber > 0 ? moveNumber : Infinity, this.rules);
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
