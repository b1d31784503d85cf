import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import type { Command } from 'commander';
import { PlayoutError } from '../../index.ts';
import { counted } from '../../protocols/counted.ts';
import { differenceOf } from '../../protocols/grt/difference.ts';
import { writeMessage } from '../../protocols/grt/messages.ts';
import { readSuite, SUITE_HEADING, writeExchange, type SuiteStep } from '../../protocols/grt/suite.ts';
import { BoardProcess } from '../../server/board-process.ts';
import { serveRegress } from '../../server/regress-server.ts';
import { readRuleFile, writing } from '../../server/rule-files.ts';
import { FAULT } from '../exit.ts';
import { showPage, siteFolder } from '../show-page.ts';
import { print, printable, printJson, report } from '../terminal.ts';

interface RegressOptions {
  record?: string;
  timeout: number;
  port?: number;
  browser: boolean;
  json?: boolean;
}

interface Difference {
  step: number;
  line: number;
  request: string;
  expected: string | null;
  got: string | null;
  details: string[];
}

type Recorder = (text: string) => void;

/** After the first, most differences follow from it. */
const SHOWN_DIFFERENCES = 3;

export default async function regress(
  words: string[],
  options: RegressOptions,
  self: Command,
): Promise<void> {
  // Commander drops the "--" that parts the suite from the command.
  const dashes = process.argv.indexOf('--', 2);
  const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const [file, extra] = words.slice(0, words.length - command.length);
  if (command.length === 0 || extra !== undefined)
    self.error(`error: put -- before the board's command, as in: playout regress [SUITE] -- playout grt go`);
  if (file === undefined && options.json) self.error('error: --json needs a suite to replay');
  const steps = file === undefined ? [] : loadSuite(file, options.record !== undefined);

  // The board is in a process group of its own, which is ended as this process exits.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.exit(process.exitCode ?? 128 + constants.signals[signal]));
  const record = recorder(options.record);
  const board = await BoardProcess.start(command, {
    seconds: options.timeout,
    onRemark: (text) => process.stderr.write(printable(text)),
  });
  try {
    if (file === undefined) return await showBoard(board, command, record, options);
    conclude(file, steps, await replay(file, steps, board, record, options), options);
  } catch (error) {
    await board.stop();
    throw error;
  }
  await board.stop();
}

function loadSuite(file: string, isRecording: boolean): SuiteStep[] {
  const steps = readSuite(readRuleFile(file).text, file);
  if (steps.length === 0) throw new PlayoutError(`"${file}" has no requests.`);
  if (isRecording) return steps;
  const open = steps.find(({ request, reply }) => !reply && request.code !== 'Action_board');
  const lacking = open ?? (steps.some(({ reply }) => reply) ? undefined : steps[0]);
  if (!lacking) return steps;
  throw new PlayoutError(
    `${file}:${lacking.line}: This request has no reply to compare. Add one, or fill them in with --record.`,
  );
}

/** Writes as it goes, so that nothing is lost whatever ends the command. It never replaces a file, or leaves an empty suite. */
function recorder(file: string | undefined): Recorder {
  if (file === undefined) return () => {};
  writing(file, () => writeFileSync(file, SUITE_HEADING, { flag: 'wx' }));
  const discard = (): void => rmSync(file, { force: true });
  process.once('exit', discard);
  return (text) => {
    process.off('exit', discard);
    writing(file, () => appendFileSync(file, text));
  };
}

async function showBoard(
  board: BoardProcess,
  command: string[],
  record: Recorder,
  { port = 0, browser }: RegressOptions,
): Promise<void> {
  // The server stays, so that the page can say what happened and save what was recorded.
  board.onFailure = ({ message }) => {
    report(`playout: ${message}`);
    process.exitCode = FAULT;
  };
  await showPage(
    await serveRegress({ site: siteFolder(), port, board, command: command.join(' '), record }),
    browser,
  );
}

async function replay(
  file: string,
  steps: SuiteStep[],
  board: BoardProcess,
  record: Recorder,
  { json }: RegressOptions,
): Promise<Difference[]> {
  const differences: Difference[] = [];
  for (const [index, { line, request, reply: expected }] of steps.entries()) {
    const place = `${file}:${line}: step ${index + 1}`;
    const reply = await board.ask(request).catch((error: Error) => {
      throw new PlayoutError(`${place}: ${error.message}`);
    });
    record(writeExchange({ request, reply }));
    const details = differenceOf(expected, reply);
    if (details.length === 0) continue;
    const [asked, due, got] = [request, expected, reply].map((message) => message && writeMessage(message));
    differences.push({
      step: index + 1,
      line,
      request: asked ?? '',
      expected: due ?? null,
      got: got ?? null,
      details,
    });
    if (!json && differences.length <= SHOWN_DIFFERENCES)
      print([`${place} differs: ${asked}`, ...details].join('\n  '));
  }
  return differences;
}

function conclude(
  file: string,
  { length }: SuiteStep[],
  differences: Difference[],
  { json }: RegressOptions,
): void {
  const [first] = differences;
  if (first) process.exitCode = FAULT;
  if (json) return printJson({ steps: length, differences });
  const found =
    counted(differences.length, 'difference') + (first ? `, the first at step ${first.step}` : '');
  print(`${file}: ${counted(length, 'step')}, ${found}`);
}
