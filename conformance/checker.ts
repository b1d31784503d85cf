import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundled } from '../games/index.ts';
import { compile, type Compiled, type Source } from '../index.ts';
import example2Model from './example-2-model.lsc?raw';

/** The checker's warnings on the published examples: those that are due, and no others. */

function warned({ diagnostics }: Compiled, ...codes: string[]): string[] {
  return diagnostics
    .filter(({ code }) => codes.length === 0 || codes.includes(code))
    .map(({ code, rules }) => `${code}: ${rules.join(' ')}`);
}

export function checker(sharedDir: string): { name: string; passed: boolean; detail: string }[] {
  const [first, second, constructs] = ['chess-example-1.lsc', 'chess-example-2.lsc', 'constructs.lsc'].map(
    (file): Source => ({ file, text: readFileSync(join(sharedDir, 'conformance', file), 'utf8') }),
  );
  const { sources = [], host } = bundled.get('click-chess') ?? {};
  const model = { file: 'example-2-model.lsc', text: example2Model };
  const understood = second.text.split('\n').filter((text) => compile([model, { ...second, text }]).program);
  const race = 'race: SelectSource ResetBoard WrongTurn';
  const checks: Record<string, [found: string[], wanted: string[]]> = {
    'Example 1 alone: one race, on a wrong-turn click': [warned(compile([first]), 'race'), [race]],
    'Example 1 with its model: that race, the two kings, and nothing else': [
      warned(compile([...sources, first], { host, without: ['Rules'] })),
      [race, 'impossible-value: BlkKingPosition', 'impossible-value: WteKingPosition'],
    ],
    'Example 2: one pair of duplicates': [
      warned(compile([model, { ...second, text: understood.join('\n') }]), 'duplicate-rule'),
      ['duplicate-rule: ShowMessage ShowMessageReset'],
    ],
    'the constructs: no race, cycle, conflict or slip': [
      warned(compile([constructs]), 'syntax', 'race', 'cycle', 'conflict', 'duplicate-rule', 'similar-name'),
      [],
    ],
  };
  return Object.entries(checks).map(([name, [found, wanted]]) => ({
    name,
    passed: isDeepStrictEqual(found, wanted),
    detail: found.join('; ') || 'no warnings',
  }));
}
