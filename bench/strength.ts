import { PARTNER } from '../charts/model/model.ts';
import { bundled } from '../games/index.ts';
import { chooseMove, train, type Game, type Learnt, type Program } from '../index.ts';
import { duel, timed, type Contestant, type Score } from './duel.ts';
import { options } from './options.ts';
import { stockfish } from './peers/stockfish.ts';
import { bundledProgram } from './programs.ts';
import type { Figure, Row } from './row.ts';

/** Milliseconds of CPU time for a move, where `best` and `mcts` have the same. */
const EQUAL_TIME = 20;
/** Against `random`, `best` has this effort. */
const EFFORT = { usual: 50, naval: 200 };
const gamesOf = (usual: number): number => options.games ?? (options.quick ? 2 : usual);

/** A draw is one share among the sides, and so is the target unless it is given. One who plays alone must win. */
function figureOf(what: string, { won, drawn, lost }: Score, target?: number, sides = 2): Figure {
  const share = sides > 1 ? 1 / sides : 0;
  const value = (100 * (won + drawn * share)) / (won + drawn + lost);
  const atLeast = target ?? (100 * share || 1);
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

/** Unlike the bot `random`, it does not put each of thousands of moves into words. */
const anyMove: Contestant = (game) =>
  game.explore((explorer) => {
    explorer.seed(10_000 * game.seed + game.history.length);
    const count = explorer.list();
    return count === 0 ? undefined : explorer.move(explorer.random(count));
  });

/** The games against each opponent, and the scores that are asked for where they are more than an even share. */
interface Trial {
  mcts: number;
  random: number;
  overMcts?: number;
  overRandom?: number;
  /** The most penalty points that `best` may take, in percent of the mean of the others'. */
  penalty?: number;
}

const USUAL: Trial = { mcts: 10, random: 10 };
const DECISIVE: Partial<Trial> = { mcts: 20, overMcts: 90 };
const TRIALS: Record<string, Partial<Trial>> = {
  chess: DECISIVE,
  draughts: DECISIVE,
  xiangqi: DECISIVE,
  breakthrough: DECISIVE,
  naval: { mcts: 0, random: 20, overRandom: 95 },
  backgammon: { random: 100, overRandom: 90 },
  hearts: { mcts: 4, random: 12, penalty: 50 },
  spades: { mcts: 8, random: 8 },
  'crazy-eights': { mcts: 12, random: 12 },
  'liars-dice': { mcts: 30, random: 30 },
  goofspiel: { mcts: 30, random: 30 },
  leduc: { mcts: 100, random: 100 },
  pentominoes: { mcts: 40, random: 40 },
  'chinese-checkers': { mcts: 4, random: 4 },
  klondike: { mcts: 0 },
};

/** A game that ships no weights has only a short training. */
async function againstBots(name: string): Promise<Figure[]> {
  const { mcts, random, overMcts, overRandom, penalty } = { ...USUAL, ...TRIALS[name] };
  const program = bundledProgram(name);
  const { players } = program.model;
  const learnt = bundled.get(name)?.learnt ?? train(program);
  const sides = program.model.properties.some(({ id }) => id === PARTNER)
    ? players.length / 2
    : players.length;
  const effort = name === 'naval' ? EFFORT.naval : EFFORT.usual;
  const points = { own: 0, others: 0 };
  const count = ({ state }: Game, _: Score, seat: string): void => {
    for (const player of players) points[player === seat ? 'own' : 'others'] += Number(state[player].score);
  };
  const steady: Contestant = (game) => chooseMove(game, { bot: 'best', learnt, effort });
  const score = await duel(program, [steady, anyMove], gamesOf(random), penalty ? count : undefined);
  const figures = [figureOf(`\`${name}\`, against \`random\``, score, overRandom, sides)];
  if (penalty) {
    const value = (100 * points.own * (players.length - 1)) / points.others;
    figures.push({
      what: `\`${name}\`, its points beside a random player's`,
      value,
      unit: '%',
      atMost: penalty,
    });
  }
  if (mcts === 0) return figures;
  const contestants = [best(program, learnt, EQUAL_TIME), timed({ bot: 'mcts' }, EQUAL_TIME)];
  const against = await duel(program, contestants, gamesOf(mcts));
  return [...figures, figureOf(`\`${name}\`, against \`mcts\``, against, overMcts, sides)];
}

export const STRENGTH: Row[] = [
  { name: 'Stockfish', keys: ['stockfish'], isLong: true, measure: againstStockfish },
  ...[...bundled]
    .filter(
      ([name, { family }]) => !['Systems to verify', 'Other programs'].includes(family) || name in TRIALS,
    )
    .map(([name]) => ({
      name: `best at ${name}`,
      keys: ['strength', `strength-${name}`],
      isLong: true,
      measure: () => againstBots(name),
    })),
];
