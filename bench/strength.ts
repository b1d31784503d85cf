import { readFileSync } from 'node:fs';
import { bundled } from '../games/index.ts';
import { chooseMove, train, type Learnt, type Program } from '../index.ts';
import { duel, timed, type Contestant, type Score } from './duel.ts';
import { options } from './options.ts';
import { stockfish } from './peers/stockfish.ts';
import { bundledProgram, programOf } from './programs.ts';
import type { Figure, Row } from './row.ts';

/** Milliseconds of CPU time for a move, where `best` and `mcts` have the same. */
const EQUAL_TIME = 20;
const gamesOf = (usual: number): number => options.games ?? (options.quick ? 2 : usual);

function figureOf(what: string, { won, drawn, lost }: Score, atLeast: number): Figure {
  const value = (100 * (won + drawn / 2)) / (won + drawn + lost);
  return { what: `${what}: +${won} =${drawn} -${lost}`, value, unit: '%', atLeast };
}

/** Its first search compiles much, which is no part of a move's time. */
function best(program: Program, learnt: Learnt | undefined, milliseconds: number): Contestant {
  chooseMove(program.start({ seed: 0 }), { bot: 'best', learnt });
  return timed({ bot: 'best', learnt }, milliseconds);
}

async function againstStockfish(): Promise<Figure[]> {
  const [program, peer] = [bundledProgram('chess'), await stockfish(1800, 100)];
  const contestants = [best(program, bundled.get('chess')?.learnt, 500), peer.choose];
  const score = await duel(program, contestants, gamesOf(20), (_, { won, drawn, lost }) =>
    console.error(`+${won} =${drawn} -${lost}`),
  );
  peer.quit();
  const shallow = peer.depths.toSorted((one, other) => one - other)[Math.floor(peer.depths.length / 20)];
  return [
    figureOf('Chess at 0.5 s, against Stockfish at 1800', score, 50),
    { what: 'The depth that Stockfish reached in 19 moves of 20', value: shallow, unit: 'plies' },
  ];
}

/** A game that is not bundled is one of the tests', and has only a short training. */
function againstMcts(name: string, games: number, atLeast: number): Row {
  const measure = async (): Promise<Figure[]> => {
    const program = bundled.has(name)
      ? bundledProgram(name)
      : programOf(readFileSync(`test/programs/${name}.lsc`, 'utf8'));
    const learnt = bundled.get(name)?.learnt ?? train(program);
    const contestants = [best(program, learnt, EQUAL_TIME), timed({ bot: 'mcts' }, EQUAL_TIME)];
    return [
      figureOf(`\`${name}\`, against \`mcts\``, await duel(program, contestants, gamesOf(games)), atLeast),
    ];
  };
  return { name: `best at ${name}`, keys: ['strength', `strength-${name}`], isLong: true, measure };
}

async function againstRandom(): Promise<Figure[]> {
  const learnt = bundled.get('naval')?.learnt;
  const contestants: Contestant[] = [
    (game) => chooseMove(game, { bot: 'best', learnt, effort: 200 }),
    (game) =>
      game.explore((explorer) => {
        explorer.seed(1000 * game.seed + game.history.length);
        return explorer.move(explorer.random(explorer.list()));
      }),
  ];
  return [
    figureOf('`naval`, against `random`', await duel(bundledProgram('naval'), contestants, gamesOf(20)), 95),
  ];
}

export const STRENGTH: Row[] = [
  { name: 'Stockfish', keys: ['stockfish'], isLong: true, measure: againstStockfish },
  ...['chess', 'draughts', 'breakthrough'].map((name) => againstMcts(name, 30, 90)),
  ...['tic-tac-toe', 'connect-four', 'reversi', 'go'].map((name) =>
    againstMcts(name, name === 'go' ? 20 : 30, 50),
  ),
  { name: 'best at naval', keys: ['strength', 'strength-naval'], isLong: true, measure: againstRandom },
];
