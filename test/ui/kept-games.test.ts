import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';
import { LEVELS } from '../../ui/workbench/bots/levels.ts';
import { Debugger } from '../../ui/workbench/debugger/debugger.ts';
import { homeOf } from '../../ui/workbench/example/home.ts';
import { premises } from '../../ui/workbench/premises.ts';
import { browserOn } from './tabs.ts';

const RULES = `
  The size is a setting from 2 to 9, normally 3.
  The board is a grid of the size by the size Squares.
  The players are Red and Blue.
  A Square has a mark, which is a player or nothing.
  Offer: the player may mark any Square whose mark is nothing.
  Mark: when the player marks any Square, the Square mark changes to the player and the turn passes.
  Corner: when the player marks a2, the player wins.
  Keepout: the player cannot mark b1.`;
const MISTAKE = '\nwhen the player marks, then then';

async function ready(tab) {
  const { workspace } = tab;
  await workspace.settled();
  return {
    ...tab,
    async play(...inputs) {
      for (const input of inputs) expect(await workspace.send({ type: 'play', input })).toBeNull();
    },
    moves: () => workspace.snapshot.history.map(({ text }) => text),
    reload: () => ready(tab.reload()),
  };
}

const OPENING = ['Red marks a1', 'Blue marks b2'];

async function playing() {
  const browser = browserOn({ 'rules.lsc': RULES });
  const tab = await ready(browser.openTab());
  await tab.play(...OPENING);
  return { ...browser, tab, workspace: tab.workspace };
}

describe('a reload', () => {
  it('keeps the moves, the seed, the set-up and the seats', async () => {
    const { tab, workspace } = await playing();
    await workspace.configure({ settings: { size: 4 }, without: ['Keepout'] });
    await tab.play('Red marks b1', 'Blue marks d4');
    workspace.set({ bots: new Map([['Blue', LEVELS[1]]]) });
    const { snapshot } = workspace;
    const again = await tab.reload();
    expect(again.workspace.snapshot).toMatchObject({
      history: snapshot.history,
      seed: snapshot.seed,
      seat: 'Red',
    });
    expect(again.workspace.state.bots.get('Blue')).toBe(LEVELS[1]);
  });

  it('keeps what Redo holds, the variations and the position that is looked at', async () => {
    const { tab, workspace } = await playing();
    await workspace.send({ type: 'undo' });
    await tab.play('Blue marks c3', 'Red marks c1');
    await workspace.send({ type: 'undo' });
    const again = await tab.reload();
    await again.workspace.send({ type: 'redo' });
    expect(again.moves()).toEqual(['Red marks a1', 'Blue marks c3', 'Red marks c1']);
    await again.workspace.send({ type: 'browse', length: 0 });
    const third = await again.reload();
    expect(third.workspace.snapshot).toMatchObject({ isBrowsing: true, history: [] });
    await third.workspace.send({ type: 'browse', length: 2, variation: 1 });
    expect(third.moves()).toEqual(OPENING);
  });

  it('keeps the way ahead through an edit, and says where that now forbids it', async () => {
    const { tab, workspace } = await playing();
    await workspace.send({ type: 'browse', length: 0 });
    tab.type('rules.lsc', '\nMiddle: the player cannot mark b2.');
    expect(await workspace.send({ type: 'browse', length: 2 })).toMatchObject({ rule: 'Middle' });
    tab.workspace.edit(tab.named('rules.lsc'), RULES);
    await workspace.send({ type: 'browse', length: 2 });
    expect(tab.moves()).toEqual(OPENING);
  });

  it('keeps a move that is half made', async () => {
    const text = `${RULES}\nAsk: when the player marks c3, the player must choose any number from 1 to 2.`;
    const tab = await ready(browserOn({ 'rules.lsc': text }).openTab());
    await tab.play('Red marks c3');
    expect((await tab.reload()).workspace.snapshot.pending).toMatchObject([{ text: 'Red marks c3' }]);
  });

  it('gives each tab its own game, and a new tab the last one', async () => {
    const { tab, openTab } = await playing();
    const other = await ready(openTab());
    await other.play('Red marks c3');
    expect([(await tab.reload()).moves(), other.moves()]).toEqual([OPENING, [...OPENING, 'Red marks c3']]);
  });

  it('keeps the game while the text has an error, and the moves that an edit forbids', async () => {
    const { tab } = await playing();
    tab.type('rules.lsc', MISTAKE);
    const broken = await (await tab.reload()).reload();
    expect(broken.workspace.snapshot).toBeUndefined();
    broken.workspace.edit(broken.named('rules.lsc'), RULES.replace('b1', 'b2'));
    await broken.workspace.settled();
    const stranded = await broken.reload();
    expect(stranded.moves()).toEqual(['Red marks a1']);
    stranded.files.revert(stranded.named('rules.lsc'));
    await stranded.workspace.settled();
    expect(stranded.moves()).toEqual(OPENING);
  });

  it('starts afresh if the kept set-up no longer fits the rules, and keeps that game to go back to', async () => {
    const { tab, workspace, at } = await playing();
    await workspace.configure({ without: ['Keepout'] });
    writeFileSync(at('rules.lsc'), RULES.replace('Keepout', 'Fence'));
    const again = await tab.reload();
    expect([again.moves(), again.workspace.trouble]).toEqual([[], undefined]);
    expect(await again.workspace.bringBackGame()).toContain('Keepout');
    again.workspace.edit(again.named('rules.lsc'), RULES);
    await again.workspace.bringBackGame();
    expect(again.moves()).toEqual(OPENING);
  });

  it('obeys new options on the command line, and keeps the old game to go back to', async () => {
    const { tab, serve } = await playing();
    serve('', { settings: { size: 5 } });
    const again = await tab.reload();
    expect([again.moves(), again.workspace.snapshot.view.board.squares.length]).toEqual([[], 25]);
    await again.workspace.bringBackGame();
    expect(again.moves()).toEqual(OPENING);
  });
});

