import { createRequire } from 'node:module';
import type { Game } from 'boardgame.io';
import { assign, createActor, setup } from 'xstate';
import { randomBelow, type Ending } from '../sample.ts';

/** Each Square holds 0, or the number of a player: 1 or 2. */
type Marks = number[];

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

function hasLine(marks: Marks, player: number): boolean {
  return LINES.some(
    (line) => marks[line[0]] === player && marks[line[1]] === player && marks[line[2]] === player,
  );
}

/** Marks empty Squares at random. `mark` gives the first player's score once the game is over. */
function randomGame(mark: (square: number) => number | undefined): Ending {
  const empty = [0, 1, 2, 3, 4, 5, 6, 7, 8];
  for (let moves = 1; ; moves++) {
    const at = randomBelow(10 - moves);
    const score = mark(empty[at]);
    if (score !== undefined) return { moves, score };
    empty[at] = empty[9 - moves];
  }
}

function scoreOf(marks: Marks, mover: number): number | undefined {
  if (hasLine(marks, mover)) return 2 - mover;
  return marks.includes(0) ? undefined : 0.5;
}

const machine = setup({
  types: {
    context: {} as { marks: Marks; player: number; score?: number },
    events: {} as { type: 'mark'; square: number },
  },
}).createMachine({
  context: { marks: Array<number>(9).fill(0), player: 1 },
  initial: 'playing',
  states: {
    playing: {
      always: { guard: ({ context }) => context.score !== undefined, target: 'over' },
      on: {
        mark: {
          guard: ({ context, event }) => context.marks[event.square] === 0,
          actions: assign(({ context: { marks, player }, event }) => {
            const marked = marks.with(event.square, player);
            return { marks: marked, player: 3 - player, score: scoreOf(marked, player) };
          }),
        },
      },
    },
    over: { type: 'final' },
  },
});

export function xstateGame(): Ending {
  const actor = createActor(machine).start();
  return randomGame((square) => {
    actor.send({ type: 'mark', square });
    return actor.getSnapshot().context.score;
  });
}

/** The bare reducer, as boardgame.io's own bots use it: no client, no undo, and no checks for development. */
export function boardgameGames(): () => Ending {
  process.env.NODE_ENV = 'production';
  // Its entry points are folders, which only `require` can load.
  const { CreateGameReducer, InitializeGame, ProcessGameConfig } = createRequire(import.meta.url)(
    'boardgame.io/internal',
  ) as typeof import('boardgame.io/internal');
  const rules: Game<{ marks: Marks }> = {
    setup: () => ({ marks: Array<number>(9).fill(0) }),
    disableUndo: true,
    turn: { maxMoves: 1 },
    moves: {
      mark: ({ G, playerID }, square: number) =>
        G.marks[square] === 0 ? { marks: G.marks.with(square, Number(playerID) + 1) } : 'INVALID_MOVE',
    },
    endIf: ({ G, ctx }) => {
      const score = scoreOf(G.marks, Number(ctx.currentPlayer) + 1);
      return score === undefined ? undefined : { score };
    },
  };
  const game = ProcessGameConfig(rules);
  const [reduce, start] = [CreateGameReducer({ game }), InitializeGame({ game, numPlayers: 2 })];
  return () => {
    let state = start;
    return randomGame((square) => {
      const payload = { type: 'mark', args: [square], playerID: state.ctx.currentPlayer, credentials: '' };
      state = reduce(state, { type: 'MAKE_MOVE', payload });
      return state.ctx.gameover?.score;
    });
  };
}
