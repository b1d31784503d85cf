import { describe, expect, test } from 'vitest';
import { elementsOf } from '../../../charts/model/walk.ts';
import { chartSvg, layOutChart } from '../../../index.ts';
import { featured } from '../../support/featured.ts';
import { DEVICE_MODEL, deviceRules, GAME_MODEL, gameRules } from '../../support/generate.ts';
import { programOf } from '../../support/programs.ts';
import { holds, HOSTILE, markupNames, overlaps, pageOf } from './geometry.ts';

function layoutOf(rules) {
  const { charts, examples, model } = programOf(rules).specification;
  return layOutChart([...charts, ...examples].at(-1), model);
}

/** A line for each figure. */
function outline(rules) {
  const { figures, lifelines } = layoutOf(rules);
  const nameAt = ({ x }) => lifelines.find(({ head }) => head.x + head.width / 2 === x).name;
  return figures.map((figure) => {
    if (figure.kind === 'frame') return `[${figure.titles.map(({ lines }) => lines.join(' ')).join(' | ')}]`;
    const words = figure.label.lines.join(' ');
    if (figure.kind === 'sign') return `${[figure.temperature, figure.sign].join(' ').trim()}: ${words}`;
    const { temperature, mode, crossed, points } = figure;
    return `${temperature} ${mode} ${nameAt(points[0])} ${crossed ? 'x' : '>'} ${nameAt(points.at(-1))}: ${words}`;
  });
}

describe('what is drawn', () => {
  test('branches, with their guards and self-messages', () => {
    expect(
      outline(`When the user presses any button, if the door position is shut // a comment
        and the fan speed is 0 then the door position changes to open, otherwise the bell may ring.`),
    ).toEqual([
      'cold monitored the user > the button: the user presses any button',
      '[if | otherwise]',
      'cold condition: if the door position is shut and the fan speed is 0',
      'hot executed the door > the door: the door position changes to open',
      'cold executed the bell > the bell: the bell may ring',
    ]);
  });

  test('a prohibition with its end', () => {
    expect(
      outline('When the user taps the pad, the fan cannot spin until the user kicks the pad.').slice(1),
    ).toEqual([
      '[forbidden | until]',
      'hot monitored the fan x the fan: the fan cannot spin',
      'cold monitored the user > the pad: the user kicks the pad',
    ]);
  });

  test('a change that no words name', () => {
    expect(outline('When the door position is open, the bell rings.').slice(0, 2)).toEqual([
      'cold monitored the door > the door: the door position changes',
      'cold condition: the door position is open',
    ]);
  });

  test('an offer with its test, and no prechart', () => {
    const rules = `${GAME_MODEL}The player may move their lord to a Square T if T is empty.`;
    expect(outline(rules)).toEqual([
      'cold monitored the player > T: Square: The player may move their lord to a Square T',
      'cold condition: if T is empty',
    ]);
    expect(layoutOf(rules).prechart).toBeUndefined();
  });

  test('an example', () => {
    expect(
      outline(
        'When the user taps the pad, the fan speed increases.\nFor example, the user taps the pad, 2 seconds elapse and the fan speed is 1.',
      ),
    ).toEqual([
      'cold monitored the user > the pad: the user taps the pad',
      'delay: 2 seconds elapse',
      'hot condition: the fan speed is 1',
    ]);
  });

  test('symbolic lifelines, each under a name of its own', () => {
    const { lifelines } = layoutOf('When the user taps any Lamp, every Lamp whose level is 1 glows.');
    expect(lifelines.map(({ name, symbolic }) => [name, symbolic])).toEqual([
      ['the user', false],
      ['the Lamp', true],
      ['the Lamp (2)', true],
    ]);
  });
});

test('every element of every chart is drawn, in its part, clear of the rest', () => {
  const programs = [
    ...[...featured.values()].map(({ sources, host }) => programOf(sources, { host })),
    ...Array.from({ length: 30 }, (_, seed) => programOf(DEVICE_MODEL + deviceRules(seed))),
    ...Array.from({ length: 8 }, (_, seed) => programOf(GAME_MODEL + gameRules(seed))),
    programOf(`${'Long'.repeat(40)}: when the user says "${'語'.repeat(90)}", the ${'w'.repeat(70)} rings.`),
  ];
  const kinds = new Set();
  for (const { charts, examples, model } of programs.map(({ specification }) => specification)) {
    for (const [chart, fit] of [...charts, ...examples].flatMap((each) => [[each], [each, 360]])) {
      const layout = layOutChart(chart, model, fit);
      const { figures, lifelines, prechart, main } = layout;
      const elements = elementsOf(chart);
      for (const { kind } of elements) kinds.add(kind);
      expect([...new Set(figures.map(({ origin }) => origin.element))], chart.span.text).toEqual([
        ...elements.keys(),
      ]);
      const inside = figures.flatMap((figure) => figure.titles ?? [figure.box ?? figure.label]);
      const heading = fit ? [] : [layout.title, layout.caption];
      const boxes = [...heading, ...lifelines.map(({ head }) => head), ...inside];
      expect(overlaps(boxes), chart.span.text).toEqual([]);
      expect(boxes.filter((box) => !holds(pageOf(layout), box))).toEqual([]);
      expect(
        inside.filter((box) => !holds(main, box) && !(prechart && holds(prechart, box))),
        chart.span.text,
      ).toEqual([]);
    }
  }
  expect(kinds.size).toBe(14);
});

test("figures carry the offsets of the author's words", () => {
  const rules = '// Bells\nRing: when the user taps the pad, if the fan is on, the bell rings.';
  const offsets = [...chartSvg(layoutOf(rules)).matchAll(/data-start="(\d+)" data-end="(\d+)"/g)];
  expect(offsets.map(([, start, end]) => rules.slice(Number(start), Number(end)))).toEqual([
    'the user taps the pad',
    expect.stringMatching(/^if the fan is on/),
    'if the fan is on',
    'the bell rings',
  ]);
});

test('a cut is drawn just above its element, with its bindings', () => {
  const layout = layoutOf('When the user taps any Lamp L, 2 seconds elapse and L glows.');
  const svg = chartSvg(layout, [
    { element: 1, bindings: { L: 'hall' } },
    { element: 1, bindings: { L: 'porch' } },
  ]);
  const cuts = [...svg.matchAll(/data-cut="1"><polyline [^>]*points="[\d.]+,([\d.]+).*/g)];
  expect(cuts).toHaveLength(1);
  expect(cuts[0][0]).toMatch(/L = hall.*L = porch/);
  expect(Number(cuts[0][1])).toBeGreaterThan(layout.main.y);
  expect(Number(cuts[0][1])).toBeLessThan(layout.figures[1].top);
});

test("an author's text stays text", () => {
  const [plain, hostile] = ['x', HOSTILE].map((text) =>
    chartSvg(layoutOf([{ file: `"${text}`, text: `When the user says "${text}", the bell rings.` }]), [
      { element: 1, bindings: { [text]: text } },
    ]),
  );
  expect(markupNames(hostile)).toEqual(markupNames(plain));
  expect(hostile).not.toContain('\u0007');
});
