import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';
import { marking } from './marking.ts';

const HOPPERS = join(import.meta.dirname, 'hoppers.lsc');

inBrowser("an author's own rules", () => {
  it('takes moves of one Square, of two and of none', async () => {
    const { click, button, label, status, notice } = await open([HOPPERS]);
    await click('g3');
    expect(await notice()).toContain('The nearest is Spawn');
    await click('g1');
    expect(await label('g1')).toMatch(/^g1, sun frog/);
    await button('Moon rests').click();
    await click('d1 d2');
    expect([await label('d2'), await status()]).toEqual(['d2, sun toad', "Moon's turn"]);
  });

  it('asks which of two moves on the same Squares is meant', async () => {
    const { page, click, moves } = await open([HOPPERS]);
    await click('d1 e1');
    await page.getByRole('dialog').getByRole('button', { name: 'slides' }).click();
    expect(await moves()).toEqual(['Sun slides from d1 to e1']);
  });

  it('highlights the Squares on which a move must go on', async () => {
    const { page, click, labelled, label, status, moves } = await open([HOPPERS]);
    await click('a1 c3');
    expect([await labelled('legal move'), await status()]).toEqual([['e5'], "Sun's turn"]);
    await page.keyboard.press('Escape');
    expect(await label('b2')).toBe('b2, moon frog');
    await click('a1 c3 e5');
    expect([await label('d4'), await status(), (await moves()).length]).toEqual([
      'd4, empty',
      "Moon's turn",
      1,
    ]);
  });

  it.each([
    [30, 30, 'ad30'],
    [12, 3, 'l3'],
    [3, 12, 'c12'],
  ])('fits %i by %i square cells in the window', async (columns, rows, corner) => {
    const { page, click, label, square } = await open([ruleFile(marking(columns, rows))]);
    await click(corner);
    expect(await label(corner)).toBe(`${corner}, Red`);
    const [cell, line] = [await square('a1').boundingBox(), await page.getByRole('status').boundingBox()];
    expect(cell.width).toBeCloseTo(cell.height, 0);
    expect(line.y + line.height).toBeLessThan(page.viewportSize().height);
  });

  it('runs timers in real time, and Undo passes over them', async () => {
    const rules = `${marking(3, 3)}
      Fade: when the player marks any Square S, 2 seconds elapse and S mark changes to nothing.`;
    const { click, button, label, moves } = await open([ruleFile(rules)]);
    const before = performance.now();
    await click('b2');
    await eventually(() => label('b2')).toBe('b2, empty');
    expect(performance.now() - before).toBeGreaterThan(2000);
    expect(await moves()).toEqual(['Red marks b2']);
    await button('Undo').click();
    expect([await moves(), await button('Undo').isDisabled()]).toEqual([[], true]);
  });

  it('names the rules that never settle', async () => {
    const rules = `${marking(3, 3)}
      The game has a tally, which is a number.
      Begin: when the player marks b2, the game tally increases by 1.
      Forever: when the game tally changes, the game tally increases by 1.`;
    const { click, notice, label } = await open([ruleFile(rules)]);
    await click('b2');
    expect(await notice()).toMatch(/never settle.*Forever/);
    expect(await label('b2')).toBe('b2, empty');
  });

  it('keeps markup in the rules as text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const rules = `${marking(3, 3)}
      The game has a note, which is "${markup}" or nothing, initially "${markup}".
      The status reads "${markup}" if the game is not over.
      The display "${markup}" shows the game note.
      Never: the player cannot mark a1 if the game note is "${markup}".`;
    const { page, click, status, notice, displays } = await open([ruleFile(rules)]);
    await click('a1');
    for (const text of [await status(), await notice(), await displays()]) expect(text).toContain(markup);
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });

  it('shows a mistake at its place, after an edit and a reload', async () => {
    const rules = `${marking(3, 3)}\nwhen the player marks any Square, the Square mrak changes to nothing. // <b>`;
    const file = ruleFile(marking(3, 3));
    const { page, notice, marked } = await open([file]);
    writeFileSync(file, rules);
    await page.reload();
    expect(await notice()).toMatch(/rules\.lsc:7:\d+ error unknown-name .*<b>/);
    expect((await marked()).join()).toContain('mrak');
    expect(await page.getByRole('grid').count()).toBe(0);
  });
});
