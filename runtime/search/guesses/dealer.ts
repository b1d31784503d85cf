import { GAME, TURN } from '../../../charts/model/model.ts';
import { CHANCE_STATE } from '../../forms/layout.ts';
import { moveOf } from '../../game/event-text.ts';
import { Game } from '../../game/game.ts';
import type { Machine } from '../../machine.ts';
import { UNSEEN } from '../../view/perspective.ts';
import { afresh } from '../afresh.ts';
import type { Explorer } from '../explorer.ts';
import { imagine } from '../imagine.ts';
import { derivedSeed } from '../searcher.ts';
import { Layer, type Spread, type Whereabouts } from './layer.ts';
import type { Observation } from './witness.ts';

/**
 * Guesses at a game of cards. It keeps, for each thing that the player does not see, the piles that it may be in. That
 * is found by trying each step by the rules in a deal of its own, and never in the real one.
 */
export class Dealer {
  private readonly layer: Layer;
  private readonly machine: Machine;
  /** A game to try steps in. */
  private readonly scratch: Game;
  private may: Whereabouts = new Map();
  private spread: Spread;
  private followed = 0;

  /** `starts` are fresh games, which show what chance decides at the start. */
  constructor(
    starts: Game[],
    private readonly seed: number,
    private readonly observations: Observation[],
  ) {
    [this.scratch] = starts;
    this.machine = Game.tableOf(this.scratch).machine;
    this.layer = new Layer(this.scratch);
    this.spread = this.layer.read(observations[0]);
    const [first, ...others] = starts.map((start) => start.explore(() => this.layer.places()));
    const dealt = new Set<number>();
    for (const other of others)
      for (const [thing, pile] of other)
        if (pile !== first.get(thing)) dealt.add(pile).add(first.get(thing) ?? 0);
    for (const [thing, pile] of first) this.may.set(thing, dealt.has(pile) ? dealt : new Set([pile]));
  }

  /** A new game, as it may be after the last observation. */
  guess(nth: number): Game {
    const { observations, layer } = this;
    while (this.followed < observations.length - 1) this.follow(observations[++this.followed]);
    const seed = derivedSeed(derivedSeed(this.seed, this.followed), nth);
    const world = afresh(this.scratch, seed);
    Game.tableOf(world).use(() => layer.lay(this.spread, this.may, seed));
    return world;
  }

  private follow(step: Observation): void {
    const { layer, spread: before, may } = this;
    const after = (this.spread = layer.read(step));
    for (const [thing, pile] of before.seen) may.set(thing, new Set([pile]));
    const isFollowed = imagine(this.scratch, 0, (explorer) => this.tryStep(explorer, step, before));
    const isStill = [...after.sizes].every(([pile, size]) => before.sizes.get(pile) === size);
    if (!isFollowed && !isStill) may.clear();
  }

  /** False means that no move was found that does what was seen. */
  private tryStep(explorer: Explorer, { events }: Observation, before: Spread): boolean {
    const { layer, machine } = this;
    const { layout } = machine;
    const mover = layout.model.players.indexOf(events[0]?.sender ?? '') + 1;
    if (mover === 0) return false;
    const text = events.some(({ verb }) => verb === UNSEEN) ? undefined : moveOf(events).text;
    const eachFitting = (isFound: (index: number) => boolean): boolean => {
      const count = explorer.list();
      let found = false;
      for (let index = 0; index < count && !found; index++)
        found = (text === undefined || explorer.move(index).text === text) && isFound(index);
      explorer.unlist();
      return found;
    };
    const lay = (): void => {
      layer.lay(before, this.may, derivedSeed(~this.seed, this.followed));
      machine.write(TURN, layout.idOf(GAME), mover);
    };
    if (text !== undefined) {
      const named = events.flatMap(({ args }) =>
        Object.values(args).map((each) => layout.knownId(String(each)) ?? 0),
      );
      for (const hand of layer.handsOf(mover, before)) {
        lay();
        this.narrow(explorer, hand, named, before, () => !this.scratch.explain(events));
      }
    }
    lay();
    return eachFitting((index) => {
      const [mark, chance] = [explorer.mark(), machine.store.cells[CHANCE_STATE]];
      const isAlike = explorer.play(index) && layer.hasSizes(this.spread);
      if (isAlike) this.carry(layer.routesSince(mark), machine.store.cells[CHANCE_STATE] !== chance);
      explorer.rollback(mark);
      return isAlike;
    });
  }

  /**
   * A hand held the things that its player's move named, if the move needs them there. It held none with which the move
   * would have been refused: so whoever does not follow suit has no card of that suit.
   */
  private narrow(
    explorer: Explorer,
    hand: number,
    named: number[],
    before: Spread,
    isLegal: () => boolean,
  ): void {
    const { layer, may } = this;
    const mark = explorer.mark();
    const possible = layer
      .thingsOf(hand)
      .filter((thing) => !before.seen.has(thing) && (may.get(thing)?.has(hand) ?? true));
    const needed = possible.filter((thing) => named.includes(thing));
    const allows = (things: number[]): boolean => {
      layer.refill(hand, things, before);
      const found = isLegal();
      explorer.rollback(mark);
      return found;
    };
    if (!allows(needed)) return;
    if (needed.length > 0 && !allows([])) for (const thing of needed) may.set(thing, new Set([hand]));
    if (allows(possible)) return;
    for (const thing of possible)
      if (!needed.includes(thing) && !allows([...needed, thing]))
        may.set(thing, new Set([...(may.get(thing) ?? before.sizes.keys())].filter((pile) => pile !== hand)));
  }

  /** Where one thing of a pile went, any may have gone. One that was drawn from a shuffled pile may be anywhere. */
  private carry(routes: number[][], hasDrawn: boolean): void {
    const { layer, may } = this;
    const [ends, scattered] = [new Map<number, Set<number>>(), new Set<number>()];
    for (const route of routes) {
      ends.set(route[0], (ends.get(route[0]) ?? new Set()).add(route[route.length - 1]));
      if (hasDrawn && route.length > 1 && route.some((pile) => layer.isShuffled(pile)))
        scattered.add(route[0]);
    }
    for (const [thing, piles] of may)
      if ([...piles].some((pile) => scattered.has(pile))) may.delete(thing);
      else may.set(thing, new Set([...piles].flatMap((pile) => [...(ends.get(pile) ?? [])])));
  }
}
