import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, isError } from '../index.ts';

/** One run of one rule: where it starts, and each event with what must come of it. `!` is a refusal. */
interface Run {
  position?: string;
  steps: [event: string, ...answers: string[]][];
}

const RUNS: Record<string, Run[]> = {
  Toggle: [
    {
      position: 'oven.program=bake',
      steps: [
        ['the user presses the mode button', 'the oven program changes to grill'],
        ['the user presses the mode button', 'the oven program changes to bake'],
      ],
    },
  ],
  Nested: [
    {
      position: 'door.position=shut latch.state=free',
      steps: [
        ['the user presses the lock button', 'the latch state changes to held'],
        ['the user presses the lock button', 'the latch state changes to free'],
      ],
    },
    { position: 'door.position=open latch.state=held', steps: [['the user presses the lock button']] },
  ],
  Siblings: [
    {
      position: 'fan.speed=slow',
      steps: [
        ['the user turns the dial', 'the fan speed changes to fast'],
        ['the user turns the dial', 'the fan speed changes to slow'],
      ],
    },
  ],
  AnyObject: [
    {
      steps: [
        ['the user presses the red button', 'the buzzer state changes to off'],
        ['the user presses the green button', 'the buzzer state is set to off'],
      ],
    },
  ],
  Counter: [{ steps: [['the user clicks the plus_key', 'the target_heat increases by 1']] }],
  CounterBy: [{ steps: [['the clock ticks', 'the timer increases by 1']] }],
  TwoProperties: [
    {
      position: 'system.target_heat=50',
      steps: [
        ['the probe heat changes to 50'],
        ['the probe heat changes to 51', 'the buzzer state changes to on'],
      ],
    },
    { position: 'door.position=open', steps: [['the probe heat changes to 51']] },
  ],
  Show: [
    {
      steps: [['the probe heat changes to 30', 'the panel displays 30', 'the panel colour changes to amber']],
    },
  ],
  Sequence: [
    {
      position: 'tray.weight=2 recipe.weight=3',
      steps: [
        ['the cook opens the door'],
        ['the cook shuts the door'],
        ['the cook opens the door'],
        ['the cook loads the tray'],
        ['the cook shuts the door', 'the panel warns loudly'],
      ],
    },
    { steps: [['the cook opens the door'], ['the cook loads the tray'], ['the cook shuts the door']] },
  ],
  Send: [{ steps: [['the probe wakes', 'the probe sends hello to the panel']] }],
  List: [
    {
      steps: [
        [
          'the user clicks the restart_key',
          'the probe resets',
          'the valve position changes to shut',
          'the valve inits',
          'the valve position changes to open',
        ],
      ],
    },
  ],
  Must: [
    { position: 'door.position=shut', steps: [['the probe resets', 'the probe sends hello to the panel']] },
    { position: 'door.position=open', steps: [['the probe resets', '! Must']] },
  ],
  Loop: [
    {
      position: 'oven.power=on',
      steps: [
        ['the buzzer turns on', 'the lamp state changes to on'],
        ['1 second elapses', 'the lamp state changes to off'],
        ['2 seconds elapse', 'the lamp state changes to on'],
        ['the user clicks the hush_key'],
        ['10 seconds elapse'],
      ],
    },
    { position: 'oven.power=off', steps: [['the buzzer turns on']] },
  ],
  Timeout: [
    {
      steps: [
        ['the panel page changes to menu'],
        ['9 seconds elapse'],
        ['1 second elapses', 'the panel page changes to home'],
        ['20 seconds elapse'],
      ],
    },
  ],
  Becomes: [{ steps: [['a cook touches the tray', 'the tray state changes to dirty']] }],
  Quoted: [
    {
      steps: [
        ['a cook says "stop now"', 'the oven halts'],
        ['a cook says "go on"', '! '],
      ],
    },
  ],
  Possessive: [
    {
      steps: [
        ["a cook taps the oven's window", 'the lamp state changes to on'],
        ["a cook taps the oven's door", '! '],
      ],
    },
  ],
  Passive: [
    {
      position: 'oven.power=off',
      steps: [
        ['the wake button is pressed', 'the oven power changes to on'],
        ['the user presses the wake button'],
      ],
    },
  ],
  TwoSubjects: [
    { steps: [['the oven halts', 'the Fan state changes to off', 'the Lamp state changes to off']] },
  ],
  Forbidden: [
    {
      steps: [
        ['the user presses the child button'],
        ['the oven power changes to on', '! Forbidden'],
        ['the user presses the child button'],
        ['the oven power changes to on'],
      ],
    },
  ],
};

/** The rules together, where they set each other off. */
const TOGETHER: Run = {
  position: 'oven.power=off door.position=shut',
  steps: [
    ['the user presses the child button', 'the buzzer state changes to off'],
    ['the user presses the wake button', '! Passive Forbidden'],
    ['the user presses the child button', 'the buzzer state is set to off'],
    ['the user presses the wake button', 'the buzzer state is set to off', 'the oven power changes to on'],
    [
      'a cook says "stop now"',
      'the oven halts',
      'the fan state changes to off',
      'the lamp state changes to off',
    ],
  ],
};

function faultIn(rules: string, { position, steps }: Run): string | undefined {
  const { program, diagnostics } = compile(rules);
  if (!program) return diagnostics.find(isError)?.message;
  const game = program.start({ position, seed: 0 });
  for (const [event, ...expected] of steps) {
    const outcome = game.play(event);
    const answers = outcome.ok
      ? outcome.trace.filter(({ rule }) => rule !== null).map(({ text }) => text)
      : [`! ${outcome.refusal.rules.join(' ')}`];
    if (answers.join('; ') !== expected.join('; ')) {
      return `"${event}" gave [${outcome.ok ? answers.join('; ') : outcome.refusal.message}], not [${expected.join('; ')}]`;
    }
  }
  return undefined;
}

/** Each sentence of `constructs.lsc`, alone, does what it says; and so do all of them together. */
export function constructs(sharedDir: string): { name: string; passed: boolean; detail: string }[] {
  const text = readFileSync(join(sharedDir, 'conformance', 'constructs.lsc'), 'utf8');
  const alone = [...text.matchAll(/^(\w+):.*$/gm)].map(([sentence, label]) => ({
    name: `constructs: ${label}`,
    fault: RUNS[label] ? RUNS[label].map((run) => faultIn(sentence, run)).find(Boolean) : 'it has no run',
  }));
  const all = [...alone, { name: 'constructs: all together', fault: faultIn(text, TOGETHER) }];
  return all.map(({ name, fault }) => ({ name, passed: fault === undefined, detail: fault ?? '' }));
}
