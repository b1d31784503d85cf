import { createInterface, type Interface } from 'node:readline';
import { Duplex } from 'node:stream';
import type { Game, Round } from '../../index.ts';
import { utf8Decoder } from '../../server/rule-files.ts';
import { EventScript, withoutComment } from '../event-script.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import { loadStrategy, type StrategyFlags } from '../load-strategy.ts';
import { print, printJson, report } from '../terminal.ts';
import { happeningsText, stateLines, viewText, whichNextText } from '../view-text.ts';

interface RunOptions extends StrategyFlags {
  strict?: boolean;
}

const HELP = 'Type an event or a move, or: moves, board, state, undo, redo, help, quit.';

/** Lines that ask about the game and change nothing. */
const QUESTIONS = new Map<string, (game: Game) => string>([
  ['moves', movesText],
  ['board', viewText],
  ['state', (game) => stateLines(game).join('\n')],
  ['help', () => HELP],
]);

export default async function run(names: string[], options: RunOptions): Promise<void> {
  const program = await loadProgram(names, options);
  const script = new EventScript(
    program.start({ ...options, strategy: await loadStrategy(program, options) }),
  );
  const isTerminal = process.stdin.isTTY;
  // Standard output is kept for the JSON, so a person at the keyboard is answered on standard error.
  const say = (text: string): void => {
    if (text !== '' && (isTerminal || !options.json)) (options.json ? report : print)(text);
  };
  const input = isTerminal ? createInterface(process.stdin, process.stderr) : pipedLines();
  say(happeningsText(script.game.startTrace));
  if (isTerminal) say(`${viewText(script.game)}\n${HELP}`);
  let line = 0;
  for await (const typed of isTerminal ? prompted(input) : input) {
    line++;
    const text = withoutComment(typed);
    const question = QUESTIONS.get(text.toLowerCase());
    if (text.toLowerCase() === 'quit') break;
    if (question) say(question(script.game));
    if (question || text === '') continue;
    const found = script.play(text, line);
    if (Array.isArray(found)) {
      say(happeningsText(found));
      say(waitingText(script.game) || (isTerminal ? viewText(script.game) : ''));
    } else report(`line ${line}: refused: ${found.message}`);
  }
  input.close();
  process.stdin.destroy();
  if (options.json) printJson(summary(script));
  else if (!isTerminal) say(viewText(script.game));
  if (options.strict && script.refused.length > 0) process.exitCode = FAULT;
}

/** Each line as it comes, so that another program can hold a dialogue through pipes. */
function pipedLines(): Interface {
  const decode = utf8Decoder('The event script');
  const text = Duplex.from(async function* (parts: AsyncIterable<Buffer>) {
    for await (const bytes of parts) yield decode(bytes, true);
    yield decode();
  });
  return createInterface({ input: process.stdin.pipe(text), crlfDelay: Infinity });
}

async function* prompted(input: Interface): AsyncGenerator<string> {
  input.prompt();
  for await (const line of input) {
    yield line;
    input.prompt();
  }
}

function summary(script: EventScript): object {
  const { game } = script;
  const texts = (items: { text: string }[]): string[] => items.map(({ text }) => text);
  return {
    state: game.state,
    position: game.position,
    moves: texts(game.moves()),
    result: game.result,
    refused: script.refused,
    trace: texts(script.trace),
    turn: game.turn,
    status: game.view().status,
    actions: texts(game.actions()),
    pending: texts(game.pending),
    choices: choicesOf(game),
    seed: game.seed,
  };
}

function choicesOf(game: Game): Round['choices'] {
  return game.choices.map(({ event, rule }) => ({ text: event.text, rule }));
}

function movesText(game: Game): string {
  const lines = [...game.moves(), ...game.actions()].map(({ text }) => text);
  return lines.join('\n') || 'Nothing is offered.';
}

/** What a transaction that is not finished needs next. */
function waitingText(game: Game): string {
  if (game.choices.length > 0) return whichNextText(choicesOf(game));
  return game.pending.length > 0 ? `The move goes on with one of:\n${movesText(game)}` : '';
}
