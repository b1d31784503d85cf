import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { COMMAND, folderOf, playout } from '../cli/playout.ts';
import { eventually, inBrowser, open } from './browser.ts';

const TIC_TAC_TOE = [process.execPath, COMMAND, 'grt', 'tic-tac-toe'];
const regress = (...args) => open(['--timeout', '100', ...args], { subcommand: 'regress' });

inBrowser('the page of playout regress', () => {
  it('shows keys, sends actions, and records a suite that can be replayed', async () => {
    const file = join(folderOf({}), 'marks.grt');
    const { page, click, label, status, notice, button, rest } = await regress(
      '--record',
      file,
      '--',
      ...TIC_TAC_TOE,
    );
    await click('4 0');
    expect([await label('4'), await label('0'), await label('8')]).toEqual(['4, X', '0, O', '8, +']);
    await click('4');
    expect(await notice()).toContain('Offer');

    await page.getByRole('radio', { name: 'turn' }).check();
    expect(await status()).toMatch(/turn\s+prequel\s+X/);
    await page.getByRole('gridcell', { name: /^4,/ }).press('ArrowDown');
    await page.keyboard.press('Enter');
    expect([await label('7'), await notice()]).toEqual(['7, X', '']);
    await button('Send undo').click();
    expect(await label('7')).toBe('7, +');
    await page.getByRole('radio', { name: 'reset' }).check();
    await click('2');
    expect(await label('4')).toBe('4, +');

    await rest();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Save the suite' }).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(readFileSync(file, 'utf8'));
    const replay = (...flags) =>
      playout(['regress', file, '--timeout', '100', '--', ...TIC_TAC_TOE, ...flags]);
    expect(replay().stdout).toBe(`${file}: 17 steps, 0 differences\n`);
    expect(replay('--position', 'XBBBOBBBB').stdout).toContain('step 1 differs');
  });

  it("draws a board's border and markup as they are sent, and says when the board dies", async () => {
    const script = `process.stdin.on('data', (data) => {
      if (/^Action_board.<i>go.3/.test(data)) process.exit(7);
      process.stdout.write({
        VectKey_list: 'VectKey_list|<b>k</b>||||||',
        Action_list: 'Action_list|<i>go||||||',
        Vect_demand: 'Vect_response|1|1|2|a%7Cb|#|#|<img src=x>|+|z||||||',
      }[String(data).split('|')[0]]);
    })`;
    const { page, square, click, status, notice } = await regress('--', process.execPath, '-e', script);
    await eventually(status).toMatch(/<b>k<\/b>\s+prequel\s+a\|b\s+postquel\s+z/);
    expect(await square('2').innerText()).toBe('<img src=x>');
    await click('3');
    expect(await notice()).toBe(
      'The board ended with exit code 7 with no answer to Action_board|<i>go|3||||.',
    );
    expect(await page.getByRole('link', { name: 'Save the suite' }).isVisible()).toBe(true);
  });
});
