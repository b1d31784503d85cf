import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundled } from '../games/index.ts';
import {
  compile,
  isError,
  type Compiled,
  type Diagnostic,
  type Game,
  type Program,
  type Source,
} from '../index.ts';
import example2Model from './example-2-model.lsc?raw';

/** The three chess examples of the PlayGo wiki, read as printed. */

export interface Finding {
  name: string;
  passed: boolean;
  detail: string;
}

/** `check` gives what it found, or throws. */
function finding(name: string, check: () => string): Finding {
  try {
    return { name, passed: true, detail: check() };
  } catch (error) {
    return { name, passed: false, detail: error instanceof Error ? error.message : String(error) };
  }
}

function expectSame(found: unknown, wanted: unknown): string {
  if (isDeepStrictEqual(found, wanted)) return JSON.stringify(found);
  throw new Error(`expected ${JSON.stringify(wanted)}, found ${JSON.stringify(found)}`);
}

function programOf({ program, diagnostics }: Compiled): Program {
  if (program) return program;
  throw new Error(diagnostics.find(isError)?.message);
}

function click(game: Game, names: string): Game {
  for (const name of names.split(' ')) {
    const outcome = game.play(`the user clicks ${name}`);
    if (!outcome.ok) throw new Error(`${name}: ${outcome.refusal.message}`);
  }
  return game;
}

function repaired(source: Source, { start, end, text }: Diagnostic['fixes'][number]): Source {
  return { ...source, text: source.text.slice(0, start) + text + source.text.slice(end) };
}

function firstExample(printed: Source): Finding[] {
  const { sources = [], host } = bundled.get('click-chess') ?? {};
  const compiled = compile([...sources, printed], { host, without: ['Rules'] });
  const after = (clicks: string): Game => click(programOf(compiled).start(), clicks);
  const highlights = (game: Game): string[] =>
    Object.entries(game.state).flatMap(([name, { highlighted }]) => (highlighted ? name : []));
  const pieces = (game: Game, squares: string): unknown[] =>
    squares.split(' ').map((square) => game.get(square, 'piecename'));
  const displays = (game: Game): unknown[] => game.view().displays.map(({ value }) => value);
  const warned = (code: string): string[][] =>
    compiled.diagnostics.filter((each) => each.code === code).map(({ rules }) => rules.toSorted());
  const enPassant = 'e2 e4 g8 f6 e4 e5 d7 d5 e5 d6';
  const promotion = `${enPassant} e7 e6 d6 c7 f8 e7 c7 b8`;
  const mate = 'f2 f3 e7 e5 g2 g4 h7 h5 g4 h5 d8 h4';
  const open = 'e2 e4 a7 a6 h2 h4 a6 a5';
  const checks: Record<string, () => [found: unknown, wanted: unknown]> = {
    'all sentences are read': () => [
      programOf(compiled).charts.filter(({ span }) => span.file === printed.file).length,
      21,
    ],
    'highlights for each kind of piece': () => [
      ['a2', 'h1', 'b1', 'f1', 'd1', 'e1'].map((square) => highlights(after(`${open} ${square}`)).join(' ')),
      ['a3 a4', 'h2 h3', 'a3 c3', 'e2 d3 c4 b5 a6', 'e2 f3 g4 h5', 'e2'],
    ],
    'the wrong-turn message, for both sides': () => [
      ['e7', 'e2 e4 d2', 'e7 e2 e4'].map((clicks) => after(clicks).get('board', 'message')),
      ['wrong turn', 'wrong turn', null],
    ],
    'en passant': () => [pieces(after(enPassant), 'e5 d5 d6'), [null, null, 'pawn']],
    'promotion and castling': () => [
      pieces(after(`${promotion} e8 g8`), 'b8 f8 g8 h8'),
      ['queen', 'rook', 'king', null],
    ],
    'scores and the turn display': () => [displays(after(`${promotion} a8 b8`)), [5, 9, 'white']],
    check: () => [after('e2 e4 f7 f5 d1 h5').view().status, "Black's turn · Check!"],
    mate: () => [after(mate).view().status, 'Checkmate: Black won'],
    'a new game': () => [
      isDeepStrictEqual(after(`${mate} newgame`).view(), programOf(compiled).start().view()),
      true,
    ],
    "click-chess's examples": () => [
      programOf(compiled)
        .test()
        .filter(({ passed }) => !passed),
      [],
    ],
    'impossible-value for the two kings': () => [
      warned('impossible-value'),
      [['BlkKingPosition'], ['WteKingPosition']],
    ],
    'the race on a wrong-turn click': () => [
      warned('race').some((rules) => rules.includes('SelectSource') && rules.includes('ResetBoard')),
      true,
    ],
  };
  return Object.entries(checks).map(([name, check]) =>
    finding(`Example 1: ${name}`, () => expectSame(...check())),
  );
}

