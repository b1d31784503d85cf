import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

const FLEET = join(import.meta.dirname, 'fleet.lsc');

async function atSea() {
  const opened = await open([FLEET]);
  const { page, button, rest } = opened;
  return {
    ...opened,
    async press(...names) {
      for (const name of names) await button(name).click().then(rest);
    },
    messages: () =>
      rest().then(() => page.getByRole('log', { name: 'Messages' }).locator('p').allInnerTexts()),
  };
}

inBrowser('a game that hides things', () => {
  it('hides the board between turns, and shows each player their own view', async () => {
    const { click, press, label, labelled, moves, messages, button } = await atSea();
    expect(await labelled(/red|blue/)).toEqual([]);
    await press("Show Red's view");
    expect(await labelled('red Ship')).toEqual(['b2', 'b5', 'b6', 'c2', 'd2']);
    expect([await label('d2'), await label('c7'), await label('k11')]).toEqual([
      'd2, red Ship, Heron, part 3 of 3',
      'c7, blue Ship',
      'k11, fog',
    ]);
    await click('c2');
    await press('Fires at …');
    await click('d7');
    expect([await labelled(/red|blue/), await moves(), await messages()]).toEqual([
      [],
      [],
      ['No messages yet'],
    ]);

    await press('Red: see what your move did');
    expect([await labelled('tinted orange'), await messages()]).toEqual([['d7'], ['A shell lands on d7.']]);
    expect(await button('Heron').count()).toBe(0);
    await press('Hide the board', "Show Blue's view");
    expect([await label('b2'), await label('d7'), await moves()]).toEqual([
      'b2, fog',
      'd7, blue Ship, Squid, part 2 of 3, tinted orange',
      ['Red moves'],
    ]);
    await press('Undo');
    expect(await labelled(/red|blue/)).toEqual([]);
  });

  it('takes a double click on any part of an order as one click', async () => {
    const { page, press, button, rest } = await atSea();
    const orders = page.getByRole('region', { name: 'Orders' });
    const played = () =>
      page.locator('playout-board').evaluate(({ session }) => session.snapshot.history.length);
    await press("Show Red's view");
    await button('Heron').dblclick({ delay: 50 }).then(rest);
    expect([await orders.locator('p').innerText(), await played()]).toEqual(['Heron', 0]);
    // Whichever button the first click puts under the pointer, the second does nothing.
    const offered = await orders.innerText();
    for (const each of await page.locator('.side button').all())
      await each.dispatchEvent('click', { detail: 2 }).then(rest);
    expect([await orders.innerText(), await played()]).toEqual([offered, 0]);
    await press('Fires at …');
    expect(await orders.innerText()).toContain('Choose a square');
  });

  it('takes an order by keyboard, a part at a time, and Escape goes back one', async () => {
    const { page, press, button, rest, labelled } = await atSea();
    const keys = async (names) => {
      for (const key of names.split(' ')) await page.keyboard.press(key).then(rest);
    };
    const sentence = () => page.getByRole('region', { name: 'Orders' }).locator('p').allInnerTexts();
    await press("Show Red's view");
    await button('Heron').press('Enter').then(rest);
    await keys('Tab Enter');
    expect(await sentence()).toEqual([expect.stringMatching(/^Red sails Heron .*toward east/)]);
    await keys('Escape');
    expect(await sentence()).toEqual(['Heron']);
    await keys('Enter Enter Enter');
    expect(await labelled(/red|blue/)).toEqual([]);
    await keys('Tab Enter');
    expect(await labelled('Squid')).toHaveLength(3);
  });

  it("against a bot, shows only the person's view, with its controls disabled out of turn", async () => {
    const { page, press, button, labelled, moves } = await atSea();
    await page.getByLabel('Who plays Blue').selectOption({ label: 'Random bot' });
    await button('Heron').waitFor();
    await page.locator('playout-board').evaluate(({ session }) => session.set({ botsStopped: true }));
    await press('Red passes');
    expect([await button('Heron').isDisabled(), await button('Red passes').isDisabled()]).toEqual([
      true,
      true,
    ]);
    await press('Let the bots play');
    await eventually(moves).toEqual(['Red passes', 'Blue moves']);
    expect([await labelled(/Kraken|Squid/), await button('Heron').isEnabled()]).toEqual([[], true]);
  });

  it('has a list for a number from a long range', async () => {
    const rules = `The board is a grid of 2 by 2 Squares.
      The players are Red and Blue.
      Bid: the player may bid any number from 1 to 5000.
      Bade: when the player bids any number N, the turn passes.`;
    const { page, button, moves } = await open([ruleFile(rules)]);
    await button('Bids …').click();
    await page.getByLabel('Value', { exact: true }).selectOption('4321');
    await button('Choose').click();
    expect(await moves()).toEqual(['Red bids 4321']);
  });
});