describe('a game that another replaces', () => {
  it.each([
    ['New game', (workspace) => workspace.send({ type: 'restart' })],
    ['a position', (workspace) => workspace.configure({ position: 'c3.mark=Blue' })],
    ['a seed', (workspace) => workspace.configure({ seed: 7 })],
    [
      'an import',
      (workspace) => workspace.open({ settings: { size: 2 }, without: ['Corner'] }, { moves: [] }),
    ],
  ])('comes back after %s, through a reload', async (_, replace) => {
    const { tab, workspace } = await playing();
    const { game } = workspace;
    await replace(workspace);
    expect(workspace.game).not.toEqual(game);
    const again = await tab.reload();
    await again.workspace.bringBackGame();
    expect(again.workspace.game).toEqual(game);
  });

  it('is not pushed out by empty games, nor lost when an earlier one is brought back', async () => {
    const { tab, workspace } = await playing();
    for (let count = 0; count < 12; count++) await workspace.send({ type: 'restart' });
    await tab.play('Red marks c3');
    await workspace.bringBackGame();
    expect(tab.moves()).toEqual(OPENING);
    await Promise.all([1, 2, 3].map(() => workspace.bringBackGame()));
    expect(tab.moves()).toEqual(['Red marks c3']);
  });
});

describe('a set-up that is rejected', () => {
  it.each([
    [{ position: 'z9.mark=Blue' }, 'z9'],
    [{ settings: { size: 40 }, seed: 3 }, 'size'],
    [{ without: ['Nowhere'] }, 'Nowhere'],
  ])('changes nothing, and blocks no edit: %j', async (changes, word) => {
    const { tab, workspace } = await playing();
    const { state } = workspace;
    expect(await workspace.configure(changes)).toContain(word);
    expect(await workspace.open(changes, { moves: [] })).toContain(word);
    expect(workspace.state).toEqual(state);
    tab.type('rules.lsc', '\nLate: when the player marks b2, the player wins.');
    await workspace.settled();
    expect(workspace.snapshot.view.result).toMatchObject({ winner: 'Blue' });
  });

  it('is told from a good one while the text has an error', async () => {
    const { tab, workspace } = await playing();
    tab.type('rules.lsc', MISTAKE);
    expect(await workspace.configure({ position: 'z9.mark=Blue' })).toContain('z9');
    expect(await workspace.configure({ settings: { size: 4 } })).toBeUndefined();
    await tab.play('Red marks d4');
    expect(workspace.trouble).toBeDefined();
  });
});

describe("an import's position and switched-off rules", () => {
  it.each(['', MISTAKE])("end with that game, and the author's own stay", async (typed) => {
    const { tab, workspace } = await playing();
    await workspace.configure({ without: ['Keepout'] });
    await workspace.open(
      { position: 'c3.mark=Blue', without: ['Corner'], settings: { size: 4 } },
      { moves: [] },
    );
    const again = await tab.reload();
    again.type('rules.lsc', typed);
    await again.workspace.send({ type: 'restart' });
    expect(again.workspace.rules).toMatchObject({
      position: undefined,
      without: ['Keepout'],
      settings: { size: 4 },
    });
    await again.play('Red marks c3', 'Blue marks a2');
    expect(again.workspace.snapshot.view.result).toMatchObject({ winner: 'Blue' });
  });

  it('end when a position is set up, too', async () => {
    const { workspace } = await playing();
    await workspace.open({ without: ['Corner'] }, { moves: [] });
    workspace.set({ without: ['Corner', 'Keepout'] });
    await workspace.configure({ position: 'c3.mark=Blue' });
    await workspace.send({ type: 'restart' });
    expect(workspace.rules).toMatchObject({ position: 'c3.mark=Blue', without: ['Keepout'] });
  });
});

