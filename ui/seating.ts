import type { Game, Outcome, PlayInput } from '../index.ts';
import { isTimePassing } from './score-sheet.ts';

/** Which players of a game are people at this screen, and which are bots. */
export class Seating {
  readonly bots: string[];
  private readonly people: string[];
  private readonly game: Game;

  constructor(game: Game, bots: string[]) {
    this.game = game;
    this.bots = bots;
    this.people = game.model.players.filter((player) => !bots.includes(player));
  }

  isBot(player: string | null | undefined): boolean {
    return this.bots.some((bot) => bot === player);
  }

  get isBotsTurn(): boolean {
    return this.isBot(this.game.turn) && !this.game.result;
  }

  /** Whether a person is. */
  get isWaitingForBot(): boolean {
    return this.isBotsTurn && this.people.length > 0;
  }

  /** As a `Scene` has it. */
  get seat(): string | null | undefined {
    if (this.people.length === this.game.model.players.length) return undefined;
    if (this.people.length === 1) return this.people[0];
    return this.isBot(this.game.turn) ? null : this.game.turn;
  }

  /** The length of the history after Undo. Against bots it goes back to a person's move, or they would just play again. */
  get undoPoint(): number | undefined {
    const { history, pending } = this.game;
    if (pending.length > 0) return history.length;
    const index = history.findLastIndex(
      (played) =>
        !isTimePassing(played) && (this.people.length === 0 || !this.isBot(played.events[0].sender)),
    );
    return index < 0 ? undefined : index;
  }

  /** While a bot is to move, a person may do only what is plainly their own. */
  refuse(input: PlayInput): Outcome | undefined {
    if (!this.isBotsTurn) return undefined;
    const sender = typeof input === 'object' && 'sender' in input ? input.sender : undefined;
    if (sender && !this.isBot(sender)) return undefined;
    const message = `It is ${this.game.turn}'s turn, and a bot plays ${this.game.turn}.`;
    return { ok: false, refusal: { kind: 'not-your-turn', rule: null, rules: [], message } };
  }
}
