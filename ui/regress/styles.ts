import { css } from 'lit';

export const pageStyles = css`
  header {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    padding: 0.6rem 0.75rem;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }
  header img {
    width: 1.4rem;
  }
  header code {
    color: var(--faint);
    overflow-wrap: anywhere;
  }
  h1,
  h2,
  legend {
    margin: 0;
    font-size: 1rem;
    font-weight: 600;
  }
  main {
    display: grid;
    grid-template-columns: 16rem minmax(0, 1fr) 16rem;
    align-items: start;
    gap: 1rem;
    max-width: 84rem;
    margin: auto;
    padding: 1rem;
  }
  .choices {
    display: grid;
    gap: 1rem;
  }
  fieldset {
    min-width: 0;
    max-height: 60dvh;
    margin: 0;
    overflow-y: auto;
  }
  label,
  .action {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 0.5rem;
  }
  .action button {
    flex: none;
    margin-block: 0.1rem;
  }
  .stage {
    display: grid;
    gap: 0.5rem;
  }
  .banner {
    white-space: pre-line;
  }
  .quiet {
    opacity: 0;
  }
  [role='status'] {
    min-height: 1.6rem;
    margin: 0;
    overflow-wrap: anywhere;
  }
  [role='status'] code {
    padding: 0.1rem 0.4rem;
    border: 1px solid var(--line);
    border-radius: 0.3rem;
    background: var(--card);
  }
  .part {
    margin-left: 0.5rem;
    color: var(--faint);
  }
  a {
    color: var(--accent);
  }
  ol {
    max-height: 65dvh;
    margin: 0.6rem 0 0;
    padding-left: 2.6rem;
    overflow-y: auto;
    font-size: 0.875rem;
  }
  li::marker {
    color: var(--faint);
  }
  @media (width < 56rem) {
    main {
      grid-template-columns: minmax(0, 1fr);
    }
    .stage {
      order: -1;
    }
  }
`;

export const squareStyles = css`
  :host {
    width: min(100%, 100dvh - 12rem);
    min-width: 16rem;
    overflow: auto;
    container-type: inline-size;
  }
  [role='grid'] {
    --side: max(100cqw / var(--size), 1.1rem);
    font-size: min(var(--side) * 1.45 / var(--letters), var(--side) * 0.45);
  }
  [role='row'] {
    display: flex;
  }
  [role='gridcell'] {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--side);
    height: var(--side);
    border: 0.5px solid light-dark(var(--line), var(--ground));
    overflow: hidden;
    background: light-dark(hsl(var(--hue) 65% 88%), hsl(var(--hue) 35% 26%));
    outline-offset: -2px;
    cursor: pointer;
    user-select: none;
  }
  [role='gridcell']:is(.empty, :has(i)) {
    background: light-dark(#fff, #3a3e45);
    color: var(--faint);
  }
  [role='gridcell']:hover {
    filter: brightness(0.94);
  }
  .changed {
    box-shadow: inset 0 0 0 3px var(--accent);
  }
  i {
    width: 76%;
    height: 76%;
    border: 1px solid var(--faint);
    border-radius: 50%;
  }
`;
