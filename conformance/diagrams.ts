import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { elementsOf } from '../charts/model/walk.ts';
import {
  chartSvg,
  compile,
  dependencyGraph,
  layOutChart,
  relationsTo,
  type DependencyGraph,
  type Program,
} from '../index.ts';
import type { EdgeKind } from '../internal.ts';
import type { Finding } from './published-examples.ts';

/** The graph of the first published chess example, and a picture of every published sentence. */

const PIECES = ['Pawn', 'Rook', 'Knight', 'Bishop', 'Queen', 'King'].map((kind) => `${kind}PossiblePosition`);
const DISPLAYS = ['ShowScoreblack', 'ShowScorewhite', 'ShowNextTurn'];
const AFTER_A_MOVE = ['ChangeTurn', 'checkmate', 'BlkKingPosition', 'WteKingPosition'];

/** Worked out from the sentences, with no model and no host methods. */
const EDGES: Record<EdgeKind, Record<string, string[]>> = {
  causal: {
    user: ['SelectSource', 'SelectTarget', 'Newgame'],
    SelectSource: ['WrongTurn', 'WrongTurn2', ...PIECES],
    SelectTarget: ['CheckPossibility'],
    CheckPossibility: ['MovePiece'],
    MovePiece: AFTER_A_MOVE,
    ChangeTurn: DISPLAYS,
    WrongTurn: ['ResetBoard'],
    WrongTurn2: ['ResetBoard'],
  },
  unified: { SelectTarget: ['ResetBoard'], WrongTurn: ['WrongTurn2'] },
  data: {
    SelectSource: ['SelectTarget'],
    SelectTarget: ['SelectSource'],
    ResetBoard: ['SelectSource', 'SelectTarget'],
    ChangeTurn: ['WrongTurn', 'WrongTurn2', 'ShowNextTurn'],
  },
  blocking: {},
  legality: {},
};

function compared(name: string, found: string[], wanted: string[]): Finding {
  const passed = isDeepStrictEqual(found.toSorted(), wanted.toSorted());
  return {
    name,
    passed,
    detail: passed ? found.join(', ') : `expected ${wanted.join(', ')}; found ${found.join(', ')}`,
  };
}

function pairsOf({ edges }: DependencyGraph, wanted: string): string[] {
  return edges.filter(({ kind }) => kind === wanted).map(({ from, to }) => `${from} > ${to}`);
}

function exampleGraph({ analysis }: Program): Finding[] {
  const graph = dependencyGraph(analysis);
  const clusters = new Map(graph.nodes.map(({ id, cluster }) => [id, cluster]));
  const groups = [
    ['SelectSource', ...PIECES],
    ['ChangeTurn', ...DISPLAYS],
    ['MovePiece', ...AFTER_A_MOVE.slice(1)],
    ['WrongTurn', 'WrongTurn2', 'ResetBoard'],
  ];
  const communities = groups.map((group) => [...new Set(group.map((id) => clusters.get(id)))]);
  return [
    ...Object.entries(EDGES).map(([kind, targets]) =>
      compared(
        `Example 1 has just its ${kind} edges`,
        pairsOf(graph, kind),
        Object.entries(targets).flatMap(([from, all]) => all.map((to) => `${from} > ${to}`)),
      ),
    ),
    compared(
      'Example 1 unifies all writes of one property when arguments are ignored',
      pairsOf(dependencyGraph(analysis, { ignoreArguments: true }), 'unified'),
      [...pairsOf(graph, 'unified'), 'SelectSource > SelectTarget', 'SelectSource > ResetBoard'],
    ),
    compared(
      'Example 1 colours the neighbours of MovePiece',
      [...relationsTo(graph, 'MovePiece')].map((pair) => pair.join(' ')),
      ['MovePiece selected', 'CheckPossibility upstream', ...AFTER_A_MOVE.map((id) => `${id} downstream`)],
    ),
    {
      name: 'Example 1 has a community each for selecting, showing, moving and the wrong turn',
      passed:
        communities.every(({ length }) => length === 1) && new Set(communities.flat()).size === groups.length,
      detail: communities.join('; '),
    },
  ];
}

function pictures(file: string, text: string, { charts, model }: Program): Finding[] {
  const labels = text.match(/^\w+(?=:)/gm) ?? [];
  return labels.map((label) => {
    const chart = charts.find(({ name }) => name === label);
    const svg = chart ? chartSvg(layOutChart(chart, model)) : '';
    const missing = chart && elementsOf(chart).filter((_, index) => !svg.includes(`data-element="${index}"`));
    return {
      name: `${file}: ${label} is drawn`,
      passed: missing?.length === 0 && !/NaN|undefined|Infinity/.test(svg),
      detail: missing ? `${missing.length} elements left out` : 'There is no such chart.',
    };
  });
}

export function diagrams(sharedDir: string): Finding[] {
  return ['chess-example-1.lsc', 'constructs.lsc'].flatMap((file, index) => {
    const text = readFileSync(join(sharedDir, 'conformance', file), 'utf8');
    const { program, diagnostics } = compile([{ file, text }]);
    if (!program) return [{ name: `${file} is read`, passed: false, detail: diagnostics[0].message }];
    return [...(index === 0 ? exampleGraph(program) : []), ...pictures(file, text, program)];
  });
}
