import { expect, it } from 'vitest';
import { restore } from '../../index.ts';
import { eventually, inBrowser } from './browser.ts';
import { openWorkbench } from './workbench.ts';

async function openOn(name) {
  const opened = await openWorkbench([name]);
  const region = opened.page.getByRole('region', { name: 'What the edit changes' });
  return { ...opened, region, finding: (words) => region.getByText(words).first().waitFor() };
}

inBrowser('what an edit changes', () => {
  it('is found, listed and shown on the board, and the game can be had back', async () => {
    const { page, write, finding, region, button, moves, click, labelled, undoEdit } = await openOn('chess');
    await click('a2 a3');
    await write('The player cannot move a pawn to a Square holding a pawn.');
    await finding('After 2 moves: 1 move lost.');
    await button('Details').click();
    const lost = await page.getByRole('list', { name: 'Lost' }).innerText();
    const [, from] = /White moves from (..)/.exec(lost);
    await button('Show on the board').click();
    await eventually(moves).toHaveLength(2);

    await page.getByRole('region', { name: 'Play', exact: true }).getByText('1 move lost').waitFor();
    expect(await labelled(/holds here/)).toEqual([from]);
    await button('Back to the previous game (1 move)').click();
    await eventually(moves).toEqual(['a3']);
    await undoEdit();
    await region.waitFor({ state: 'detached' });
  });

  it('may be nothing, and each new sentence is compared with the rules just before it', async () => {
    const { write, finding, button, region } = await openOn('connect-four');
    await write('The player cannot drop a disc in a1.');
    await finding('At the start: 1 move lost.');
    await write('When the turn passes, if there are 50 discs, the game is drawn.');
    await finding(/This changed nothing in [\d,]+ games/);
    await button('Details').click();
    expect(await region.innerText()).toContain('A rare position may have been missed.');
  });

  it('includes the examples that now fail', async () => {
    const { page, write, undoEdit } = await openOn('chess');
    await write('The player cannot choose a knight.');
    await page.getByRole('button', { name: '1 warning' }).click();
    const problem = page.getByRole('button', { name: /The example Underpromotion fails/ });
    expect(await problem.innerText()).toContain('"White chooses a knight" was refused');
    await undoEdit();
    await problem.waitFor({ state: 'detached' });
  });

  it('can be applied from now on, and that game is kept and saved whole', async () => {
    const { page, write, click, button, label, moves, says } = await openOn('chess');
    await click('e2 e4 d7 d6 g1 f3');
    await write('The rule DoubleStep does not apply.');
    await says('is no longer allowed');

    await button('Apply from now on').click();
    await eventually(moves).toEqual(['e4', 'd6', 'Nf3']);
    await click('a7 a5');
    expect([await label('e4'), await label('a5')]).toEqual([
      expect.stringContaining('pawn'),
      expect.not.stringContaining('pawn'),
    ]);
    await page.reload();
    await eventually(moves).toEqual(['e4', 'd6', 'Nf3']);
    await button('Export and import').click();
    await page.getByLabel('Format').selectOption('Saved game');
    const written = () => page.getByLabel('Record of this game').inputValue();
    await eventually(written).toContain('"format": "playout"');
    const game = restore(JSON.parse(await written()));
    expect([
      game.history.length,
      game.get('e4', 'kind'),
      game.explain('Black moves from a7 to a5')?.kind,
    ]).toEqual([3, 'pawn', 'not-offered']);
  });

  it('offers that too where the moves so far come to something else', async () => {
    const { write, click, button, status, says } = await openOn('chess');
    await click('e2 e4 d7 d5 e4 d5');
    await write('When a pawn is captured, the player wins.');
    await says('The edit has changed what the moves so far come to.');
    await button('Apply from now on').click();
    await eventually(status).toContain("Black's turn");
    await click('d8 d5');
    expect(await status()).toContain('Black won');
  });
});
