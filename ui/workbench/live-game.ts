import {
  PlayoutError,
  type Compiled,
  type Game,
  type Outcome,
  type Program,
  type Refusal,
} from '../../index.ts';
import { AMEND, factsToMatch } from '../../internal.ts';
import type { Command, Entry, Loaded, Progress, Resumed, Rules, Stranded } from '../../protocols/session.ts';
import { GameSession } from '../game-session.ts';
import { sharedLength } from '../score-sheet.ts';
import type { GameContext } from './queries.ts';
import type { Control } from './verify/controller.ts';

/** A game that goes on while its rules are changed under it. */
export class LiveGame {
  private readonly report: (progress: Progress) => void;
  private current: { program: Program; session: GameSession; rules: Rules } | undefined;
  private stranded: Stranded | null = null;
  /** The game as it was played, while edits have made its moves come to something else. */
  private asPlayed: Game | undefined;
  /** The history as the page has it. A clock adds to it every second, so only the news is sent. */
  private told: Entry[] = [];
  private isClockRunning = true;
  private bots: string[] = [];

  constructor(report: (progress: Progress) => void) {
    this.report = report;
  }

  get context(): GameContext {
    const { program, session } = this.playing;
    return { program, game: session.game, asPlayed: this.asPlayed };
  }

  /** Rules that cannot be played change nothing. */
  load(
    rules: Rules,
    { program, diagnostics }: Omit<Compiled, 'specification'>,
    given?: Resumed,
    { controller, uncontrolled }: Control = {},
  ): Loaded {
    const resumed = given ?? this.played;
    if (!program) return { diagnostics };
    try {
      const isSeedNew = !given && this.current && rules.seed !== this.current.rules.seed;
      const game = program.start({
        position: rules.position,
        judges: rules.judges,
        secret: rules.secret,
        opening: rules.opening,
        strategy: controller,
        seed: isSeedNew ? rules.seed : (resumed.seed ?? rules.seed),
      });
      const stranded = replay(game, resumed.moves);
      if (!stranded && resumed.pending?.length) game.play(resumed.pending);
      const session = new GameSession(game, this.bots, isSeedNew ? undefined : resumed);
      // An edit does not hide the view that its author is looking at.
      const { lookers, seat = null } = this.current?.session.scene ?? {};
      if (lookers && !given) session.perform({ type: 'look', player: seat });
      const old = given || isSeedNew ? undefined : (this.asPlayed ?? this.current?.session.game);
      const isRewritten =
        old?.history.length &&
        (stranded || (old.pending.length === 0 && factsToMatch(old.state, game).length > 0));
      this.asPlayed = isRewritten ? old : undefined;
      this.current?.session.close();
      this.current = { program, session, rules };
      this.stranded = stranded;
      session.runClock(this.isClockRunning);
      session.subscribe(() => this.announce());
    } catch (error) {
      if (error instanceof PlayoutError) return { diagnostics, failure: error.message };
      throw error;
    }
    this.announce();
    return { diagnostics, specification: program.specification, uncontrolled };
  }

  /** To play on is to give up the moves that the rules no longer allow. */
  send(command: Command): Refusal | null {
    const refusal = this.playing.session.perform(command);
    const playsOn = ['play', 'play-bot', 'replay', 'restart'].includes(command.type);
    if (!refusal && playsOn && (this.stranded ?? this.asPlayed)) {
      [this.stranded, this.asPlayed] = [null, undefined];
      this.announce();
    }
    return refusal;
  }

  /** For questions, which change nothing. */
  get session(): Pick<GameSession, 'whyNot' | 'forecast' | 'leaflet'> {
    return this.playing.session;
  }

  runClock(isRunning: boolean): void {
    this.isClockRunning = isRunning;
    this.current?.session.runClock(isRunning);
  }

  seatBots(players: string[]): void {
    this.bots = players;
    this.current?.session.seatBots(players);
  }

  private get playing(): NonNullable<LiveGame['current']> {
    if (!this.current) throw new PlayoutError('There are no rules that can be played yet.');
    return this.current;
  }

  private get played(): Resumed {
    const { history = [], seed, variations, isBrowsing } = this.current?.session.snapshot ?? {};
    return { moves: this.stranded?.moves ?? history, seed, variations, isBrowsing };
  }

  private announce(): void {
    const { snapshot } = this.playing.session;
    const kept = sharedLength(snapshot.history, this.told);
    this.told = snapshot.history;
    const { stranded, asPlayed } = this;
    this.report({
      snapshot: { ...snapshot, history: this.told.slice(kept) },
      kept,
      stranded,
      isRewritten: !!asPlayed,
    });
  }
}

/** Plays as many of the moves as the rules allow. */
function replay(game: Game, moves: Entry[]): Stranded | null {
  for (const [index, move] of moves.entries()) {
    const refusal = replayOne(game, move);
    if (refusal) return { moves, index, refusal };
  }
  return null;
}

/** Choices of the next message that were made by hand may mean nothing under other rules. */
function replayChoices(game: Game, move: Entry): boolean {
  try {
    return move.choices.some((index) => index !== 0) && game.replay(move).ok;
  } catch (error) {
    if (error instanceof PlayoutError) return false;
    throw error;
  }
}

function replayOne(game: Game, move: Entry): Refusal | null {
  const play = (): Outcome =>
    move.events[0].verb === AMEND || move.edition ? game.replay(move) : game.play(move.events);
  const outcome = replayChoices(game, move) ? undefined : play();
  if (outcome?.ok === false) return outcome.refusal;
  if (game.pending.length === 0) return null;
  game.undo();
  return {
    kind: 'unmet',
    rule: null,
    rules: [],
    message: 'The rules now ask for more before this move is complete.',
  };
}
