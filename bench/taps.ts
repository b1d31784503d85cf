import type { Explorer, Game } from '../index.ts';
import { behavioralTaps } from './peers/taps.ts';
import { programOf } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { rates } from './timing.ts';

/** The hot and cold taps: two scenarios request events, and a third interleaves them by blocking. */

/** behavioral recurses once for each event, so a much longer superstep would overflow its stack. */
const TIMES = 500;
/** Between looks at the clock. */
const FILLS = 20;
const IDLE = 10_000;
const FILL = 'the user fills the bath';

function taps(idle: number): Game {
  const bells = Array.from(
    { length: idle },
    (_, key) => `when the user presses Key${key + 1}, Key${key + 1} rings.`,
  );
  const game = programOf(`
    There are ${Math.max(idle, 1)} Keys.
    the user may fill the bath.
    the user may press any Key.
    Hot:       when ${FILL}, ${TIMES} times, the tap adds hot.
    Cold:      when ${FILL}, ${TIMES} times, the tap adds cold.
    AfterHot:  when the tap adds hot, the tap cannot add hot until the tap adds cold.
    AfterCold: when the tap adds cold, the tap cannot add cold until the tap adds hot.
${bells.join('\n')}`).start();
  const trace = game.preview(FILL, () => game.history[0].trace.slice(1).map(({ args }) => args.object));
  expectSame('The taps', trace?.join(' '), 'hot cold '.repeat(TIMES).trim());
  return game;
}

/** Like behavioral, this keeps no trace. A superstep commits only if both taps have sent all that they must. */
function untraced(explorer: Explorer): () => number {
  const mark = explorer.mark();
  const index = Array.from({ length: explorer.list() }, (_, at) => explorer.move(at).text).indexOf(FILL);
  return () => {
    for (let fill = 0; fill < FILLS; fill++) {
      expectSame('Filling', explorer.play(index), true);
      explorer.rollback(mark);
    }
    return FILLS * 2 * TIMES;
  };
}

function traced(game: Game): () => number {
  return () => {
    const outcome = game.play(FILL);
    expectSame('Filling', outcome.ok && outcome.trace.length, 2 * TIMES + 1);
    game.undo();
    return 2 * TIMES;
  };
}

function peer(times: number, idle: number): () => number {
  const fill = behavioralTaps(times, idle);
  return () => {
    expectSame('behavioral', fill(), 2 * times);
    return 2 * times;
  };
}

function measure(): Figure[] {
  const [plain, crowded] = [taps(0), taps(IDLE)];
  const [ours, theirs, oursIdle, theirsIdle] = plain.explore((one) =>
    crowded.explore((other) => rates([untraced(one), peer(TIMES, 0), untraced(other), peer(10, IDLE)])),
  );
  const [withTrace] = rates([traced(plain)]);
  const [idle, unit] = ['The taps with 10,000 idle charts', 'events/s'];
  return [
    { what: 'Hot and cold taps', value: ours, unit, peer: { name: 'behavioral', value: theirs }, atLeast: 2 },
    { what: idle, value: oursIdle, unit, peer: { name: 'with none', value: ours }, atLeast: 1 / 1.5 },
    { what: idle, value: oursIdle, unit, peer: { name: 'behavioral', value: theirsIdle } },
    { what: 'The taps through `play`, with a trace in English', value: withTrace, unit },
  ];
}

export const TAPS: Row[] = [{ name: 'the taps', keys: ['taps'], measure }];
