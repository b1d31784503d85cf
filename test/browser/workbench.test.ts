import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { playout } from '../cli/playout.ts';
import { eventually, inBrowser, ruleFile } from './browser.ts';
import { marking } from './marking.ts';
import { openWorkbench } from './workbench.ts';

inBrowser('the workbench', () => {
  it('lets a rule be written, and it takes effect in the game in progress', async () => {
    const { click, write, status, moves } = await openWorkbench(['chess']);
    await click('e2 e4 d7 d5 e4 d5');
    await write('FirstBlood: when the player moves to d5, if the player is White, the player wins.');
    await eventually(status).toBe('Game Over: White won');
    expect(await moves()).toEqual(['e4', 'd5', 'exd5']);
  });

  it('says which past move an edit forbids and why, and gives it back when the edit is undone', async () => {
    const { page, click, write, undoEdit, says, moves } = await openWorkbench(['chess']);
    await click('e2 e4 g8 f6 b1 c3');
    await write('Keepout: the player cannot move to f6.');
    await says('Move 2, Nf6 (Black moves from g8 to f6), is no longer allowed');
    await says('Refused by Keepout');
    expect(await moves()).toEqual(['e4']);
    await undoEdit();
    await eventually(moves).toEqual(['e4', 'Nf6', 'Nc3']);
    expect(await page.getByText('no longer allowed').count()).toBe(0);
  });

  it('gives up the forbidden moves once the game is played on', async () => {
    const { page, click, write, undoEdit, says, moves } = await openWorkbench([ruleFile(marking())]);
    await click('a1 b2');
    await write('Keepout: the player cannot mark b2.');
    await says('no longer allowed');
    await click('c3');
    expect(await page.getByText('no longer allowed').count()).toBe(0);
    await undoEdit();
    await click('b2');
    expect(await moves()).toEqual(['Red marks a1', 'Blue marks c3', 'Red marks b2']);
  });

  it('judges a click by an edit that was made just before it', async () => {
    const { page, moves } = await openWorkbench([
      ruleFile(marking().replace('any Square whose', 'any Square on the top row whose')),
    ]);
    await page.locator('playout-board').evaluate((board, text) => {
      const { session: workspace, shadowRoot } = board;
      workspace.edit(workspace.state.activeFile, text);
      shadowRoot.querySelector('playout-grid').shadowRoot.querySelector('[data-name=a1]').click();
    }, marking());
    expect(await moves()).toEqual(['Red marks a1']);
  });

  it('keeps the last good game running through a broken edit', async () => {
    const { click, write, says, moves } = await openWorkbench([ruleFile(marking())]);
    await click('a1');
    await write('when the player marks, then then');
    await says('The last good rules are still running');
    await click('b2');
    expect(await moves()).toEqual(['Red marks a1', 'Blue marks b2']);
  });

  it('stays alive while a move never ends, and then carries on from before it', async () => {
    const file = ruleFile(`${marking()}\nSpin: when Blue marks b2, the engine spins.`);
    const host = join(dirname(file), 'host.js');
    writeFileSync(
      host,
      'export default { spins: { reads: [], writes: [], run() { console.info("spinning"); for (;;); } } };',
    );
    const before = (page) => page.clock.install();
    const { page, click, square, tab, write, notice, moves } = await openWorkbench([file, '--host', host], {
      before,
    });
    const hang = () =>
      Promise.all([
        page.waitForEvent('console', (message) => message.text() === 'spinning'),
        square('b2').click(),
      ]);
    await click('a1');
    await hang();
    await tab('Model').click();
    expect(await tab('Model').getAttribute('aria-selected')).toBe('true');
    await page.clock.fastForward(10_000);
    expect(await notice()).toContain('still busy after 10 seconds');
    // An edit that waits behind such a move is not lost with it.
    await hang();
    await write('The status reads "Edited meanwhile" if the game is not over.');
    await page.clock.fastForward(10_000);
    await page.getByRole('status').getByText('Edited meanwhile').waitFor();
    await click('c3');
    expect(await moves()).toEqual(['Red marks a1', 'Blue marks c3']);
  });

  it('has a form for settings, and says what is wrong with a position', async () => {
    const rules = `The size is a setting, normally 3.${marking().replace('3 by 3', 'the size by the size')}`;
    const { page, click, button, label } = await openWorkbench([ruleFile(rules)]);
    await click('a1');
    await button('Settings').click();
    await page.getByLabel('Size', { exact: true }).fill('5');
    await button('Apply').click();
    await eventually(() => page.getByRole('gridcell').count()).toBe(25);
    expect(await label('a1')).toBe('a1, Red');
    await button('Settings').click();
    await page.getByLabel('Start position').fill('z9.mark=Blue');
    await button('Apply').click();
    await page.getByRole('dialog').getByText('z9').waitFor();
    await page.getByLabel('Start position').fill('e5.mark=Blue');
    await button('Apply').click();
    await eventually(() => label('e5')).toBe('e5, Blue');
    expect(await label('a1')).toBe('a1, empty');
  });

  it('keeps the game through a reload, New game and another game', async () => {
    const { page, click, button, moves } = await openWorkbench([ruleFile(marking())]);
    await click('a1 b2');
    await page.reload();
    await eventually(moves).toEqual(['Red marks a1', 'Blue marks b2']);
    await button('New game').click();
    await eventually(moves).toEqual([]);
    await button('Back to the previous game (2 moves)').click();
    await eventually(moves).toHaveLength(2);
    await page.getByLabel('Game', { exact: true }).selectOption('#game=tic-tac-toe');
    await button('Back to rules').click();
    await eventually(moves).toEqual(['Red marks a1', 'Blue marks b2']);
  });

  it('has Verify and Playtest say where they start, and which rules they run', async () => {
    const { page, tab, write } = await openWorkbench([ruleFile(marking()), '--position', 'a1.mark=Blue']);
    await write('when the player marks, then then');
    for (const name of ['Verify', 'Playtest']) {
      await tab(name).click();
      await eventually(() =>
        page.getByRole('tabpanel', { name }).locator('.premise').allInnerTexts(),
      ).toEqual([expect.stringContaining('last good rules'), expect.stringContaining('set-up position')]);
    }
  });

  it('turns a stretch of play into an example that passes', async () => {
    const file = ruleFile(`${marking()}\nWin: when the player marks c3, the player wins.`);
    const { page, click, button, says } = await openWorkbench([file]);
    await click('a1 b2 c3');
    await button('Make an example').click();
    const sentence = () => page.getByLabel('Sentence', { exact: true }).inputValue();
    await eventually(sentence).toBe(
      'Played1: for example, Red marks a1, Blue marks b2, Red marks c3, and then Red has won.',
    );
    await page.getByRole('combobox', { name: 'From' }).selectOption({ label: '2. Blue marks b2' });
    await eventually(sentence).toMatch(/from the position "[^"]*a1[^"]*",\s+Blue marks b2/);
    await button('Add to the rules').click();
    await says('Played1');
    await button('Save').click();
    await eventually(() => readFileSync(file, 'utf8')).toContain('Played1: for example');
    expect(playout(['test', file])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Played1'),
    });
  });

  it('is resized and has its tabs changed by keyboard', async () => {
    const { page, tab } = await openWorkbench([]);
    const width = async () =>
      (await page.getByRole('region', { name: 'Rules', exact: true }).boundingBox()).width;
    const before = await width();
    await page.getByRole('separator', { name: 'Width' }).press('ArrowLeft');
    expect(before - (await width())).toBeCloseTo(page.viewportSize().width / 20, 0);
    await tab('Model').click();
    await page.keyboard.press('ArrowLeft');
    await page.getByRole('tabpanel', { name: 'Debugger' }).waitFor();
    expect(await page.getByRole('status').count()).toBe(1);
  });

  it('shows one view at a time on a phone, the board first', async () => {
    const { page, tab } = await openWorkbench([], { viewport: { width: 360, height: 700 } });
    expect((await page.getByRole('grid').boundingBox()).width).toBeGreaterThan(300);
    for (const name of ['Rules', 'Chart', 'Graph', 'Debugger', 'Model']) {
      await page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { name }).click();
      await page.locator(`playout-${name === 'Rules' ? 'editor' : name.toLowerCase()}`).waitFor();
      expect([
        await page.getByRole('grid').count(),
        await page.evaluate(() => document.documentElement.scrollWidth),
      ]).toEqual([0, 360]);
    }
    await tab('Board').click();
    await page.getByRole('grid').waitFor();
  });

  it.each(['', '#game=chess'])(
    'can be left to just play, which takes at most 250 kB at "%s"',
    async (hash) => {
      const { page, button, click, moves } = await openWorkbench([]);
      await page.evaluate((to) => history.replaceState(null, '', `/${to}`), hash);
      await button('Just play').click();
      const address = page.url();
      // What the tools were still fetching is not counted.
      await page.goto('about:blank');
      const scripts = new Set();
      page.context().on('request', (request) => scripts.add(request.url()));
      await page.goto(address);
      await click('e2 e4');
      expect([await moves(), await page.getByRole('tab').count()]).toEqual([['e4'], 0]);
      // The charts count too.
      const loaded = [...scripts].filter((url) => /\.js(on)?$/.test(url));
      const bodies = await Promise.all(loaded.map(async (url) => (await fetch(url)).text()));
      expect(loaded.join()).toContain('worker');
      expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(250_000);
    },
  );
});
