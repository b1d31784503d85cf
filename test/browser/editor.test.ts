import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

const STONES = `The board is a grid of 3 by 3 Squares.
The players are Red and Blue.
The pieces are stone and chief.
A Square can be lit.
Initially b2 holds Red's chief.
A chief guards a Square T if T is orthogonally next to the chief.
Drop: the player may place a stone on any empty Square.
Land: when the player places a stone on a Square P, the player's stone is placed on P and the turn passes. Glow: when a stone is placed on a Square that a chief guards, the Square becomes lit.
`;
const OVEN = `The oven has a mode, which is bake or grill.
Toggle: when the user presses the knob, the oven mode changes to grill.
`;

async function editing(path) {
  const opened = await open([path], { viewport: { width: 1400, height: 1000 } });
  const { page } = opened;
  const editor = page.locator('playout-editor');
  const box = editor.getByRole('textbox', { name: /^Rules in/ });
  await editor.locator('[class^=role-]').first().waitFor();
  const lines = () => editor.locator('.cm-line').allTextContents();
  return {
    ...opened,
    editor,
    box,
    lines,
    lastLine: async () => (await lines()).at(-1),
    word: (role, text) => editor.locator(`.role-${role}`, { hasText: text }),
    problems: () => editor.getByRole('list', { name: 'Problems' }).getByRole('listitem').allInnerTexts(),
    underlined: async () => (await editor.locator('.cm-lintRange').allTextContents()).join(''),
    async typeAtEnd(text) {
      await box.press('ControlOrMeta+End');
      await page.keyboard.type(text);
    },
  };
}

