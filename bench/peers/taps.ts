import { createRequire } from 'node:module';

interface Event {
  type: string;
}

type Thread = () => Generator<{ request?: Event[]; wait?: Event[]; block?: Event[] }>;

interface BProgram {
  addBThread(name: string, priority: number, thread: Thread): void;
  run(): void;
}

const { default: BProgram } = createRequire(import.meta.url)('behavioral') as { default: new () => BProgram };

/** Lists of event objects are the form that behavioral does not have to convert at each step. */
const [HOT, COLD] = [[{ type: 'hot' }], [{ type: 'cold' }]];

/** Gives a function that adds hot and cold so many times each, and says how many events came in turn. */
export function behavioralTaps(times: number, idle: number): () => number {
  const program = new BProgram();
  const tap = (request: Event[]): Thread =>
    function* () {
      for (let time = 0; time < times; time++) yield { request };
    };
  let inTurn = 0;
  program.addBThread('interleave', 3, function* () {
    for (;;) {
      yield { wait: HOT, block: COLD };
      yield { wait: COLD, block: HOT };
      inTurn += 2;
    }
  });
  for (let key = 0; key < idle; key++) {
    program.addBThread(`idle ${key}`, 4, function* () {
      yield { wait: [{ type: `key ${key}` }] };
    });
  }
  return () => {
    inTurn = 0;
    program.addBThread('hot', 1, tap(HOT));
    program.addBThread('cold', 2, tap(COLD));
    program.run();
    return inTurn;
  };
}
