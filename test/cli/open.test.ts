import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, folderOf, playout, ROOT } from './playout.ts';
import { COUNTER, DOUBLING_HOST, LAMP } from './programs.ts';

async function open(args: string[] = [], cwd = ROOT) {
  const child = spawn(process.execPath, [COMMAND, 'open', '--no-browser', ...args], { cwd });
  onTestFinished(() => void child.kill());
  return new URL(String(await once(child.stdout, 'data')).trim());
}

const programAt = async (url) => (await fetch(new URL('program.json', url))).json();

/** `fetch` would tidy the path and drop the Host header. */
async function statusOf({ hostname, port }, options) {
  const [response] = await once(request({ hostname, port, ...options }).end(), 'response');
  response.resume();
  return response.statusCode;
}

test('serves chess by default, on loopback, in a page whose URLs are relative', async () => {
  const url = await open();
  expect(url.hostname).toBe('127.0.0.1');
  expect(await programAt(url)).toMatchObject({ title: 'Chess', bundled: 'chess', without: [], settings: {} });
  const [, script] = /src="(\.\/[^"]+\.js)"/.exec(await (await fetch(url)).text())!;
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('text/javascript');
});

test('gives the options, and reads the files again on each request', async () => {
  const cwd = folderOf({ 'counter.lsc': COUNTER });
  const url = await open(['counter.lsc', '--without', 'Double', '--set', 'stride=3', '--seed', '5'], cwd);
  expect(await programAt(url)).toEqual({
    title: 'counter',
    sources: [{ file: 'counter.lsc', text: COUNTER }],
    without: ['Double'],
    settings: { stride: 3 },
    seed: 5,
  });
  writeFileSync(join(cwd, 'counter.lsc'), LAMP);
  expect((await programAt(url)).sources[0].text).toBe(LAMP);
  rmSync(join(cwd, 'counter.lsc'));
  expect((await programAt(url)).error).toContain('counter.lsc');
});

test('gives the host file as a module that needs nothing else', async () => {
  const cwd = folderOf({ 'counter.lsc': COUNTER, 'host.ts': DOUBLING_HOST });
  const url = await open(['counter.lsc', '--host', 'host.ts'], cwd);
  const script = await (await fetch(new URL((await programAt(url)).host, url))).text();
  const module = await import(`data:text/javascript;base64,${Buffer.from(script).toString('base64')}`);
  expect(module.default.doubles.writes).toEqual(['counter.value']);
});

test('answers only its own page, and only with the files of the site', async () => {
  const url = await open();
  const path = '/program.json';
  expect(await statusOf(url, { path, headers: { host: `localhost:${url.port}` } })).toBe(200);
  expect(await statusOf(url, { path, headers: { origin: url.origin } })).toBe(200);
  expect(await statusOf(url, { path, headers: { host: `localhost.example.test:${url.port}` } })).toBe(403);
  expect(await statusOf(url, { path, headers: { origin: 'http://example.test' } })).toBe(403);
  expect(await statusOf(url, { path, method: 'POST' })).toBe(405);
  for (const outside of ['/../index.js', '/%2e%2e/index.js', '/..\\index.js', '/%', '/host.js'])
    expect(await statusOf(url, { path: outside })).toBe(404);
});

test('a port in use is a plain error', async () => {
  const { port } = await open();
  expect(playout(['open', '--no-browser', '--port', port])).toMatchObject({
    status: 1,
    stderr: `playout: Port ${port} is in use. Choose another.\n`,
  });
});
