import { CONNECT_FOUR_POSITIONS } from '../conformance/state-counts.ts';
import { verify } from '../index.ts';
import { options } from './options.ts';
import { bundledProgram } from './programs.ts';
import type { Figure, Row } from './row.ts';
import { race } from './timing.ts';

function connectFour(): Figure[] {
  const program = bundledProgram('connect-four');
  const depth = options.quick ? 8 : 10;
  let found = verify(program, { depth: 0 });
  const search = (): string => (found = verify(program, { depth })).statesPerPly.join();
  const before = process.memoryUsage.rss();
  const [milliseconds] = race([search], CONNECT_FOUR_POSITIONS.slice(0, depth + 1).join(), 1);
  const grown = process.resourceUsage().maxRSS * 1024 - before;
  const { states, bytes } = found;
  const what = `Connect Four to ply ${depth}`;
  return [
    { what, value: (states * 1000) / milliseconds, unit: 'states/s', atLeast: 300_000 },
    { what: `${what}, kept`, value: bytes / states, unit: 'bytes a state', atMost: 100 },
    // The process is this row's own, so its growth bounds whatever the count above might leave out.
    ...(options.quick
      ? []
      : [{ what: `${what}, peak growth`, value: grown / states, unit: 'bytes a state', atMost: 100 }]),
  ];
}

export const VERIFYING: Row[] = [{ name: 'Verify', keys: ['verify'], measure: connectFour }];
