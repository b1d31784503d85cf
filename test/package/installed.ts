import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { dependencies, devDependencies, version } from '../../package.json';
import { eventually, inBrowser, newContext, visit } from '../browser/browser.ts';
import { terminal } from '../cli/match-server.ts';
import { projectAt, repositoryAt, tarballOf } from './project.ts';

const TOOLS = ['vite', 'typescript'].map((name) => `${name}@${devDependencies[name]}`);

const HOST = `import { hostMethod, type Host } from 'playout';
export default {
  doubles: hostMethod({
    reads: ['counter.value'],
    writes: ['counter.value'],
    run: ({ get, set }) => set('counter', 'value', Number(get('counter', 'value')) * 2),
  }),
} satisfies Host;`;

const APP = `import { compile } from 'playout';
import { bundled } from 'playout/games';
import 'playout/ui';

const { sources, notation } = bundled.get('chess')!;
const board = document.createElement('playout-board');
board.game = compile(sources, { notation }).program?.start();
document.body.append(board);
// @ts-expect-error The element has its own type.
export const mistaken = () => (board.game = 'chess');`;

const FILES = {
  'counter.lsc':
    'When the user presses the button, the counter value increases by 3 and the counter doubles.',
  'host.ts': HOST,
  'app.ts': APP,
  'index.html':
    '<!doctype html><link rel="icon" href="data:,"><h1>Mine</h1><script type="module" src="app.ts"></script>',
  'mate.pgn': '1. f3 e5 2. g4 Qh4# 0-1',
  'stones.sgf': '(;SZ[9];B[cc];W[gg])',
  'centre.grt':
    '> Action_board|mark|4||||\n< Action_done||||\n> Vect_demand|turn||||\n< Vect_response|1|0|0|O||||||\n',
};

