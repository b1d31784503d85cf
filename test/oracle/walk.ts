import { compileToPlay, ELAPSE, PlayoutError, ReadingMemory, type Game, type Program } from '../../index.ts';
import { OPTIMISATION_SETS } from '../support/programs.ts';
import { agree, Mismatch, moveKeys, Pair, stepKeys } from './compare.ts';
import { Dice } from './generators/dice.ts';
import { eventKey, Oracle, Refused, type Event, type State } from './interpreter/oracle.ts';

export interface WalkOptions {
  plies: number;
  /** How often to compare perft to depth 2, in percent. */
  perft: number;
  /** Events to try besides those on offer. */
  extras?: Event[];
}

export function elapse(seconds: number): Event {
  return { verb: ELAPSE, sender: null, args: { seconds } };
}

/** With every optimisation, with none, and a third that the walk makes use its direct code. */
export function inEveryMode({ sources, options }: Program): Program[] {
  const [all, none] = OPTIMISATION_SETS;
  const memory = options.memory ?? new ReadingMemory();
  return [all, none, all].map(
    (optimisations) => compileToPlay(sources, { ...options, memory, optimisations }).program!,
  );
}

/** The oracle, unless the rules for the start are refused. Without chance, the engine must then refuse too. */
export function startingOracle(program: Program): Oracle | undefined {
  const oracle = new Oracle(program.specification);
  try {
    // Only the first few draws are varied, since a deal has too many outcomes.
    oracle.starts((trace) => trace.length < 4);
    return oracle;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.kind === 'step-limit' || /"random"|"pick"/.test(JSON.stringify(program.charts)))
      return undefined;
  }
  try {
    program.start();
  } catch (error) {
    if (error instanceof PlayoutError) return undefined;
  }
  throw new Mismatch('Only the oracle refuses the start.');
}

/** The least and the most that perft to depth 2 can be, since it follows one course of chance. */
function perftBounds(oracle: Oracle, state: State): number[] {
  const counts = oracle
    .moves(state)
    .map(({ outcomes }) => outcomes.map((each) => oracle.moves(each.state).length));
  return [Math.min, Math.max].map((end) => counts.reduce((sum, each) => sum + end(...each), 0));
}

/** `play` accepts an event on offer just if the oracle does, and the lists hold just those. */
function compareOffers({ oracle, state, games }: Pair, met: Set<string>): void {
  const actions: string[] = [];
  for (const event of oracle.offered(state)) {
    const verdict = oracle.play(state, event);
    const isRefused = verdict instanceof Refused;
    if (isRefused) met.add(`refusal: ${verdict.kind}`);
    else if (oracle.isAction(state, event)) actions.push(eventKey(event));
    for (const refusal of games.map((game) => game.explain(event as never))) {
      if (isRefused === (refusal !== null)) continue;
      agree(
        `verdict on ${eventKey(event)}`,
        refusal?.message ?? 'legal',
        isRefused ? verdict.message : stepKeys(verdict[0].trace),
      );
    }
  }
  const moves = moveKeys(oracle.moves(state));
  for (const game of games) {
    agree('moves', moveKeys(game.moves()), moves);
    if (game.model.players.length > 0)
      agree(
        'actions',
        moveKeys(game.model.players.flatMap((player) => game.actions(player))),
        actions.toSorted(),
      );
  }
}

function compareSearches(game: Game, [least, most]: number[]): void {
  const listed = game.explore((explorer) =>
    Array.from({ length: explorer.list() }, (_, index) => explorer.move(index)),
  );
  agree('moves of a search', moveKeys(listed), moveKeys(game.moves()));
  const count = game.perft(2);
  agree('perft', count, Math.min(Math.max(count, least), most));
}

/** What an event that has just been played shows to have been at work. */
function featuresOf({ oracle, game, answers, state }: Pair, before: State, event: Event): (string | false)[] {
  const turn = oracle.turn(before);
  const isAction = oracle.isAction(before, event);
  const outcomes = oracle.play(before, event);
  return [
    isAction && 'action',
    !isAction && turn !== null && event.sender !== null && event.sender !== turn && 'move out of turn',
    event.verb === ELAPSE && answers.length > 1 && 'time',
    !(outcomes instanceof Refused) && outcomes.length > 1 && 'chance',
    oracle.isPaused(state) && (game.turn === event.sender ? 'pause' : 'reply'),
    answers.some(({ verb }) => verb === 'stops') && 'stop',
    answers.some(({ verb }) => verb === '#capture') && 'capture',
    answers.some(({ property }) => property === 'piece.level') && 'property of a piece',
    game.result !== null && 'result',
  ];
}

/**
 * Plays random events on the engine and the oracle, and compares all that they say at each step. Gives the events
 * that were played, and the features that it met.
 */
export function walk(programs: Program[], seed: number, { plies, perft, extras = [] }: WalkOptions) {
  const played: string[] = [];
  const met = new Set<string>();
  const oracle = startingOracle(programs[0]);
  if (!oracle) return { played, met };
  const dice = new Dice(seed);
  const pair = new Pair(programs, seed, oracle);
  try {
    for (let ply = 0; ; ply++) {
      const { state, games } = pair;
      const events = [
        ...oracle.offered(state),
        ...(oracle.isPaused(state) || oracle.result(state) ? [] : extras),
      ];

      const legal = events.filter((event) => !(oracle.play(state, event) instanceof Refused));
      const isDeep = perft > 0 && (ply === 0 || dice.percent(perft));
      const bounds =
        oracle.endless.count === 0 &&
        oracle.moves(state).length <= 30 &&
        isDeep &&
        perftBounds(oracle, state);
      if (oracle.endless.count > 0) break;
      for (const game of games) pair.compareStates(game);
      if (pair.states.length === 1) {
        compareOffers(pair, met);
        // The first game is never searched, so that it keeps to the scheduler.
        if (bounds) for (const game of games.slice(1)) compareSearches(game, bounds);
      }
      if (legal.length === 0 || ply === plies) break;
      // A refused event must leave no mark on what follows.
      const refused = events.filter((event) => !legal.includes(event));
      if (refused.length > 0 && pair.states.length === 1) pair.play(dice.of(refused));
      const [first, second] = [dice.of(legal), dice.of(legal)];
      // An action often ends the game, so it is chosen less often.
      const event = oracle.isAction(state, first) ? second : first;
      played.push(eventKey(event));
      if (pair.play(event)) played.pop();
      else for (const feature of featuresOf(pair, state, event)) if (feature) met.add(feature);
      for (const { rule } of pair.answers) if (rule) met.add(rule);
    }
  } catch (error) {
    (error as Error).message += `\n  after: ${played.join('; ')}`;
    throw error;
  }
  return { played, met };
}
