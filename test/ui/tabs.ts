import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { OpenedFiles } from '../../server/opened-files.ts';
import { answering } from '../../ui/workbench/answers.ts';
import { Files } from '../../ui/workbench/files.ts';

/** The workbench with no browser: tabs that share a storage, on a real folder. News reaches a tab only when it is told. */

export class FakeStorage {
  #room;
  constructor(items = {}, room = Infinity) {
    Object.assign(this, items);
    this.#room = room;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    if (
      this.#room < Infinity &&
      JSON.stringify(Object.assign({}, this, { [key]: value })).length > this.#room
    )
      throw new Error('QuotaExceededError');
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

class ThreadlessWorker extends EventTarget {
  receive = answering((data) =>
    this.dispatchEvent(new MessageEvent('message', { data: structuredClone(data) })),
  );
  postMessage(request) {
    this.receive(structuredClone(request));
  }
  terminate() {}
}

class IdleWorker extends EventTarget {
  postMessage() {}
  terminate() {}
}

/** With `plays` false, no rules are compiled. */
export function browserOn(texts, { plays = true, storage = new FakeStorage(), bundled = [] } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'playout-')));
  for (const [name, text] of Object.entries<string>(texts)) writeFileSync(join(folder, name), text);
  const tabs = new Set<{ close() }>();
  let server, options;

  /** Starts the server again. A `spelling` of the folder's path gives the files other names. */
  const serve = (spelling = '', given = {}) => {
    const name = spelling ? `${process.cwd().replace(/[^/]+/g, '..').slice(1)}${folder}` : folder;
    server = new OpenedFiles([...bundled, { kind: 'folder', name }]);
    options = { without: [], settings: {}, ...given };
  };
  const program = () => ({ ...options, ...server.read(), key: server.key, canCreate: true });
  const answer = (url, { method, body }) => {
    if (method === 'GET') return program();
    return method === 'PUT'
      ? server.save(url.split('/')[1], JSON.parse(body))
      : server.create(JSON.parse(body));
  };
  vi.stubGlobal('fetch', async (url, request) => {
    try {
      return Response.json(answer(url, request));
    } catch (error) {
      return Response.json({ error: error.message });
    }
  });
  vi.stubGlobal('Worker', plays ? ThreadlessWorker : IdleWorker);

  function openTab(session = new FakeStorage(), local = storage) {
    const [window, stream] = [new EventTarget(), Object.assign(new EventTarget(), { close() {} })];
    vi.stubGlobal('localStorage', local);
    vi.stubGlobal('sessionStorage', session);
    vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
    vi.stubGlobal('document', new EventTarget());
    vi.stubGlobal('EventSource', function () {
      return stream;
    });
    const served = program();
    const files = new Files({
      key: served.key,
      title: 'Test',
      served,
      rules: { ...options, sources: served.sources },
    });
    const { workspace } = files;
    const named = (name) => workspace.state.sources.find(({ file }) => file.endsWith(name))?.file;
    const tab = {
      files,
      workspace,
      session,
      named,
      text: (name) => workspace.textOf(named(name)),
      type: (name, words) => workspace.edit(named(name), tab.text(name) + words),
      aside: () => files.setAside.map(({ text }) => text),
      hearTabs: () => (window.dispatchEvent(new Event('storage')), files.settled()),
      hearDisk: () => (stream.dispatchEvent(new Event('message')), files.settled()),
      save: () => (files.save(), files.settled()),
      asksBeforeLeaving: () => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })),
      close: () => (tabs.delete(tab), files.close()),
      reload: () => (tab.close(), openTab(session)),
    };
    tabs.add(tab);
    return tab;
  }

  const quit = () => {
    for (const tab of tabs) tab.close();
    rmSync(folder, { recursive: true, force: true });
  };
  onTestFinished(quit);
  serve();
  return { openTab, serve, storage, quit, key: server.key, at: (name) => join(folder, name) };
}
