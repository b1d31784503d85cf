import { html, nothing, type TemplateResult } from 'lit';
import { capitalised } from '../panels.ts';
import { spot, type Setting } from './piles.ts';

/** A column for each player. The cell that a move would fill is its button. */
export function drawSheet(setting: Setting): TemplateResult | typeof nothing {
  const {
    table: { sheet },
    view: { turn, standings = [] },
    marks,
  } = setting;
  if (sheet.length === 0) return nothing;
  const owners = [...new Set(sheet.flatMap(({ cells }) => cells.map(({ owner }) => owner)))];
  const scores = owners.map((owner) => standings.find(({ of, isScore }) => of === owner && isScore));
  const cell = ({ name, cells }: (typeof sheet)[number], owner: string | null): TemplateResult => {
    const found = cells.find((each) => each.owner === owner);
    const open = [found?.name, (owner ?? turn) === turn ? name : undefined].find(
      (each) => each && marks.playable.has(each),
    );
    return html`<td>
      ${open ? spot(setting, open, [name, setting.scores.get(open) ?? []].flat().join(', '), 'entry', setting.scores.get(open) ?? found?.value) : found?.value}
    </td>`;
  };
  return html`<table class="sheet" aria-label="Score sheet">
    <tr>
      <td></td>
      ${owners.map((owner) => html`<th scope="col" aria-current=${owner === turn}>${owner}</th>`)}
    </tr>
    ${sheet.map(
      (row) =>
        html`<tr>
          <th scope="row">${capitalised(row.name)}</th>
          ${owners.map((owner) => cell(row, owner))}
        </tr>`,
    )}
    ${
      scores[0]
        ? html`<tr class="total">
            <th scope="row">${capitalised(scores[0].label)}</th>
            ${scores.map((score) => html`<td>${score?.value}</td>`)}
          </tr>`
        : nothing
    }
  </table>`;
}
