import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { COMMAND, folderOf } from './playout.ts';

const MODEL = 'The oven has a mode, which is bake or grill.\n';
const SLIP = '// Café 😀\r\nwhen the user knocks, the oven mdoe changes to grill.\r\n';
const patience = { timeout: 20_000 };

type Answer = ReturnType<typeof JSON.parse>;

/** A client that has started `playout lsp`, beside a folder of files. */
async function editor(files, declared = {}) {
  const folder = folderOf(files);
  const server = spawn(process.execPath, [COMMAND, 'lsp', '--stdio']);
  onTestFinished(() => void server.kill());
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const published = new Map();
  const logged: string[] = [];
  connection.onNotification(
    'textDocument/publishDiagnostics',
    ({ uri, diagnostics }) => void published.set(uri, diagnostics),
  );
  connection.onNotification('window/logMessage', ({ message }) => void logged.push(message));
  const refused: string[] = [];
  connection.onRequest((method) => {
    refused.push(method);
    throw new Error('Not today.');
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest<Answer>('initialize', {
    processId: null,
    rootUri: null,
    capabilities: declared,
  });
  await connection.sendNotification('initialized', {});
  const uri = (name) => (name.includes(':') ? name : pathToFileURL(join(folder, name)).href);
  return {
    folder,
    server,
    connection,
    capabilities,
    logged,
    refused,
    uri,
    open: (name, text = readFileSync(join(folder, name), 'utf8')) =>
      connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(name), languageId: 'lsc', version: 1, text },
      }),
    ask: (method, name, rest = {}) =>
      connection.sendRequest<Answer>(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...rest }),
    problems: (name) => published.get(uri(name)),
    codes: (name) => expect.poll(() => published.get(uri(name))?.map(({ code }) => code), patience),
  };
}

