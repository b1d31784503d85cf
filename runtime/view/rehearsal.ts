import { CHANCE } from '../../charts/model/meanings.ts';
import { pileSort } from '../../charts/model/piles.ts';
import { PASS_TURN, PUT } from '../../charts/model/query.ts';
import type { EventInput, TraceEntry } from '../game/events.ts';
import { Game } from '../game/game.ts';
import { PlayoutError } from '../machine/playout-error.ts';

/** Tries a player's moves in a game that agrees only with what they see, so that what is found tells them nothing else. */
export class Rehearsal {
  private readonly game: Game;
  private readonly player: string;
  private readonly chancy: ReadonlySet<string | null>;

  private constructor(game: Game, player: string) {
    const { footprints } = Game.tableOf(game).machine.prepared.analysis;
    this.game = game;
    this.player = player;
    this.chancy = new Set(footprints.flatMap(({ chart, reads }) => (reads.has(CHANCE) ? chart.name : [])));
  }

  /** Nothing, if what the player sees makes no position. */
  static of(game: Game, player: string): Rehearsal | undefined {
    try {
      return new Rehearsal(game.guess(player, 0), player);
    } catch (error) {
      if (error instanceof PlayoutError) return undefined;
      throw error;
    }
  }

  /** What follows from an event, until a rule acts that draws on chance. */
  course(event: EventInput): TraceEntry[] {
    return this.game.preview(event, () => this.certain()) ?? [];
  }

  /**
   * Where one thing after another can be named with nothing else coming of it, as when cards are laid aside: the fewest
   * after which there is something else to do, and the most. The rehearsal is left as it was.
   */
  run(verb: string, role: string, things: readonly unknown[]): [least: number, most: number] {
    const { game, player } = this;
    let [least, most] = [Infinity, 0];
    for (;;) {
      const events = game.moves(player).map((move) => move.events[0]);
      const next = events.find((event) => event.verb === verb && things.includes(event.args[role]));
      if (most > 0 && events.some((event) => event.verb !== verb)) least = Math.min(least, most);
      if (!next || most === things.length || !game.play(next).ok) break;
      most++;
      if (!this.isQuiet(next.args[role])) break;
    }
    while (game.undo());
    return [Math.min(least, most), most];
  }

  private certain(): TraceEntry[] {
    const { trace = [] } = this.game.history.at(-1) ?? {};
    const end = trace.findIndex(({ rule }) => this.chancy.has(rule));
    return end < 0 ? trace : trace.slice(0, end);
  }

  /** Whether the last move at most marked that thing, or put it out of the others' sight. */
  private isQuiet(thing: unknown): boolean {
    const { model, history, pending, objects } = this.game;
    const isShown = (pile: unknown): boolean =>
      Object.entries(objects).some(
        ([type, names]) => pileSort(model, type)?.faces === 'up' && names.some((name) => name === pile),
      );
    const trace = this.certain();
    return (
      pending.length === 0 &&
      trace.length === history.at(-1)?.trace.length &&
      trace.every(({ verb, sender, args, told }) =>
        verb === PUT ? sender === thing && !isShown(args.to) : verb !== PASS_TURN && told === undefined,
      )
    );
  }
}