it('Verify and Playtest are told of a set-up position and of older rules', async () => {
  const { tab, workspace } = await playing();
  const said = (ran?) => premises(workspace, ran).map(({ values }) => values[0]);
  expect(said()).toEqual([]);
  await workspace.configure({ position: 'c3.mark=Blue' });
  const { rules } = workspace;
  expect(said(rules)).toEqual([expect.stringMatching(/set-up position.*c3.mark=Blue/)]);
  await workspace.configure({ position: undefined });
  tab.type('rules.lsc', MISTAKE);
  await workspace.settled();
  expect(said(rules)).toEqual([
    expect.stringContaining('last good rules'),
    expect.stringContaining('results below are from the set-up position'),
  ]);
});

describe('a held move', () => {
  it.each(['resume', 'forward'])('outlasts Back past its first step, and then %s plays it', async (go) => {
    const { tab, workspace } = await playing();
    let done = () => {};
    const control = new Debugger(workspace, () => done());
    const until = (test) => new Promise<void>((resolve) => (done = () => test() && resolve())());
    control.pause();
    await tab.play('Red marks c3');
    control.back();
    await until(() => control.visit.kind === 'played');
    expect(tab.moves()).toEqual(OPENING);
    if (go === 'forward') {
      control.forward();
      await until(() => control.visit.kind === 'held');
    }
    control.resume();
    await until(() => control.mode === 'running');
    expect(tab.moves()).toEqual([...OPENING, 'Red marks c3']);
  });
});

describe('an example', () => {
  const scenario = (workspace) =>
    workspace.gameQueries('example')('scenario', 'Mine', 0, workspace.snapshot.history.length, []);

  it.each([
    [{ settings: { size: 4 } }, 'Red marks c3', undefined],
    [{ settings: { size: 4 } }, 'Red marks d4', expect.stringContaining('depends on a setting')],
    [{ without: ['Keepout'] }, 'Red marks b1', expect.stringContaining('switched off')],
  ])('is tried as `playout test` will run it: %j, %s', async (changes, move, complaint) => {
    const { tab, workspace } = await playing();
    await workspace.configure(changes);
    await tab.play(move);
    expect((await scenario(workspace)).complaint).toEqual(complaint);
  });

  it.each([
    [{ 'mine.lsc': '' }, 'mine.lsc'],
    [{}, 'played.lsc'],
  ])('goes into a file that can be saved, though a bundled one is in the editor: %j', async (texts, name) => {
    const sources = [{ file: 'game.lsc', text: `${RULES}\nFirst: for example, Red marks a1.` }];
    const { openTab, at } = browserOn(texts, { bundled: [{ kind: 'bundled', name: 'game', sources }] });
    const tab = await ready(openTab());
    const { workspace } = tab;
    workspace.set({ activeFile: 'game.lsc' });
    await tab.play(...OPENING);
    workspace.append((await scenario(workspace)).sentence, homeOf(workspace));
    await tab.save();
    const saved = { file: name, text: readFileSync(at(name), 'utf8') };
    expect(compile([...sources, saved]).program.test()).toMatchObject([{}, { name: 'Mine', passed: true }]);
    expect(workspace.state.sources.map(({ file }) => file)).toEqual(['game.lsc', workspace.state.activeFile]);
    expect(workspace.state.activeFile).toBe(at(name));
  });
});

describe('an imported save', () => {
  async function imported(workspace, save) {
    const { game } = await workspace.textQueries('records')('open', JSON.stringify(save), 1);
    expect(await workspace.open(game.rules, game.played, game.record)).toBeUndefined();
  }

  it('is played by the text if that means the same, however it is laid out', async () => {
    const { workspace } = await playing();
    const game = compile(`// Saved.\n${RULES}`, { settings: { size: 4 } }).program.start();
    game.play('Red marks d4');
    await imported(workspace, game.save());
    expect(workspace.state).toMatchObject({ saved: undefined, settings: { size: 4 } });
  });

  it('is played by its charts through edits and a reload, until a new game', async () => {
    const { tab, workspace } = await playing();
    const lenient = compile(RULES, { without: ['Keepout'] }).program;
    const game = lenient.start();
    game.play('Red marks b1');
    await imported(workspace, { ...game.save(), without: [] });
    tab.type('rules.lsc', MISTAKE);
    await workspace.settled();
    expect(workspace.trouble).toBeDefined();
    const again = await tab.reload();
    await again.play('Blue marks c3');
    expect(again.moves()).toEqual(['Red marks b1', 'Blue marks c3']);
    again.workspace.edit(again.named('rules.lsc'), RULES);
    await again.workspace.send({ type: 'restart' });
    expect(await again.workspace.send({ type: 'play', input: 'Red marks b1' })).toMatchObject({
      rule: 'Keepout',
    });
  });

  it('goes on from a position that it was told not to judge', async () => {
    const { sources } = bundled.get('tic-tac-toe');
    const tab = await ready(browserOn({ 'rules.lsc': sources[0].text }).openTab());
    const start = { position: 'a1.mark=X a2.mark=X a3.mark=X b1.mark=O b2.mark=O game.turn=O' };
    const { program } = compile(sources[0].text);
    expect(program.start(start).result).not.toBeNull();
    await imported(tab.workspace, program.start({ ...start, judges: false }).save());
    expect((await tab.reload()).workspace.snapshot.view.result).toBeNull();
  });
});
