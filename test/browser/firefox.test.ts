import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { folderOf } from '../cli/playout.ts';
import { open } from '../cli/server.ts';
import { eventually } from './browser.ts';

const firefox = ['firefox-esr', 'firefox'].find((name) => spawnSync(name, ['--version']).status === 0);
const isSkipped = !firefox && process.env.CI !== 'true';
if (isSkipped) process.stderr.write('SKIPPED: the smoke test in Firefox, because there is none on PATH.\n');

/** Playwright cannot drive a stock Firefox, and a few commands of WebDriver BiDi are all that this needs. */
async function launch() {
  if (!firefox) throw new Error('Under CI=true this test needs Firefox on PATH.');
  const child = spawn(firefox, ['--headless', '--profile', folderOf({}), '--remote-debugging-port', '0']);
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit');
  });
  let address;
  for await (const line of createInterface(child.stderr)) if ((address = /ws:\S+/.exec(line))) break;
  child.stderr.resume();
  const socket = new WebSocket(`${address}/session`).on('error', () => {});
  await once(socket, 'open');
  const [waiting, errors] = [[], []];
  socket.on('message', (bytes: Buffer) => {
    const { id, params, ...answer } = JSON.parse(bytes.toString());
    if (params?.level === 'error') errors.push(params.text);
    waiting[id]?.(answer);
  });
  const send = async (method, params) => {
    const answer = await new Promise((resolve) =>
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })),
    );
    if (answer.error) throw new Error(answer.message);
    return answer.result;
  };
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  return { send: (method, params) => send(method, { context, target: { context }, ...params }), errors };
}

/** Runs in the page. */
function centreAndText(selector) {
  const within = (root) =>
    [...root.querySelectorAll('*')].flatMap((each) => [
      each,
      ...(each.shadowRoot ? within(each.shadowRoot) : []),
    ]);
  const found = within(document).find((each) => each.matches(selector));
  const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
  return JSON.stringify(
    found ? { x: Math.round(x + width / 2), y: Math.round(y + height / 2), text: found.textContent } : {},
  );
}

it.skipIf(isSkipped)(
  'plays chess to mate by pointer in Firefox, beside the editor, and throws dice',
  { timeout: 300_000 },
  async () => {
    const [{ url }, { send, errors }] = [await open(), await launch()];
    const look = async (selector) => {
      const expression = `(${String(centreAndText)})(${JSON.stringify(selector)})`;
      return JSON.parse((await send('script.evaluate', { expression, awaitPromise: false })).result.value);
    };
    const click = async (selector) => {
      await eventually(() => look(selector)).toHaveProperty('x');
      const { x, y } = await look(selector);
      const actions = [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      await send('input.performActions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    };
    await send('browsingContext.navigate', { url: url.href, wait: 'complete' });
    await eventually(async () => (await look('.cm-content')).text).toContain('The board is a grid');
    for (const square of 'f2 f3 e7 e5 g2 g4 d8 h4'.split(' ')) await click(`[data-name=${square}]`);
    await eventually(async () => (await look('.bar [role=status]')).text).toBe('Game Over: Black won');
    await click('[aria-label="How to play"]');
    await eventually(async () => (await look('dialog article')).text).toContain(
      'A knight moves in an L-shape.',
    );

    await send('browsingContext.navigate', { url: (await open(['yacht'])).url.href, wait: 'complete' });
    // A click goes by coordinates, so the page must have found its shape.
    await eventually(async () => (await look('.cm-content')).text).toContain('Yacht');
    await click('.entry[data-name=choice]');
    await eventually(async () => (await look('.bar [role=status]')).text).toBe("Bob's turn");
    expect(errors).toEqual([]);
  },
);
