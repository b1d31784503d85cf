import { placedText } from '../diagnostic-text.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import { loadStrategy, type StrategyFlags } from '../load-strategy.ts';
import { print, printJson, report } from '../terminal.ts';

export default async function test(names: string[], options: StrategyFlags): Promise<void> {
  const program = await loadProgram(names, options);
  if (options.position !== undefined) program.start({ ...options, strategy: 'oldest' });
  const examples = program.test({ ...options, strategy: await loadStrategy(program, options) });
  const failed = examples.filter((example) => !example.passed).length;
  const passed = examples.length - failed;
  if (examples.length === 0) report('This program has no examples.');
  if (failed > 0) process.exitCode = FAULT;
  if (options.json) return printJson({ passed, failed, examples });
  for (const example of examples)
    print(
      example.passed
        ? `passed ${example.name}`
        : placedText(example.step, `failed ${example.name}`, example.message, program.sources),
    );
  print(`${passed} passed, ${failed} failed`);
}
