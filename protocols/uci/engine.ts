import { writeUci } from '../../games/chess/uci.ts';
import {
  chooseMove,
  LEVELS,
  PlayoutError,
  type Game,
  type Learnt,
  type LevelName,
  type Program,
  type Thinking,
} from '../../index.ts';
import { POINTS, WORK_AN_EFFORT } from '../../internal.ts';
import { unitOf } from '../learnt-text.ts';
import { limitsOf } from './limits.ts';

export interface UciOptions {
  name: string;
  program: Program;
  /** Is called once, when it is first needed, since it may have to train. */
  learnt: () => Learnt;
  seed: number;
  say: (line: string) => void;
}

/** A search runs on its caller's thread, so `stop` reaches it from elsewhere. */
export interface Stopper {
  isStopped(): boolean;
  /** Returns once it is stopped. */
  wait(): void;
}

const COMMANDS = [
  'uci',
  'debug',
  'isready',
  'setoption',
  'register',
  'ucinewgame',
  'position',
  'go',
  'stop',
  'ponderhit',
  'quit',
];

/** A command and its words. Unknown words before it are passed over, as the protocol asks. */
export function readUciLine(line: string): string[] {
  const words = line.trim().split(/\s+/);
  const first = words.findIndex((word) => COMMANDS.includes(word));
  return first < 0 ? [] : words.slice(first);
}

/** The bot `best` behind the Universal Chess Interface. */
export class UciEngine {
  private game: Game | undefined;
  private known: Learnt | undefined;
  private readyAt = 0;
  private level: LevelName = 'strongest';

  constructor(private readonly options: UciOptions) {
    this.game = options.program.start({ seed: options.seed });
  }

  /** `received` is when the line came, by `Date.now`. */
  answer([command, ...words]: string[], stopper: Stopper, received: number): void {
    const { say, name } = this.options;
    try {
      if (command === 'uci') {
        const levels = Object.keys(LEVELS).map((level) => `var ${level}`);
        say(`id name ${name}`);
        say('id author the Playout project');
        say(`option name Level type combo default strongest ${levels.join(' ')}`);
        say('uciok');
      } else if (command === 'isready') {
        this.getReady();
        say('readyok');
      } else if (command === 'setoption') this.setOption(words);
      else if (command === 'ucinewgame') this.setPosition(['startpos']);
      else if (command === 'position') this.setPosition(words);
      else if (command === 'go') this.go(words, stopper, received);
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      say(`info string ${error.message.replace(/\s+/g, ' ')}`);
      if (command === 'go') say('bestmove 0000');
    }
  }

  /** Learns the game if need be, and searches once, since the first search compiles much. */
  private getReady(): Learnt {
    if (this.known) return this.known;
    const { program, seed } = this.options;
    const learnt = (this.known = this.options.learnt());
    chooseMove(program.start({ seed }), { bot: 'best', learnt });
    this.readyAt = Date.now();
    return learnt;
  }

  private setOption([, name = '', , value = '']: string[]): void {
    if (name.toLowerCase() !== 'level') throw new PlayoutError(`There is no option "${name}".`);
    if (!Object.hasOwn(LEVELS, value.toLowerCase()))
      throw new PlayoutError(
        `There is no level "${value}". The levels are ${Object.keys(LEVELS).join(', ')}.`,
      );
    this.level = value.toLowerCase() as LevelName;
  }

  /** After a bad one there is no position, so that no move is given for another than was meant. */
  private setPosition([kind, ...words]: string[]): void {
    const { program, seed } = this.options;
    const end = words.includes('moves') ? words.indexOf('moves') : words.length;
    this.game = undefined;
    if (kind !== 'startpos' && kind !== 'fen') throw new PlayoutError('A position is "startpos" or "fen".');
    const game = program.start({
      seed,
      position: kind === 'fen' ? words.slice(0, end).join(' ') : undefined,
    });
    for (const text of words.slice(end + 1)) {
      const outcome = game.play(text);
      if (!outcome.ok) throw new PlayoutError(`${text}: ${outcome.refusal.message}`);
    }
    this.game = game;
  }

  private go(words: string[], stopper: Stopper, asked: number): void {
    const [game, learnt] = [this.game, this.getReady()];
    const received = Math.max(asked, this.readyAt);
    const { say } = this.options;
    if (!game) throw new PlayoutError('There is no position.');
    const { milliseconds, depth, nodes, waits } = limitsOf(words, game.turn === game.model.players[0]);
    const level: { effort: number; depth?: number } = LEVELS[this.level];
    const written = new Map(game.moves().map((move) => [move.text, writeUci(game, move)]));
    const onThinking = (found: Thinking): void => {
      const { endsIn } = found;
      const score =
        endsIn === undefined
          ? `cp ${Math.round((100 * POINTS * found.score) / (unitOf(learnt) || POINTS))}`
          : `mate ${Math.sign(endsIn) * Math.ceil(Math.abs(endsIn) / 2)}`;
      const time = Date.now() - received;
      const rate = Math.round((1000 * found.nodes) / Math.max(1, time));
      say(
        `info depth ${found.depth} score ${score} nodes ${found.nodes} nps ${rate} time ${time} pv ${written.get(found.move)}`,
      );
    };
    const move = chooseMove(game, {
      ...level,
      bot: 'best',
      learnt,
      effort: Math.min(level.effort, Math.ceil((nodes ?? Infinity) / WORK_AN_EFFORT) || 1),
      depth: Math.min(level.depth ?? Infinity, depth ?? Infinity),
      shouldStop: () => stopper.isStopped() || Date.now() - received >= milliseconds,
      onThinking,
    });
    if (waits) stopper.wait();
    say(`bestmove ${move ? writeUci(game, move) : '0000'}`);
  }
}
