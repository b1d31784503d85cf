import { dependencyGraph } from '../index.ts';
import { COMMAND, node } from './processes.ts';
import { bundledProgram, programOf } from './programs.ts';
import { expectSame, type Figure, type Row } from './row.ts';
import { race, raceProcesses } from './timing.ts';

/** Growth is linear if a rule among 10,000 costs at most this many times what one among 1,000 does. */
const LINEAR = 1.5;

/** Pairs of rules with no declarations, in which the first sets off the second. Each pair has objects of its own. */
function manyRules(count: number): string {
  const pair = (n: number): string =>
    `when the user presses the key${n}, if the lamp${n} level is less than 3, the bell${n} rings.\n` +
    `when the bell${n} rings, the lamp${n} level increases.\n`;
  return Array.from({ length: count / 2 }, (_, index) => pair(index + 1)).join('');
}

const STAGES = ['Parsing and checking', 'The graph', 'Compiling'];

/** The milliseconds that each of `STAGES` takes. */
function stageTimes(count: number, rounds: number): number[] {
  const text = manyRules(count);
  let program = programOf(manyRules(2));
  const read = (): number => (program = programOf(text)).charts.length;
  // One node is the user.
  const graph = (): number => dependencyGraph(program.analysis).nodes.length - 1;
  const run = (): number => {
    const game = program.start();
    game.play(`the user presses the key${count / 2}`);
    expectSame('The last pair of rules', game.get(`lamp${count / 2}`, 'level'), 1);
    return count;
  };
  return race([read, graph, run], count, rounds);
}

function growth(): Figure[] {
  const [few, many] = [stageTimes(1000, 5), stageTimes(10_000, 1)];
  return [
    {
      what: '1,000 rules: parsed, checked, graphed and compiled',
      value: few.reduce((sum, time) => sum + time),
      unit: 'ms',
      atMost: 1000,
    },
    ...STAGES.map((stage, index) => ({
      what: `${stage}, 10,000 rules`,
      value: many[index] / 10,
      unit: 'µs a rule',
      peer: { name: '1,000 rules', value: few[index] },
      atMost: LINEAR,
    })),
  ];
}

function chess(): Figure[] {
  const check = node(COMMAND, 'check', 'chess', '--json');
  const charts = (): number => (JSON.parse(check()) as { charts: string[] }).charts.length;
  const [checking] = raceProcesses([charts], bundledProgram('chess').charts.length, 5);
  const [empty] = raceProcesses([node('--eval', '')], '', 5);
  const [compiling] = race([() => bundledProgram('chess').start().moves().length], 20, 5);
  return [
    { what: '`check chess`, whole process', value: checking, unit: 'ms', atMost: 400 },
    { what: 'An empty Node process', value: empty, unit: 'ms' },
    { what: 'Compiling chess, to its first moves', value: compiling, unit: 'ms' },
  ];
}

export const COMPILING: Row[] = [
  { name: 'checking chess', keys: ['check', 'commands'], measure: chess },
  { name: 'many rules', keys: ['rules'], measure: growth },
];
