import { existsSync, writeFileSync } from 'node:fs';
import { listed } from '../../charts/model/names.ts';
import { cover, PlayoutError, type Program, type StartOptions } from '../../index.ts';
import { counted } from '../../protocols/counted.ts';
import { writing } from '../../server/rule-files.ts';
import { placedText } from '../diagnostic-text.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import { loadStrategy, type StrategyFlags } from '../load-strategy.ts';
import { print, printJson, report } from '../terminal.ts';

interface TestFlags extends StrategyFlags {
  write?: string;
}

export default async function test(names: string[], options: TestFlags): Promise<void> {
  const program = await loadProgram(names, options);
  if (options.position !== undefined) program.start({ ...options, strategy: 'oldest' });
  const start = { ...options, strategy: await loadStrategy(program, options) };
  if (options.write !== undefined) return writeExamples(options.write, program, start, options.json);
  const examples = program.test(start);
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

function writeExamples(file: string, program: Program, start: StartOptions, json = false): void {
  if (existsSync(file))
    throw new PlayoutError(`"${file}" exists already, and nothing was changed. Choose another name.`);
  const { text, examples, unfired } = cover(program, start);
  writing(file, () => writeFileSync(file, text, { flag: 'wx' }));
  if (json) return printJson({ examples, unfired });
  const fired = counted(examples.flatMap(({ fires }) => fires).length, 'rule');
  print(`Wrote ${counted(examples.length, 'example')} to ${file}, for ${fired}.`);
  print(unfired.length > 0 ? `No example was found that fires ${listed(unfired)}.` : 'Every rule is fired.');
}
