import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { browserOn, FakeStorage } from './tabs.ts';

/**
 * Every edit, in a tab or outside, writes a word that is used nowhere else. The model is the set of words that nobody
 * has thrown away. After each step, a tab that is opened as if all the others had crashed must lead to every one.
 */

const NAMES = ['a.lsc', 'b.lsc'];
const ACTS = {
  type: 8,
  retype: 1,
  save: 4,
  typeWhileSaving: 1,
  revert: 2,
  keepMine: 3,
  bringBack: 3,
  discard: 1,
  reload: 3,
  open: 2,
  duplicate: 1,
  close: 1,
  hearTabs: 4,
  hearDisk: 3,
  appendOutside: 2,
  replaceOutside: 1,
  deleteOutside: 1,
  restartServer: 1,
};
const step = fc.record({
  act: fc.oneof(...Object.entries(ACTS).map(([act, weight]) => ({ arbitrary: fc.constant(act), weight }))),
  who: fc.nat(5),
  which: fc.nat(5),
});
const wordsIn = (...texts) => texts.join(' ').match(/w\d+/g) ?? [];

async function run(steps, seen) {
  const browser = browserOn({ 'a.lsc': 'w0 ', 'b.lsc': 'w1 ' }, { plays: false });
  const owed = new Set(['w0', 'w1']);
  const tabs = [browser.openTab(), browser.openTab()];
  let count = 2;
  const word = () => (owed.add(`w${count}`), `w${count++} `);
  const throwAway = (text) => wordsIn(text).forEach((each) => owed.delete(each));
  const onDisk = (name) => (existsSync(browser.at(name)) ? readFileSync(browser.at(name), 'utf8') : '');
  /** For each tab and file, the last word typed there, until the author there chooses another version. */
  const typed = new Map(tabs.map((tab) => [tab.session, new Map()]));

  for (const { act, who, which } of steps) {
    const [index, name] = [who % tabs.length, NAMES[which % 2]];
    const tab = tabs[index];
    const { files } = tab;
    const [file, mine] = [tab.named(name), typed.get(tab.session)];
    const item = files.setAside[which % files.setAside.length];
    const conflict = files.conflicts[which % files.conflicts.length];
    const add = (session) => (tabs.push(browser.openTab(session)), typed.set(session, new Map()));
    const type = () => (mine.set(name, word()), tab.type(name, mine.get(name)));
    const acts = {
      type: () => file && type(),
      retype: () => file && (throwAway(tab.text(name)), tab.workspace.edit(file, ''), type()),
      save: () => files.save(),
      typeWhileSaving: async () => (files.save(), await Promise.resolve(), file && type()),
      revert: () => files.isEdited(file) && (mine.delete(name), files.revert(file)),
      keepMine: () => conflict && files.keepEdit(conflict),
      bringBack: () => item && (mine.delete(item.file.slice(-5)), files.bringBack(item)),
      discard: () => item && (throwAway(item.text), files.discard(item)),
      reload: () => (tabs[index] = tab.reload()),
      open: () => add(new FakeStorage()),
      duplicate: () => add(new FakeStorage(tab.session)),
      close: () => tabs.length > 1 && (tabs.splice(index, 1), tab.close()),
      hearTabs: tab.hearTabs,
      hearDisk: tab.hearDisk,
      appendOutside: () => appendFileSync(browser.at(name), word()),
      replaceOutside: () => (throwAway(onDisk(name)), writeFileSync(browser.at(name), word())),
      deleteOutside: () => (throwAway(onDisk(name)), rmSync(browser.at(name), { force: true })),
      restartServer: () => browser.serve(which % 2 ? 'relative' : ''),
    };
    if (conflict && act === 'keepMine') seen.conflicts++;
    if (item && act === 'bringBack') seen.broughtBack++;
    await acts[act]();
    await files.settled();

    const probe = browser.openTab(new FakeStorage(), new FakeStorage(browser.storage));
    const found = wordsIn(...NAMES.map(probe.text), ...probe.aside(), ...NAMES.map(onDisk));
    probe.close();
    expect([...owed].filter((each) => !found.includes(each))).toEqual([]);
    for (const other of tabs) {
      expect(other.files.troubles).toEqual([]);
      for (const [each, last] of typed.get(other.session)) {
        if (onDisk(each).includes(last)) typed.get(other.session).delete(each);
        expect(onDisk(each) + other.text(each)).toContain(last);
      }
    }
  }

  // Whatever has happened, what a tab shows can be put on disk.
  const [tab] = tabs;
  await tab.hearDisk();
  const shown = NAMES.map(tab.text);
  for (const file of tab.files.conflicts) tab.files.keepEdit(file);
  await tab.save();
  expect(NAMES.map(onDisk)).toEqual(shown);
  browser.quit();
}

it('loses no text that nobody discarded, over random edits, tabs, saves, outside changes and reloads', async () => {
  const numRuns = Number(process.env.DRAFT_RUNS ?? 100);
  const seen = { conflicts: 0, broughtBack: 0 };
  const steps = fc.array(step, { maxLength: 50, size: 'max' });
  await fc.assert(
    fc.asyncProperty(steps, (each) => run(each, seen)),
    { seed: 14, numRuns },
  );
  expect(Math.min(seen.conflicts, seen.broughtBack)).toBeGreaterThan(numRuns / 4);
}, 600_000);
