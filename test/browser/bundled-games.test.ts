import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FEATURED } from '../../games/titles.ts';
import { gallery as listed } from '../../ui/workbench/gallery.ts';
import { eventually, inBrowser, open } from './browser.ts';

inBrowser('the other bundled games', () => {
  it('plays tic-tac-toe, with move numbers and the status below the board', async () => {
    const { page, click, square, button, status, notice, marked } = await open(['tic-tac-toe']);
    expect(await status()).toBe("X's turn");
    await click('b2 b2');
    expect(await status()).toBe("O's turn");
    expect(await notice()).toContain('the player may mark any empty Square');
    expect(await marked()).toEqual(['its mark is nothing']);
    await click('a1 a2 b1 c2');
    expect(await status()).toBe('Game Over: X won');
    expect([await square('b2').innerText(), await square('c2').innerText()]).toEqual(['1', '5']);
    const [grid, line] = [
      await page.getByRole('grid').boundingBox(),
      await page.getByRole('status').boundingBox(),
    ];
    expect(line.y).toBeGreaterThan(grid.y + grid.height);
    await button('Undo').click();
    await click('c1 c2 a3 c3 b3');
    expect(await status()).toBe('Game Over: X won');
  });

  it('plays click-chess by its own rules', async () => {
    const { click, button, status, label, labelled, displays } = await open(['click-chess']);
    await click('e7');
    expect(await status()).toContain('Wrong turn');
    await click('f2');
    expect(await labelled('tinted green')).toEqual(['f3', 'f4']);
    await click('f3');
    expect(await displays()).toContain('Next turn black');
    await click('e7 e5 g2 g4 d8 h4');
    expect(await status()).toBe('Checkmate: Black won');
    await button('The user clicks the newgame').click();
    expect([await label('d8'), await status()]).toEqual(['d8, black queen', "White's turn"]);
  });

  it('offers the bundled games on a static site, and starts with chess', async () => {
    const path = join(import.meta.dirname, '../../dist/site/program.json');
    const before = (page) => page.route('**/program.json', (route) => route.fulfill({ path }));
    const { page, label, status } = await open(['tic-tac-toe'], { before });
    expect(await label('e1')).toBe('e1, white king');
    await page.getByRole('combobox', { name: 'Game' }).selectOption({ label: 'Tic-tac-toe' });
    await eventually(() => page.getByRole('gridcell').count()).toBe(9);
    await page.reload();
    expect(await status()).toBe("X's turn");
  });

  it('finds a game in the gallery, and fetches its text only then', async () => {
    const fetched = [];
    const before = (page) => page.on('request', (request) => fetched.push(request.url()));
    const { page, button, status } = await open(['tic-tac-toe'], { before });
    await button('Gallery').click();
    await page.getByRole('searchbox').fill('three loses');
    await eventually(() => page.getByRole('dialog').locator('a strong').allTextContents()).toEqual([
      'Yavalath',
    ]);
    expect(fetched.join()).not.toContain('yavalath');
    await page.keyboard.press('Enter');
    await eventually(status).toBe("White's turn");
    expect([await page.title(), fetched.join()]).toEqual([
      'Yavalath · Playout',
      expect.stringContaining('yavalath'),
    ]);
  });

  it('can play every featured program and its variants in the gallery', async () => {
    const { page } = await open([]);
    const gallery = page.getByRole('combobox', { name: 'Game' });
    const titles = [...listed]
      .filter(([name]) => FEATURED.includes(name.split('/')[0]))
      .map(([, { title }]) => title);
    expect(titles).toEqual(
      expect.arrayContaining(['Chess: King of the Hill', 'Chess by clicks: Two clicks']),
    );
    for (const label of titles) {
      await gallery.selectOption({ label });
      await eventually(() => page.title()).toBe(`${label} · Playout`);
      await page.getByRole('button', { name: 'Undo' }).first().waitFor();
    }
  });
});
