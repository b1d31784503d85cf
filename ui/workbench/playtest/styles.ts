import { css } from 'lit';

export const playtestStyles = css`
  .frame {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: 0.6rem;
    padding: 0.75rem;
    container-type: inline-size;
  }
  .frame > :not(.half) {
    grid-column: 1 / -1;
  }
  form.row {
    align-items: end;
  }
  label {
    display: grid;
  }
  label span {
    color: var(--faint);
    font-size: 0.75rem;
  }
  input {
    width: 5.5rem;
  }
  progress {
    flex: 1;
    accent-color: var(--accent);
  }
  p {
    margin: 0;
  }
  .card {
    display: grid;
    align-content: start;
    gap: 0.35rem;
  }
  .wrong {
    color: var(--wrong);
  }
  table {
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 0.1rem 0 0.1rem 0.7rem;
    font-weight: 400;
    text-align: right;
    white-space: nowrap;
  }
  th:first-child {
    padding-left: 0;
    text-align: left;
  }
  thead {
    color: var(--faint);
    font-size: 0.75rem;
  }
  .plotted {
    width: 100%;
  }
  @container (width < 26rem) {
    th,
    td {
      padding-left: 0.4rem;
      font-size: 0.75rem;
    }
  }
  .track {
    position: relative;
    height: 0.9rem;
    background: var(--hover);
  }
  .rate {
    height: 100%;
    background: color-mix(in srgb, var(--accent) 55%, var(--card));
  }
  .whisker {
    position: absolute;
    inset-block: 20%;
    border-inline: 1px solid var(--ink);
    background: linear-gradient(var(--ink), var(--ink)) center / 100% 1px no-repeat;
  }
  .plot {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    column-gap: 0.35rem;
    font-size: 0.72rem;
  }
  .plot svg:not(.token) {
    width: 100%;
    height: 6rem;
    border-bottom: 1px solid var(--line);
    fill: var(--accent);
  }
  .plot rect:hover {
    fill: var(--ink);
  }
  .scale,
  .axis {
    display: flex;
    justify-content: space-between;
  }
  .scale {
    flex-direction: column;
    line-height: 1;
    text-align: right;
  }
  .axis {
    grid-column: 2;
  }
`;
