import { expect, it } from 'vitest';
import { eventually, inBrowser, ruleFile } from './browser.ts';
import { marking } from './marking.ts';
import { openWorkbench } from './workbench.ts';

async function against(args, bots) {
  const opened = await openWorkbench(args);
  const seat = (player, label) => opened.page.getByLabel(`Who plays ${player}`).selectOption({ label });
  for (const [player, label] of Object.entries(bots)) await seat(player, label);
  return { ...opened, seat };
}

inBrowser('playing against bots', () => {
  it('answers each move, blocks a threat, and takes its answer back with the move', async () => {
    const position = ['--position', 'XBBBOBBBB', '--seed', '1'];
    const { click, button, moves, label, status } = await against(['tic-tac-toe', ...position], {
      O: 'Search bot',
    });
    await click('b3');
    await eventually(() => label('c3')).toMatch(/^c3, O/);
    await button('Undo').click();
    expect([await moves(), await status()]).toEqual([[], "X's turn"]);
    await button('Redo').click();
    expect(await moves()).toHaveLength(2);
  });

  it("turns the board to a person's side, and takes no click for the bot", async () => {
    const { page, click, seat, button, labelled, moves } = await against(['chess'], {});
    await page.locator('playout-board').evaluate(({ session }) => session.set({ botsStopped: true }));
    await seat('White', 'Random bot');
    await page.locator('[role=grid][aria-readonly=true]').waitFor();
    await click('e2');
    expect([await labelled('legal move'), await button('White resigns').count()]).toEqual([[], 0]);
    expect(await page.getByRole('gridcell').first().getAttribute('aria-label')).toBe('h1, white rook');
    await button('Let the bots play').click();
    await eventually(moves).toHaveLength(1);
    await click('e7 e6');
    await eventually(moves).toHaveLength(3);
  });

  it('plays all sides, and stops for Undo', async () => {
    const bots = { Red: 'Random bot', Blue: 'Search bot' };
    const { page, button, moves, says } = await against([ruleFile(marking(2, 2))], bots);
    await says('Red has no legal move');
    await button('Undo').click();
    await button('Undo').click();
    expect(await moves()).toHaveLength(2);
    await button('Let the bots play').click();
    await eventually(moves).toHaveLength(4);
    expect(await page.getByRole('gridcell', { name: 'empty' }).count()).toBe(0);
  });

  it('waits when an edit forbids its last move, and then plays by the new rules', async () => {
    const { click, write, button, moves, says } = await against(
      [ruleFile(marking(3, 1)), '--position', 'a1.mark=Red'],
      { Blue: 'Random bot' },
    );
    await click('b1');
    await eventually(moves).toEqual(['Red marks b1', 'Blue marks c1']);
    await write(
      'Keepout: the player cannot mark c1. Pass: the player may pass. Passed: when the player passes, the turn passes.',
    );
    await says('no longer allowed');
    await button('Let the bots play').click();
    await eventually(moves).toEqual(['Red marks b1', 'Blue passes']);
  });

  it('plays a game with no board', async () => {
    const rules = `The players are Ann and Bob.
      The game has a pile, which is a number, initially 6.
      Take:  the player may take any number from 1 to 2.
      Count: when the player takes any number N, the pile decreases by N and the turn passes.
      Floor: when the pile changes, the pile must be at least 0.
      Last:  when the turn passes, if the pile is 0, the opponent wins.`;
    const { page, button, status } = await against([ruleFile(rules)], { Bob: 'Search bot' });
    await button('Ann takes 2').click();
    await page.getByRole('region', { name: 'Messages' }).getByText('Bob takes 1').waitFor();

    await button('Ann takes 2').click();
    await eventually(status).toContain('Bob won');
  });
});
