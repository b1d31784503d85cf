import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

async function panel(args) {
  const opened = await open(args);
  const view = opened.page.locator('playout-panel');
  const region = async (name) => (await view.getByRole('region', { name }).innerText()).replace(/\s+/g, ' ');
  const send = async (form, text) => {
    const field = view.getByRole('form', { name: form }).locator('input');
    await field.fill(text);
    await field.press('Enter');
  };
  return { ...opened, view, send, values: () => region('Values'), messages: () => region('Messages') };
}

inBrowser('the panel', () => {
  it('plays the watch: buttons, the clock, a refusal, undo and restart', async () => {
    const { button, status, values, send, notice, messages } = await panel(['watch']);
    await button('Stop time').click();
    await button('Restart').click();
    await button('The user presses light').click();
    await eventually(status).toBe('Light on');
    for (const second of [31, 32, 33]) {
      await button('Skip').click();
      await eventually(values).toContain(`watch second ${second}`);
    }
    expect(await status()).toBe('');
    await eventually(messages).toContain('the watch ticks ×3');
    await button('The user presses mode').click();
    await button('The user presses start').click();
    await send('Any event', '5 seconds elapse');
    await eventually(values).toContain('stopwatch reading 5');
    await button('The user presses adjust').click();
    await eventually(notice).toMatch(/Refused by Busy.*the stopwatch is running/);
    await button('Undo').click();
    await eventually(values).toContain('stopwatch state stopped stopwatch reading 0');
    await button('Start time').click();
    await eventually(values).not.toContain('watch second 33');
  });

  it('has a field for a number, a value and a new name, and keeps what is typed as text', async () => {
    const { view, button, send, values, messages, notice } = await panel([
      ruleFile(`
Hot:  when the probe heat changes, if the probe heat is greater than 90, the fan turns on.
Page: when the panel page changes, the bell rings.
Key:  when the user presses any key, the key glows.`),
    ]);
    await send('The probe heat changes to', '92.5');
    await eventually(values).toMatch(/fan state on probe heat 92\.5/);
    await send('The panel page changes to', '<b>home</b>');
    await eventually(values).toContain('panel page <b>home</b>');
    await send('The user presses', 'red key');
    await eventually(messages).toContain('the red key glows');
    await button('The user presses the red key').waitFor();
    await send('Any event', 'the user sings');
    await eventually(notice).toContain('No rule offers or listens');
    expect(await view.getByLabel('Any event, in English').inputValue()).toBe('the user sings');
  });

  it('plays a game of players with no board', async () => {
    const { view, button, status } = await panel([
      ruleFile(`
The players are Ann and Bob.
The game has a pile, which is a number, initially 3.
Take:  the player may take any number from 1 to 2.
Count: when the player takes any number N, the pile decreases by N and the turn passes.
Floor: when the pile changes, the pile must be at least 0.
Last:  when the turn passes, if the pile is 0, the opponent wins.`),
    ]);
    await button('Ann takes 2').click();
    await eventually(() => view.locator('button.event').allInnerTexts()).toEqual(['Bob takes 1']);
    await button('Bob takes 1').click();
    await eventually(status).toContain('Bob won');
  });

  it('gives its clicks to the sentence that is being written', async () => {
    const { page, button, values } = await panel([
      ruleFile('Count: when the user taps the pad, the total increases.'),
    ]);
    const editor = page.getByRole('textbox', { name: /^Rules in/ });
    await editor.press('ControlOrMeta+End');
    await page.keyboard.insertText('\n\n');
    await button('The user taps the pad').waitFor();
    await button('Write by clicking').click();
    await button('The user taps the pad').click();
    await eventually(async () => (await editor.innerText()).match(/the user taps the pad/gi)).toHaveLength(2);
    expect(await values()).toContain('total 0');
  });
});
