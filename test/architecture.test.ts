import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WORDS } from '../concepts/words.ts';
import { readProgram } from '../grammar/read-program.ts';
import { ACTIVE, PARKED } from '../runtime/forms/cuts.ts';
import { fencedBlocks, programOf } from './support/programs.ts';

const page = readFileSync('docs/architecture.md', 'utf8');

/** One line if it is short, and otherwise a line for each part. Places, and what is empty or false, are left out. */
function outline(value, indent = '') {
  if (typeof value !== 'object' || value === null) return String(value);
  if (value.kind === 'variable') return `‹${value.name}›`;
  const isSaid = ([key, part]) =>
    !['kind', 'at', 'span', 'bind'].includes(key) && part && part.length !== 0 && part.parts?.length !== 0;
  const parts = Array.isArray(value)
    ? value.map((part) => outline(part, `${indent}  `))
    : Object.entries(value)
        .filter(isSaid)
        .map(([key, part]) => `${key}: ${outline(part, `${indent}  `)}`);
  if (Array.isArray(value) && value.length === 1) return outline(value[0], indent);
  const [open, close] = Array.isArray(value) ? '[]' : [`${value.kind ?? ''}(`, ')'];
  const line = open + parts.join(', ') + close;
  return line.length + indent.length <= 100 && !line.includes('\n')
    ? line
    : open + parts.map((part) => `\n${indent}  ${part}`).join('') + close;
}

/** What each stage makes of the last rule of a program, by the heading that shows it. */
function stagesOf(text) {
  const { sentences, trees } = readProgram([{ file: 'rules.lsc', text }], WORDS);
  const { analysis, charts, code, engine } = programOf(text);
  const { lowered, planner } = engine.machine.prepared;
  const [sentence, chart, footprint] = [sentences.at(-1)!, charts.at(-1)!, analysis.footprints.at(-1)!];
  const { binds, where } = chart.main.find((element) => element.kind === 'if')!;
  const said = (plan) =>
    plan.kind === 'solved'
      ? ['solved']
      : [
          plan.kind === 'filter'
            ? `filter ${outline(plan.tests)}`
            : `generate ${outline(plan.variable)} from: ${plan.source.kind}`,
          ...said(plan.next),
        ];
  const phase = { [ACTIVE]: 'ACTIVE', [PARKED]: 'PARKED' };
  const game = programOf(text).start({ position: 'a1.lit=true' });
  game.play('X presses b2');
  const { triggers, sends, reads, writes } = footprint;
  const verbs = (messages) => messages.map(({ verb }) => verb);
  return {
    Words: sentence.tokens.map((token) => token.text).join(' · '),
    Syntax: `rule${outline(trees.get(sentence))}`,
    Chart: outline({ kind: chart.kind, prechart: chart.prechart, main: chart.main }),
    Footprint: outline({
      triggers: verbs(triggers),
      sends: verbs(sends),
      reads: [...reads],
      writes: [...writes],
    }),
    Cuts: lowered.charts[0].cuts
      .map((cut) => `${cut.id} ${phase[cut.phase]} before "${cut.span.text}"`)
      .join('\n'),
    Plan: said(planner.plan([], binds, where, [])).join('\n'),
    // The compiler's own variables are numbered on from one program to the next.
    Code: code
      .match(/^function (some|open)\d+\([^]*?^\}/gm)!
      .join('\n')
      .replace(/\bv1\d{6}\b/g, numbering()),
    Trace: game.history[0].trace.map(({ rule, text: event }) => `${rule ?? 'outside'}: ${event}`).join('\n'),
  };
}

function numbering() {
  const seen: string[] = [];
  return (name) => `v${1_000_000 + (seen.includes(name) ? seen.indexOf(name) : seen.push(name) - 1)}`;
}

// `vitest -u` writes the present output into the page.
test('the rule that is followed through every stage is shown with its real output', async () => {
  const [program, ...shown] = fencedBlocks(page);
  const stages = Object.entries(stagesOf(program.text));
  const names = shown.map(({ heading }) => heading.replace(/^\d+\. /, ''));
  expect(names.slice(0, stages.length)).toEqual(stages.map(([name]) => name));
  const rewritten = stages.reduce(
    (text, [, output], index) => text.replace(`\n${shown[index].text}\n\`\`\``, () => `\n${output}\n\`\`\``),
    page,
  );
  await expect(rewritten).toMatchFileSnapshot('../docs/architecture.md');
});

test('every file and folder that the page names exists', () => {
  const roots = readdirSync('.').filter((name) => !['node_modules', 'dist', 'build', '.git'].includes(name));
  const folders = roots.filter((name) => !name.includes('.') && name !== 'LICENSE');
  const paths = [
    ...roots,
    ...folders.flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(
        (path) => `${folder}/${path.replaceAll('\\', '/')}`,
      ),
    ),
  ];
  const named = [...page.matchAll(/`([\w/-]+)(\/|\.ts)`/g)].map(([, name, end]) =>
    end === '/' ? name : name + end,
  );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((name) => !paths.some((path) => `/${path}`.endsWith(`/${name}`)))).toEqual([]);
});
