import { css } from 'lit';

export const chartStyles = css`
  :host {
    --playout-paper: var(--card);
    height: 100%;
    overflow: auto;
    background: var(--card);
    font-size: 0.8125rem;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2rem 0.7rem;
    padding: 0.4rem 0.6rem 0;
  }
  .standard {
    margin: 0;
    padding: 0 0.6rem;
  }
  header select {
    max-width: min(100%, 16rem);
    field-sizing: content;
    min-height: 1.9rem;
    padding: 0.2rem 0.4rem;
    font-weight: 600;
  }
  header p {
    flex: 1 1 14rem;
    /* Two lines, so that the chart keeps still as the game goes on. */
    min-height: 2.8em;
    align-content: center;
  }
  p,
  ul {
    margin: 0;
    overflow-wrap: anywhere;
  }
  :host > p,
  section,
  footer {
    padding: 0.6rem 0.8rem;
  }
  section + section {
    border-top: 1px solid var(--line);
  }
  ul {
    margin-bottom: 0.5rem;
    padding-left: 1.1rem;
  }
  h2 {
    margin: 0.3rem 0;
    font-size: 0.9375rem;
    overflow-wrap: anywhere;
  }
  .faint {
    color: var(--faint);
    font-size: 0.8125rem;
    font-weight: normal;
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 6.5rem) minmax(0, 1fr);
    align-items: baseline;
    gap: 0.5rem;
    padding: 0.2rem 0;
    overflow-wrap: anywhere;
  }
  .names {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
  }
  .names button {
    min-height: 1.75rem;
    padding: 0.1rem 0.5rem;
    font-size: inherit;
  }
  summary {
    color: var(--faint);
    cursor: pointer;
  }
`;
