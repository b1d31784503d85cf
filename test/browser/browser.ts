import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const root = join(import.meta.dirname, '../..');
const command = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.playout);
const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

let browser;

/** A suite that needs Chromium. */
export function inBrowser(name, tests) {
  if (executablePath) {
    return describe(name, { timeout: 60_000 }, () => {
      beforeAll(async () => void (browser = await chromium.launch({ executablePath })), 60_000);
      afterAll(() => browser?.close());
      tests();
    });
  }
  if (process.env.CI === 'true')
    return it(name, () => expect.fail('Under CI=true the browser tests need Chromium on PATH.'));
  process.stderr.write(`SKIPPED: the browser tests of ${name}, because there is no Chromium on PATH.\n`);
  return describe.skip(name, tests);
}

export function ruleFile(text) {
  const folder = mkdtempSync(join(tmpdir(), 'playout-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'rules.lsc'), text);
  return join(folder, 'rules.lsc');
}

async function serve(args) {
  const server = spawn(process.execPath, [command, 'open', ...args, '--no-browser', '--port', '0']);
  onTestFinished(() => void server.kill());
  let complaints = '';
  server.stderr.on('data', (chunk) => (complaints += chunk));
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/\S+/.exec(line);
    if (url) return url[0];
  }
  throw new Error(`"playout open" printed no address. ${complaints}`);
}

/** Runs `playout open` and opens its page. An error in the console fails the test. */
export async function open(args, { before, ...options } = {}) {
  const url = await serve(args);
  const page = await browser.newPage(options);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(15_000);
  await before?.(page);
  await page.goto(url);
  await page.getByRole('heading', { level: 1 }).waitFor();

  const square = (name) => page.getByRole('gridcell', { name: new RegExp(`^${name},`) });
  const text = async (locator) => (await locator.innerText()).replace(/\s+/g, ' ').trim();
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    square,
    button,
    async click(names) {
      for (const name of names.split(' ')) await square(name).click();
    },
    label: (name) => square(name).getAttribute('aria-label'),
    /** The Squares whose accessible name has these words. */
    labelled: (words) =>
      page
        .getByRole('gridcell', { name: words })
        .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(',')[0]).sort()),
    status: () => page.getByRole('status').textContent(),
    notice: () => text(page.getByRole('alert')),
    marked: () => page.locator('mark').allTextContents(),
    moves: () => page.getByRole('list', { name: 'Moves' }).getByRole('listitem').allInnerTexts(),
    displays: () => text(page.locator('dl')),
  };
}
