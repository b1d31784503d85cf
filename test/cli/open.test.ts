import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, playout } from './playout.ts';
import { COUNTER, DOUBLING_HOST, LAMP } from './programs.ts';
import { open } from './server.ts';

test('serves chess by default, on loopback, in a page whose URLs are relative', async () => {
  const { url, program } = await open();
  expect(url.hostname).toBe('127.0.0.1');
  expect(await program()).toMatchObject({
    title: 'Chess',
    bundled: 'chess',
    canCreate: false,
  });
  const [, script] = /src="(\.\/[^"]+\.js)"/.exec(await (await fetch(url)).text())!;
  const { headers } = await fetch(new URL(script, url));
  expect(headers.get('content-type')).toContain('text/javascript');
  expect(headers.get('content-security-policy')).toContain("script-src 'self' 'unsafe-eval';");
});

test('gives the options, and reads the files again on each request', async () => {
  const cwd = folderOf({ 'counter.lsc': COUNTER });
  const { program } = await open(
    ['counter.lsc', '--without', 'Double', '--set', 'stride=3', '--seed', '5'],
    cwd,
  );
  expect(await program()).toMatchObject({
    title: 'counter',
    sources: [{ file: 'counter.lsc', text: COUNTER, writable: true }],
    problems: [],
    without: ['Double'],
    settings: { stride: 3 },
    seed: 5,
  });
  writeFileSync(join(cwd, 'counter.lsc'), LAMP);
  expect((await program()).sources[0].text).toBe(LAMP);
  rmSync(join(cwd, 'counter.lsc'));
  expect(await program()).toMatchObject({ sources: [], problems: ['"counter.lsc" is gone.'] });
});

test('opens rules that have errors, and prints them', async () => {
  const { program, stderr } = await open(['.'], folderOf({ 'bad.lsc': 'When the user presses, , ,' }));
  expect((await program()).sources).toHaveLength(1);
  await expect.poll(stderr).toMatch(/bad.lsc:1:\d+ error syntax[^]*The rules have errors/);
});

test('a file that cannot be read is named, and does not hide the others', async () => {
  const { program } = await open(['.'], folderOf({ 'a.lsc': Buffer.from([0xe9, 0x20]), 'b.lsc': LAMP }));
  expect(await program()).toMatchObject({
    sources: [{ file: 'b.lsc' }],
    problems: [expect.stringContaining('"a.lsc" is not UTF-8')],
  });
});

test.each([
  [['nowhere'], 'There is no file, folder or bundled program "nowhere"'],
  [['notes.txt'], '"notes.txt" is not an .lsc file'],
  [['chess', '--without', 'Nope'], 'No rule or section is called "Nope"'],
  [['chess', '--position', 'nonsense'], 'FEN'],
])('what the workbench could not mend ends the command: %j', (args, message) => {
  const { status, stderr } = playout(['open', '--no-browser', ...args], '', folderOf({ 'notes.txt': LAMP }));
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test('a folder keeps its key, ids and port however it is named, and another has its own', async () => {
  const cwd = folderOf({ 'one/rules.lsc': LAMP, 'two/rules.lsc': LAMP });
  const identity = async (server) => {
    const { key, sources } = await server.program();
    return [key, sources[0].id, server.url.port];
  };
  const first = await open(['one'], cwd);
  const [key, id, port] = await identity(first);
  expect((await open(['one'], cwd)).url.port).not.toBe(port);
  await first.stop();
  expect(await identity(await open(['.'], join(cwd, 'one')))).toEqual([key, id, port]);
  const other = await identity(await open(['two'], cwd));
  expect(other).not.toContain(key);
  expect(other).not.toContain(id);
});

test('gives the host file as a module that needs nothing else', async () => {
  const cwd = folderOf({ 'counter.lsc': COUNTER, 'host.ts': DOUBLING_HOST });
  const { url, program } = await open(['counter.lsc', '--host', 'host.ts'], cwd);
  const script = await (await fetch(new URL((await program()).host, url))).text();
  const module = await import(`data:text/javascript;base64,${Buffer.from(script).toString('base64')}`);
  expect(module.default.doubles.writes).toEqual(['counter.value']);
});

test('answers only its own page, and only with the files of the site', async () => {
  const { url, ask, headers } = await open();
  const statusOf = async (path, options?) => (await ask(path, options)).status;
  const path = '/program.json';
  expect(await statusOf(path, { headers: { host: `localhost:${url.port}` } })).toBe(200);
  expect(await statusOf(path, { headers })).toBe(200);
  for (const guarded of [path, '/changes']) {
    expect(await statusOf(guarded, { headers: { host: `localhost.example.test:${url.port}` } })).toBe(403);
    expect(await statusOf(guarded, { headers: { origin: 'http://example.test' } })).toBe(403);
  }
  expect(await statusOf(path, { method: 'POST', headers })).toBe(405);
  for (const outside of ['/../index.js', '/%2e%2e/index.js', '/..\\index.js', '/%', '/host.js'])
    expect(await statusOf(outside)).toBe(404);
});

test('a port in use is a plain error', async () => {
  const { port } = (await open()).url;
  expect(playout(['open', '--no-browser', '--port', port])).toMatchObject({
    status: 1,
    stderr: `playout: Port ${port} is in use. Choose another.\n`,
  });
});
