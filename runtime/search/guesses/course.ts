import type { Fact } from '../../../charts/model/model.ts';
import type { Game } from '../../game/game.ts';
import { choicesOf } from '../../game/transaction-choices.ts';
import { below } from '../../machine/chance.ts';
import { UNSEEN } from '../../view/perspective.ts';
import { afresh } from '../afresh.ts';
import { derivedSeed } from '../searcher.ts';
import { distance, factsOf, keyOf, observe, type Observation } from './witness.ts';

/** How often a step is played again with other draws and other unseen moves, before the past is changed. */
const TRIES = 6;
/** How often one who is not seen may decide in one transaction. */
const MOST_UNSEEN = 50;

/** What the courses of one game and one player share. */
export interface Setting {
  /** Any game of the program. Nothing of it is read. */
  like: Game;
  player: string;
  /** The values that chance decides at the start and the player does not see, as cards that are dealt to others. */
  doubtful: Omit<Fact, 'value'>[];
  hasChance: boolean;
  /** How many steps may be played to make one more agree. */
  allowance: number;
}

/**
 * One way that a game may have gone, played by the rules from a start of its own. It is found by local search: where
 * a step does not look as it did to the player, it changes an unseen move or a draw, or swaps two hidden values of
 * the start. Where that takes too long, it sets what the player saw, and goes on from there.
 */
export class Course {
  readonly world: Game;
  /** For each step so far: the seed of its draws and unseen moves, and the length of the world's history before it. */
  private salts: number[] = [];
  private marks: number[] = [];
  /** The values of the start. */
  private start: Map<string, Fact>;
  /** The steps before this one can no longer be changed. */
  private floor = 0;
  private draws = 0;
  private left = 0;

  constructor(
    private readonly setting: Setting,
    private readonly seed: number,
    private readonly opening: Observation,
  ) {
    this.world = afresh(setting.like, seed);
    this.start = factsOf(this.world.state);
    const hidden = [...this.start.values()].filter((fact) => !opening.facts.has(keyOf(fact)));
    // What the player is seen to have is taken from where the fresh start hid it, so that nothing is dealt twice.
    for (const [key, seen] of opening.facts) {
      const own = this.start.get(key);
      if (!own || own.value === seen.value) continue;
      const sources = hidden.filter(
        ({ property, value }) => property === seen.property && value === seen.value,
      );
      if (sources.length > 0 && seen.value !== null) sources[this.below(sources.length)].value = own.value;
      own.value = seen.value;
    }
    this.begin();
  }

  /** The number of transactions that it has followed. */
  get length(): number {
    return this.salts.length;
  }

  copy(): Course {
    const copy = new Course(this.setting, this.seed, this.opening);
    copy.world.undo();
    for (const move of this.world.savedMoves) copy.world.replay(move);
    const { start, floor, draws } = this;
    return Object.assign(copy, { start, floor, draws, salts: [...this.salts], marks: [...this.marks] });
  }

  /** Follows one more of `steps`, which are all that have been seen since the start. False means that it had to give up. */
  extend(steps: Observation[]): boolean {
    const at = this.length;
    for (this.left = this.setting.allowance; ; this.changePast(steps)) {
      const { salt, missed } = this.tryStep(steps, at, this.below(2 ** 30));
      if (missed === 0) return true;
      if (this.left > at - this.floor + TRIES && (at > this.floor || this.maySwap)) continue;
      if (steps[at].isPending)
        return missed < Infinity && this.play(steps[at], salt) && this.world.pending.length > 0;
      if (missed < Infinity && !(this.play(steps[at], salt) && !this.world.result)) this.rewind(at);
      this.rewindPending();
      const facts = factsOf(this.world.state);
      this.world.amend(
        [...steps[at].facts].flatMap(([key, fact]) => (facts.get(key)?.value === fact.value ? [] : [fact])),
      );
      this.floor = this.salts.push(salt);
      return true;
    }
  }

  private get maySwap(): boolean {
    return this.floor === 0 && this.setting.doubtful.length > 1;
  }

  private below(count: number): number {
    return below(derivedSeed(this.seed, this.draws++), count);
  }

