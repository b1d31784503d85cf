import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

async function openChart(args, name) {
  const opened = await open(args);
  const view = opened.page.locator('playout-chart');
  if (name) await view.getByRole('button', { name, exact: true }).click();
  const words = async (locator) =>
    (await locator.allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());
  return {
    ...opened,
    view,
    words,
    cuts: () => words(view.locator('.cut')),
    summary: async () => (await words(view.locator('header p')))[0],
    choose: (other) => view.getByRole('combobox').selectOption(other),
    play: (event) =>
      opened.page.getByRole('region', { name: 'Play' }).getByRole('button', { name: event }).click(),
  };
}

const LAMPS = `
The Lamps are hall and porch.
A Lamp has a level, which is a number.
A Lamp is bright if the Lamp level is at least 2.
A Lamp is dazzling if the Lamp is bright.

Arm: when the user taps any Lamp L and then the user presses the button, the L level increases.
Warn: when the user kicks any Lamp L, if L is bright, the horn sounds.
Shade: when the user shades any Lamp L, if L is dazzling, the blind drops.
`;

inBrowser('the chart view', () => {
  it('quotes a standard rule, which is in no file', async () => {
    const rules = `The board is a grid of 2 by 2 Squares. The players are Red and Blue. The only piece is the king.
      Initially a1 holds Red's king. Step: a king moves one square orthogonally.`;
    const { view, words, choose } = await openChart([ruleFile(rules)], 'OwnPiece');
    await eventually(() => words(view.locator('q'))).toEqual([expect.stringContaining('cannot move to')]);
    await choose('Step');
    await eventually(() => words(view.locator('q'))).toEqual([]);
  });

  it('shows how far the last move took a chart, and follows undo', async () => {
    const { page, click, cuts, summary, choose } = await openChart(['chess'], 'Move');
    await eventually(summary).toContain('Play, and');
    await click('e2 e4');
    await eventually(cuts).toEqual([
      expect.stringMatching(/^passed: .*S = e2, T = e4/),
      expect.stringMatching(/^passed: /),
      expect.stringMatching(/^finished: /),
    ]);
    await click('e7 e5');
    await choose('Skip');
    await eventually(summary).toContain('it sent the skipped square changes to e6');
    await page.getByRole('button', { name: 'Undo' }).click();
    await eventually(summary).toContain('it sent the skipped square changes to e3');
    await choose('Stalemate');
    await eventually(cuts).toEqual(['stopped by this test: the player = Black']);
    await choose('DoubleStep');
    await eventually(summary).toContain('It allowed White moves from e2 to e4');
    await choose('Resignation');
    await eventually(summary).toContain('it was not triggered');
    expect(await cuts()).toEqual([]);
  });

  it('draws each live copy at its cut until it goes on', async () => {
    const { view, words, play, summary } = await openChart([ruleFile(LAMPS)], 'Arm');
    await play(/taps hall/i);
    await eventually(() => words(view.locator('.cut.live'))).toEqual(['L = hall']);
    await play(/taps porch/i);
    await eventually(() => words(view.locator('.cut.live'))).toEqual(['2 copies: L = hall; L = porch']);
    const [above, cut, below] = await Promise.all(
      ['.figure >> nth=0', '.cut polyline', '.figure >> nth=1'].map((each) =>
        view.locator(each).boundingBox(),
      ),
    );
    expect([above.y < cut.y, cut.y < below.y]).toEqual([true, true]);
    expect(await words(view.getByRole('list', { name: 'Live copies' }).getByRole('listitem'))).toEqual([
      expect.stringMatching(/^Cold at .*presses the button, with L = hall$/),
      expect.stringMatching(/with L = porch$/),
    ]);
    await play(/presses the button/i);
    await eventually(summary).toContain('No live copy');
    expect(await view.locator('.cut.live').count()).toBe(0);
  });

  it("draws the copies of the debugger's step", async () => {
    const { page, click, view, words, summary } = await openChart(['chess'], 'Move');
    await page.getByRole('tab', { name: 'Debugger' }).click();
    await click('e2 e4');
    await page.locator('playout-debugger').getByRole('button', { name: /e4/ }).first().click();
    await page.getByRole('tab', { name: 'Chart' }).click();
    await eventually(summary).toContain('1 live copy');
    expect(await words(view.locator('.cut'))).toEqual([expect.stringMatching(/^(?!passed).*S = e2, T = e4/)]);
  });

  it('lights the phrase of an element, and the element of a phrase', async () => {
    const { page, view, words } = await openChart([ruleFile(LAMPS)], 'Warn');
    const inEditor = async () => (await page.locator('.cm-line .pointed').allTextContents()).join('');
    await view.getByRole('button', { name: 'if L is bright' }).hover();
    await eventually(inEditor).toBe('if L is bright');
    await view.getByRole('button', { name: 'the user kicks any Lamp L' }).focus();
    await eventually(inEditor).toBe('the user kicks any Lamp L');
    await page.locator('.cm-line').getByText('sounds', { exact: true }).hover();
    await eventually(() => words(view.locator('.figure.pointed'))).toEqual(['the horn sounds']);
    await page.mouse.move(0, 0);
    await eventually(() => view.locator('.figure.pointed').count()).toBe(0);
  });

  it('lists the rules that use a definition or a declaration', async () => {
    const { page, view } = await openChart([ruleFile(LAMPS)]);
    const listed = (how) => view.getByRole('group', { name: how }).getByRole('button').allInnerTexts();
    await page.locator('.cm-line', { hasText: 'at least 2' }).click();
    await eventually(() => listed('Used by')).toEqual(['Warn']);
    expect(await listed('Through other definitions')).toEqual(['Shade']);
    await page.locator('.cm-line', { hasText: 'has a level' }).click();
    await eventually(() => listed('Changed by')).toEqual(['Arm']);
    expect(await listed('Read by')).toEqual(expect.arrayContaining(['Warn', 'Shade']));
    await view.getByRole('group', { name: 'Changed by' }).getByRole('button').click();
    expect(await view.getByRole('combobox').inputValue()).toBe('Arm');
  });

  it('keeps markup in words and values as text', async () => {
    const markup = '</text><img src=x onerror=alert(1)>';
    const rules = `# ${markup}
      Say: when the user taps the pad, the sign shows "${markup}".
      Hold: when the sign shows any value V and then the user kicks the pad, the screen shows V.`;
    const { view, play, cuts, choose, summary } = await openChart([ruleFile(rules)], 'Hold');
    await play(/taps the pad/i);
    await eventually(cuts).toEqual([`V = ${markup}`]);
    await choose('Say');
    await eventually(summary).toContain(markup);
    expect(await view.locator('img').count()).toBe(0);
  });
});
