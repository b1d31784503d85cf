import { expect, it } from 'vitest';
import { eventually, inBrowser, ruleFile } from './browser.ts';
import { openWorkbench } from './workbench.ts';

const CURSED = `The board is a grid of 3 by 1 Squares.
The players are X and O.
A Square has a mark, which is a player or nothing.
A Square is empty if its mark is nothing.
A Square shows its mark.
The game has a die, which is a number.
Offer: the player may mark any empty Square.
Mark:  when the player marks any Square, the Square mark changes to the player and the turn passes.
Roll:  when X marks b1, the die changes to a random number from 1 to 500.
Hush:  the turn cannot pass if the die is 321 and c1 is not empty and a1 is empty and c1's mark is O.
Draw:  when the turn passes, if no Square is empty, the game is drawn.
`;

const ALERT = `
Alert: when the user knocks, the horn sounds or the lamp flashes.
Quiet: it is required that the horn never sounds.
`;
const DARK = 'Dark: it is required that the lamp never flashes.';

async function verifyView(program) {
  const opened = await openWorkbench([program]);
  await opened.tab('Verify').click();
  return { ...opened, view: opened.page.locator('playout-verify') };
}

inBrowser('the verify view', () => {
  it('plays the trace of a problem on the board with one click, chance included', async () => {
    const { view, button, says, label } = await verifyView(ruleFile(CURSED));
    await button('Verify').click();
    await view.getByRole('region', { name: 'Deadlock' }).getByRole('button', { name: 'Play it' }).click();
    await says('The board stands before the last event, which is refused. Deadlock');
    expect([await label('b1'), await label('c1')]).toEqual([expect.stringContaining('X'), 'c1, empty']);
  });

  it.each([
    ['level-crossing-faulty', 'Broken requirement', 'Safe is broken'],
    ['philosophers-faulty', 'Deadlock', "Kant's mood changes to hungry"],
    ['lift-faulty', 'Broken requirement', 'The user calls ground'],
  ])('plays the trace that catches %s', async (name, title, last) => {
    const { page, view, button, says } = await verifyView(name);
    await button('Verify').click();
    await view.getByRole('region', { name: title }).getByRole('button', { name: 'Play it' }).click();
    await says('The board shows where it ends.');
    await eventually(() => page.locator('playout-panel .frame').innerText()).toContain(last);
  });

  it('plays and verifies with a controller, and says when an edit leaves none', async () => {
    const { page, button, says, write } = await verifyView(ruleFile(ALERT));
    await button('Synthesize').click();
    await button('Play with the controller').click();
    await says('The game and Verify follow the controller.');
    await page.locator('playout-panel').getByRole('button', { name: /knock/i }).click();
    await eventually(() => page.locator('playout-panel .frame').innerText()).toContain('the lamp flashes');
    await button('Verify').click();
    await says('Requirement that holds');
    await write(DARK);
    await says('The game keeps to the default order. There is no controller.');
  });

  it('lets the user play the system against the environment', async () => {
    const { page, view, button, says } = await verifyView(ruleFile(ALERT + DARK));
    await button('Synthesize').click();
    await button('Play the system').click();
    await view.getByRole('button', { name: 'the lamp flashes' }).click();
    await says('Dark is broken: ');
    await eventually(() => page.locator('playout-panel .frame').innerText()).toContain('Dark is broken');
    await view.getByRole('button', { name: 'Take back' }).click();
    await view.getByRole('button', { name: 'the horn sounds' }).click();
    await eventually(() => page.locator('playout-panel .frame').innerText()).toContain('Quiet is broken');
  });

  it('plays a trace that needs a choice at the start', async () => {
    const rules =
      'when the system starts, the lamp flashes or the horn sounds. Quiet: it is required that the horn never sounds.';
    const { page, view, button } = await verifyView(ruleFile(rules));
    await view.getByLabel('Every order').check();
    await button('Verify').click();
    await button('Play it').click();
    await eventually(() => page.locator('playout-panel .frame').innerText()).toContain('Quiet is broken');
  });

  it('solves the game in progress, and plays a best move', async () => {
    const { view, button, says, click, status } = await verifyView('tic-tac-toe');
    await click('a1 b1 a2 b2');
    await button('Solve from here').click();
    await says('With perfect play: X wins in 1 move.');
    await view.getByRole('button', { name: 'X marks a3' }).click();
    await eventually(status).toBe('Game Over: X won');
  });

  it('leaves the board playable while it searches, and tells what it has when stopped', async () => {
    const { view, button, says, click, moves } = await verifyView('connect-four');
    await view.getByLabel('Depth').fill('42');
    await button('Verify').click();
    await says(/states, at ply/);
    await click('d1');
    await eventually(moves).toHaveLength(1);
    await button('Stop').click();
    await says('It was stopped before its end.');
  });
});
