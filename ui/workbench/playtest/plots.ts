import { html, svg, type SVGTemplateResult, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { PlaytestReport } from '../../../index.ts';
import { counted } from '../../../protocols/counted.ts';
import {
  comparisonRows,
  figure,
  intervalText,
  outcomesOf,
  percent,
} from '../../../protocols/playtest-text.ts';

const MOST_BARS = 60;

/** Some neighbouring points of a series, drawn as one bar. */
interface Bar {
  from: number;
  to: number;
  values: number[];
}

export function comparisonTable(before: PlaytestReport, after: PlaytestReport): TemplateResult {
  return html`<section class="card" aria-label="Beside the earlier rules">
    <h3>Beside the earlier rules</h3>
    <table>
      <thead>
        <tr>
          <td></td>
          ${['Before', 'Now', 'Change', '95% interval'].map((title) => html`<th scope="col">${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${comparisonRows(before, after).map(
          ([label, ...cells]) =>
            html`<tr>
              <th scope="row">${label}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </section>`;
}

/** A bar for each outcome's rate, with a whisker for its interval. */
export function outcomeTable(report: PlaytestReport): TemplateResult {
  return html`<table>
    <thead>
      <tr>
        <th scope="col">Result</th>
        <td class="plotted"></td>
        <th scope="col">Games</th>
        <th scope="col">Rate</th>
        <th scope="col">95% interval</th>
      </tr>
    </thead>
    <tbody>
      ${outcomesOf(report).map(
        (outcome) =>
          html`<tr>
            <th scope="row">${outcome.label}</th>
            <td class="plotted">
              <div class="track" aria-hidden="true">
                <div class="rate" style=${styleMap({ width: percent(outcome.rate) })}></div>
                <div
                  class="whisker"
                  style=${styleMap({ left: percent(outcome.low), right: percent(1 - outcome.high) })}
                ></div>
              </div>
            </td>
            <td>${figure(outcome.count)}</td>
            <td>${percent(outcome.rate)}</td>
            <td class="faint">${intervalText(outcome)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

export function lengthPlot({ lengths }: PlaytestReport): TemplateResult {
  return barPlot(
    'The number of games by their length',
    'moves in a game',
    lengths.counts,
    sum,
    (games, span) => `${counted(games, 'game')} of length ${span}`,
  );
}

export function branchingPlot({ branching }: PlaytestReport): TemplateResult {
  const mean = (values: number[]): number => sum(values) / values.length;
  return barPlot(
    'The mean number of legal moves as a game goes on',
    'move',
    branching.byMove,
    mean,
    (moves, span) => `${figure(moves)} legal at move ${span}`,
  );
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** `points` are in order. Those that share a bar are joined by `combine`. */
function barPlot(
  name: string,
  axis: string,
  points: [number, number][],
  combine: (values: number[]) => number,
  describe: (value: number, span: string) => string,
): TemplateResult {
  if (points.length === 0) return html``;
  const [[first], [last]] = [points[0], points[points.length - 1]];
  // Games of two often have lengths of one parity, so an odd width would draw a comb.
  const width = last - first < MOST_BARS ? 1 : 2 * Math.ceil((last - first + 1) / MOST_BARS / 2);
  const bars = Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, index): Bar => {
    const from = first + index * width;
    return { from, to: Math.min(from + width - 1, last), values: [] };
  });
  for (const [at, value] of points) bars[Math.floor((at - first) / width)].values.push(value);
  const heights = bars.map(({ values }) => values.length && combine(values));
  const top = Math.max(...heights);
  const shape = ({ from, to }: Bar, index: number): SVGTemplateResult =>
    svg`<rect x=${index + 0.08} width="0.84" y=${1 - heights[index] / top} height=${heights[index] / top}>
      <title>${describe(heights[index], from === to ? figure(from) : `${figure(from)} to ${figure(to)}`)}</title>
    </rect>`;
  return html`<div class="plot faint" role="img" aria-label=${name}>
    <div class="scale"><span>${figure(top)}</span><span>0</span></div>
    <svg viewBox="0 0 ${bars.length} 1" preserveAspectRatio="none">${bars.map(shape)}</svg>
    <div class="axis"><span>${figure(first)}</span><span>${axis}</span><span>${figure(last)}</span></div>
  </div>`;
}
