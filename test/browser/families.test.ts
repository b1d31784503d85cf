import { expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { chooseMove, compile } from '../../index.ts';
import { eventually, inBrowser, open } from './browser.ts';

const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

/** The position some moves before the end of a seeded random game, and those moves. */
function late(name, count, settings = {}) {
  const game = compile(bundled.get(name)!.sources, { settings }).program!.start({ seed: 1 });
  while (!game.result) game.play(chooseMove(game, { bot: 'random' })!);
  const [{ status }, moves] = [game.view(), game.history.slice(-count)];
  for (const _ of moves) game.undo();
  return { args: ['--position', game.position], moves, status };
}

async function table(args, options = {}) {
  const opened = await open([...args, '--seed', '1'], { reducedMotion: 'reduce', ...options });
  const { page, rest, status } = opened;
  const board = page.locator('playout-board');
  const spot = (name) => board.locator(`[data-name="${name}"]`).last();
  const press = async (locator) => {
    await locator[options.hasTouch ? 'tap' : 'click']();
    await rest();
  };
  return {
    ...opened,
    board,
    spot,
    press,
    async touch(...names) {
      for (const name of names) await press(spot(name));
    },
    /** Presses the first of these that is there, again and again, and gives the last status. */
    async playOut(...selectors) {
      for (let count = 0; count < 150 && !(await status()).startsWith('Game Over'); count++)
        for (const selector of selectors) {
          if ((await board.locator(selector).count()) === 0) continue;
          await press(board.locator(selector).first());
          break;
        }
      return status();
    },
  };
}

inBrowser('each family of game, to its end by pointer', () => {
  it.each(['kalah', 'morris'])('%s', async (name) => {
    const { args, moves, status: end } = late(name, 3);
    const { touch, status } = await table([name, ...args]);
    for (const { events } of moves) await touch(...events.flatMap(({ squares }) => squares));
    expect(await status()).toBe(end);
  });

  it('crazyhouse, with a piece dragged from the hand', async () => {
    const { click, board, square, label, status } = await table(['crazyhouse']);
    await click('e2 e4 f7 f5 e4 f5 a7 a6');
    await board.getByRole('button', { name: /^white pawn, 1 in hand/ }).dragTo(square('a3'));
    await eventually(() => label('a3')).toBe('a3, white pawn');
    await click('g7 g5 d1 h5');
    expect(await status()).toMatch(/^Game Over: White won/);
  });

  it('quoridor on a phone, where a wall is aimed and then laid', async () => {
    const { touch, board, status } = await table(
      ['quoridor', '--position', 'a8=White:pawn e9=Black:pawn game.turn=Black'],
      PHONE,
    );
    const walls = () => board.getByRole('img', { name: /walled$/ }).count();
    await touch('top right Corner of d4, horizontal');
    expect(await walls()).toBe(0);
    await touch('top right Corner of d4, horizontal');
    expect(await walls()).toBe(2);
    await touch('a8', 'a9');
    expect(await status()).toBe('Game Over: White won');
  });

  it('dots and boxes', async () => {
    const { playOut, notice } = await table(['dots-and-boxes', '--set', 'size=1']);
    expect(await playOut('.borders button')).toBe('Game Over: Blue won');
    expect(await notice()).toContain('Red 0, Blue 1');
  });

  it('pentominoes, with a shape that is turned and shown before it is laid', async () => {
    const { touch, press, button, square, board, labelled, playOut } = await table(['pentominoes']);
    const shown = () =>
      board
        .locator('[role=gridcell].covered')
        .evaluateAll((cells) => cells.map(({ dataset }) => dataset.name).sort());
    await touch('TileI1');
    await square('d4').hover();
    await eventually(shown).toEqual(['d2', 'd3', 'd4', 'd5', 'd6']);
    await press(button('Turn the shape'));
    await square('a1').hover();
    await eventually(shown).toEqual(['a1', 'b1', 'c1', 'd1', 'e1']);
    await touch('a1');
    expect(await labelled('red block')).toEqual(['a1', 'b1', 'c1', 'd1', 'e1']);
    expect(await playOut('[role=gridcell].target', '.a-shape.playable')).toMatch(/^Game Over: \w+ won/);
  });

  it('backgammon: a checker is dragged to its point, and the last are borne off', async () => {
    const start = await table(['backgammon']);
    await start.square('Point24').dragTo(start.square('Point20'));
    await eventually(() => start.label('Point20')).toContain('white checker, 1 in all');
    await start.touch('Point13');
    expect(await start.labelled('legal move')).toEqual(['Point11']);

    const { playOut, board } = await table(['backgammon', ...late('backgammon', 5).args]);
    const end = await playOut(
      '.spot.target',
      '[role=gridcell].target',
      '[role=dialog] .options button',
      '.a-die.playable',
      '[role=gridcell].playable',
      '.doing button',
    );
    const [, winner] = /^Game Over: (\w+) won/.exec(end)!;
    expect(await board.getByRole('group', { name: `${winner}'s tray, 15 checkers` }).count()).toBe(1);
  });

  it('yacht: dice are kept through a roll, and each line scores what it showed', async () => {
    const { touch, press, button, board, spot, status } = await table(['yacht', '--set', 'players=1']);
    const faces = () =>
      Promise.all(['Die1', 'Die2', 'Die3'].map((die) => spot(die).getAttribute('aria-label')));
    const before = await faces();
    await touch('Die1', 'Die2', 'Die4', 'Die3', 'Die4');
    await press(button('Ann rolls'));
    expect(await faces()).toEqual(before);
    let total = 0;
    for (let line = 0; line < 12; line++) {
      const entry = board.locator('.entry').first();
      total += Number(await entry.innerText());
      await press(entry);
    }
    expect([await status(), await board.locator('.total td').innerText()]).toEqual([
      'Game Over: Ann won',
      `${total}`,
    ]);
    expect(total).toBeGreaterThan(0);
  });

  it("liar's dice at one screen, with no face of the other's dice", async () => {
    const { press, button, board, playOut } = await table(['liars-dice', '--set', 'players=2']);
    await press(button("Show Ann's view"));
    expect(await board.getByRole('button', { name: /^BobDie\d, unseen/ }).count()).toBe(5);
    expect(await playOut('.curtain .main', '.doing .events button', '.step button')).toMatch(
      /^Game Over: \w+ won/,
    );
  });

  it('crazy eights', async () => {
    const { playOut, board } = await table([
      'crazy-eights',
      '--set',
      'players=2',
      ...late('crazy-eights', 1, { players: 2 }).args,
    ]);
    const [, winner] = /^Game Over: (\w+) won/.exec(await playOut('.curtain .main', '.a-card.playable'))!;
    expect(await board.getByRole('group', { name: `${winner}'s hand, empty` }).count()).toBe(1);
  });

  it('klondike, by clicks and by dragging', async () => {
    const left = { 'queen of spades': 'Column1', 'king of spades': 'Column2', 'king of hearts': 'stock' };
    const cards = compile(bundled.get('klondike')!.sources).program!.start().objects.Card;
    const position = cards.map((card, at) => {
      const home = card.replace(/.* of (.)/, (_, initial) => initial.toUpperCase());
      return `"${card}".pile=${left[card] ?? `${home}Foundation`} "${card}".height=${left[card] ? 1 : (at % 13) + 1}`;
    });
    const { touch, spot, rest, board, status } = await table(['klondike', '--position', position.join(' ')]);
    await touch('stock', 'king of hearts', 'Column3');
    await spot('queen of spades').dragTo(spot('king of hearts'), { force: true });
    await board.getByRole('group', { name: 'Column3, 2 cards' }).waitFor();
    // The queen has only one place to go to, and the king several.
    await touch('queen of spades', 'king of hearts', 'HeartsFoundation');
    await spot('king of spades').dragTo(spot('queen of spades'), { force: true });
    await rest();
    await eventually(status).toBe('Game Over: Solver won');
  });
});

inBrowser('a table by keyboard', () => {
  it('gathers three cards with the arrows, and passes them', async () => {
    const { page, board, button, press, moves } = await table(['hearts']);
    await press(button("Show North's view"));
    await board
      .getByRole('button', { name: /^\w+ of clubs/ })
      .first()
      .focus();
    for (const key of ['Enter', 'ArrowRight', 'Space', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
    await eventually(() => board.getByRole('button', { pressed: true }).count()).toBe(3);
    await button('Confirm').press('Enter');
    await press(button('North: see what your move did'));
    expect(await moves()).toEqual([8, 9, 10].map((rank) => `North passes the ${rank} of clubs`));
  });
});
