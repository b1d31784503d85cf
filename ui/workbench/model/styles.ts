import { css } from 'lit';

export const modelStyles = css`
  .frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6rem;
    padding: 0.75rem;
  }
  p {
    margin: 0;
  }
  ul.row {
    column-gap: 1rem;
  }
  .search input {
    flex: 1;
  }
  .lone {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.6rem;
  }
  .card {
    padding: 0.5rem 0.7rem;
  }
  h2 {
    margin: 0;
    font-size: 0.95rem;
  }
  header .pages {
    margin-left: auto;
  }
  .inferred {
    border-style: dashed;
    font-style: italic;
  }
  .plain.tag {
    min-height: 0;
    padding: 0 0.35rem;
    font-size: 0.66rem;
    border-width: 1px;
    border-style: solid;
    border-color: var(--line);
  }
  .plain.tag.inferred {
    border-style: dashed;
  }
  th .plain.tag.declared {
    border-color: transparent;
  }
  .scroll {
    max-height: 22rem;
    margin-top: 0.3rem;
    overflow: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    overflow-wrap: normal;
  }
  th,
  td {
    padding: 0.05rem 0.5rem 0.05rem 0;
    border-top: 1px solid color-mix(in srgb, var(--line) 50%, transparent);
    font-weight: 400;
    text-align: left;
  }
  thead th {
    position: sticky;
    top: 0;
    border: 0;
    background: var(--card);
    font-weight: 600;
    white-space: nowrap;
  }
  .lone table {
    margin-top: 0.3rem;
  }
  .lone td {
    padding-right: 0;
    text-align: right;
  }
  .value {
    max-width: 14rem;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    overflow-wrap: break-word;
  }
  .value:disabled {
    opacity: 1;
  }
  .value.blank {
    color: var(--faint);
    font-weight: 400;
  }
  .value.changed,
  .value.changed:disabled {
    background: var(--marked);
    color: var(--ink);
  }
  .value s {
    font-weight: 400;
  }
  td form {
    display: inline-flex;
    gap: 0.2rem;
  }
  td input {
    width: 6rem;
  }
  td button {
    overflow-wrap: normal;
  }
`;
