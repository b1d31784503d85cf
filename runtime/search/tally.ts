/** What some games came to. It holds only whole numbers, so the order in which tallies are added changes nothing. */
export interface Tally {
  games: number;
  /** By the set of winners, as the explorer gives it. The draws are at 0. */
  results: number[];
  /** The games that stopped with no result and no legal move. */
  stuck: number;
  /** The number of games by their length. */
  lengths: number[];
  /** By chart: more than 0 if it fired. */
  fired: number[];
  /** By the number of moves made: the positions whose legal moves were counted, and the sum of those counts. */
  sampled: number[];
  branches: number[];
  mostBranches: number;
}

export function emptyTally(): Tally {
  return {
    games: 0,
    results: [],
    stuck: 0,
    lengths: [],
    fired: [],
    sampled: [],
    branches: [],
    mostBranches: 0,
  };
}

export function increase(counts: number[], index: number, amount = 1): void {
  while (counts.length <= index) counts.push(0);
  counts[index] += amount;
}

export function increaseEach(counts: number[], amounts: ArrayLike<number>): void {
  for (let index = 0; index < amounts.length; index++) increase(counts, index, amounts[index]);
}

export function addTally(total: Tally, part: Tally): void {
  total.games += part.games;
  total.stuck += part.stuck;
  total.mostBranches = Math.max(total.mostBranches, part.mostBranches);
  for (const key of ['results', 'lengths', 'fired', 'sampled', 'branches'] as const)
    increaseEach(total[key], part[key]);
}
