import {
  ELAPSE,
  hasChance,
  PlayoutError,
  type EventInput,
  type Game,
  type Move,
  type Program,
  type Refusal,
  type View,
} from '../../index.ts';
import type { SceneChange } from '../../protocols/match/notices.ts';
import type { SavedMatch } from '../../protocols/match/saved-match.ts';
import { packMoves } from '../../protocols/offers.ts';
import type { Explained, Line, SavedMove } from '../../protocols/session.ts';
import { whyNot } from '../../protocols/why-not.ts';
import { playAs, takeBackRefusal } from './seat-play.ts';

export type Progress = Pick<SavedMatch, 'charts' | 'seed' | 'position' | 'judges' | 'moves'> & {
  resigned?: string;
};

export interface Status {
  /** The player to move comes first. */
  players: string[];
  isOver: boolean;
  /** Seconds until a rule is due to act. */
  deadline: number | null;
}

/** What came of a change. */
export interface Ruling extends Status {
  /** The save's moves are now its first `kept`, and then these. */
  kept: number;
  moves: SavedMove[];
  resigned?: string;
  /** A `SceneChange` as JSON, for each player to whom something looks different. */
  scenes: Map<string, string>;
}

type Picture = Omit<SceneChange, 'kept'>;

const RESIGN = 'resigns';

/** The game of one match. All that a player is ever shown of it comes from `picture`. */
export class RefereedGame {
  private readonly game: Game;
  private readonly hasNotation: boolean;
  private readonly hasChance: boolean;
  private resigned: string | undefined;
  /** Each complete transaction in the game's notation. */
  private readonly notations: string[] = [];
  private readonly shown = new Map<string, { json: string; history: Line[] }>();

  /** Throws a `PlayoutError` if the moves cannot be played. */
  constructor(program: Program, { seed, position, judges, moves, resigned }: Progress) {
    const { players, hides } = program.model;
    if (players.length !== 2) throw new PlayoutError('A match needs rules for two players.');
    if (resigned !== undefined && !players.includes(resigned))
      throw new PlayoutError(`There is no player "${resigned}" to have resigned.`);
    this.game = program.start({ seed, position, judges, drivesDevices: false });
    this.hasNotation = !hides && program.options.notation?.writeMove !== undefined;
    this.hasChance = hasChance(program.analysis);
    this.resigned = resigned;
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
    const { model, turn, result, nextDeadline } = this.game;
    const isOver = result !== null || this.resigned !== undefined;
    return {
      players: model.players.toSorted((one, other) => Number(other === turn) - Number(one === turn)),
      isOver,
      deadline: isOver ? null : nextDeadline,
    };
  }

  /** The whole scene as JSON, for a player who arrives. */
  scene(player: string): string {
    const whole = this.game.model;
    // Starting values may place hidden things, and a board has no use for them.
    const properties = whole.properties.map((property) => ({
      ...property,
      initial: null,
      initials: undefined,
    }));
    const model = whole.hides ? { ...whole, properties, setup: [] } : whole;
    const { json = '', history = [] } = this.shown.get(player) ?? {};
    return extended(json, { model, kept: 0, history });
  }

  /** `seconds` have gone by since the last change. */
  play(player: string, input: string | EventInput, seconds: number): Ruling | Refusal {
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

  /** By the rules' own action if they have one that ends the game, so that the moves tell the whole story. */
  resign(player: string): Ruling | Refusal {
    return this.change(() => {
      const action = this.game.actions(player).find(isResignation);
      if (action) this.game.play(action);
      if (!this.game.result) this.resigned = player;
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

  private catchUp(seconds: number): boolean {
    return this.status().deadline !== null && this.game.elapse(seconds).ok;
  }

  private change(act: () => Refusal | null): Ruling | Refusal {
    const kept = this.game.history.length;
    const refusal = act();
    if (refusal) return refusal;
    this.notate();
    const moves = this.game.savedMoves.slice(kept);
    return { ...this.status(), kept, moves, resigned: this.resigned, scenes: this.changedScenes() };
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
      const { history, ...rest } = this.picture(player);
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

  private picture(player: string): Picture {
    const seen = this.game.seenBy(player);
    const { view, pending } = seen;
    const history = seen.history.flatMap(({ text, isMove, events }, index): Line[] =>
      events[0]?.verb === ELAPSE
        ? []
        : [
            {
              notation: this.notations[index] ?? text,
              mover: isMove ? events[0].sender : null,
              isTimePassing: false,
            },
          ],
    );
    const state = view.board || view.displays.length > 0 ? undefined : seen.state;
    const picture = { seat: player, view, state, pending, history, moves: [], actions: [] };
    if (this.resigned !== undefined) return { ...picture, view: this.conceded(view) };
    return {
      ...picture,
      moves: packMoves(seen.moves),
      // Clients have a control of their own for resigning, which works in every game.
      actions: packMoves(seen.actions.filter((action) => !isResignation(action))),
    };
  }

  private conceded(view: View): View {
    const [winner] = this.game.model.players.filter((player) => player !== this.resigned);
    return { ...view, result: { winner, rule: 'Resignation' }, status: `Game Over: ${winner} won` };
  }
}

/** Adds fields to an object that is JSON already. */
function extended(json: string, more: Partial<SceneChange>): string {
  return `${json.slice(0, -1)},${JSON.stringify(more).slice(1)}`;
}

function isResignation({ events }: Move): boolean {
  return events.length === 1 && events[0].verb === RESIGN;
}

function isSameLine(one: Line, other: Line | undefined): boolean {
  return one.notation === other?.notation && one.mover === other.mover;
}
