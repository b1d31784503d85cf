// Kalah, with 6 pits a side and 4 seeds a pit. Sowing skips the opponent's store. A last seed in the player's
// store gives a further move. A last seed in an empty pit of theirs captures itself and the seeds opposite,
// but only if there are some. Once either side is empty, each player stores the seeds on their own side.
// That capture rule gives the published 563,055 at depth 8; capturing opposite an empty pit does not.
// Actions: `1` to `6`, the mover's pits in the order of sowing, so that 6 is next to their store.

import { type Actor, filled, highestWins, range, Referee, sum } from './referee.ts';

const STORE = 6;

export class Kalah extends Referee {
  /** Player 0's pits and store, then player 1's. */
  seeds = [...filled(6, 4), 0, ...filled(6, 4), 0];
  player = 0;

  protected toAct(): Actor {
    return this.player;
  }

  protected legal(): string[] {
    return ['1', '2', '3', '4', '5', '6'].filter((_, pit) => this.seeds[7 * this.player + pit] > 0);
  }

  protected perform(action: string): void {
    const { seeds } = this;
    const first = 7 * this.player;
    const store = first + STORE;
    let at = first + Number(action) - 1;
    let inHand = seeds[at];
    seeds[at] = 0;
    while (inHand > 0) {
      at = (at + 1) % 14;
      if (at === (store + 7) % 14) continue;
      seeds[at]++;
      inHand--;
    }
    const opposite = 12 - at;
    if (at >= first && at < store && seeds[at] === 1 && seeds[opposite] > 0) {
      seeds[store] += 1 + seeds[opposite];
      seeds[at] = seeds[opposite] = 0;
    }
    if (at !== store) this.player = 1 - this.player;
    const left = [sum(seeds.slice(0, 6)), sum(seeds.slice(7, 13))];
    if (left.includes(0))
      this.outcome = highestWins(range(2).map((side) => left[side] + seeds[7 * side + STORE]));
  }
}
