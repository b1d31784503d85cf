import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';
import { GameSession } from '../../ui/game-session.ts';
import { sheetOf } from '../../ui/move-sheet.ts';
import { wholeLine } from '../../ui/variations.ts';
import { marking } from '../browser/marking.ts';

function sessionOf(rules, bots = []) {
  const { sources = rules, notation } = bundled.get(rules) ?? {};
  const session = new GameSession(compile(sources, { notation }).program.start({ seed: 1 }), bots);
  onTestFinished(() => session.close());
  const text = (items) => items.map(({ line }) => line.short ?? line.notation).join(' ');
  return Object.assign(session, {
    play(...inputs) {
      for (const input of inputs) expect(session.perform({ type: 'play', input })).toBeNull();
    },
    go: (length, variation?) => session.perform({ type: 'browse', length, variation }),
    /** The main line, and then each variation. */
    listed() {
      const { items, asides } = sheetOf(session.scene);
      return [items, ...[...asides.values()].flat()].map(text);
    },
  });
}

describe('browsing', () => {
  it('shows any position, and lists the whole game meanwhile', () => {
    const session = sessionOf('chess');
    session.play('e4', 'e5', 'Nf3');
    session.go(1);
    expect([session.game.get('e5', 'kind'), session.scene.isBrowsing]).toEqual([null, true]);
    expect([session.listed(), sheetOf(session.scene).shown]).toEqual([['e4 e5 Nf3'], 1]);
    session.go(3);
    expect(session.scene).toMatchObject({ isBrowsing: false, variations: [] });
  });

  it('keeps the old line as a variation, and goes back into it', () => {
    const session = sessionOf('chess');
    session.play('e4', 'e5', 'Nf3');
    session.go(1);
    session.play('c5', 'c3');
    expect(session.listed()).toEqual(['e4 c5 c3', 'e5 Nf3']);
    session.go(2, 0);
    expect([session.listed(), session.game.get('e5', 'kind')]).toEqual([['e4 e5 Nf3', 'c5 c3'], 'pawn']);
    session.go(0);
    expect(session.listed()).toEqual(['e4 e5 Nf3', 'c5 c3']);
  });

  it('loses no line, and lists none twice, whatever is done', () => {
    const { program } = compile(marking(2, 2));
    const steps = fc.array(fc.tuple(fc.nat(5), fc.nat(20), fc.nat(20)), { maxLength: 40, size: 'max' });
    const holds = (script) => {
      const session = new GameSession(program.start());
      const played = new Set<string>();
      const textOf = (line) => line.map(({ text }) => `${text};`).join('');
      for (const [kind, one, other] of script) {
        const { history, variations } = session.snapshot;
        const moves = session.game.moves();
        let wanted;
        if (kind < 2 && moves.length > 0) session.perform({ type: 'play', input: moves[one % moves.length] });
        else if (kind === 2) session.perform({ type: one % 2 ? 'undo' : 'redo' });
        else if (kind === 3 || variations.length === 0) session.perform({ type: 'browse', length: one % 5 });
        else {
          const variation = other % variations.length;
          session.perform({ type: 'browse', length: one % 5, variation });
          wanted = wholeLine(history, variations[variation]).slice(0, one % 5);
        }
        const now = session.snapshot;
        expect(textOf(now.history)).toBe(textOf(wanted ?? now.history));
        played.add(textOf(now.history));
        const leaves = [...played].filter(
          (line) => ![...played].some((next) => next !== line && next.startsWith(line)),
        );
        const held: string[] = now.variations.map((each) => textOf(wholeLine(now.history, each)));
        expect(held.toSorted()).toEqual(leaves.filter((line) => line !== textOf(now.history)).sort());
      }
    };
    fc.assert(fc.property(steps, holds), { numRuns: 60, seed: 1 });
  });

  it('holds a bot back, until it is told to go on', () => {
    const session = sessionOf('chess');
    session.play('e4', 'e5');
    session.seatBots(['Black']);
    session.go(1);
    session.perform({ type: 'play-bot', input: 'c5', after: 1 });
    expect([session.snapshot.botToMove, session.listed()]).toEqual([null, ['e4 e5']]);
    session.perform({ type: 'go-back', length: 1 });
    expect(session.snapshot.botToMove).toBe('Black');
  });

  it('stops the clock', () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const session = sessionOf(
      `${marking()}\nwhen the player marks any Square, after 5 seconds, the game is drawn.`,
    );
    session.play('Red marks a1', 'Blue marks b2');
    session.go(1);
    vi.advanceTimersByTime(60_000);
    expect([session.game.result, session.scene.isBrowsing]).toEqual([null, true]);
    session.go(2);
    vi.advanceTimersByTime(6000);
    expect(session.game.result).not.toBeNull();
  });

  it('keeps to the view of whoever is looking, in the moves ahead too', () => {
    const session = sessionOf(readFileSync(new URL('../browser/fleet.lsc', import.meta.url), 'utf8'));
    session.play('Red passes', 'Blue fires at d7 with Squid');
    session.perform({ type: 'look', player: 'Red' });
    session.go(1);
    expect([session.scene.seat, session.listed()]).toEqual(['Red', ['pass (unseen)']]);
    expect(JSON.stringify({ ...session.scene, model: null })).not.toContain('Squid');
  });
});

describe('the short form of a move', () => {
  const STONES = `The board is a grid of 3 by 3 Squares. The players are Red and Blue. The only piece is the stone.
    Initially a1 holds Red's stone and b2 holds Blue's stone and c1 holds Blue's stone.
    A stone moves one square in any direction.
    The player may pass. The player may bless any Square. The player may bid any number from 1 to 3.
    When the player blesses any Square or the player bids any number, the turn passes.`;

  it('is its Squares, with its verb only where that would not be guessed', () => {
    const session = sessionOf(STONES);
    session.play(
      'Red moves from a1 to b2',
      'Blue moves from c1 to c2',
      'Red passes',
      'Blue blesses a3',
      'Red bids 2',
    );
    expect(session.listed()).toEqual(['a1×b2 c1–c2 pass bless a3 bid 2']);
  });

  it('marks no capture on the step that closes a mill', () => {
    const session =
      sessionOf(`The board is a grid of 3 by 3 Squares. The players are Red and Blue. The only piece is the stone.
      Initially a1 holds Red's stone and c3 holds Blue's stone.
      A stone moves one square in any direction.
      When the player moves, the player must remove any Square that holds the opponent's stone.
      When the player removes any Square S, the piece on S is captured.`);
    session.play('Red moves from a1 to a2', 'Red removes c3');
    expect(session.listed()).toEqual(['a1–a2, remove c3']);
  });

  it('gives what the dice came to', () => {
    const session = sessionOf('yacht');
    session.play('Ann rolls');
    const dice = session.scene.view.table.things.map(({ pips }) => pips);
    expect([dice.length, session.listed()]).toEqual([5, [`roll ${dice.join(' ')}`]]);
  });

  it('is one Square in Reversi', () => {
    const session = sessionOf('reversi');
    session.play('Black places a disc on d3');
    expect(session.scene.history).toMatchObject([{ short: 'd3', notation: 'Black places a disc on d3' }]);
  });
});
