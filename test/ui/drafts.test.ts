import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { browserOn, FakeStorage } from './tabs.ts';

function pond(options = {}) {
  const browser = browserOn({ 'rules.lsc': 'frog' }, { plays: false, ...options });
  return {
    ...browser,
    onDisk: () => readFileSync(browser.at('rules.lsc'), 'utf8'),
    outside: (text) => writeFileSync(browser.at('rules.lsc'), text),
  };
}

describe('two tabs', () => {
  it("each keep their own text through a reload, and offer the other's", async () => {
    const { openTab } = pond();
    const [first, second] = [openTab(), openTab()];
    first.type('rules.lsc', ' one');
    second.type('rules.lsc', ' two');
    expect([first.reload(), second.reload()].map((tab) => [tab.text('rules.lsc'), tab.aside()])).toEqual([
      ['frog one', ['frog two']],
      ['frog two', ['frog one']],
    ]);
  });

  it('leave one draft and nothing set aside when the second is only looked at', async () => {
    const { openTab } = pond();
    const first = openTab();
    first.type('rules.lsc', ' one');
    const second = openTab();
    first.type('rules.lsc', ' more');
    await second.hearTabs();
    expect([second.text('rules.lsc'), second.aside()]).toEqual(['frog one more', []]);
    await first.save();
    await second.hearTabs();
    expect([second.text('rules.lsc'), second.aside(), second.files.savable]).toEqual([
      'frog one more',
      [],
      [],
    ]);
  });

  it('leave the first its text when the second takes the other version and discards', async () => {
    const { openTab, outside } = pond();
    const first = openTab();
    first.type('rules.lsc', ' one');
    outside('toad');
    const second = openTab();
    second.files.revert(second.files.conflicts[0]);
    second.files.discard(second.files.setAside[0]);
    expect(first.reload().text('rules.lsc')).toBe('frog one');
    expect([second.text('rules.lsc'), second.aside()]).toEqual(['toad', []]);
  });

  it('go on from the draft of a closed tab, and leave no copy of it', () => {
    const { openTab } = pond();
    for (const words of [' one', ' two']) {
      const tab = openTab();
      tab.type('rules.lsc', words);
      tab.close();
    }
    const tab = openTab();
    expect([tab.text('rules.lsc'), tab.aside()]).toEqual(['frog one two', []]);
  });
});

describe('a conflict', () => {
  it('keeps the version that was kept, when the other is brought back and saved', async () => {
    const { openTab, outside, onDisk } = pond();
    const tab = openTab();
    tab.type('rules.lsc', ' mine');
    outside('toad');
    await tab.hearDisk();
    tab.files.keepEdit(tab.named('rules.lsc'));
    await tab.files.settled();
    tab.files.bringBack(tab.files.setAside[0]);
    await tab.save();
    expect([onDisk(), tab.reload().aside()]).toEqual(['toad', ['frog mine']]);
  });

  it('that comes to light while another file is saved is not overwritten', async () => {
    const { openTab, at } = browserOn({ 'a.lsc': 'a', 'b.lsc': 'b' }, { plays: false });
    const tab = openTab();
    for (const name of ['a.lsc', 'b.lsc']) {
      tab.type(name, ' mine');
      writeFileSync(at(name), 'theirs');
    }
    await tab.save();
    expect([readFileSync(at('b.lsc'), 'utf8'), tab.files.conflicts.length]).toEqual(['theirs', 2]);
  });

  it('over a deleted file is settled after a reload and a new server', async () => {
    const { openTab, serve, at, onDisk } = pond();
    const before = openTab();
    before.type('rules.lsc', ' mine');
    rmSync(at('rules.lsc'));
    serve('relative');
    const { files } = before.reload();
    files.keepEdit(files.conflicts[0]);
    await files.settled();
    expect([onDisk(), files.troubles, files.workspace.state.sources.length]).toEqual(['frog mine', [], 1]);
  });
});

describe('a folder that is opened by another path', () => {
  it('has its draft in the same file, in an open page too', async () => {
    const { openTab, serve, onDisk } = pond();
    const tab = openTab();
    const name = tab.named('rules.lsc');
    tab.type('rules.lsc', ' mine');
    serve('relative');
    await tab.hearDisk();
    for (const { workspace, files, named } of [tab, openTab()]) {
      expect(workspace.state.sources).toEqual([{ file: workspace.state.activeFile, text: 'frog mine' }]);
      expect(files.conflicts).toEqual([]);
      expect(named('rules.lsc')).not.toBe(name);
    }
    await tab.save();
    expect(onDisk()).toBe('frog mine');
  });

  it('has the drafts that version 0.1.0 kept by name', async () => {
    const { openTab, storage, key, at, onDisk } = pond();
    const keep = (kind, name, item) =>
      storage.setItem(`playout ${kind} "${key}" ${name}`, JSON.stringify(item));
    keep('draft', 'pond/rules.lsc', { file: 'pond/rules.lsc', text: 'frog old', base: 'frog' });
    keep('draft', 'pond/gone.lsc', { file: 'pond/gone.lsc', text: 'newt', base: 'egg' });
    keep('set-aside', '0.5', { id: '0.5', file: 'pond/rules.lsc', text: 'toad', label: 'Your version' });
    storage.setItem(`playout draft "${key}" damaged`, '{');
    const tab = openTab();
    expect(tab.files.setAside).toMatchObject([{ file: tab.named('rules.lsc'), text: 'toad' }]);
    tab.files.keepEdit('pond/gone.lsc');
    await tab.files.settled();
    expect([onDisk(), readFileSync(at('gone.lsc'), 'utf8')]).toEqual(['frog old', 'newt']);
    expect(tab.workspace.state.sources).toHaveLength(2);
  });
});

describe('a storage that is full', () => {
  it('gives up games to make room for text', () => {
    const storage = new FakeStorage({ 'playout game in progress "other" ': 'x'.repeat(900) }, 1000);
    const { openTab } = pond({ storage });
    openTab().type('rules.lsc', ' mine');
    expect(openTab().text('rules.lsc')).toBe('frog mine');
  });

  it('is reported, keeps the last draft that fitted, and has the page ask before it is left', async () => {
    const { openTab } = pond({ storage: new FakeStorage({}, 1000) });
    const tab = openTab();
    tab.type('rules.lsc', ' mine');
    expect(tab.asksBeforeLeaving()).toBe(false);
    tab.type('rules.lsc', '!'.repeat(1000));
    expect([tab.asksBeforeLeaving(), tab.files.troubles]).toEqual([
      true,
      [expect.stringContaining('cannot keep')],
    ]);
    expect(openTab().text('rules.lsc')).toBe('frog mine');
    await tab.save();
    expect([tab.asksBeforeLeaving(), tab.files.troubles]).toEqual([false, []]);
  });
});
