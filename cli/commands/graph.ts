import { GraphError } from '../../charts/graph/graph-error.ts';
import { layOutGraph } from '../../charts/graph/graph-layout.ts';
import { graphSvg } from '../../charts/graph/graph-svg.ts';
import { graphDot, graphMermaid } from '../../charts/graph/graph-text.ts';
import {
  dependencyGraph,
  relationsTo,
  type DependencyGraph,
  type GraphOptions,
} from '../../charts/graph/graph.ts';
import { PlayoutError, type Program } from '../../index.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { print, printJson } from '../terminal.ts';
import { named } from './chart.ts';

const FORMATS = {
  svg: (found: DependencyGraph, selected?: string): string => graphSvg(layOutGraph(found), selected),
  dot: graphDot,
  mermaid: graphMermaid,
};

interface Options extends ProgramOptions, GraphOptions {
  format: keyof typeof FORMATS;
  select?: string;
}

export default async function graph(names: string[], options: Options): Promise<void> {
  const found = graphOf(await loadProgram(names, options), options);
  const selected =
    options.select === undefined
      ? undefined
      : named(options.select, new Map(found.nodes.map(({ id }) => [id, id])));
  if (!options.json) return print(FORMATS[options.format](found, selected));
  const relations = relationsTo(found, selected);
  printJson({ ...found, nodes: found.nodes.map((node) => ({ ...node, relation: relations.get(node.id) })) });
}

function graphOf({ analysis }: Program, options: GraphOptions): DependencyGraph {
  try {
    return dependencyGraph(analysis, options);
  } catch (error) {
    throw error instanceof GraphError ? new PlayoutError(error.message) : error;
  }
}
