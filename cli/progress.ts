import { printable, report } from './terminal.ts';

/** Milliseconds between reports. Work that is done sooner shows none. */
const PAUSE = { terminal: 200, log: 1000 };

/** Shows how long work is going, on standard error: as one line on a terminal, and else as a line each second. */
export class Progress {
  private shownAt = performance.now();

  /** `text` is called only when a report is due. */
  update(text: () => string): void {
    const { stderr } = process;
    if (performance.now() - this.shownAt < PAUSE[stderr.isTTY ? 'terminal' : 'log']) return;
    this.shownAt = performance.now();
    if (!stderr.isTTY) return report(text());
    this.clear();
    stderr.write(printable(text()).slice(0, stderr.columns - 1));
  }

  /** Call it before printing anything else. */
  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
