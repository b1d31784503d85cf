import type { Game, Round, View } from '../index.ts';
import type { Scene } from '../protocols/session.ts';
import { boardLines } from './board-text.ts';
import { tableLines } from './table-text.ts';

/** Of a game that is come upon in the middle, only the last few messages are news. */
const RECALLED = 5;

/** The game as an onlooker who sees everything has it. */
export function viewText(game: Game): string {
  const view = game.view();
  return sceneText({ model: game.model, view, state: (view.board ?? view.table) ? undefined : game.state });
}

/** The board, the table and the displays, or every property if there are none; the messages since `before`; the status. */
export function sceneText(
  { model, view, state }: Pick<Scene, 'model' | 'view' | 'state'>,
  before?: View,
): string {
  const { board, displays, status, messages } = view;
  const shown = displays.map(({ label, value }) => `${label}: ${value ?? 'nothing'}`);
  const lines = state
    ? stateLines({ state })
    : [...(board ? boardLines(board, model) : []), ...tableLines(view), ...shown];
  const news = messages.slice(before?.messages.length ?? -RECALLED).map(({ text }) => `! ${text}`);
  return [...lines, ...news, status].filter(Boolean).join('\n');
}

export function stateLines({ state }: Pick<Game, 'state'>): string[] {
  return Object.entries(state).flatMap(([object, values]) =>
    Object.entries(values).map(([property, value]) => `${object} ${property}: ${value ?? 'nothing'}`),
  );
}

/** What came from outside stands at the margin, and what the rules did is indented under it. */
export function happeningsText(trace: Round['happened']): string {
  return trace.map(({ text, rule }) => (rule === null ? text : `  ${text}  [${rule}]`)).join('\n');
}

export function whichNextText(choices: Round['choices']): string {
  const lines = choices.map(({ text, rule }, index) => `${index + 1}) ${text}  [${rule}]`);
  return ['Which happens next?', ...lines].join('\n');
}
