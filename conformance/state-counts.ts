import { bundled } from '../games/index.ts';
import { compile, PlayoutError, verify } from '../index.ts';

/** John Tromp's counts of Connect Four positions, from ply 0. */
export const CONNECT_FOUR_POSITIONS = [
  1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275, 558_186, 1_662_623,
];

export function stateCounts(): { name: string; passed: boolean; detail: string }[] {
  const { program, diagnostics } = compile(bundled.get('connect-four')?.sources ?? []);
  if (!program) throw new PlayoutError(`Connect Four does not compile: ${diagnostics[0].message}`);
  const { statesPerPly } = verify(program, { depth: CONNECT_FOUR_POSITIONS.length - 1 });
  return CONNECT_FOUR_POSITIONS.map((count, ply) => ({
    name: `Connect Four at ply ${ply}`,
    passed: statesPerPly[ply] === count,
    detail: `counted ${statesPerPly[ply]}`,
  }));
}
