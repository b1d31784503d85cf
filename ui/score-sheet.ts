import { ELAPSE, type Game, type Played } from '../index.ts';
import type { Entry, Line } from '../protocols/session.ts';

export function isTimePassing({ events }: Played): boolean {
  return events[0].verb === ELAPSE;
}

/** How many entries are not time passing. */
export function stepsIn(history: Line[]): number {
  return history.filter((line) => !line.isTimePassing).length;
}

/** A game's history in its own notation. That needs the position before each move, so a copy plays along. */
export class ScoreSheet {
  private readonly game: Game;
  private readonly written: { played: Played; entry: Entry }[] = [];
  private readonly copy: Game;

  constructor(game: Game) {
    this.game = game;
    this.copy = game.again({ seed: game.seed });
  }

  entries(): Entry[] {
    const { game, copy, written } = this;
    const { history } = game;
    while (written.length > 0 && written.at(-1)?.played !== history[written.length - 1]) {
      written.pop();
      copy.undo();
    }
    const saved = written.length < history.length ? game.save().moves : [];
    for (const played of history.slice(written.length)) {
      const move = saved[written.length];
      const entry = {
        ...move,
        notation: played.isMove ? copy.notate(played) : played.text,
        mover: played.isMove ? played.events[0].sender : null,
        isTimePassing: isTimePassing(played),
      };
      copy.replay(move);
      written.push({ played, entry });
    }
    return written.map(({ entry }) => entry);
  }
}
