const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** Something to be done later, in its turn among a match's work, unless it has been set again or stopped by then. */
export class Alarm {
  private readonly inOrder: (work: () => Promise<unknown>) => void;
  private timeout: NodeJS.Timeout | undefined;

  constructor(inOrder: Alarm['inOrder']) {
    this.inOrder = inOrder;
  }

  get isSet(): boolean {
    return this.timeout !== undefined;
  }

  /** `prepare` is done out of turn, so that nothing waits for it. It gives the rest of the work. */
  set(seconds: number, prepare: () => Promise<() => Promise<unknown>> | (() => Promise<unknown>)): void {
    this.stop();
    const ring = async (): Promise<void> => {
      const work = await prepare();
      this.inOrder(async () => timeout === this.timeout && work());
    };
    const timeout = setTimeout(() => void ring(), Math.min(Math.ceil(seconds * 1000), LONGEST_WAIT_MS));
    this.timeout = timeout;
  }

  stop(): void {
    clearTimeout(this.timeout);
    this.timeout = undefined;
  }
}
