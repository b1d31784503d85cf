import { expect, it } from 'vitest';
import { eventually, inBrowser } from './browser.ts';
import { openWorkbench } from './workbench.ts';

inBrowser('a bot that learns', () => {
  it('shows what the pieces are worth, answers a move, and gives a hint', async () => {
    const position = '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1';
    const { page, tab, says, button, click, moves } = await openWorkbench(['chess', '--position', position]);
    await tab('Bots').click();
    await says('This game comes with a bot');
    expect(await page.getByLabel('What each piece is worth').innerText()).toMatch(
      /queen\s+\d+\.\d\s+rook[^]*pawn\s+1\.0/,
    );
    await page.getByLabel('Who plays Black').selectOption({ label: 'Casual bot' });
    await button('Hint').click();
    await says('Hint: Ra8#');
    await click('e1');
    await click('e2');
    await eventually(() => moves()).toHaveLength(2);
  });

  it('learns again after an edit, and sets a playtest beside the one before', async () => {
    const { page, tab, says, button, write } = await openWorkbench(['tic-tac-toe']);
    const view = page.locator('playout-playtest');
    await tab('Playtest').click();
    await view.getByLabel('Games', { exact: true }).fill('20');
    for (const player of 'XO') await view.getByLabel(`${player}'s bot`).selectOption('best');
    await button('Run').click();
    await says('Played 20 games');
    await says('no advantage that these games can show');
    await write('Centre: if b2 is not empty, X wins.');
    await tab('Bots').click();
    await says('The bot is learning these rules');
    await button('Stop learning').click();
    await tab('Playtest').click();
    await button('Run').click();
    await says('X moves first and scores 100.0%');
    expect(await view.getByLabel('Beside the earlier rules').innerText()).toMatch(
      /X wins\s+0.0%\s+100.0%\s+\+100.0/,
    );
  });
});
