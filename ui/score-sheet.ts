import { ELAPSE, type Game, type Played } from '../index.ts';

export function isTimePassing({ events }: Played): boolean {
  return events[0].verb === ELAPSE;
}

export interface Line {
  text: string;
  /** The player who made it, if it was a move. */
  mover: string | null;
}

/** A game's history in its own notation. That needs the position before each move, so a copy plays along. */
export class ScoreSheet {
  private readonly game: Game;
  private readonly written: { played: Played; line?: Line }[] = [];
  private readonly copy: Game;

  constructor(game: Game) {
    this.game = game;
    this.copy = game.again({ seed: game.seed });
  }

  lines(): Line[] {
    const { game, copy, written } = this;
    const { history } = game;
    while (written.length > 0 && written.at(-1)?.played !== history[written.length - 1]) {
      written.pop();
      copy.undo();
    }
    const saved = written.length < history.length ? game.save().moves : [];
    for (const played of history.slice(written.length)) {
      const line = played.isMove
        ? { text: copy.notate(played), mover: played.events[0].sender }
        : { text: played.text, mover: null };
      copy.replay(saved[written.length]);
      written.push({ played, line: isTimePassing(played) ? undefined : line });
    }
    return written.flatMap(({ line }) => line ?? []);
  }
}
