import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderOf } from './playout.ts';
import { COUNTER, LAMP } from './programs.ts';
import { open } from './server.ts';

/** Opens the folder "game", beside which lies a file that the server must leave alone. */
async function opened(files: Record<string, string> = { 'game/rules.lsc': LAMP }, args = ['game']) {
  const cwd = folderOf({ 'outside/rules.lsc': COUNTER, ...files });
  const at = (name) => join(cwd, name);
  mkdirSync(at('game'), { recursive: true });
  const server = await open(args, cwd);
  return { ...server, at, onDisk: (name) => readFileSync(at(name), 'utf8') };
}

describe('saving', () => {
  test('replaces the file in one step, keeps its mode, and gives the new revision', async () => {
    const { at, onDisk, source, save } = await opened();
    chmodSync(at('game/rules.lsc'), 0o660);
    const before = statSync(at('game/rules.lsc'));
    const { status, body } = await save(await source('rules.lsc'), COUNTER);
    expect([status, body]).toEqual([200, { revision: (await source('rules.lsc')).revision }]);
    expect(onDisk('game/rules.lsc')).toBe(COUNTER);
    expect(statSync(at('game/rules.lsc')).mode).toBe(before.mode);
    expect(statSync(at('game/rules.lsc')).ino).not.toBe(before.ino);
    expect(readdirSync(at('game'))).toEqual(['rules.lsc']);
  });

  test.each([
    ['\ufeff// a\r\n// b\r\n', '\ufeff// “é”\r\n// 😀\r\n'],
    ['\ufeff// a\n// b\n', '\ufeff// “é”\n// 😀\n'],
    ['// a\r\n// b\r\n', '// “é”\r\n// 😀\r\n'],
    ['// a\r\n// b\n', '// “é”\n// 😀\n'],
  ])('hides and keeps the BOM and the usual line ending of %j', async (before, after) => {
    const { onDisk, source, save } = await opened({ 'game/rules.lsc': before });
    const rules = await source('rules.lsc');
    expect(rules.text).toBe('// a\n// b\n');
    const { body } = await save(rules, '// “é”\n// 😀\r\n');
    expect(onDisk('game/rules.lsc')).toBe(after);
    expect((await source('rules.lsc')).revision).toBe(body.revision);
  });

  test('does not overwrite an outside edit until it is told that revision', async () => {
    const { at, onDisk, source, save } = await opened();
    const rules = await source('rules.lsc');
    writeFileSync(at('game/rules.lsc'), '// theirs');
    const { status, body } = await save(rules, '// mine');
    expect([status, body.text, onDisk('game/rules.lsc')]).toEqual([409, '// theirs', '// theirs']);
    expect((await save({ ...rules, revision: null }, '// mine')).status).toBe(409);
    expect((await save({ ...rules, revision: body.revision }, '// mine')).status).toBe(200);
    expect(onDisk('game/rules.lsc')).toBe('// mine');
  });

  test('of many saves from one revision, one wins', async () => {
    const { onDisk, source, save } = await opened();
    const rules = await source('rules.lsc');
    const answers = await Promise.all([0, 1, 2, 3, 4].map((each) => save(rules, `// ${each}`)));
    const statuses = answers.map(({ status }) => status);
    expect(statuses.filter((status) => status === 409)).toHaveLength(4);
    expect(onDisk('game/rules.lsc')).toBe(`// ${statuses.indexOf(200)}`);
  });

  test('brings a deleted file back only when asked to', async () => {
    const { at, onDisk, source, save } = await opened();
    const rules = await source('rules.lsc');
    rmSync(at('game/rules.lsc'));
    expect(await save(rules, COUNTER)).toEqual({ status: 409, body: { text: null, revision: null } });
    expect(readdirSync(at('game'))).toEqual([]);
    expect((await save({ ...rules, revision: null }, COUNTER)).status).toBe(200);
    expect(onDisk('game/rules.lsc')).toBe(COUNTER);
  });

  test('leaves bundled and read-only sources alone', async () => {
    const { at, onDisk, program, save } = await opened(undefined, ['tic-tac-toe', 'game']);
    chmodSync(at('game/rules.lsc'), 0o444);
    const { sources } = await program();
    expect(sources.filter(({ writable }) => writable)).toEqual([]);
    expect((await save(sources[0], '')).status).toBe(404);
    expect((await save(sources.at(-1), '')).status).toBe(403);
    expect(onDisk('game/rules.lsc')).toBe(LAMP);
  });

  test('refuses a request that is foreign, malformed or too large', async () => {
    const { ask, headers, onDisk, source } = await opened();
    const { id, revision } = await source('rules.lsc');
    const json = (text) => JSON.stringify({ text, revision, name: 'new' });
    const cases = [
      [403, { 'content-type': 'application/json' }, json('')],
      [403, { ...headers, origin: 'null' }, json('')],
      [403, { ...headers, origin: 'http://127.0.0.1' }, json('')],
      [403, { ...headers, host: 'example.test', origin: 'http://example.test' }, json('')],
      [415, { ...headers, 'content-type': 'text/plain' }, json('')],
      [400, headers, '{'],
      [400, headers, 'null'],
      [400, headers, '{"text": ""}'],
      [400, headers, json(3)],
      [413, headers, json('a'.repeat(10_000_001))],
      [413, headers, ' '.repeat(31_000_000) + json('')],
    ] as const;
    for (const [method, path] of [
      ['PUT', `/files/${id}`],
      ['POST', '/files'],
    ])
      for (const [status, sent, body] of cases)
        expect(await ask(path, { method, headers: sent }, body)).toEqual({
          status,
          body: { error: expect.any(String) },
        });
    expect(onDisk('game/rules.lsc')).toBe(LAMP);
    expect(await source('new.lsc')).toBeUndefined();
  });
});

