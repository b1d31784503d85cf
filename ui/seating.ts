import type { Game, Outcome, PlayInput } from '../index.ts';
import { isTimePassing } from '../protocols/lines.ts';

/** Which players of a game are people at this screen, and which are bots. */
export class Seating {
  readonly bots: string[];
  private readonly people: string[];
  private readonly game: Game;
  /** Who has asked to see the board, and whose move it was then. */
  private looking: { player: string; mover: string | null } | undefined;

  constructor(game: Game, bots: string[]) {
    this.game = game;
    this.bots = bots;
    this.people = game.model.players.filter((player) => !bots.includes(player));
  }

  isBot(player: string | null | undefined): boolean {
    return this.bots.some((bot) => bot === player);
  }

  /** Who is to act. In the middle of a move, the rules may ask something of another player. */
  get mover(): string | null {
    return this.game.turn;
  }

  get isBotsTurn(): boolean {
    return this.isBot(this.mover) && !this.game.result;
  }

  /** Whether a person is. */
  get isWaitingForBot(): boolean {
    return this.isBotsTurn && this.people.length > 0;
  }

  /** Whether the screen must show no more than one seat's view. Those who only watch bots may see all. */
  get isSecret(): boolean {
    return this.game.model.hides && this.people.length > 0 && !this.game.result;
  }

  /** As a `Scene` has them: the person to move, and the one who moved last. */
  get lookers(): string[] | undefined {
    if (!this.isSecret || this.people.length === 1) return undefined;
    const isPerson = (player: string | null | undefined): player is string =>
      this.people.some((each) => each === player);
    const last = this.game.history.findLast(({ events }) => isPerson(events[0].sender))?.events[0].sender;
    return [...new Set([this.mover, last].filter(isPerson))];
  }

  /** As a `Scene` has it. */
  get seat(): string | null | undefined {
    if (this.lookers) return this.looking?.player ?? null;
    if (this.people.length === this.game.model.players.length && !this.isSecret) return undefined;
    if (this.people.length === 1) return this.people[0];
    return this.isBot(this.mover) ? null : this.mover;
  }

  look(player: string | null): void {
    this.looking =
      player !== null && this.lookers?.includes(player) ? { player, mover: this.mover } : undefined;
  }

  /** Call it after each change to the game: a view is hidden again as soon as another is to move. */
  follow(): void {
    if (this.looking && this.looking.mover !== this.mover) this.looking = undefined;
  }

  /** The length of the history after Undo. Against bots it goes back to a person's move, or they would just play again. */
  get undoPoint(): number | undefined {
    const { history, pending } = this.game;
    if (pending.length > 0 && (this.people.length === 0 || !this.isBot(pending[0].sender)))
      return history.length;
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
    const message = `It is ${this.mover}'s turn, and a bot plays ${this.mover}.`;
    return { ok: false, refusal: { kind: 'not-your-turn', rule: null, rules: [], message } };
  }
}
