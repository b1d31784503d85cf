import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { eventually, inBrowser, open } from './browser.ts';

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
    await paste((await written()).replaceAll('c3', 'd2'));
    await button('Import').click();
    await dialog.waitFor({ state: 'detached' });
    expect([await label('a5'), await label('d2')]).toEqual([
      expect.stringContaining('black stone'),
      expect.stringContaining('white stone'),
    ]);
  });
});
