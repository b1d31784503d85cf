import { expect, it } from 'vitest';
import { inBrowser, open } from './browser.ts';

const PROMOTING = ['chess', '--position', '8/P6k/8/8/8/8/7p/K7 w - - 0 1'];

inBrowser('chess', () => {
  it('is played to mate by clicks', async () => {
    const { page, click, status, label, labelled, moves, notice } = await open([]);
    expect(await page.getByRole('gridcell').count()).toBe(64);
    expect(await status()).toBe("White's turn");
    await click('e2 e4 e7 e5 f1 c4 b8 c6 d1 h5 g8 f6 h5 f7');
    expect(await status()).toBe('Game Over: White won');
    expect(await label('f7')).toBe('f7, white queen');
    expect(await labelled('tinted red')).toEqual(['e8']);
    expect(await moves()).toEqual(['e4', 'e5', 'Bc4', 'Nc6', 'Qh5', 'Nf6', 'Qxf7#']);
    expect(await page.getByRole('img', { name: 'captured black pawn' }).count()).toBe(1);
    expect(await page.locator('[aria-description="last move"]').count()).toBe(2);
    await click('a7 a6');
    expect(await notice()).toContain('The game is over, by Checkmate');
  });

  it('highlights the legal moves of the piece last clicked', async () => {
    const { click, labelled } = await open(['chess']);
    await click('g1');
    expect(await labelled('legal move')).toEqual(['f3', 'h3']);
    await click('e2');
    expect(await labelled('legal move')).toEqual(['e3', 'e4']);
    await click('e2');
    expect(await labelled('legal move')).toEqual([]);
  });

  it('shows the sentence that refused a move', async () => {
    const { click, notice, label, status } = await open([
      'chess',
      '--position',
      '4r2k/8/8/8/8/8/4B3/R3K3 w - - 0 1',
    ]);
    await click('e2 d3');
    expect(await notice()).toMatch(/Refused by KingSafety: you may not end your move in check/);
    expect([await label('e2'), await status()]).toEqual(['e2, white bishop', "White's turn"]);
    await click('a1 e1');
    expect(await notice()).toContain('you may not land on one of your own pieces');
  });

  it('shows the nearest offer with its failing part marked', async () => {
    const { click, notice, marked } = await open(['chess']);
    await click('g1 g3');
    expect(await notice()).toContain('The nearest is KnightMove');
    expect(await marked()).toEqual(['in an L-shape']);
    await click('e7');
    expect(await notice()).toContain('White is to move');
    await click('e5');
    expect(await notice()).toContain("It is White's turn, and e7 is Black's");
    expect((await marked()).join()).toMatch(/^a pawn/);
    await click('e2 e4');
    expect(await notice()).toBe('');
  });

  it('asks what a pawn becomes, and Escape takes the move back', async () => {
    const { page, click, button, label, moves } = await open(PROMOTING);
    const options = page.getByRole('dialog').locator('button:has(svg)');
    await click('a7 a8');
    expect((await options.allInnerTexts()).map((text) => text.trim())).toEqual([
      'queen',
      'rook',
      'bishop',
      'knight',
    ]);
    await page.keyboard.press('Escape');
    expect([await label('a7'), await options.count()]).toEqual(['a7, white pawn', 0]);
    await click('a7 a8');
    await button('knight').click();
    expect([await label('a8'), await moves()]).toEqual(['a8, white knight', ['a8=N']]);
  });

  it('undoes, redoes, flips, resigns and starts again', async () => {
    const { page, click, button, label, moves, status } = await open(['chess']);
    await click('e2 e4 d7 d5 e4 d5');
    await button('Undo').click();
    expect([await label('d5'), await moves()]).toEqual(['d5, black pawn', ['e4', 'd5']]);
    await button('Redo').click();
    expect([await label('d5'), await moves()]).toEqual(['d5, white pawn', ['e4', 'd5', 'exd5']]);
    await button('Flip board').click();
    expect(await page.getByRole('gridcell').first().getAttribute('aria-label')).toBe('h1, white rook');
    await button('White resigns').click();
    expect(await status()).toBe('Game Over: Black won');
    await button('New game').click();
    expect([await label('e2'), await moves(), await status()]).toEqual([
      'e2, white pawn',
      [],
      "White's turn",
    ]);
    expect([await button('Undo').isDisabled(), await button('Redo').isDisabled()]).toEqual([true, true]);
  });

  it('is browsed by clicks and arrows, and keeps a variation', async () => {
    const { page, click, button, label, moves, notice } = await open(['chess']);
    await click('e2 e4 e7 e5 g1 f3');
    await page.getByRole('link', { name: 'e4' }).click();
    expect([await label('e5'), await moves()]).toEqual(['e5, empty', ['e4', 'e5', 'Nf3']]);
    expect(await notice()).toContain('This is an earlier position.');
    await page.keyboard.press('ArrowRight');
    expect([await label('e5'), await label('f3')]).toEqual(['e5, black pawn', 'f3, empty']);
    await button('First position').click();
    await button('Next move').click();
    await click('c7 c5');
    expect(await moves()).toEqual(['e4', 'c5']);
    await page.getByRole('group', { name: 'Variation' }).getByRole('link', { name: 'e5' }).click();
    await page.keyboard.press('End');
    expect([await label('f3'), await moves(), await notice()]).toEqual([
      'f3, white knight',
      ['e4', 'e5', 'Nf3'],
      '',
    ]);
  });

  it('is played by keyboard alone, through a promotion', async () => {
    const { page, moves, rest } = await open(PROMOTING);
    const keys = 'Tab Enter ArrowDown Enter ArrowUp Space Tab Enter End ArrowDown Enter ArrowDown Enter';
    for (const key of keys.split(' ')) await page.keyboard.press(key).then(rest);
    expect(await moves()).toEqual(['a8=R', 'Kh6']);
    expect(await page.locator('[role=gridcell][tabindex="0"]').count()).toBe(1);
  });

  it('is played by dragging', async () => {
    const { square, moves, notice } = await open(['chess']);
    await square('e2').dragTo(square('e5'));
    expect(await notice()).toContain('e2 → e5');
    await square('e2').dragTo(square('e4'));
    expect(await moves()).toEqual(['e4']);
  });

  it('is played by touch on a phone, and fits it', async () => {
    const phone = {
      viewport: { width: 360, height: 700 },
      hasTouch: true,
      isMobile: true,
      colorScheme: 'dark',
    };
    const { page, square, moves } = await open(['chess'], phone);
    for (const name of ['g1', 'f3']) await square(name).tap();
    expect(await moves()).toEqual(['Nf3']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  it('fits a narrow container in a wide window, and plays on after being moved there', async () => {
    const { page, click, moves } = await open(['chess']);
    await page.locator('playout-board').evaluate((board) => {
      const holder = document.body.appendChild(document.createElement('div'));
      holder.style.width = '280px';
      holder.append(board);
    });
    await click('e2 e4');
    expect(await moves()).toEqual(['e4']);
    expect(await page.locator('playout-board').evaluate((board) => board.scrollWidth)).toBe(280);
  });

  it('takes clicks that come faster than the game answers', async () => {
    const { page, moves } = await open(['chess']);
    await page.getByRole('grid').evaluate((grid) => {
      for (const name of 'e2 e4 e7 e5 g1 f3'.split(' ')) grid.querySelector(`[data-name=${name}]`).click();
    });
    expect(await moves()).toEqual(['e4', 'e5', 'Nf3']);
  });

  it('shows the highlights before the next frame', async () => {
    const { page } = await open(['chess']);
    const shown = await page.getByRole('grid').evaluate(async (grid) => {
      grid.querySelector('[data-name=g1]').click();
      await new Promise(requestAnimationFrame);
      return grid.querySelectorAll('[aria-label*="legal move"]').length;
    });
    expect(shown).toBe(2);
  });
});
