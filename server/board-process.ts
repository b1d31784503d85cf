import { spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';
import { quoted } from '../games/records/text.ts';
import { PlayoutError } from '../index.ts';
import {
  answers,
  MessageReader,
  REPLIES,
  writeMessage,
  type Reply,
  type Request,
} from '../protocols/grt/messages.ts';

export interface BoardOptions {
  /** How long to wait for each reply. */
  seconds: number;
  /** Is given what the board writes to its standard error. */
  onRemark(text: string): void;
}

const ACTION_LIST: Request = { code: 'Action_list' };
/** How long a board has to end by itself once its input is closed. */
const GRACE_MS = 1000;
/** A board may be a script that starts others, so it gets a process group. On Windows its tree is ended. */
const HAS_GROUPS = process.platform !== 'win32';

/** A board implementation, run as a command and spoken to in GRT. After its first fault, every request fails. */
export class BoardProcess {
  keys: string[] = [];
  /** As the board last listed them. */
  actions: string[] = [];
  failure: PlayoutError | undefined;
  onFailure: ((failure: PlayoutError) => void) | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly reader = new MessageReader(REPLIES);
  private readonly seconds: number;
  private waiting: { request: Request; hear(reply: Reply): void; reject(error: Error): void } | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  static async start(command: string[], options: BoardOptions): Promise<BoardProcess> {
    if (command[0] === '') throw new PlayoutError("The board's command is empty.");
    const board = new BoardProcess(command, options);
    board.keys = await board.list({ code: 'VectKey_list' });
    board.actions = await board.list(ACTION_LIST);
    return board;
  }

  private constructor([file, ...args]: string[], options: BoardOptions) {
    this.seconds = options.seconds;
    // On Windows `npx` is a batch file, which Node's own `spawn` neither finds nor runs.
    const child = (this.child = spawn(file, args, {
      detached: HAS_GROUPS,
    }) as ChildProcessWithoutNullStreams);
    process.once('exit', () => this.kill());
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      const reason =
        code === 'ENOENT' ? 'there is no such command' : code === 'EACCES' ? 'it is not executable' : code;
      this.fail(`"${file}" could not be started: ${reason}.`);
    });
    child.on('close', (status, signal) => {
      this.isClosed = true;
      this.fail(
        `${signal ? `was ended by ${signal}` : `ended with exit code ${status}`}${this.unanswered()}`,
      );
    });
    // A board that has closed its input is reported when it ends, or when its time is up.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.receive(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => options.onRemark(text));
  }

  /** Requests take turns. There is no reply if the board gives none to an action. */
  ask(request: Request): Promise<Reply | undefined> {
    const asked = this.queue.then(() => this.exchange(request));
    this.queue = asked.catch(() => {});
    return asked;
  }

  async stop(): Promise<void> {
    this.onFailure = undefined;
    this.child.stdin.end();
    if (!this.isClosed && !this.failure)
      await once(this.child, 'close', { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
    this.kill();
  }

  private async list(request: Request): Promise<string[]> {
    const reply = await this.ask(request);
    if (reply && 'names' in reply) return reply.names;
    throw this.fail(`refused ${request.code}${reply?.code === 'Error' ? `: ${reply.reason}` : '.'}`);
  }

  /**
   * A board need not answer an action. The list of actions is asked for straight after, so its arrival shows that
   * no other answer is coming, with no waiting.
   */
  private exchange(request: Request): Promise<Reply | undefined> {
    if (this.failure) return Promise.reject(this.failure);
    const isAction = request.code === 'Action_board';
    const timer = setTimeout(
      () => this.fail(`hangs: ${this.seconds} s passed${this.unanswered()}`),
      this.seconds * 1000,
    );
    return new Promise<Reply | undefined>((resolve, reject) => {
      let answer: Reply | undefined;
      const hear = (reply: Reply): void => {
        const isFollowUp = isAction && reply.code === 'Action_list';
        if (reply.code === 'Action_list') this.actions = reply.names;
        if (!isFollowUp && (answer || !answers(reply, request)))
          return void this.fail(
            `answered ${writeMessage(answer ? ACTION_LIST : request)} with ${reply.code}.`,
          );
        if (!isFollowUp) answer = reply;
        if (isAction && !isFollowUp) return;
        this.waiting = undefined;
        resolve(answer);
      };
      this.waiting = { request, hear, reject };
      this.child.stdin.write(writeMessage(request) + (isAction ? writeMessage(ACTION_LIST) : ''));
    }).finally(() => clearTimeout(timer));
  }

  private receive(text: string): void {
    for (const reply of this.reader.read(text)) {
      const { waiting } = this;
      const when = waiting ? ` in answer to ${writeMessage(waiting.request)}` : '';
      if (reply instanceof PlayoutError) this.fail(`sent nonsense${when}: ${reply.message}`);
      else if (waiting) waiting.hear(reply);
      else this.fail(`sent ${reply.code} when nothing was asked.`);
    }
  }

  private unanswered(): string {
    const { unfinished } = this.reader;
    if (!this.waiting) return '.';
    const start = unfinished && ` It sent ${quoted(unfinished)}, which is not a whole message.`;
    return ` with no answer to ${writeMessage(this.waiting.request)}.${start}`;
  }

  private fail(what: string): PlayoutError {
    if (this.failure) return this.failure;
    this.failure = new PlayoutError(`The board ${what}`);
    this.onFailure?.(this.failure);
    this.waiting?.reject(this.failure);
    this.waiting = undefined;
    this.kill();
    return this.failure;
  }

  private kill(): void {
    const { child } = this;
    if (this.isClosed || child.pid === undefined) return;
    this.isClosed = true;
    for (const stream of child.stdio) stream?.destroy();
    try {
      if (HAS_GROUPS) process.kill(-child.pid, 'SIGKILL');
      else spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
    } catch {
      // It has ended already.
    }
  }
}
