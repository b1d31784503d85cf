import { mdiElephant } from '@mdi/js';
import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

/** Notes each animation and each note that the page starts. */
const listening = (page) =>
  page.addInitScript(() => {
    Object.assign(window, { moved: [], notes: 0 });
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
      window.moved.push(`${this.closest('[data-name]')?.dataset.name} ${frames[0].transform ?? 'fades'}`);
      return animate.call(this, frames, timing);
    };
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
  });

inBrowser('the table', () => {
  it('slides a piece that is clicked, but not one that is dragged, and sounds only when asked to', async () => {
    const { page, click, square, button, rest } = await open(['chess'], { before: listening });
    const heard = () => rest().then(() => page.evaluate(() => [window.moved.splice(0), window.notes]));
    await click('e2 e4');
    expect(await heard()).toEqual([[expect.stringMatching(/^e4 translate\(0px, \d/)], 0]);
    await button('Turn sound on').click();
    await square('d7').dragTo(square('d5'));
    expect(await heard()).toEqual([[], 2]);
    await click('e4 d5');
    expect(await heard()).toEqual([[expect.stringContaining('d5 translate'), 'd5 fades'], 4]);
    await page.reload();
    await button('Turn sound off').waitFor();
  });

  it('lets a disc fall, unless motion is to be reduced, and marks the line that wins', async () => {
    const { page, click, labelled, notice } = await open(['connect-four'], { before: listening });
    await click('a6');
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await click('b6 a6 b6 a6 b6 a6');
    expect(await page.evaluate(() => window.moved)).toEqual([expect.stringMatching(/^a1 translateY\(-\d/)]);
    expect(await labelled('winning line')).toEqual(['a1', 'a2', 'a3', 'a4']);
    expect(await notice()).toContain('The first player to get four in a row wins.');
  });

  it('states the score at the end', async () => {
    const { click, notice } = await open(['reversi']);
    await click('e6 f4 e3 f6 g5 d6 e7 f5 c5');
    expect(await notice()).toContain('Black 13, White 0');
  });

  it('tells how to play, and on a piece the sentences about it', async () => {
    const { page, square, button } = await open(['chess']);
    const leaflet = page.getByRole('dialog', { name: 'How to play' });
    await button('How to play').click();
    await leaflet.getByText('A checkmated player loses.').waitFor();
    await page.keyboard.press('Escape');
    await square('g1').click({ button: 'right' });
    await eventually(() => leaflet.locator('article p').allInnerTexts()).toEqual([
      'A knight moves in an L-shape.',
      expect.stringContaining('the player must choose'),
    ]);
    await page.keyboard.press('Escape');
    await square('c1').press('?');
    await leaflet.getByRole('button', { name: 'Bishop', pressed: true }).waitFor();
  });

  it("zooms the naval battle on a phone, and marks a ship's reach", async () => {
    const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
    const { page, square, button, labelled } = await open(['naval', '--seed', '1'], phone);
    await button("Show Red's view").tap();
    await button('Zoom in').tap();
    await eventually(async () => (await square('b16').boundingBox()).width).toBeGreaterThan(24);
    await square('b16').tap();
    await eventually(() => button('90').getAttribute('title')).toContain('the way is blocked');
    await page.getByRole('button', { name: /^Fires the torpedo/ }).tap();
    await eventually(() => labelled('within reach')).toHaveLength(10);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  it("draws a river and palaces in a board's lines, and each side's own characters", async () => {
    const { page, square } = await open(['xiangqi']);
    const strokes = async (region) =>
      (await page.locator(`[data-region=${region}]`).getAttribute('d')).match(/M/g).length;
    expect([await strokes('river'), await strokes('palace')]).toEqual([8, 4]);
    const written = (at) => square(at).locator('text').textContent();
    expect(await Promise.all(['e1', 'e10', 'a1', 'a10'].map(written))).toEqual(['帥', '將', '車', '車']);
  });

  it('lays piles out in the rows that the rules give', async () => {
    const rules = `The players are Ann and Bob. There is a Card for each rank from 1 to 9.
      The deck is a pile of Cards. The waste is a face-up pile. There are 3 Stalls. A Stall is a face-up pile.
      When the game starts, for each Stall S, a Card is dealt to S. The player may pass.
      The Stalls are shown in a row. The waste and the deck are shown in a row.`;
    const { page, button } = await open([ruleFile(rules)]);
    await button("Show Ann's view").click();
    const [first, third, waste, deck] = await Promise.all(
      ['Stall1', 'Stall3', 'waste', 'deck'].map((pile) => page.locator(`[data-pile=${pile}]`).boundingBox()),
    );
    expect([third.y, deck.y]).toEqual([first.y, waste.y]);
    expect([first.x < third.x, waste.x < deck.x, first.y + first.height <= waste.y]).toEqual([
      true,
      true,
      true,
    ]);
  });

  it('draws a piece as any text or a fetched icon, and the border of a region', async () => {
    const rules = `The board is a grid of 3 by 3 Squares. The players are Red and Blue. The pieces are general and beast.
      Initially a1 holds Red's general and c3 holds Blue's beast.
      The palace is a1 to b1.
      A general moves one square in any direction.
      A general looks like "<王>". A beast looks like "elephant".`;
    const { page, square } = await open([ruleFile(rules)]);
    expect(await square('a1').locator('text').textContent()).toBe('<王>');
    await eventually(() => square('c3').locator('.body path').getAttribute('d')).toBe(mdiElephant);
    expect((await page.locator('[data-region=palace]').getAttribute('d')).match(/M/g)).toHaveLength(6);
  });
});