const scratch = mkdtempSync(join(tmpdir(), 'playout-'));
const origins = {};
beforeAll(() => {
  origins['a git URL'] = repositoryAt(join(scratch, 'repository'));
  origins['a tarball'] = tarballOf(join(scratch, 'repository'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each(['a tarball', 'a git URL'])('installed from %s', (origin) => {
  let project;
  const playout = (words, input?) => project.run(['playout', ...words.split(' ')], input);
  const page = async (words) => visit(await project.serve(words.split(' ')));

  beforeAll(() => {
    project = projectAt(join(scratch, `from ${origin}`), origins[origin], ...TOOLS);
    for (const [name, text] of Object.entries(FILES)) project.write(name, text);
    playout('new pond');
  });

  it.each([
    ['--version', '', version],
    ['check pond', '', 'skater'],
    ['explain pond', '', 'read as'],
    ['diff chess --without DoubleStep', '', '8 moves lost'],
    ['test pond', '', ' 0 failed'],
    ['test naval', '', ' 0 failed'],
    ['run chess node_modules/playout/games/chess/variants/king-of-the-hill.lsc', 'e4', "Black's turn"],
    ['run counter.lsc --host host.ts', 'the user presses the button', 'value: 6'],
    ['perft chess --depth 3', '', '8902'],
    ['graph chess --format dot', '', 'digraph'],
    ['chart chess --name KingSafety', '', '<svg'],
    ['playtest tic-tac-toe --games 2000 --workers 2 --json', '', '"games": 2000'],
    ['verify tic-tac-toe --json', '', '"states": 5478'],
    ['synthesize lift-open --json', '', '"realizable": true'],
    ['solve tic-tac-toe', '', 'draw'],
    ['replay chess mate.pgn --json', '', '"plies": 4'],
    ['replay go stones.sgf --json', '', '"plies": 2'],
    ['gtp --playouts 10', 'boardsize 5\n7 genmove b\n', '=7 '],
    ['grt tic-tac-toe', 'VectKey_list||||', 'VectKey_list|mark|turn|'],
    ['regress centre.grt -- node_modules/.bin/playout grt tic-tac-toe', '', '2 steps, 0 differences'],
  ])('runs playout %s', (words, input, expected) => {
    expect(playout(words, input)).toContain(expected);
  });

  it('serves an editor', async () => {
    const server = spawn(project.bin('playout'), ['lsp']);
    onTestFinished(() => void server.kill());
    const connection = createProtocolConnection(server.stdout, server.stdin);
    const published = new Promise((resolve) => {
      connection.onNotification('textDocument/publishDiagnostics', resolve);
    });
    connection.listen();
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    const textDocument = {
      uri: 'untitled:a',
      languageId: 'lsc',
      version: 1,
      text: 'when the user, the bell.',
    };
    await connection.sendNotification('textDocument/didOpen', { textDocument });
    expect(await published).toMatchObject({ diagnostics: [{ code: 'syntax' }] });
  });

  it.each([
    ['nodenext', 'nodenext'],
    ['esnext', 'bundler'],
  ])('has types that resolve for %s modules', (module, resolution) => {
    const options = `--noEmit --strict --target es2023 --module ${module} --moduleResolution ${resolution}`;
    expect(project.run(['tsc', ...options.split(' '), 'app.ts', 'host.ts'])).toBe('');
  });

  it('depends on just the packages that its files import', async () => {
    const dist = join(project.folder, 'node_modules', 'playout', 'dist');
    const scripts = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.js'),
    );
    const { metafile } = await build({
      entryPoints: scripts.filter((name) => !name.startsWith('site')).map((name) => join(dist, name)),
      outdir: 'unused',
      write: false,
      metafile: true,
      bundle: true,
      external: ['*'],
      format: 'esm',
    });
    const imported = Object.values(metafile.outputs)
      .flatMap(({ imports }) => imports.map(({ path }) => path))
      .filter((path) => !path.startsWith('.') && !isBuiltin(path))
      .map((path) => /^(?:@[^/]+\/)?[^/]+/.exec(path)![0]);
    expect([...new Set(imported)].sort()).toEqual(Object.keys(dependencies));
  });

  inBrowser('the pages', () => {
    it('opens the workbench, also with a host file', async () => {
      const { click, moves } = await page('playout open chess --no-browser --port 0');
      await click('e2 e4');
      expect(await moves()).toEqual(['e4']);
      const hosted = await page('playout open counter.lsc --host host.ts --no-browser --port 0');
      expect(await hosted.page.title()).toContain('counter');
    });

    it('hosts a match between the page and the terminal, and saves it', async () => {
      const url = await project.serve('playout serve tic-tac-toe --port 0'.split(' '));
      const ann = terminal([url, '--name', 'Ann'], undefined, '', project.bin('playout'));
      await ann.type('new tic-tac-toe', 'Waiting for an opponent to join.');
      const bob = await (await newContext()).newPage();
      await bob.goto(url);
      await bob.getByLabel('Your name').fill('Bob');
      await bob.keyboard.press('Enter');
      await bob.getByText('Join', { exact: true }).click();
      await ann.until('It is your turn.');
      await ann.type('X marks b2', 'Bob is to move.');
      await bob.getByRole('gridcell', { name: /^b2, X/ }).waitFor();
      const [saved] = readdirSync(join(project.folder, 'playout-saves')).filter((name) =>
        name.endsWith('.json'),
      );
      expect(playout(`replay tic-tac-toe playout-saves/${saved} --json`)).toContain('"plies": 1');
    });

    it('shows a GRT board', async () => {
      const shown = await page('playout regress --no-browser -- node_modules/.bin/playout grt tic-tac-toe');
      await eventually(() => shown.page.getByRole('gridcell').count()).toBe(9);
    });

    it.each(['dev', 'preview'])('puts the board on the page of a Vite app (vite %s)', async (command) => {
      if (command === 'preview') project.run(['vite', 'build']);
      const { click, moves, page: own } = await page(`vite ${command} --host 127.0.0.1 --port 0`);
      await click('g1 f3');
      expect(await moves()).toEqual(['Nf3']);
      expect(await own.locator('h1').innerText()).toBe('Mine');
    });
  });
});
