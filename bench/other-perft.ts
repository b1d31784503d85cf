import { perft as chessopsPerft } from 'chessops/debug';
import { defaultPosition } from 'chessops/variant';
import { options } from './options.ts';
import { rapidDraughtsPerft } from './peers/draughts.ts';
import { fairyPerft } from './peers/fairy-stockfish.ts';
import { leaves } from './perft.ts';
import { bundledProgram } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { median, race } from './timing.ts';

/** Perft of the games other than chess, from their starts. The counts are published ones. */

const BESIDE_LIBRARIES = [
  {
    name: 'atomic',
    depth: 5,
    count: 4_864_979,
    peer: 'chessops',
    play: () => chessopsPerft(defaultPosition('atomic'), 5),
  },
  {
    name: 'antichess',
    depth: 5,
    count: 2_732_672,
    peer: 'chessops',
    play: () => chessopsPerft(defaultPosition('antichess'), 5),
  },
  { name: 'draughts', depth: 9, count: 3_963_680, peer: 'rapid-draughts', play: () => rapidDraughtsPerft(9) },
];

const BESIDE_FAIRY = [
  { name: 'xiangqi', depth: 4, count: 3_290_240 },
  { name: 'shogi', depth: 5, count: 19_861_490 },
  { name: 'crazyhouse', depth: 5, count: 4_888_832 },
];

function ownPerft(name: string, depth: number): () => number {
  const program = bundledProgram(name, { without: ['Draws'] });
  return () => program.start().perft(depth);
}

async function besideFairy({ name, depth, count }: (typeof BESIDE_FAIRY)[number]): Promise<Figure[]> {
  const [own] = race([ownPerft(name, depth)], count);
  const times = [];
  for (let round = 0; round < (options.quick ? 1 : 3); round++) {
    const found = await fairyPerft(name, depth);
    expectSame('Fairy-Stockfish', found.count, count);
    times.push(found.time);
  }
  return [leaves(`Perft: ${name}, depth ${depth}`, count, [own, median(times)], 'Fairy-Stockfish', 1)];
}

export const OTHER_PERFT: Row[] = [
  ...BESIDE_LIBRARIES.map(({ name, depth, count, peer, play }) => ({
    name: `perft of ${name}`,
    keys: ['perft', name],
    measure: () => [
      leaves(`Perft: ${name}, depth ${depth}`, count, race([ownPerft(name, depth), play], count), peer, 2),
    ],
  })),
  ...BESIDE_FAIRY.map((work) => ({
    name: `perft of ${work.name}`,
    keys: ['perft', work.name],
    measure: () => besideFairy(work),
  })),
];
