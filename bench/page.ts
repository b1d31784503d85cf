import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { chromium, type Browser, type Locator, type Page, type Request } from 'playwright-core';
import { executablePath } from './chromium.ts';
import { options } from './options.ts';
import { COMMAND } from './processes.ts';
import { bundledProgram, GAME } from './programs.ts';
import type { Figure, Row } from './row.ts';
import { median } from './timing.ts';

const ROUNDS = options.quick ? 2 : 9;
const LOADS = options.quick ? 1 : 3;
const MOVES_PLAYED = 20;
/** Long enough for the page to finish with one input before the next. */
const REST_MS = 400;

/** The game never moves from h2 or h3, so its last character decides only whether the h-pawn can move now. */
const PROBE = '\nProbe: the player cannot move from h3';

/** What a person waits to see: an element's text or an attribute coming to match, or ceasing to. */
interface Sign {
  on: Locator;
  attribute?: string;
  pattern: RegExp;
  matches: boolean;
}

export const PAGE: Row[] = [{ name: 'the workbench', keys: ['page'], measure }];

async function measure(): Promise<Figure[]> {
  if (!executablePath) throw new Error('The workbench is timed in Chromium, and there is none on PATH.');
  const browser = await chromium.launch({ executablePath });
  const server = spawn(process.execPath, [COMMAND, 'open', 'chess', '--no-browser', '--port', '0']);
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    const loads = await repeat(LOADS, () => firstLoad(browser, url));
    const page = await newPage(browser);
    await page.goto(url);
    return [
      {
        ...figure(
          'gzipped script before playable',
          loads.map(({ bytes }) => bytes / 1000),
          250,
        ),
        unit: 'kB',
      },
      figure(
        'first visit to playable',
        loads.map(({ time }) => time),
      ),
      ...(await inputFigures(page)),
    ];
  } finally {
    server.kill();
    await browser.close();
  }
}

async function inputFigures(page: Page): Promise<Figure[]> {
  const square = (name: string): Locator => page.getByRole('gridcell', { name: new RegExp(`^${name},`) });
  const game = bundledProgram('chess').start();
  for (const move of GAME.slice(0, MOVES_PLAYED)) game.play(move);
  for (const name of game.history.flatMap(({ events }) => events[0].squares)) await square(name).click();

  const clicks = await repeat(ROUNDS, async () => {
    await page.keyboard.press('Escape');
    const sign = { on: square('b5'), attribute: 'aria-label', pattern: /legal move/, matches: true };
    return delay(page, 'pointerup', () => square('c4').click(), sign);
  });

  await page.keyboard.press('Escape');
  await page.locator('.cm-content').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(PROBE);
  const key = (name: string, sign: Sign): Promise<number> =>
    delay(page, 'keydown', () => page.keyboard.press(name), sign);

  const error = { on: page.locator('playout-editor .tally'), pattern: /error/ };
  const typed = await repeat(ROUNDS, async () => [
    await key(')', { ...error, matches: true }),
    await key('Backspace', { ...error, matches: false }),
  ]);

  const playable = { on: square('h2'), attribute: 'class', pattern: /playable/ };
  const edits = await repeat(ROUNDS, async (round) => {
    const frees = round % 2 === 1;
    await page.keyboard.press('Shift+ArrowLeft');
    return key(frees ? '3' : '2', { ...playable, matches: frees });
  });
  return [
    figure('click to highlights', clicks, 16.7),
    figure(
      'keystroke to diagnostics, a slip',
      typed.map(([slip]) => slip),
      50,
    ),
    figure(
      'keystroke to diagnostics, its repair',
      typed.map(([, repair]) => repair),
      50,
    ),
    figure('edit to playable', edits, 200),
  ];
}

/** From an input's own time stamp until the page shows the sign, on the page's clock. */
async function delay(
  page: Page,
  input: string,
  act: () => Promise<void>,
  { on, ...sign }: Sign,
): Promise<number> {
  await page.waitForTimeout(REST_MS);
  const watch = await on.evaluateHandle(
    (element, { input, attribute, pattern, matches }) => {
      const isShown = (): boolean =>
        pattern.test((attribute ? element.getAttribute(attribute) : element.textContent) ?? '') === matches;
      if (isShown()) throw new Error(`The test of ${pattern} passes before the input.`);
      let start = NaN;
      addEventListener(input, (event) => (start = event.timeStamp), { capture: true, once: true });
      const time = new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`The test of ${pattern} never passed.`)), 10_000);
        new MutationObserver((_, observer) => {
          if (!isShown()) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(element, { attributes: true, characterData: true, childList: true, subtree: true });
      });
      return { time };
    },
    { input, ...sign },
  );
  await act();
  return watch.evaluate(({ time }) => time);
}

/** With an empty cache: the time until a piece can be picked up, and the scripts that page and workers have by then. */
async function firstLoad(browser: Browser, url: string): Promise<{ time: number; bytes: number }> {
  const page = await newPage(browser);
  const requests: Request[] = [];
  page.on('request', (request) => void requests.push(request));
  await page.addInitScript(markWhenPlayable);
  await page.goto(url);
  await page.waitForFunction(() => performance.getEntriesByName('playable').length > 0);
  const { time, origin } = await page.evaluate(() => ({
    time: performance.getEntriesByName('playable')[0].startTime,
    origin: performance.timeOrigin,
  }));
  await page.waitForTimeout(REST_MS);
  // An end that the browser did not report is -1, so that request counts from its start.
  const early = requests.filter(
    (request) => request.timing().startTime + request.timing().responseEnd <= origin + time,
  );
  const scripts = new Set(early.map((request) => request.url()).filter((path) => /\.js(on)?$/.test(path)));
  await page.close();
  const sizes = await Promise.all(
    [...scripts].map(async (path) => gzipSync(await (await fetch(path)).text()).length),
  );
  return { time, bytes: sizes.reduce((sum, size) => sum + size) };
}

/** Runs in the page. An observer does not see into shadow roots, so each gets its own. */
function markWhenPlayable(): void {
  Element.prototype.attachShadow = new Proxy(Reflect.get(Element.prototype, 'attachShadow'), {
    apply(attach, element, args) {
      const root: ShadowRoot = Reflect.apply(attach, element, args);
      new MutationObserver(
        () => root.querySelector('[role=gridcell].playable') && performance.mark('playable'),
      ).observe(root, { attributes: true, childList: true, subtree: true });
      return root;
    },
  });
}

function newPage(browser: Browser): Promise<Page> {
  return browser.newPage({ viewport: { width: 1440, height: 900 } });
}

async function repeat<Result>(
  rounds: number,
  measure: (round: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < rounds; round++) results.push(await measure(round));
  return results;
}

function figure(what: string, values: number[], atMost?: number): Figure {
  return { what: `Workbench: ${what}`, value: median(values), unit: 'ms', atMost };
}
