import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { WALLS } from '../games/records.ts';
import { PUSHING } from '../support/first-edition.ts';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';
import { marking } from './marking.ts';

async function openRecords(args) {
  const opened = await open(args);
  const { page, button } = opened;
  await button('Export and import').click();
  const dialog = page.getByRole('dialog');
  return {
    ...opened,
    dialog,
    written: () => page.getByLabel('Record of this game').inputValue(),
    paste: (text) => page.getByLabel('Record to import').fill(text),
  };
}

inBrowser('records in the workbench', () => {
  it('imports one game of a PGN file, names a bad move, and exports', async () => {
    const { page, dialog, button, status, moves, written, paste } = await openRecords(['chess']);
    const text = '[White "<b>A</b>"]\n1. e4 Ke7 *\n[White "B"]\n1. f3 e5 2. g4 Qh4# 0-1\n';
    await page
      .getByLabel('File to import')
      .setInputFiles({ name: 'a.pgn', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await button('Import').click();
    await dialog.getByText('Game 1 (<b>A</b> - ?): 1...Ke7 is refused by OwnPiece').waitFor();
    expect(await written()).toContain('1. e4 *');

    await paste(`${'Nf3 Nf6 Ng1 Ng8 '.repeat(4)} d4`);
    await button('Import').click();
    await dialog.getByText('Fivefold is now left out').waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      dialog.getByRole('button', { name: 'Download' }).click(),
    ]);
    expect(download.suggestedFilename()).toBe('Chess.pgn');
    expect(readFileSync(await download.path(), 'utf8')).toContain('9. d4 *');

    await paste(text);
    await page.getByLabel('Game to import').selectOption('Game 2: B - ?');
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    expect(await status()).toContain('Black');
    expect((await moves()).join()).toContain('Qh4#');
  });

  it('plays a save by the rules that it carries, until it is put to those in the editor', async () => {
    const { page, dialog, button, label, paste } = await openRecords([ruleFile(PUSHING.sources[0].text)]);
    await paste(JSON.stringify(PUSHING));
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    expect(await label('c2')).toMatch(/blue pebble/i);
    await button("Play it by the editor's rules").click();
    await page.getByText('is no longer allowed').waitFor();
    await button('Back to the previous game (1 move)').click();
    await eventually(() => label('c2')).toMatch(/blue pebble/i);
  });

  it('imports a save of another game while the rules have an error', async () => {
    const { page, dialog, button, label, click, paste } = await openRecords(['chess', ruleFile('when then')]);
    await paste('1. e4');
    await dialog.getByText('Only a saved game can be imported').waitFor();
    const game = compile(marking()).program.start({ position: 'c3.mark=Blue' });
    game.play('Red marks a1');
    await paste(JSON.stringify(game.save()));
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    await click('b2');
    await page.reload();
    await eventually(() => Promise.all(['a1', 'b2', 'c3'].map(label))).toEqual([
      'a1, Red',
      'b2, Blue',
      'c3, Blue',
    ]);
  });

  it('takes the board from an SGF record, and from a save of it', async () => {
    const { page, dialog, button, label, written, paste } = await openRecords(['go']);
    await paste('(;SZ[5]KM[2]AB[aa];W[cc])');
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    expect(await page.getByRole('gridcell').count()).toBe(25);

    await button('Export and import').click();
    await eventually(written).toBe('(;GM[1]FF[4]CA[UTF-8]SZ[5]KM[2]AB[aa]PL[W]\n;W[cc])\n');
    await page.getByLabel('Format').selectOption('Saved game');
    await eventually(written).toContain('"format": "playout"');
    const { charts, ...save } = JSON.parse(await written());
    await paste(JSON.stringify({ ...JSON.parse(JSON.stringify(save).replaceAll('c3', 'd2')), charts }));
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    expect([await label('a5'), await label('d2')]).toEqual([
      expect.stringContaining('black stone'),
      expect.stringContaining('white stone'),
    ]);
  });

  it("keeps a record's tags and result over a reload, and its rule set for that game alone", async () => {
    const { page, dialog, button, status, written, paste } = await openRecords(['go']);
    const tail = 'RU[Japanese]RE[B+T]PB[One]\n;B[cc]C[hi](;W[aa])(;W[bb]))\n';
    await paste(`(;SZ[5]${tail}`);
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    await page.reload();
    await eventually(status).toBe('Game Over: Black won');
    await button('Export and import').click();
    await eventually(written).toContain(tail);
    await dialog.getByRole('button', { name: 'Close' }).click();
    await button('New game').click();
    await eventually(status).toBe("Black's turn");
    await button('Export and import').click();
    await eventually(written).toBe('(;GM[1]FF[4]CA[UTF-8]SZ[5]KM[7.5]\n)\n');
  });

  it('has dead stones marked on the board', async () => {
    const { page, dialog, button, click, status, written, paste } = await openRecords([
      'go',
      '--set',
      'dead-stone marking=true',
    ]);
    await paste(`(;${WALLS}KM[-0.5];B[];W[])`);
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    await click('b2');
    for (const next of ["White's turn", 'Black won']) {
      await page
        .getByRole('button', { name: /accepts$/ })
        .first()
        .click();
      await eventually(status).toContain(next);
    }
    await button('Export and import').click();
    await eventually(written).toMatch(/RE\[B\+0\.5\][^]*TB[^T]*\[be\]/);
  });
});