  private begin(): void {
    while (this.world.undo());
    const fresh = factsOf(this.world.state);
    this.world.amend(
      [...this.start].flatMap(([key, fact]) => (fresh.get(key)?.value === fact.value ? [] : [fact])),
    );
  }

  private rewindPending(): void {
    if (this.world.pending.length > 0) this.world.undo();
  }

  private rewind(step: number): void {
    this.rewindPending();
    while (this.world.history.length > this.marks[step]) this.world.undo();
  }

  /** Plays a step, and keeps it if it looks right. Otherwise it gives the salt that came nearest. */
  private tryStep(steps: Observation[], at: number, first: number): { salt: number; missed: number } {
    const { hasChance, player } = this.setting;
    const isFree = hasChance || steps[at].isPending || steps[at].events.some(({ verb }) => verb === UNSEEN);
    let nearest = { salt: first, missed: Infinity };
    this.marks[at] = this.world.history.length;
    for (let tried = 0; tried < (isFree ? TRIES : 1) && (tried === 0 || this.left > 0); tried++) {
      const salt = tried === 0 ? first : this.below(2 ** 30);
      this.left--;
      const missed = this.play(steps[at], salt) ? distance(steps[at], observe(this.world, player)) : Infinity;
      if (missed < nearest.missed) nearest = { salt, missed };
      if (missed === 0) {
        this.salts[at] = salt;
        break;
      }
      this.rewind(at);
    }
    return nearest;
  }

  private play({ events, isPending }: Observation, salt: number): boolean {
    const { world } = this;
    const choices = choicesOf(salt, []);
    let made = 0;
    const goOn = (next: Observation['events'] | undefined): boolean =>
      next !== undefined &&
      (made++ === 0 || world.pending.length > 0) &&
      world.replay({ events: [...world.pending, ...next], choices }).ok;
    const anyMove = (): Observation['events'] | undefined =>
      world.explore((explorer) => {
        const count = explorer.list();
        return count === 0 ? undefined : explorer.move(below(derivedSeed(salt, made), count)).events;
      });
    return events.every((event, index) => {
      if (event.verb !== UNSEEN) return goOn([event]);
      const mayPause = isPending && index === events.length - 1;
      do if (world.turn !== event.sender || !goOn(anyMove())) return false;
      while (world.pending.length > 0 && world.turn === event.sender && !mayPause && made < MOST_UNSEEN);
      return true;
    });
  }

  /** Changes one thing, and plays on from there. It keeps the change if all the steps so far still look right. */
  private changePast(steps: Observation[]): void {
    const { start, length } = this;
    const salts = [...this.salts];
    const isSwap =
      this.maySwap &&
      (length === 0 || !steps.some(({ events }) => events[0]?.verb === UNSEEN) || this.below(2) === 0);
    // The latest steps are the likeliest to be at fault.
    const from = isSwap ? 0 : length - 1 - this.below(1 + this.below(length - this.floor));
    const replay = (wanted: number[]): boolean => {
      if (isSwap) this.begin();
      else this.rewind(from);
      return wanted.every((salt, at) => at < from || this.tryStep(steps, at, salt).missed === 0);
    };
    if (isSwap) this.start = this.swapped(steps[length]);
    if (replay(isSwap ? salts : salts.with(from, this.below(2 ** 30)))) return;
    this.start = start;
    replay(salts);
  }

  /** The start with two hidden values swapped. One is mostly of a thing that the step names, as a card that is played. */
  private swapped({ events, facts }: Observation): Map<string, Fact> {
    const { doubtful } = this.setting;
    const named = new Set(events.flatMap(({ args }) => Object.values(args)));
    const suspects = doubtful.filter((each) => named.has(each.object) || facts.has(keyOf(each)));
    const pick = (from: Omit<Fact, 'value'>[]): Fact | undefined =>
      this.start.get(keyOf(from[this.below(from.length)]));
    const one = pick(suspects.length > 0 && this.below(3) > 0 ? suspects : doubtful);
    const others = doubtful.filter(
      (each) => each.property === one?.property && this.start.get(keyOf(each))?.value !== one.value,
    );
    const other = others.length > 0 ? pick(others) : undefined;
    if (!one || !other) return this.start;
    return new Map(this.start)
      .set(keyOf(one), { ...one, value: other.value })
      .set(keyOf(other), { ...other, value: one.value });
  }
}
