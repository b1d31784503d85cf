import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exports } from '../package.json';

/** Types too, which importing the module would not show. */
const namesIn = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, list]) =>
    list.match(/\w+(?=\s*(?:,|$))/g),
  );

test('every public name is in the manual, as code', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md') && name !== 'architecture.md');
  const code = pages.flatMap(
    (name) => readFileSync(`docs/${name}`, 'utf8').match(/```(?:js|ts)\n[^]*?```|`[^`\n]+`/g) ?? [],
  );
  const documented = new Set(code.join(' ').match(/\w+/g));
  expect(namesIn('index.ts')).toEqual(expect.arrayContaining(['compile', 'Diagnostic', 'GRAPH_MEANINGS']));
  expect(namesIn('index.ts').filter((name) => !documented.has(name))).toEqual([]);
});

test('no internal name is public too, and the package does not export them', () => {
  expect(namesIn('internal.ts').filter((name) => namesIn('index.ts').includes(name))).toEqual([]);
  expect(JSON.stringify(exports)).not.toContain('internal');
});
