import { css } from 'lit';

/** Light or dark follows the page's `color-scheme`. */
export const theme = css`
  :host {
    --ink: light-dark(#22252a, #e9e7e2);
    --faint: light-dark(#62666e, #a5a8ae);
    --ground: light-dark(#f6f4ef, #191b1e);
    --card: light-dark(#ffffff, #25282d);
    --line: light-dark(#dcd9d2, #3d4148);
    --hover: light-dark(#efede7, #32363c);
    --accent: light-dark(#1d64c4, #7fb2ff);
    --wrong: light-dark(#b3261e, #ff958c);
    --marked: light-dark(#ffe2a1, #65490f);
    display: block;
    color: var(--ink);
    font-family: system-ui, sans-serif;
    line-height: 1.4;
  }
  :host([hidden]) {
    display: none;
  }
  * {
    box-sizing: border-box;
  }
  button,
  select {
    min-height: 2.5rem;
    padding: 0.3rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    background: var(--card);
    color: inherit;
    font: inherit;
    font-size: 0.875rem;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  button:hover {
    background: var(--hover);
  }
  button:disabled {
    background: none;
    opacity: 0.45;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  .card {
    padding: 0.7rem 0.9rem;
    border: 1px solid var(--line);
    border-radius: 0.6rem;
    background: var(--card);
    overflow-wrap: anywhere;
  }
`;
