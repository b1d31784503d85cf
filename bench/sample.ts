/** How one random game went. The score is the first player's: 1, 0, or a half for a draw. */
export interface Ending {
  moves: number;
  score: number;
}

/** A whole number from 0 up to, but not including, `count`. The peers get the platform's own generator. */
export function randomBelow(count: number): number {
  return Math.floor(Math.random() * count);
}

/** A mean, with the number of games behind it. A published one stands on infinitely many. */
export interface Means {
  games: number;
  moves: number;
  score: number;
}

/** A correct engine strays this many standard errors less than once in a million runs. */
const STANDARD_ERRORS = 5;

/** The games that one contender has played. */
export class Sample {
  private games = 0;
  private moves = 0;
  private score = 0;

  constructor(private readonly name: string) {}

  add(games: number, { moves, score }: Ending): void {
    this.games += games;
    this.moves += moves;
    this.score += score;
  }

  get means(): Means {
    return { games: this.games, moves: this.moves / this.games, score: this.score / this.games };
  }

  /** Throws unless these games are as long, and as often won, as those. `spread` is a length's standard deviation. */
  expectLike(expected: Means, spread: number): void {
    const { means } = this;
    const errors = STANDARD_ERRORS * Math.sqrt(1 / means.games + 1 / expected.games);
    for (const [key, deviation] of [
      ['moves', spread],
      ['score', 0.5],
    ] as const) {
      if (!(Math.abs(means[key] - expected[key]) <= errors * deviation))
        throw new Error(
          `${this.name}: ${means.games} games have a mean ${key} of ${means[key]}, not ${expected[key]}.`,
        );
    }
  }
}
