import type { Fact } from '../../../charts/model/model.ts';
import { moveOf } from '../../game/event-text.ts';
import type { GameEvent, Played } from '../../game/events.ts';
import { Game } from '../../game/game.ts';
import { Perspective } from '../../view/perspective.ts';

/** What one player knows just after a transaction. It is all that a guess is made from. */
export interface Observation {
  /** The transaction's events, with those that the player did not see as `UNSEEN`. */
  events: GameEvent[];
  /** The values that the player is given, by `keyOf`. */
  facts: Map<string, Fact>;
  /** All else: who is to decide, what the player was told, and what is seen to stand on each Square. */
  signs: Set<string>;
  isPending: boolean;
}

export function keyOf({ object, property }: Omit<Fact, 'value'>): string {
  return `${object}\n${property}`;
}

export function factsOf(state: Game['state']): Map<string, Fact> {
  const facts = new Map<string, Fact>();
  for (const [object, values] of Object.entries(state))
    for (const [property, value] of Object.entries(values))
      facts.set(keyOf({ object, property }), { object, property, value });
  return facts;
}

export function observe(game: Game, player: string, isStart = false): Observation {
  const { model, pending, history } = game;
  const perspective = new Perspective(Game.tableOf(game), model.players.indexOf(player) + 1);
  const isPending = pending.length > 0;
  const [last] = isStart || isPending ? [] : perspective.known(history.slice(-1));
  const signs = new Set([`turn ${game.turn}`, `pending ${isPending}`]);
  for (const { told, sender } of last?.trace ?? []) if (told && sender === player) signs.add(`told ${told}`);
  // Where a figure's parts lie is in no property.
  if (model.figures.length > 0)
    for (const { name, token } of perspective.view([], []).board?.squares ?? [])
      if (token?.part) signs.add(`part ${name} ${token.owner}`);
  const events = isPending ? perspective.knownSoFar(pending) : (last?.events ?? []);
  return { events, facts: factsOf(perspective.state()), signs, isPending };
}

/** In how many things two observations differ. */
export function distance(one: Observation, other: Observation): number {
  let [count, shared] = [0, 0];
  for (const [key, { value }] of one.facts) {
    const found = other.facts.get(key);
    if (found) shared++;
    if (found?.value !== value) count++;
  }
  for (const sign of one.signs) count += other.signs.has(sign) ? -1 : 1;
  return count + other.facts.size - shared + other.signs.size;
}

/** One player's memory of a game: what they knew at the start, and after each transaction. */
export class Witness {
  readonly observations: Observation[];
  private readonly rehearsal: Game;
  private last: Played | undefined;

  constructor(
    private readonly game: Game,
    readonly player: string,
  ) {
    this.rehearsal = game.rehearsal();
    this.observations = [observe(this.rehearsal, player, true)];
  }

  /** The texts of the moves that were made when all looked as it does now. */
  madeHere(): string[] {
    const { observations } = this;
    const now = observations[observations.length - 1];
    const facts = [...now.facts];
    return observations
      .slice(0, -1)
      .flatMap((then, at) =>
        facts.every(([key, { value }]) => then.facts.get(key)?.value === value) && distance(then, now) === 0
          ? moveOf(observations[at + 1].events).text
          : [],
      );
  }

  /** Takes in what has happened since. False means that the game has gone back, and this memory is of no use. */
  catchUp(): boolean {
    const { game, rehearsal, observations } = this;
    const known = observations.length - 1;
    if (game.history[known - 1] !== this.last) return false;
    for (const move of game.savedMoves.slice(known, game.history.length)) {
      rehearsal.replay(move);
      observations.push(observe(rehearsal, this.player));
    }
    this.last = game.history.at(-1);
    return true;
  }
}
