import { expect, it } from 'vitest';
import { playout } from '../cli/playout.ts';
import { eventually, inBrowser } from './browser.ts';
import { openWorkbench } from './workbench.ts';

async function playtestView() {
  const opened = await openWorkbench(['tic-tac-toe']);
  await opened.tab('Playtest').click();
  const view = opened.page.locator('playout-playtest');
  return { ...opened, view, part: (name) => view.getByRole('region', { name }) };
}

inBrowser('the playtest view', () => {
  it('plots the games that the command plays, and leads to a rule that never fired', async () => {
    const { view, part, button, says, write, page, tab } = await playtestView();
    await view.getByLabel('Games').fill('300');
    await view.getByLabel('Seed').fill('7');
    await button('Run').click();
    await says('Played 300 games, with seed 7.');
    const { wins, draws, lengths } = playout([
      'playtest',
      'tic-tac-toe',
      '--games',
      '300',
      '--seed',
      '7',
      '--json',
    ]).json();
    expect(await part('Results').locator('tbody td:nth-of-type(2)').allInnerTexts()).toEqual(
      [wins.X, wins.O, draws].map(String),
    );
    expect(await part('Moves in a game').locator('rect title').allTextContents()).toEqual(
      lengths.counts.map(([length, games]) => `${games} games of length ${length}`),
    );
    expect(await part('Legal moves').locator('rect title').first().textContent()).toBe('9 legal at move 1');

    await write(
      'Rout: when the turn passes, if there is a line of 4 Squares with the same mark, the game is drawn.',
    );
    await says('The rules have changed since this playtest began.');
    await button('Run').click();
    await part('Never fired').getByRole('button', { name: 'Rout' }).click();
    await tab('Chart').click();
    await eventually(() => page.locator('select:has(option[value=Rout])').first().inputValue()).toBe('Rout');
  });

  it('leaves the board playable while it runs, and keeps what it has when stopped', async () => {
    const { view, part, button, says, click, status } = await playtestView();
    await view.getByLabel('Games').fill('1000000000');
    await view.getByLabel("O's bot").selectOption('mcts');
    await button('Run').click();
    await part('Results').waitFor();
    await click('b2');
    await eventually(status).toBe("O's turn");
    await button('Stop').click();
    await says(/^Stopped after [\d,]+ games?, with seed/);

    await view.getByLabel('Search effort').fill('1000001');
    await button('Run').click();
    await says('The effort is a whole number from 1 to 1,000,000.');
  });
});
