import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

async function model(args) {
  const opened = await open(args);
  await opened.page.getByRole('tab', { name: 'Model' }).click();
  const view = opened.page.locator('playout-model');
  await view.getByRole('searchbox').waitFor();
  return {
    ...opened,
    view,
    changed: () => view.locator('button.changed').evaluateAll((all) => all.map((each) => each.ariaLabel)),
  };
}

inBrowser('the system model', () => {
  it('marks what has just changed', async () => {
    const { click, changed } = await model(['tic-tac-toe']);
    await click('b2');
    await eventually(changed).toEqual(['game turn: O, was X', 'b2 mark: X, was nothing']);
  });

  it('sets a position up by clicks, to be played from', async () => {
    const { view, button, click, labelled, status } = await model(['chess']);
    await view.getByText('Set up a position').click();
    await button('white king').waitFor();
    await button('Clear the board').click();
    for (const [piece, squares] of [
      ['black king', 'h8'],
      ['white king', 'g6'],
      ['white rook', 'a1 b1'],
      ['Erase', 'b1'],
    ]) {
      await button(piece).click();
      await click(squares);
    }
    await eventually(() => labelled(/white|black/)).toEqual(['a1', 'g6', 'h8']);
    await view.getByLabel('Whose turn').selectOption('Black');
    await eventually(status).toBe("Black's turn");
    await view.getByLabel('Whose turn').selectOption('White');
    await eventually(status).toBe("White's turn");
    await button('Back to playing').click();
    await click('a1 a8');
    await eventually(status).toContain('White won');
    await button('Usual start').click();
    await eventually(() => labelled(/white|black/)).toHaveLength(32);
  });

  it('tells declared from inferred, and edits a value in place by keyboard', async () => {
    const { page, view, button } = await model([
      ruleFile(`
The oven has a heat, which is a number.
Warn: when the user checks, if the oven heat is greater than 200, the lamp colour changes to red.`),
    ]);
    const tags = (name) => view.getByRole('region', { name, exact: true }).locator('.tag').allInnerTexts();
    expect([await tags('oven'), await tags('lamp')]).toEqual([
      ['declared', 'declared'],
      ['inferred', 'inferred'],
    ]);
    await button('oven heat: 0').press('Enter');
    await view.getByRole('spinbutton').waitFor();
    await page.keyboard.type('250\n');
    await button('oven heat: 250, was 0').waitFor();
    await button('The user checks').click();
    await button('lamp colour: red, was nothing').waitFor();
  });

  it('finds one of 900 Squares', async () => {
    const { view, button, click, changed } = await model([
      ruleFile(`
The board is a grid of 30 by 30 Squares.
The players are X and O.
A Square has a mark, which is a player or nothing.
Offer: the player may mark any Square.
Mark: when the player marks any Square, the Square mark changes to the player and the turn passes.`),
    ]);
    const rows = () => view.getByRole('region', { name: 'Square' }).getByRole('rowheader').allInnerTexts();
    expect(await rows()).toHaveLength(64);
    await click('t20');
    await view.getByLabel('Just changed').check();
    await eventually(changed).toContain('t20 mark: X, was nothing');
    await view.getByLabel('Just changed').uncheck();
    await view.getByText('Set up a position').click();
    await button('Inspect').click();
    await click('c2');
    await eventually(rows).toEqual(['c2']);
  });
});
