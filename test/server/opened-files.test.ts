import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { OpenedFiles } from '../../server/opened-files.ts';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  const watched = ['writeFileSync', 'renameSync', 'fsyncSync'].map((name) => [
    name,
    vi.fn<() => void>(real[name]),
  ]);
  return { ...real, ...Object.fromEntries(watched) };
});

function opened() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'playout-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const folder = join(root, 'game');
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, 'rules.lsc'), 'old');
  const files = new OpenedFiles([{ kind: 'folder', name: folder }]);
  const [{ id, revision }] = files.read().sources;
  vi.clearAllMocks();
  return { root, folder, files, save: () => files.save(id, { text: 'new', revision }) };
}

it.each(['a save', 'a new file'])('flushes %s, then renames it, then flushes the folder', (what) => {
  const { files, save } = opened();
  const flushed = [];
  vi.mocked(fs.fsyncSync).mockImplementationOnce((handle) =>
    flushed.push(fs.fstatSync(handle).isDirectory()),
  );
  if (what === 'a save') save();
  else files.create({ name: 'more', text: 'new' });
  const order = [fs.writeFileSync, fs.renameSync, fs.fsyncSync].map(
    (call) => vi.mocked(call).mock.invocationCallOrder[0],
  );
  expect(fs.writeFileSync).toHaveBeenCalledWith(
    expect.any(String),
    'new',
    expect.objectContaining({ flush: true }),
  );
  expect([order[0] < order[1], order[1] < order[2], flushed]).toEqual([true, true, [true]]);
});

it('leaves the old file whole, and no other, when the disk fills up during a save', () => {
  const { folder, save } = opened();
  vi.mocked(fs.writeFileSync).mockImplementationOnce((path) => {
    fs.appendFileSync(path, 'n');
    throw Object.assign(new Error('ENOSPC'), { errno: -28 });
  });
  expect(save).toThrow('Cannot write');
  expect([fs.readdirSync(folder), fs.readFileSync(join(folder, 'rules.lsc'), 'utf8')]).toEqual([
    ['rules.lsc'],
    'old',
  ]);
});

it('brings back by name only a visible rule file, directly in the folder', () => {
  const { root, folder, files } = opened();
  const bringBack = (name) => {
    const id = createHash('sha256').update(join(folder, name)).digest('hex').slice(0, 24);
    return files.save(id, { text: '', revision: null, name });
  };
  for (const name of ['../up.lsc', '.hidden.lsc', 'notes.txt'])
    expect(() => bringBack(name)).toThrow('not one of');
  bringBack('gone.lsc');
  expect([fs.readdirSync(root), fs.readdirSync(folder)]).toEqual([['game'], ['gone.lsc', 'rules.lsc']]);
});