/** Where a diagnostic has no fix to apply: the advice that it must give, and the edit that follows from it. */
const REWORDINGS = [
  {
    advice: 'A Square S can reach a Square T if',
    fault: /the movement .* possible(.*)/,
    wording: 'Sq1 can reach Sq2$1 A Square S can reach a Square T if T is vacent.',
  },
  { advice: 'changes to', fault: /are set/, wording: 'change to "set"' },
];

function followed(source: Source, { fixes, message }: Diagnostic): Source {
  if (fixes.length > 0) return repaired(source, fixes[0]);
  const found = REWORDINGS.find(({ advice, fault }) => message.includes(advice) && fault.test(source.text));
  if (found) return { ...source, text: source.text.replace(found.fault, found.wording) };
  throw new Error(`no wording follows from: ${message}`);
}

const MOST_EDITS = 5;

function secondExample(printed: Source): Finding[] {
  const model = { file: 'example-2-model.lsc', text: example2Model };
  const errorIn = (source: Source): Diagnostic | undefined =>
    compile([model, source]).diagnostics.find(isError);
  const sentences = printed.text
    .split('\n')
    .filter((text) => /^\w/.test(text))
    .map((text) => ({ label: text.split(':')[0], source: { ...printed, text } }))
    .map((each) => ({ ...each, error: errorIn(each.source) }));
  const understood = sentences.filter(({ error }) => !error);
  const repair = (source: Source, error: Diagnostic): string => {
    let current = source;
    for (let count = 0; count < MOST_EDITS; count++) {
      const left = errorIn(current);
      if (left) current = followed(current, left);
    }
    programOf(compile([model, current])).start();
    return error.message;
  };
  return [
    {
      name: 'Example 2: at least 10 sentences are understood',
      passed: understood.length >= 10,
      detail: `${understood.length} of ${sentences.length}`,
    },
    ...sentences.flatMap(({ label, source, error }) =>
      error ? finding(`Example 2: ${label} can be repaired`, () => repair(source, error)) : [],
    ),
  ];
}

function thirdExample(printed: Source): Finding[] {
  const errors = compile([printed]).diagnostics.filter(isError);
  const lighting = {
    file: 'lighting.lsc',
    text: 'When the user presses any square, the square state changes to highlighed.',
  };
  const run = (index: number): string => {
    const source = repaired(printed, errors[0].fixes[index]);
    programOf(compile([source])).start();
    const game = programOf(compile([source, lighting])).start();
    for (const square of ['a1', 'b1']) game.play(`the user presses ${square}`);
    const resetBy = (square: string): unknown => {
      const outcome = game.play(`the user clicks ${square}`);
      return outcome.ok
        ? outcome.trace.filter(({ verb }) => verb.startsWith('reset')).map(({ sender }) => sender)
        : [];
    };
    return expectSame(['c1', 'b1', 'a1'].map(resetBy), [[], ['b1'], ['a1']]);
  };
  return [
    finding('Example 3: an unbound lifeline that names Sq2, with two repairs', () =>
      expectSame(
        errors.map(({ code, message, fixes }) => [code, message.includes('Sq2'), fixes.length]),
        [['unbound-lifeline', true, 2]],
      ),
    ),
    finding('Example 3: the first repair runs', () => run(0)),
    finding('Example 3: the second repair runs', () => run(1)),
  ];
}

export function publishedExamples(sharedDir: string): Finding[] {
  return [firstExample, secondExample, thirdExample].flatMap((check, index) => {
    const file = `chess-example-${index + 1}.lsc`;
    return check({ file, text: readFileSync(join(sharedDir, 'conformance', file), 'utf8') });
  });
}