inBrowser('the editor', () => {
  it('keeps in view how the sentence at the cursor was understood', async () => {
    const { page, editor, box, typeAtEnd } = await editing(ruleFile(OVEN));
    const readBack = () => editor.getByRole('region', { name: 'Read-back' }).innerText();
    await eventually(readBack).toContain('The oven has a mode, which is bake or grill.');
    await typeAtEnd('when the knob is pressed by the user, ');
    await eventually(readBack).toBe('This is not a whole sentence yet.');
    await page.keyboard.type('the bell shall ring.');
    await eventually(readBack).toMatch(
      /when the user presses the knob, the bell rings\.\s+Inferred There is a bell\./,
    );
    await box.press('ControlOrMeta+Home');
    await eventually(readBack).toContain('The oven has a mode');
  });

  it('shows an unbound lifeline, and plays the rule once it is fixed', async () => {
    const { page, editor, typeAtEnd, problems, underlined, click, status } = await editing(ruleFile(STONES));
    await typeAtEnd('Corner: when the turn passes, if the Square S holds a stone, the opponent wins.');
    await eventually(problems).toEqual([
      expect.stringMatching(/Nothing says which Square S is.*unbound-lifeline/s),
    ]);
    await eventually(underlined).toBe('the Square S');

    await editor.getByRole('button', { name: /Nothing says which/ }).click();
    await page.keyboard.type('a Square S');
    await eventually(() => editor.getByRole('button', { name: 'No problems' }).count()).toBe(1);
    await click('a1');
    await eventually(status).toContain('Red won');
  });

  it('repairs an unbound lifeline with one click on the offered fix', async () => {
    const { page, button, typeAtEnd, lastLine, click, status } = await editing(ruleFile(STONES));
    await typeAtEnd(
      'Edge: when the Square S is on the top row and the player places a stone on S, the player wins.',
    );
    await button('Put the event first').click();
    await button('No problems').waitFor();
    expect(await lastLine()).toMatch(
      /^Edge: when the player places a stone on any Square S, if .* is on the top row/,
    );
    await page.locator('playout-chart .figure').first().waitFor();
    await click('a1 b3');
    await eventually(status).toContain('Blue won');
  });

  it('makes a fix in one click, in a file with CRLF, and keeps its line ends', async () => {
    const path = ruleFile(OVEN.replace('oven mode', 'oven mdoe').replaceAll('\n', '\r\n'));
    const { button, underlined, lines } = await editing(path);
    await eventually(underlined).toBe('mdoe');
    await button('Change to "mode"').click();
    expect((await lines()).join('\n')).toBe(OVEN);
    await button('Save').click();
    await eventually(() => readFileSync(path, 'utf8')).toBe(OVEN.replaceAll('\n', '\r\n'));
  });

  it('ignores a fix whose text has changed since it was worked out', async () => {
    const slip = OVEN.replace('oven mode', 'oven mdoe');
    const { editor, button, lines } = await editing(ruleFile(slip));
    await button('Change to "mode"').waitFor();
    await editor.evaluate((element) => {
      const { workspace, shadowRoot } = element;
      const { activeFile } = workspace.state;
      workspace.edit(activeFile, `// Moved.\n${workspace.textOf(activeFile)}`);
      shadowRoot.querySelector('.fix').click();
    });
    expect((await lines()).join('\n')).toBe(`// Moved.\n${slip}`);
  });

  it('changes nothing else in a long file when several lines are inserted or replaced at once', async () => {
    const long = OVEN + Array.from({ length: 200 }, (_, line) => `// Line ${line}.\n`).join('');
    const { page, editor, box } = await editing(ruleFile(long));
    const text = () => editor.evaluate(({ workspace }) => workspace.state.sources[0].text);
    await box.press('ControlOrMeta+End');
    await editor.getByText('// Line 199.').waitFor();
    await page.keyboard.insertText('// one\n// two');
    expect(await text()).toBe(`${long}// one\n// two`);
    await page.keyboard.press('Shift+ArrowUp');
    await page.keyboard.type('!');
    await eventually(text).toBe(`${long}// one!`);
  });

  it('completes a sentence, and lets Tab out when no list is open', async () => {
    const { page, editor, box, typeAtEnd, lastLine } = await editing(ruleFile(OVEN));
    await typeAtEnd('when the user knocks, the oven mode changes to ');
    await eventually(async () =>
      (await editor.locator('.cm-completionLabel').allTextContents()).slice(0, 2),
    ).toEqual(['bake', 'grill']);
    await editor.getByRole('option', { name: /^bake/ }).click();
    expect(await lastLine()).toBe('when the user knocks, the oven mode changes to bake');
    await page.keyboard.type('.');
    await page.keyboard.press('Tab');
    expect(await box.evaluate((element) => element.matches(':focus'))).toBe(false);
  });

  it('takes a suggestion on Enter only if one was chosen', async () => {
    const { page, editor, typeAtEnd, lines } = await editing(ruleFile(OVEN));
    await typeAtEnd('when the user knocks, the oven ');
    await editor.getByRole('option', { name: /^mode/ }).waitFor();
    await page.keyboard.press('Enter');
    await page.keyboard.type('  mo');
    const list = editor.locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)');
    await list.getByRole('option', { name: /^mode/ }).getByText('mo', { exact: true }).waitFor();
    // A list that has only just opened ignores keys.
    const afterTab = async () => (await page.keyboard.press('Tab').then(lines)).slice(-2);
    await eventually(afterTab).toEqual(['when the user knocks, the oven ', '  mode']);
  });

  it('explains a word, and keeps what the author wrote as text', async () => {
    const rules = `${OVEN}The oven has a label, which is "<b>hot</b>" or cold.\n`;
    const { page, editor, word } = await editing(ruleFile(rules));
    await word('property', 'label').hover();
    await eventually(() => editor.locator('.explanation').innerText()).toContain('It is <b>hot</b> or cold.');
    await word('label', 'Toggle').click();
    await page.keyboard.press('ControlOrMeta+i');
    await eventually(async () => (await editor.locator('.explanation').allInnerTexts()).join()).toContain(
      'It is understood as',
    );
  });

  it('goes to a declaration in another file, and keeps an undo history for each', async () => {
    const path = ruleFile(OVEN);
    writeFileSync(join(dirname(path), 'more.lsc'), 'when the user knocks, the oven mode changes to bake.\n');
    const { page, box, word, typeAtEnd, lastLine } = await editing(dirname(path));
    // Keys that come slowly are undone one by one.
    await box.press('ControlOrMeta+End');
    await page.keyboard.insertText('// one');
    await word('property', 'mode').click();
    await page.keyboard.press('F12');
    await eventually(() => box.getAttribute('aria-label')).toMatch(/rules\.lsc$/);
    await typeAtEnd('// two');
    await page.getByRole('tab', { name: /more\.lsc/ }).click();
    expect(await lastLine()).toBe('// one');
    await box.press('ControlOrMeta+z');
    expect(await lastLine()).toBe('');
    await page.getByRole('tab', { name: /rules\.lsc/ }).click();
    expect(await lastLine()).toBe('// two');
  });

  it('selects the rule at the cursor, and ties its phrases to the chart', async () => {
    const { page, editor, word } = await editing(ruleFile(STONES));
    const chart = page.locator('playout-chart');
    await word('label', 'Land').click();
    // A pointer that rests there brings up a tooltip, over the word that is wanted next.
    await page.mouse.move(0, 0);
    await chart.locator('.figure').first().waitFor();
    await word('verb', 'turn passes').hover();
    await eventually(async () => (await chart.locator('.figure.pointed').allTextContents()).join()).toContain(
      'passes',
    );
    await chart.locator('.figure text', { hasText: 'is placed' }).first().hover({ force: true });
    await eventually(async () => (await editor.locator('.pointed').allTextContents()).join('')).toContain(
      'is placed on P',
    );
  });

  it('lights the Squares where the definition at the cursor holds', async () => {
    const { editor, word } = await editing(ruleFile(STONES));
    const lit = () =>
      editor.evaluate(
        ({ workspace: { state } }) => state.lit && [state.lit.subjects, state.lit.others.toSorted()],
      );
    await word('defined', 'guards').first().click();
    await eventually(lit).toEqual([['b2'], ['a2', 'b1', 'b3', 'c2']]);
    await word('label', 'Drop').click();
    await eventually(lit).toBeNull();
  });

  it('writes clicks on the board into the sentence, and plays none of them', async () => {
    const { page, button, typeAtEnd, lastLine, click, status } = await editing(ruleFile(STONES));
    await typeAtEnd('Win: when the player places a stone on');
    await button('Write by clicking').click();
    await click('c3');
    await page.keyboard.type(', if b2 holds');
    await click('b2');
    await eventually(lastLine).toBe('Win: when the player places a stone on c3, if b2 holds a chief');
    await button("Red's chief").click();
    await page.keyboard.type(', the player wins.');
    await eventually(lastLine).toBe(
      "Win: when the player places a stone on c3, if b2 holds Red's chief, the player wins.",
    );
    expect(await status()).toBe("Red's turn");

    await click('c3');
    await eventually(status).toContain('Red won');
  });

  it('writes the events and values of a panel', async () => {
    const { page, button, typeAtEnd, lastLine } = await editing(ruleFile(OVEN));
    const panel = page.locator('playout-panel');
    await typeAtEnd('when the user');
    await button('Write by clicking').click();
    await panel.getByRole('button', { name: /knob/ }).click();
    await page.keyboard.type(', if');
    await panel.getByRole('button', { name: /mode/ }).click();
    await eventually(lastLine).toBe('when the user presses the knob, if the oven mode');
  });
});
