import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, inBrowser, newContext, ruleFile } from './browser.ts';
import { marking } from './marking.ts';
import { openWorkbench } from './workbench.ts';

const fragmentFor = (program) => `#rules=${deflateSync(JSON.stringify(program)).toString('base64url')}`;

async function openFolder() {
  const file = ruleFile(marking());
  return { ...(await openWorkbench([dirname(file)])), file, onDisk: () => readFileSync(file, 'utf8') };
}

inBrowser("the workbench's files", () => {
  it('keeps unsaved text through a reload, and writes it only when asked', async () => {
    const { page, write, text, onDisk } = await openFolder();
    await write('// mine');
    await page.reload();
    expect(await text()).toContain('// mine');
    expect(onDisk()).toBe(marking());
    await page.keyboard.press('Control+s');
    await eventually(onDisk).toBe(`${marking()}\n// mine`);
    await page.getByRole('img', { name: 'unsaved' }).waitFor({ state: 'detached' });
  });

  it("keeps each tab's text through a reload, and offers the other's", async () => {
    const { page: first } = await openFolder();
    const context = await newContext();
    onTestFinished(() => context.close());
    const tabs = [await context.newPage(), await context.newPage()];
    for (const page of tabs) await page.goto(first.url());
    for (const [index, page] of tabs.entries()) {
      await page.locator('.cm-content').click();
      await page.keyboard.insertText(` // tab ${index}`);
    }
    await tabs[0].getByText("Another tab's version").waitFor();
    await tabs[0].reload();
    const text = () => tabs[0].locator('.cm-content').innerText();
    expect(await text()).toContain('// tab 0');
    await tabs[0].getByRole('button', { name: 'Bring back' }).click();
    await eventually(text).toContain('// tab 1');
  });

  it('follows an outside edit, and keeps the game', async () => {
    const { page, click, file, label } = await openFolder();
    await click('a1');
    writeFileSync(file, marking(4, 4));
    await eventually(() => page.getByRole('gridcell').count()).toBe(16);
    expect(await label('a1')).toBe('a1, Red');
  });

  it('overwrites an outside edit only by choice, and sets it aside', async () => {
    const { page, write, button, says, text, file, onDisk } = await openFolder();
    await write('// mine');
    writeFileSync(file, `${marking()}\n// theirs`);
    await says('was changed elsewhere');
    await page.keyboard.press('Control+s');
    await page.reload();
    await says('was changed elsewhere');
    expect(onDisk()).toContain('// theirs');
    await button('Keep mine').click();
    await eventually(onDisk).toBe(`${marking()}\n// mine`);
    await page.reload();
    await button('Bring back').click();
    await eventually(text).toContain('// theirs');
  });

  it('sets the edit aside when the outside one is taken', async () => {
    const { write, button, text, file, onDisk } = await openFolder();
    await write('// mine');
    writeFileSync(file, `${marking()}\n// theirs`);
    await button('Take the other').click();
    await eventually(text).toContain('// theirs');
    await button('Bring back').click();
    await eventually(text).toContain('// mine');
    expect(onDisk()).toContain('// theirs');
  });

  it('brings back a file that is deleted while it has unsaved changes', async () => {
    const { write, button, file } = await openFolder();
    await write('// mine');
    rmSync(file);
    await button('Keep mine').click();
    await eventually(() => existsSync(file) && readFileSync(file, 'utf8')).toContain('// mine');
  });

  it('starts a game in an empty folder', async () => {
    const file = ruleFile('');
    rmSync(file);
    const { page, button, write, click, moves } = await openWorkbench([dirname(file)]);
    await page.getByLabel('Name of the new file').fill('mine');
    await button('Create').click();
    await write(marking());
    await click('a1');
    expect(await moves()).toEqual(['Red marks a1']);
    await button('Save').click();
    await eventually(() => readFileSync(join(dirname(file), 'mine.lsc'), 'utf8')).toContain('Offer:');
  });

  it("shares the present text as a link, which leaves the reader's drafts alone", async () => {
    const { page, button, write, text, click, moves } = await openWorkbench(['tic-tac-toe']);
    const home = page.url();
    await write('// shared ♞');
    await button('Share').click();
    const link = () => page.getByLabel('Link', { exact: true }).inputValue();
    await eventually(link).toContain('#rules=');
    const address = await link();
    await button('Close').click();
    await write('// private');
    await page.goto('about:blank');
    await page.goto(address);
    await write('// theirs');
    expect(await text()).toMatch(/shared ♞\s+\/\/ theirs/);
    await click('b2');
    expect(await moves()).toHaveLength(1);
    await page.goto(home);
    await write('');
    expect(await text()).toMatch(/shared ♞\s+\/\/ private/);
  });

  it('takes no host code from a link, and refuses one that is damaged or too large', async () => {
    const { page, says, click, moves } = await openWorkbench([]);
    const home = page.url();
    const requested = [];
    page.context().on('request', (request) => requested.push(request.url()));
    const rules = {
      sources: [{ file: 'a.lsc', text: marking() }],
      without: [],
      settings: {},
      host: `${home}extra.js`,
    };
    const fragment = fragmentFor({ title: '<b>Mine</b>', rules });
    await page.goto(home + fragment);
    await eventually(() => page.title()).toBe('<b>Mine</b> · Playout');
    await click('a1');
    expect([await moves(), requested.filter((url) => url.includes('extra.js'))]).toEqual([
      ['Red marks a1'],
      [],
    ]);
    await page.goto(home + fragment.slice(0, -20));
    await says('This link is damaged');
    await page.goto(home + fragmentFor({ title: ' '.repeat(5e6), rules }));
    await says('A link can hold at most');
  });
});
