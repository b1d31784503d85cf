import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { executablePath } from '../../bench/chromium.ts';

const root = join(import.meta.dirname, '../..');
const command = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.playout);

/** Milliseconds. Only a test that fails waits so long. */
const PATIENCE = 40_000;

let browser;

/** A suite that needs Chromium. */
export function inBrowser(name, tests) {
  if (executablePath) {
    return describe(name, { timeout: 4 * PATIENCE }, () => {
      beforeAll(async () => void (browser = await chromium.launch({ executablePath })), 4 * PATIENCE);
      afterAll(() => browser?.close());
      tests();
    });
  }
  if (process.env.CI === 'true')
    return it(name, () => expect.fail('Under CI=true the browser tests need Chromium on PATH.'));
  process.stderr.write(`SKIPPED: the browser tests of ${name}, because there is no Chromium on PATH.\n`);
  return describe.skip(name, tests);
}

export const newContext = (options) => browser.newContext(options);

export function ruleFile(text) {
  const folder = mkdtempSync(join(tmpdir(), 'playout-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'rules.lsc'), text);
  return join(folder, 'rules.lsc');
}

async function serve(subcommand, args) {
  const server = spawn(process.execPath, [command, subcommand, '--no-browser', '--port', '0', ...args]);
  onTestFinished(() => void server.kill());
  let complaints = '';
  server.stderr.on('data', (chunk) => (complaints += chunk));
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/\S+/.exec(line);
    if (url) return url[0];
  }
  throw new Error(`"playout ${subcommand}" printed no address. ${complaints}`);
}

/** Runs `playout open`, or another `subcommand`, and opens its page. */
export async function open(args, { subcommand = 'open', ...options } = {}) {
  return visit(await serve(subcommand, args), options);
}

/** Opens a page. An error in its console fails the test. */
export async function visit(url, { before, ...options } = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(PATIENCE);
  await before?.(page);
  await page.goto(url);
  await page.locator('[role=status], [role=alert], [aria-label="Name of the new file"]').first().waitFor();

  const square = (name) => page.getByRole('gridcell', { name: new RegExp(`^${name},`) });
  const text = async (locator) => (await locator.innerText()).replace(/\s+/g, ' ').trim();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const play = page.getByRole('region', { name: 'Play', exact: true });
  /** The game answers from a worker, so a look at the page waits for that. */
  const atRest =
    (look) =>
    async (...args) => {
      await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
      return look(...args);
    };
  const rest = atRest(() => {});
  return {
    page,
    square,
    button,
    rest,
    async click(names) {
      for (const name of names.split(' ')) await square(name).click();
      await rest();
    },
    label: atRest((name) => square(name).getAttribute('aria-label')),
    /** The Squares whose accessible name has these words. */
    labelled: atRest((words) =>
      page
        .getByRole('gridcell', { name: words })
        .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(',')[0]).sort()),
    ),
    status: atRest(() => page.getByRole('status').textContent()),
    notice: atRest(() => text(page.getByRole('alert'))),
    marked: atRest(() => play.locator('mark').allTextContents()),
    moves: atRest(() =>
      page
        .getByRole('list', { name: 'Moves' })
        .getByRole('listitem')
        .getByRole('link')
        .evaluateAll((moves) => moves.map((move) => move.ariaLabel)),
    ),
    displays: atRest(() => text(play.locator('dl'))),
  };
}

/** Asks again until the answer fits. */
export function eventually(look) {
  return expect.poll(look, { timeout: PATIENCE });
}
