import { PlayoutError, type Fact, type Game, type Program, type Refusal, type Result } from '../../index.ts';
import { AMEND, BY_RECORD } from '../../internal.ts';
import { conclusionOf, type Conclusion } from './conclusion.ts';
import type { Doubt, RecordedGame, RecordedStep, RecordFormat } from './format.ts';
import type { Rulebook } from './rulebook.ts';

/** How far a record got under the rules. */
export interface Reached {
  plies: number;
  position: string;
  result: Result | null;
  /** The result by the rules and the moves alone. */
  ruled: Result | null;
  score: string | null;
  remarks: string[];
  /** The rules that ended the game before the record did, each with the number of moves made by then. */
  endings: Map<string, number>;
  refused?: { move: string; rule: string | null; message: string };
}

type Move = Exclude<RecordedStep, { facts: unknown }>;
type Reason = Pick<Refusal, 'kind' | 'rule' | 'message'>;

function isMove(step: RecordedStep): step is Move {
  return typeof step === 'string' || 'events' in step;
}

function refusedFor(move: Move, { rule, message }: Reason): Reached['refused'] {
  return { move: typeof move === 'string' ? move : move.text, rule, message };
}

/** A game would go on to read such a word as English, and complain of the wrong thing. */
function foreign(format: RecordFormat, move: Move): Reason | undefined {
  const message = typeof move === 'string' ? format.whyNoMove?.(move) : undefined;
  return message === undefined ? undefined : { kind: 'unreadable', rule: null, message };
}

function falseSign(
  record: RecordedGame,
  format: RecordFormat,
  ply: number,
  ...[text, fault]: Parameters<Doubt>
): string {
  return `${format.nameMove(record, ply, text)} ${fault}.`;
}

/** A record's result is that of all its moves, so it says nothing of a game that stopped short. */
function endOf(
  program: Program,
  game: Game,
  record: RecordedGame,
  format: RecordFormat,
  isRefused: boolean,
): Conclusion {
  if (isRefused || record.error !== undefined)
    return { result: game.result, score: null, remarks: [], facts: [] };
  return conclusionOf(program, game, record, format);
}

/**
 * Plays with no trace and no history, and leaves `game` as it was. It gives nothing for a record that needs
 * `playWhole`: one with a step that the rules allow and the format cannot play quickly.
 */
export function playQuickly(
  program: Program,
  game: Game,
  record: RecordedGame,
  format: RecordFormat,
): Reached | undefined {
  const { model } = game;
  if (!format.playQuickly) return undefined;
  return game.explore((explorer) => {
    const endings = new Map<string, number>();
    let refused: Reached['refused'];
    let plies = 0;
    const signs: string[] = [];
    const doubt: Doubt = (...said) => signs.push(falseSign(record, format, plies, ...said));
    for (const step of record.steps) {
      if (typeof step !== 'string') return undefined;
      const mark = explorer.mark();
      const ending = explorer.isOver ? game.result?.rule : undefined;
      if (ending !== undefined) explorer.goOn();
      if (!format.playQuickly?.(model, explorer, step, doubt)) {
        // Where nothing at all can be played, as after a mate, it is the ending that refuses.
        if (ending !== undefined && game.moves().length === 0) explorer.rollback(mark);
        const refusal = foreign(format, step) ?? game.explain(step);
        if (!refusal) return undefined;
        refused = refusedFor(step, refusal);
        explorer.rollback(mark);
        break;
      }
      if (ending !== undefined && !endings.has(ending)) endings.set(ending, plies);
      plies++;
    }
    const position = format.positionAfter?.(game, plies, explorer) ?? game.position;
    const { result, score, remarks } = endOf(program, game, record, format, refused !== undefined);
    return {
      plies,
      position,
      result,
      ruled: game.result,
      score,
      remarks: [...signs, ...remarks],
      endings,
      refused,
    };
  });
}

/** A save may end in half a move, but a move that is written down must be whole. */
function reasonAgainst(game: Game, move: Move): Reason | undefined {
  try {
    const outcome = typeof move === 'string' ? game.play(move) : game.replay(move);
    if (!outcome.ok) return outcome.refusal;
    if (typeof move !== 'string' || outcome.status === 'played') return undefined;
    const [{ text }] = game.moves();
    game.undo();
    return {
      kind: 'unmet',
      rule: null,
      message: `The move is not complete: the rules ask for more, such as "${text}".`,
    };
  } catch (error) {
    if (error instanceof PlayoutError) return { kind: 'unreadable', rule: null, message: error.message };
    throw error;
  }
}

interface Attempt {
  program: Program;
  game: Game;
  signs: string[];
  plies: number;
  stop?: { index: number; step: Move; reason: Reason };
}

function amend(game: Game, facts: Fact[]): void {
  const outcome = game.amend(facts);
  if (!outcome.ok) throw new PlayoutError(outcome.refusal.message);
}

/** Whether an action, such as a resignation, or the record itself ended the game. */
function isEndChosen({ history, result }: Game): boolean {
  return (
    result?.rule === BY_RECORD || history.findLast(({ events }) => events[0].verb !== AMEND)?.isMove === false
  );
}

function playThrough(program: Program, record: RecordedGame, format: RecordFormat): Attempt {
  const { position, judges, secret, seed = 0 } = record;
  const game = program.start({ position, judges, seed, secret });
  let plies = 0;
  const signs: string[] = [];
  const doubt: Doubt = (...said) => signs.push(falseSign(record, format, plies, ...said));
  for (const [index, step] of record.steps.entries()) {
    if (!isMove(step)) {
      amend(game, step.facts);
      continue;
    }
    const before = game.history.length;
    // Only quick play looks at a move's signs.
    if (typeof step === 'string')
      game.explore((explorer) => format.playQuickly?.(game.model, explorer, step, doubt));
    const reason = foreign(format, step) ?? reasonAgainst(game, step);
    if (reason) return { program, game, signs, plies, stop: { index, step, reason } };
    if (game.history.length > before && (game.history[before].isMove || game.model.players.length === 0))
      plies++;
  }
  return { program, game, signs, plies };
}

/** Plays into a game with a history. To go on past an automatic ending, it leaves that rule out and starts again. */
export function playWhole(
  rulebook: Rulebook,
  record: RecordedGame,
  format: RecordFormat,
): Reached & { game: Game } {
  const endings = new Map<string, number>();
  const attempt = (...more: string[]): Attempt =>
    playThrough(
      rulebook.under(record.settings, [...(record.without ?? []), ...endings.keys(), ...more]),
      record,
      format,
    );
  let found = attempt();
  while (found.stop?.reason.kind === 'over' && !isEndChosen(found.game)) {
    const { rule } = found.stop.reason;
    if (rule === null || endings.has(rule)) break;
    const next = attempt(rule);
    if (next.stop && next.stop.index <= found.stop.index && next.stop.reason.kind !== 'over') {
      if (next.game.moves().length > 0) found.stop.reason = next.stop.reason;
      break;
    }
    endings.set(rule, found.plies);
    found = next;
  }
  const { program, game, signs, plies, stop } = found;
  const { position, result: ruled } = game;
  const refused = stop && refusedFor(stop.step, stop.reason);
  const { result, score, remarks, facts, action } = endOf(program, game, record, format, stop !== undefined);
  if (facts.length > 0) amend(game, facts);
  if (action) game.play(action);
  return { game, plies, position, result, ruled, score, remarks: [...signs, ...remarks], endings, refused };
}
