import { ELAPSE, PlayoutError, type Program } from '../../index.ts';
import { agree, moveKeys, Pair, stepKeys } from './compare.ts';
import { Dice } from './generators/dice.ts';
import { eventKey, Oracle, Refused, type Event, type State } from './interpreter/oracle.ts';

export interface WalkOptions {
  plies: number;
  /** How often to compare perft to depth 2, in percent. */
  perft?: number;
  /** Events to try besides those on offer. */
  extras?: Event[];
  /** Goes on where some superstep never ends, which is slow. */
  isPatient?: boolean;
  /** Told of each thing that the walk met. */
  note?: (feature: string) => void;
}

export const elapse = (seconds: number): Event => ({ verb: ELAPSE, sender: null, args: { seconds } });

/** The least and the most that perft to depth 2 can be, since it follows one course of chance. */
function perftBounds(oracle: Oracle, state: State): number[] {
  const counts = oracle
    .moves(state)
    .map(({ outcomes }) => outcomes.map((each) => oracle.moves(each.state).length));
  return [Math.min, Math.max].map((end) => counts.reduce((sum, each) => sum + end(...each), 0));
}

function compareOffers({ game, oracle, state }: Pair, { note }: WalkOptions): void {
  agree('moves', moveKeys(game.moves() as never), moveKeys(oracle.moves(state)));
  const actions: string[] = [];
  for (const event of oracle.offered(state)) {
    const verdict = oracle.play(state, event);
    const refusal = game.explain(event as never);
    if (verdict instanceof Refused) note?.(`refusal ${verdict.kind}`);
    else if (oracle.isAction(state, event)) actions.push(eventKey(event));
    if (verdict instanceof Refused === (refusal !== null)) continue;
    agree(
      `verdict on ${eventKey(event)}`,
      refusal?.message,
      verdict instanceof Refused ? verdict.message : stepKeys(verdict[0].trace),
    );
  }
  const listed = game.model.players.flatMap((player) => game.actions(player));
  agree('actions', moveKeys(listed as never), game.model.players.length > 0 ? actions.toSorted() : []);
}

/** Whether the engine and the oracle both refuse to start. */
function cannotStart(program: Program, seed: number, oracle: Oracle): boolean {
  try {
    oracle.starts();
    return false;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.kind === 'step-limit') return true;
  }
  try {
    program.start({ seed });
    // Only some courses of chance are refused, and nothing says that the engine must try the others.
    agree(
      'start',
      program.analysis.specification.charts.length > 0 && /random|pick/.test(JSON.stringify(program.charts)),
      true,
    );
  } catch (error) {
    if (!(error instanceof PlayoutError)) throw error;
  }
  return true;
}

/** Plays random events on the engine and the oracle, compares all at each step, and says how many were played. */
export function walk(
  program: Program,
  seed: number,
  options: WalkOptions,
  oracle = new Oracle(program.specification),
): number {
  const { plies, perft = 0, extras = [], note } = options;
  if (cannotStart(program, seed, oracle)) return 0;
  const dice = new Dice(seed);
  const pair = new Pair(program, seed, oracle);
  const { game } = pair;
  const log: string[] = [];
  try {
    for (let ply = 0; ply <= plies; ply++) {
      pair.compareStates();
      const isDeep = dice.percent(perft);
      const bounds = isDeep ? perftBounds(oracle, pair.state) : [];
      for (const event of [...oracle.offered(pair.state), ...extras]) oracle.play(pair.state, event);
      if (oracle.endless.count > 0 && !options.isPatient) break;
      if (pair.states.length === 1) {
        compareOffers(pair, options);
        if (isDeep) {
          const [[least, most], count] = [bounds, game.perft(2)];
          agree('perft', count, Math.min(Math.max(count, least), most));
          agree(
            'moves when exploring',
            game.explore((explorer) => explorer.list()),
            oracle.moves(pair.state).length,
          );
          note?.('perft');
        }
      }
      if (game.result) note?.('result');
      const isPaused = oracle.isPaused(pair.state);
      const events = [...oracle.offered(pair.state), ...(isPaused ? [] : extras)];
      if (events.length === 0 || game.result || ply === plies) break;
      const event = dice.of(events);
      const isAction = oracle.isAction(pair.state, event);
      const [turn] = [game.turn];
      log.push(eventKey(event));
      if (pair.play(event)) log.pop();
      else if (isAction) note?.('action');
      else if (event.verb === ELAPSE) note?.(pair.answers.length > 1 ? 'time' : 'idle time');
      else if (turn !== null && event.sender !== turn) note?.('move out of turn');
      if (oracle.isPaused(pair.state)) note?.(game.turn === event.sender ? 'pause' : 'reply');
      for (const { rule } of pair.answers) if (rule) note?.(`rule ${rule}`);
    }
  } catch (error) {
    (error as Error).message += `\n  after: ${log.join('; ')}`;
    throw error;
  }
  return log.length;
}
