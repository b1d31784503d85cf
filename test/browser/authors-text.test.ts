import { expect, it } from 'vitest';
import { RULES } from '../support/marked-up.ts';
import { inBrowser, open, ruleFile } from './browser.ts';

inBrowser("an author's names, headings, told text and table entries", () => {
  it('stay text on the board and in every view of the workbench', async () => {
    const fetched: string[] = [];
    const before = (page) => page.on('request', (request) => fetched.push(new URL(request.url()).pathname));
    const { page, click, rest } = await open([ruleFile(RULES)], { before });
    await click('a1');
    await page
      .getByRole('button', { name: /^hails/i })
      .first()
      .click();
    await page.getByRole('log').getByText('MARK<img src=x>').first().waitFor();
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      await rest();
      expect(await page.locator('img[src=x], [style*="url("]').count()).toBe(0);
    }
    expect(fetched).not.toContain('/x');
  });
});