describe('playout lsp', () => {
  it('reports a slip at its place, offers its fix, and clears it after the edit', async () => {
    const { open, ask, codes, problems, connection, uri } = await editor(
      { 'model.lsc': MODEL, 'my rules.lsc': SLIP },
      { workspace: { workspaceEdit: { documentChanges: true } } },
    );
    await open('my rules.lsc');
    await codes('my rules.lsc').toEqual(['unknown-name']);
    const [{ range }] = problems('my rules.lsc');
    expect(range).toEqual({ start: { line: 1, character: 31 }, end: { line: 1, character: 35 } });

    const [action] = await ask('codeAction', 'my rules.lsc', { range, context: { diagnostics: [] } });
    const [{ textDocument, edits }] = action.edit.documentChanges;
    expect(textDocument).toEqual({ uri: uri('my rules.lsc'), version: 1 });
    expect(TextDocument.applyEdits(TextDocument.create('', '', 1, SLIP), edits)).toBe(
      SLIP.replace('mdoe', 'mode'),
    );
    await connection.sendNotification('textDocument/didChange', {
      textDocument: { ...textDocument, version: 2 },
      contentChanges: [{ range, text: edits[0].newText }],
    });
    await codes('my rules.lsc').toEqual([]);
  });

  it('completes, explains, colours and finds names that another file declares', async () => {
    const { open, ask, uri, capabilities } = await editor({ 'model.lsc': `\ufeff${MODEL}` });
    await open('new.lsc', 'when the oven mode changes to gr');
    const { items } = await ask('completion', 'new.lsc', { position: { line: 0, character: 32 } });
    expect(items[0].textEdit).toMatchObject({ newText: 'grill', range: { start: { character: 30 } } });

    const position = { line: 0, character: 15 };
    expect((await ask('hover', 'new.lsc', { position })).contents.value).toBe(
      'mode (declared property of the oven)\nIt is bake or grill.',
    );
    expect(await ask('definition', 'new.lsc', { position })).toEqual([
      {
        uri: uri('model.lsc'),
        range: { start: { line: 0, character: 15 }, end: { line: 0, character: 19 } },
      },
    ]);

    const { data } = await ask('semanticTokens/full', 'new.lsc');
    const { tokenTypes } = capabilities.semanticTokensProvider.legend;
    expect(data.slice(0, 20).map((each, index) => (index % 5 === 3 ? tokenTypes[each] : each))).toEqual(
      [
        [0, 0, 4, 'keyword', 0],
        [0, 9, 4, 'variable', 0],
        [0, 5, 4, 'property', 0],
        [0, 5, 7, 'method', 0],
      ].flat(),
    );
  });

  it('shows the read-back after each sentence in view that it adds something to', async () => {
    const { open, ask } = await editor({
      'a.lsc':
        'There is a cat.\nThere are 2 Lamps.\nwhen the dog barked, the bell shall ring.\nwhen when.\n\nThere are 2 Keys.',
    });
    await open('a.lsc');
    const range = { start: { line: 0, character: 0 }, end: { line: 4, character: 0 } };
    expect(await ask('inlayHint', 'a.lsc', { range })).toMatchObject([
      { position: { line: 1, character: 18 }, label: '⇒ The Lamps are Lamp1 and Lamp2.' },
      {
        position: { line: 2 },
        label: '⇒ when the dog barks, the bell rings. Inferred: There is a dog. There is a bell.',
      },
    ]);
  });

  it('prefers an open buffer to the disk, and follows the disk once it is closed', async () => {
    const { open, codes, problems, connection, uri, folder } = await editor({
      'model.lsc': MODEL,
      'rules.lsc': SLIP,
    });
    await open('rules.lsc');
    await open('model.lsc', MODEL.replace('mode', 'mdoe'));
    await codes('rules.lsc').toEqual([]);
    await connection.sendNotification('textDocument/didClose', { textDocument: { uri: uri('model.lsc') } });
    await codes('rules.lsc').toEqual(['unknown-name']);
    expect(problems('rules.lsc')[0].message).toContain('"mdoe"');
    writeFileSync(join(folder, 'model.lsc'), MODEL.replace('mode', 'mdoe'));
    await connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uri('model.lsc'), type: 2 }],
    });
    await codes('rules.lsc').toEqual([]);
  });

  it('reads a variant with the folder above, and with no other variant', async () => {
    const { open, codes, ask, uri } = await editor({
      'model.lsc': MODEL,
      'variants/one.lsc': 'The oven has a heat.\nwhen the user knocks, the oven mode changes to grill.',
      'variants/two.lsc': 'The oven has a heat.',
    });
    await open('variants/two.lsc');
    await open('variants/one.lsc');
    await codes('variants/one.lsc').toEqual([]);
    await codes('variants/two.lsc').toEqual([]);
    const [found] = await ask('definition', 'variants/one.lsc', { position: { line: 1, character: 32 } });
    expect(found.uri).toBe(uri('model.lsc'));
  });

  it('blames a variant for what it breaks in the folder above', async () => {
    const { open, codes, problems } = await editor({
      'rules.lsc': 'when the user knocks, the oven heat increases.',
      'variants/strict.lsc': MODEL,
    });
    await open('rules.lsc');
    await open('variants/strict.lsc');
    await codes('variants/strict.lsc').toEqual(['unknown-name']);
    expect(problems('variants/strict.lsc')[0].message).toMatch(/^With this variant, at rules\.lsc:1: /);
    expect(problems('rules.lsc')).toEqual([]);
  });

  it('carries on beside a file that cannot be read, and reads an unsaved buffer alone', async () => {
    const { open, codes, logged } = await editor({
      'a.lsc': Buffer.from([0xff, 0xfe, 0x41]),
      'b.lsc': MODEL + SLIP,
    });
    await open('b.lsc');
    await open('untitled:Untitled-1', 'when when');
    await codes('b.lsc').toEqual(['unknown-name']);
    await codes('untitled:Untitled-1').toEqual(['syntax']);
    expect(logged).toEqual([expect.stringContaining('a.lsc" is not UTF-8')]);
  });

  it('gives plain changes to an editor that has not declared versioned ones', async () => {
    const { open, ask, uri } = await editor({ 'model.lsc': MODEL, 'rules.lsc': SLIP });
    await open('rules.lsc');
    const range = { start: { line: 1, character: 31 }, end: { line: 1, character: 35 } };
    const [{ edit }] = await ask('codeAction', 'rules.lsc', { range, context: { diagnostics: [] } });
    expect(edit).toEqual({ changes: { [uri('rules.lsc')]: [{ range, newText: 'mode' }] } });
  });

  it('reads a document whose URI names no file here alone, and a bare % as itself', async () => {
    const { open, codes, ask, uri } = await editor({ '100%/model.lsc': MODEL });
    const pathless = [
      'file://shelf/variants/a.lsc',
      'file:///a%2Fb.lsc',
      'file:///caf%E9.lsc',
      'file://[/a.lsc',
    ];
    for (const name of pathless) await open(name, MODEL + SLIP);
    const bare = uri('100%/5%.lsc').replaceAll('%25', '%');
    await open(bare, SLIP);
    for (const name of [...pathless, bare]) await codes(name).toEqual(['unknown-name']);
    const [found] = await ask('definition', bare, { position: { line: 1, character: 27 } });
    expect(found.uri).toBe(uri('100%/model.lsc'));
  });

  it('carries on when the editor answers its requests with errors', async () => {
    const workspace = {
      semanticTokens: { refreshSupport: true },
      didChangeWatchedFiles: { dynamicRegistration: true },
    };
    const { open, codes, refused } = await editor({ 'model.lsc': MODEL, 'rules.lsc': SLIP }, { workspace });
    await open('model.lsc');
    await open('rules.lsc');
    await expect
      .poll(() => new Set(refused), patience)
      .toEqual(new Set(['client/registerCapability', 'workspace/semanticTokens/refresh']));
    await open('untitled:later', 'when when');
    await codes('untitled:later').toEqual(['syntax']);
  });

  it('exits when it is told to', async () => {
    const { connection, server } = await editor({});
    await connection.sendRequest('shutdown');
    await connection.sendNotification('exit');
    expect((await once(server, 'exit'))[0]).toBe(0);
  });
});
