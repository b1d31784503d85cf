import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { eventually, inBrowser, open } from './browser.ts';
import { marking } from './marking.ts';

const PAGE = `
  import { compile } from 'playout';
  import 'playout/ui';
  const board = document.createElement('playout-board');
  board.game = compile(${JSON.stringify(marking())}).program.start();
  board.addEventListener('new-game', () => (document.title = board.game.history.length + ' moves'));
  document.body.append(board);`;

inBrowser("the board on someone else's page", () => {
  it('plays a plain game, follows moves made from outside, and starts another', async () => {
    const stdin = { contents: PAGE, resolveDir: join(import.meta.dirname, '../..') };
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      write: false,
      format: 'esm',
      ignoreAnnotations: true,
    });
    const before = async (page) => {
      await page.route('**/own.js', (route) =>
        route.fulfill({ contentType: 'text/javascript', body: outputFiles[0].text }),
      );
      const body = '<link rel="icon" href="data:,"><script type="module" src="own.js"></script>';
      await page.route(
        ({ pathname }) => pathname === '/',
        (route) => route.fulfill({ contentType: 'text/html', body }),
      );
    };
    const { page, click, button, moves, notice } = await open([], { before });
    const board = page.locator('playout-board');
    await click('a1');
    await board.evaluate(({ game }) => game.play('Blue marks b2'));
    await click('b2');
    expect(await moves()).toEqual(['Red marks a1', 'Blue marks b2']);
    expect(await notice()).toContain('The nearest is Offer');
    await button('New game').click();
    await eventually(() => page.title()).toBe('0 moves');
    await click('c3');
    expect(await board.evaluate(({ game }) => game.history.map(({ text }) => text))).toEqual([
      'Red marks c3',
    ]);
    await button('Back to the previous game').click();
    await eventually(() => page.title()).toBe('2 moves');
    expect(await moves()).toEqual(['Red marks a1', 'Blue marks b2']);
    expect(page.workers()).toEqual([]);
  });
});
