import type { Game, Played } from '../index.ts';
import { lineOf } from '../protocols/lines.ts';
import type { Entry, Scene } from '../protocols/session.ts';

/** How far a game has got, not counting time passing. */
export function stepsIn({ history, pending }: Scene): number {
  return history.filter((line) => !line.isTimePassing).length + pending.length;
}

/** How far two histories of one game hold the very same entries. */
export function sharedLength(one: Entry[], other: Entry[]): number {
  return one.findLastIndex((entry, index) => entry === other[index]) + 1;
}

/** A game's history in its own notation. That needs the position before each move, so a copy plays along. */
export class ScoreSheet {
  private readonly game: Game;
  private readonly written: { played: Played; entry: Entry }[] = [];
  private readonly copy: Game;

  constructor(game: Game) {
    this.game = game;
    this.copy = game.rehearsal();
  }

  entries(): Entry[] {
    const { game, copy, written } = this;
    const { history } = game;
    while (written.length > 0 && written.at(-1)?.played !== history[written.length - 1]) {
      written.pop();
      copy.undo();
    }
    const saved = written.length < history.length ? game.savedMoves : [];
    for (const played of history.slice(written.length)) {
      const move = saved[written.length];
      const entry = {
        ...move,
        ...lineOf(game.model, history, played, played.isMove ? copy.notate(played) : undefined),
      };
      copy.replay(move);
      written.push({ played, entry });
    }
    return written.map(({ entry }) => entry);
  }
}
