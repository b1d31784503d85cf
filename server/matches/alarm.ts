export type Work = () => Promise<unknown>;

const LONGEST_WAIT_MS = 2 ** 31 - 1;
const RETRY_SECONDS = 5;

/**
 * Something to be done later, in its turn among a match's work, unless it has been set again or stopped by then.
 * Nobody has asked for it, so if it fails nobody would ask again: it is tried again by itself.
 */
export class Alarm {
  private readonly inOrder: (work: Work) => void;
  private timeout: NodeJS.Timeout | undefined;

  constructor(inOrder: Alarm['inOrder']) {
    this.inOrder = inOrder;
  }

  get isSet(): boolean {
    return this.timeout !== undefined;
  }

  /** `prepare` is done out of turn, so that nothing waits for it. It gives the rest of the work. */
  set(seconds: number, prepare: () => Promise<Work>): void {
    this.stop();
    const finish = async (prepared: Promise<Work>): Promise<void> => {
      if (timeout !== this.timeout) return;
      try {
        await (
          await prepared
        )();
      } catch (error) {
        if (timeout === this.timeout) this.set(RETRY_SECONDS, prepare);
        throw error;
      }
    };
    const ring = async (): Promise<void> => {
      const prepared = prepare();
      await prepared.catch(() => {});
      this.inOrder(() => finish(prepared));
    };
    const timeout = setTimeout(() => void ring(), Math.min(Math.ceil(seconds * 1000), LONGEST_WAIT_MS));
    this.timeout = timeout;
  }

  stop(): void {
    clearTimeout(this.timeout);
    this.timeout = undefined;
  }
}
