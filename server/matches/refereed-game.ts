import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  chooseMove,
  type Learnt,
  hasChance,
  PlayoutError,
  type EventInput,
  type Game,
  type Program,
  type Refusal,
  type Result,
} from '../../index.ts';
import { leafletOf, type Leaflet } from '../../internal.ts';
import { forecast, type Attempts, type Forecast } from '../../protocols/forecast.ts';
import { isTimePassing } from '../../protocols/lines.ts';
import type { Recalled, SceneChange } from '../../protocols/match/notices.ts';
import type { MatchDetails, SavedMatch } from '../../protocols/match/saved-match.ts';
import type { Explained, Line, SavedMove } from '../../protocols/session.ts';
import { whyNot } from '../../protocols/why-not.ts';
import { pictureOf, shownModel } from './picture.ts';
import { isResignation, playAs, takeBackRefusal } from './seat-play.ts';

export type Progress = Pick<SavedMatch, 'charts' | 'seed' | 'secret' | 'position' | 'judges' | 'moves'> &
  Pick<MatchDetails, 'resigned' | 'ending'>;

export interface Status {
  /** In their order of play, from the one who had the first move. */
  players: string[];
  /** Who is to decide. */
  mover: string | null;
  /** The number of complete moves and actions. */
  steps: number;
  isOver: boolean;
  /** Whether nothing is hidden or drawn, so that a move which is taken back has shown nobody anything. */
  isOpen: boolean;
  /** Seconds until a rule is due to act. */
  deadline: number | null;
}

/** What came of a change. */
export interface Ruling extends Status {
  /** The save's moves are now its first `kept`, and then these. */
  kept: number;
  moves: SavedMove[];
  ending?: Result;
  /** A `SceneChange` as JSON, for each player to whom something looks different. */
  scenes: Map<string, string>;
}

/** A small game is searched to its end with less, and need not use up its time. */
const BOTS_EFFORT = 2000;

/** The game of one match. */
export class RefereedGame {
  private readonly game: Game;
  private readonly hasNotation: boolean;
  private readonly hasChance: boolean;
  private readonly players: string[];
  private readonly learnt: () => Learnt;
  /** One serves the whole game, so that a bot can keep its guesses. */
  private readonly botSeed = randomInt(2 ** 32);
  private ending: Result | undefined;
  /** A copy that stands wherever it was last asked about. */
  private past: Game | undefined;
  /** Each complete transaction in the game's notation. */
  private readonly notations: string[] = [];
  private readonly shown = new Map<string, { json: string; history: Line[] }>();

  /** Throws a `PlayoutError` if the moves cannot be played. `learnt` is asked only when a bot is to move. */
  constructor(
    program: Program,
    { seed, secret, position, judges, moves, resigned, ending }: Progress,
    learnt: () => Learnt,
  ) {
    this.learnt = learnt;
    const { players, hides } = program.model;
    if (players.length < 2) throw new PlayoutError('A match needs rules for at least two players.');
    if (resigned !== undefined && !players.includes(resigned))
      throw new PlayoutError(`There is no player "${resigned}" to have resigned.`);
    this.game = program.start({ seed, secret, position, judges, drivesDevices: false });
    this.hasNotation = !hides && program.options.notation?.writeMove !== undefined;
    this.hasChance = hasChance(program.analysis);
    const first = players.indexOf(this.game.turn ?? players[0]);
    this.players = [...players.slice(first), ...players.slice(0, first)];
    const [other] = players.filter((player) => player !== resigned);
    this.ending = ending ?? (resigned === undefined ? undefined : { winner: other, rule: 'Resignation' });
    for (const [index, move] of moves.entries()) {
      const outcome = this.game.replay(move);
      if (!outcome.ok) throw new PlayoutError(`Move ${index + 1} is refused. ${outcome.refusal.message}`);
      this.notate();
    }
    this.game.drivesDevices = true;
    this.changedScenes();
  }

  charts(): string | undefined {
    return this.game.save().charts;
  }

  status(): Status {
    const { model, turn, result, nextDeadline, history } = this.game;
    const isOver = result !== null || this.ending !== undefined;
    return {
      players: this.players,
      mover: isOver ? null : turn,
      steps: history.filter((played) => !isTimePassing(played)).length,
      isOver,
      isOpen: !model.hides && !this.hasChance,
      deadline: isOver ? null : nextDeadline,
    };
  }

  /** The whole scene as JSON, for a player who arrives. */
  scene(player: string): string {
    const { json = '', history = [] } = this.shown.get(player) ?? {};
    return extended(json, { model: shownModel(this.game), kept: 0, history });
  }

  /** The same for those who watch: with the model, and without. */
  publicScene(): { whole: string; news: string } {
    const news = JSON.stringify({ ...pictureOf(this.game, null, this.notations, this.ending), kept: 0 });
    return { whole: extended(news, { model: shownModel(this.game) }), news };
  }

  /** What a viewer saw after so many lines. Once the rules have ended the game, all that there was to see. */
  recall(viewer: string | null, length: number): Recalled {
    const { game } = this;
    const ends = game.history.flatMap((played, index) => (isTimePassing(played) ? [] : index + 1));
    const past = (this.past ??= game.rehearsal());
    follow(past, game.savedMoves.slice(0, length === 0 ? 0 : (ends[length - 1] ?? game.history.length)));
    const { view, state } = pictureOf(past, viewer);
    if (!game.result) return { view, state };
    const { board, table } = past.view();
    return { view: { ...view, board, table }, state: state && past.state };
  }