describe('creating', () => {
  test('an empty folder opens and takes a new file, but no second of that name', async () => {
    const { create, onDisk, program } = await opened({});
    expect(await program()).toMatchObject({ sources: [], problems: [], canCreate: true });
    const { status, body } = await create('mes règles', LAMP);
    expect([status, [body]]).toEqual([201, (await program()).sources]);
    expect((await create('mes règles.lsc', COUNTER)).status).toBe(409);
    expect(onDisk('game/mes règles.lsc')).toBe(LAMP);
  });

  test('makes only visible .lsc files, directly in the folder', async () => {
    const { at, create } = await opened({});
    for (const name of ['', '..', '../a', 'a/b', 'a\\b', '.a', 'a:b', 'a\0', 'NUL', at('a'), 'a'.repeat(300)])
      expect((await create(name)).status, name).toBe(400);
    await create('host.js');
    expect(readdirSync(at('game'))).toEqual(['host.js.lsc']);
  });

  test('needs an opened folder', async () => {
    const { at, create } = await opened(undefined, ['game/rules.lsc']);
    expect((await create('more')).status).toBe(403);
    expect(readdirSync(at('game'))).toEqual(['rules.lsc']);
  });
});

describe('the bounds of a folder', () => {
  test('other files, hidden files, subfolders and links are not served', async () => {
    const { at, create, program, save } = await opened({
      'game/rules.lsc': LAMP,
      'game/notes.txt': '',
      'game/.hidden.lsc': '',
      'game/variants/big.lsc': '',
    });
    symlinkSync(at('outside/rules.lsc'), at('game/link.lsc'));
    symlinkSync(at('outside/absent.lsc'), at('game/dangling.lsc'));
    expect(await program()).toMatchObject({
      sources: [{ text: LAMP }],
      problems: [expect.stringContaining('dangling.lsc'), expect.stringContaining('link.lsc')],
    });
    expect((await create('dangling')).status).toBe(403);
    expect((await save({ id: '../outside/rules.lsc', revision: null }, '')).status).toBe(404);
    expect(readdirSync(at('outside'))).toEqual(['rules.lsc']);
  });

  test.each(['/rules.lsc', ''])('nothing passes through "game%s" once it becomes a link', async (name) => {
    const { at, create, onDisk, program, source, save } = await opened({ 'game/rules.lsc': COUNTER });
    const rules = await source('rules.lsc');
    rmSync(at(`game${name}`), { recursive: true });
    symlinkSync(at(`outside${name}`), at(`game${name}`));
    expect((await save(rules, '')).status).toBe(403);
    await create('more');
    expect((await program()).sources.map(({ text }) => text)).not.toContain(COUNTER);
    expect([readdirSync(at('outside')), onDisk('outside/rules.lsc')]).toEqual([['rules.lsc'], COUNTER]);
  });

  test('a link that the user names is followed, and stays a link', async () => {
    const cwd = folderOf({ 'real/rules.lsc': LAMP });
    symlinkSync(join(cwd, 'real/rules.lsc'), join(cwd, 'link.lsc'));
    const { save, source } = await open(['link.lsc'], cwd);
    await save(await source('link.lsc'), COUNTER);
    expect(readFileSync(join(cwd, 'real/rules.lsc'), 'utf8')).toBe(COUNTER);
  });
});

describe('following outside edits', () => {
  test('tells of edits, saves by renaming, new files, deletions and a replaced folder', async () => {
    const { at, changes, program } = await opened();
    const next = await changes();
    async function expectTold(texts) {
      const told = await next();
      const { sources } = await program();
      expect(sources.map(({ text }) => text)).toEqual(texts);
      expect(told).toEqual(Object.fromEntries(sources.map(({ id, revision }) => [id, revision])));
    }
    await expectTold([LAMP]);
    for (const text of ['// a', '// b']) {
      writeFileSync(at('game/rules.lsc'), text);
      await expectTold([text]);
    }
    for (const text of ['// c', '// d']) {
      writeFileSync(at('game/rules.tmp'), text);
      renameSync(at('game/rules.tmp'), at('game/rules.lsc'));
      await expectTold([text]);
    }
    writeFileSync(at('game/more.lsc'), '// e');
    await expectTold(['// e', '// d']);
    rmSync(at('game'), { recursive: true });
    await expectTold([]);
    renameSync(at('outside'), at('game'));
    await expectTold([COUNTER]);
  });
});
