import { open } from './browser.ts';

/** `open`, with the means to write rules. */
export async function openWorkbench(args, options) {
  const opened = await open(args, options);
  const { page } = opened;
  const editor = page.locator('.cm-content');
  return {
    ...opened,
    /** Adds a line at the end of the file in the editor. */
    async write(line) {
      await editor.click();
      await page.keyboard.press('Control+End');
      await page.keyboard.insertText(`\n${line}`);
    },
    async undoEdit() {
      await editor.focus();
      await page.keyboard.press('Control+z');
    },
    text: () => editor.innerText(),
    says: (words) => page.getByText(words).first().waitFor(),
    tab: (name) => page.getByRole('tab', { name }),
  };
}
