import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_CODES, WARNING_CODES } from '../../../charts/model/diagnostic.ts';
import { compile } from '../../../index.ts';

const sections = readFileSync('docs/diagnostics.md', 'utf8').split(/^### /m);

test.each([...ERROR_CODES, ...WARNING_CODES])('the manual shows %s, and a repair that clears it', (code) => {
  const section = sections.find((text) => text.startsWith(`\`${code}\``)) ?? '';
  const examples = [...section.matchAll(/```lsc\n(.*?)```/gs)].map(([, rules]) => rules);
  const codes = examples.map((rules) => compile(rules).diagnostics.map((found) => found.code));
  expect(codes).toEqual([[code], []]);
});
