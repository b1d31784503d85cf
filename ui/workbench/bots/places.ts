import { css, html, nothing, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Learnt, Model } from '../../../index.ts';

/** A larger board would make more elements than the picture is worth. */
const MOST_SQUARES = 400;

export const placeStyles = css`
  .maps {
    display: flex;
    flex-wrap: wrap;
    gap: 0.6rem;
  }
  figure {
    margin: 0;
    font-size: 0.8rem;
    text-align: center;
  }
  .map {
    display: grid;
    width: 5.5rem;
    border: 1px solid var(--line);
  }
  .map span {
    aspect-ratio: 1;
  }
`;

/** For each kind of piece, a small board that is darker where the first player likes to have one. */
export function placeMaps(
  { weights }: Learnt,
  { board, pieces, players, classes }: Model,
): TemplateResult | typeof nothing {
  const squares = classes.find(({ name }) => name === board?.class)?.objects ?? [];
  if (board?.shape !== 'grid' || squares.length > MOST_SQUARES) return nothing;
  const { columns, rows } = board;
  const maps = pieces.flatMap(({ name }) => {
    const row = weights[`${name} on`]?.[0];
    if (row?.length !== 2 * squares.length) return [];
    const values = squares.map((_, at) => row[at] + row[squares.length + at]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const cells = values.map((value, at) => {
      const shade = Math.round((100 * (value - least)) / (most - least || 1));
      const area = `${rows - Math.floor(at / columns)} / ${1 + (at % columns)}`;
      return html`<span
        style=${styleMap({ gridArea: area, background: `color-mix(in srgb, var(--accent) ${shade}%, var(--card))` })}
      ></span>`;
    });
    return html`<figure>
      <div
        class="map"
        role="img"
        aria-label="${name}: best on ${squares[values.indexOf(most)]}, worst on ${squares[values.indexOf(least)]}"
      >
        ${cells}
      </div>
      <figcaption>${name}</figcaption>
    </figure>`;
  });
  if (maps.length === 0) return nothing;
  return html`<section class="card" aria-label="Where pieces stand best">
    <h3>Where ${players[0]}'s pieces stand best</h3>
    <div class="maps">${maps}</div>
    <p class="faint">
      The stronger the colour, the better the Square, apart from what the piece reaches or stands beside.
    </p>
  </section>`;
}