  /** A bot's move after these, as far as it is that player's to make. For a game that is held only for this. */
  think(moves: SavedMove[], seconds: number): EventInput[] | undefined {
    const { game } = this;
    game.drivesDevices = false;
    follow(game, moves);
    const learnt = this.learnt();
    // The time counts from when the search begins, since the first one has much to compile.
    let end: number | undefined;
    const shouldStop = (): boolean => performance.now() > (end ??= performance.now() + seconds * 1000);
    const { events } =
      chooseMove(game, { bot: 'best', learnt, effort: BOTS_EFFORT, seed: this.botSeed, shouldStop }) ?? {};
    const others = events?.findIndex(({ sender }) => sender !== events[0].sender) ?? -1;
    return others < 0 ? events : events?.slice(0, others);
  }

  /** `seconds` have gone by since the last change. */
  play(player: string, input: string | EventInput | EventInput[], seconds: number): Ruling | Refusal {
    return this.change(() => {
      const { game } = this;
      const [count, begun] = [
        game.history.length,
        game.pending.length > 0 ? game.savedMoves.at(-1) : undefined,
      ];
      const hasElapsed = this.catchUp(seconds);
      const refusal = playAs(game, player, input);
      if (!refusal || !hasElapsed) return refusal;
      while (game.pending.length > 0 || game.history.length > count) game.undo();
      if (begun) game.replay(begun);
      return refusal;
    });
  }

  takeBack(player: string, seconds: number): Ruling | Refusal {
    return this.change(() => {
      const refusal = takeBackRefusal(this.game, player, this.hasChance);
      if (refusal) return refusal;
      this.game.undo();
      this.catchUp(seconds);
      return null;
    });
  }

  /** Goes back to before a player's last move. */
  retract(player: string): Ruling {
    const { game } = this;
    const index = game.history.findLastIndex(({ isMove, events }) => isMove && events[0].sender === player);
    while (index >= 0 && (game.pending.length > 0 || game.history.length > index)) game.undo();
    this.notations.length = Math.min(this.notations.length, game.history.length);
    return this.ruling(game.history.length);
  }

  /**
   * Ends the game with that result, if one is given. A resignation is first put to the rules' own action, so that the
   * moves tell the whole story.
   */
  conclude(ending: Result | undefined, resigner?: string): Ruling | Refusal {
    return this.change(() => {
      const action = resigner === undefined ? undefined : this.game.actions(resigner).find(isResignation);
      if (action) this.game.play(action);
      if (!this.game.result) this.ending = ending;
      return null;
    });
  }

  elapse(seconds: number): Ruling | Refusal {
    return this.change(() => {
      const outcome = this.game.elapse(seconds);
      return outcome.ok ? null : outcome.refusal;
    });
  }

  why(player: string, squares: string[]): Explained | null {
    const { game } = this;
    return game.model.hides || game.turn !== player ? null : whyNot(game, squares);
  }

  forecast(player: string, attempts: Attempts): Forecast | undefined {
    // To list the moves again would cost more than to try these.
    const { moves } = JSON.parse(this.shown.get(player)?.json ?? '') as SceneChange;
    return forecast(this.game, player, moves, attempts);
  }

  leaflet(): Leaflet {
    return leafletOf(this.game);
  }

  private catchUp(seconds: number): boolean {
    return this.game.nextDeadline !== null && this.game.elapse(seconds).ok;
  }

  private change(act: () => Refusal | null): Ruling | Refusal {
    const kept = this.game.history.length;
    const refusal = act();
    if (refusal) return refusal;
    this.notate();
    return this.ruling(kept);
  }

  private ruling(kept: number): Ruling {
    const moves = this.game.savedMoves.slice(kept);
    return { ...this.status(), kept, moves, ending: this.ending, scenes: this.changedScenes() };
  }

  /** A move is written from the position before it. */
  private notate(): void {
    const { game, notations } = this;
    const last = game.history.length - 1;
    if (!this.hasNotation || last < notations.length || game.pending.length > 0 || !game.history[last].isMove)
      return;
    const played = game.history[last];
    const { drivesDevices } = game;
    game.drivesDevices = false;
    game.undo();
    notations[last] = game.notate(played);
    game.redo();
    game.drivesDevices = drivesDevices;
  }

  /** That nothing is sent matters as much as what is: a message of no news would tell of an unseen move. */
  private changedScenes(): Map<string, string> {
    const scenes = new Map<string, string>();
    for (const player of this.game.model.players) {
      const { history, ...rest } = pictureOf(this.game, player, this.notations, this.ending);
      const json = JSON.stringify(rest);
      const last = this.shown.get(player);
      const differing = last?.history.findIndex((line, index) => !isSameLine(line, history.at(index))) ?? 0;
      const kept = differing < 0 ? (last?.history.length ?? 0) : differing;
      if (json === last?.json && differing < 0 && kept === history.length) continue;
      this.shown.set(player, { json, history });
      scenes.set(player, extended(json, { kept, history: history.slice(kept) }));
    }
    return scenes;
  }
}

/** Brings a game to just these moves, going back no further than it must. */
function follow(game: Game, moves: SavedMove[]): void {
  const differing = game.savedMoves.findIndex((move, index) => !isDeepStrictEqual(move, moves[index]));
  const kept = differing < 0 ? game.history.length : differing;
  while (game.pending.length > 0 || game.history.length > kept) game.undo();
  for (const move of moves.slice(game.history.length)) game.replay(move);
}

/** Adds fields to an object that is JSON already. */
function extended(json: string, more: Partial<SceneChange>): string {
  return `${json.slice(0, -1)},${JSON.stringify(more).slice(1)}`;
}

function isSameLine(one: Line, other: Line | undefined): boolean {
  return one.notation === other?.notation && one.mover === other.mover;
}
