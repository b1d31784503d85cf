import { css } from 'lit';

export const graphStyles = css`
  :host {
    --playout-fired: #ffa200;
    --playout-paper: var(--card);
    --playout-panel: light-dark(#f3f2ee, #2e3238);
    container-type: size;
    height: 100%;
    background: var(--card);
    font-size: 0.8125rem;
  }
  .whole {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .stage {
    display: flex;
    flex: 1 1 8rem;
    min-height: 0;
  }
  playout-graph-canvas {
    flex: 1;
  }
  footer:empty {
    display: none;
  }
  header,
  footer {
    padding: 0.3rem 0.5rem;
  }
  header {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2rem 0.5rem;
    border-bottom: 1px solid var(--line);
  }
  footer {
    border-top: 1px solid var(--line);
  }
  svg {
    flex: none;
    display: block;
  }
  button,
  select,
  summary,
  input[type='search'] {
    min-height: 1.9rem;
    padding: 0.2rem 0.55rem;
    border: 1px solid var(--line);
    border-radius: 0.4rem;
    background: var(--card);
    color: inherit;
    font: inherit;
  }
  input[type='search'] {
    flex: 1 1 5rem;
    min-width: 0;
    max-width: 16rem;
  }
  input[type='checkbox'] {
    margin: 0;
  }
  label,
  .kinds,
  .entry {
    display: flex;
    align-items: center;
    gap: 0.2rem;
    white-space: nowrap;
  }
  .kinds {
    flex-wrap: wrap;
    gap: 0 0.55rem;
  }
  details {
    margin-left: auto;
  }
  summary {
    cursor: pointer;
  }
  .options {
    position: absolute;
    z-index: 1;
    right: 0.5rem;
    display: grid;
    gap: 0.5rem;
    max-width: calc(100% - 1rem);
    box-shadow: 0 0.3rem 1rem #0004;
  }
  .options label {
    gap: 0.4rem;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 0 0.6rem;
    min-height: 1.5rem;
  }
  .legend {
    flex-wrap: wrap;
  }
  footer .names {
    display: flex;
    flex: 1;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: thin;
    white-space: nowrap;
    mask-image: linear-gradient(to left, transparent, black 1.5rem);
    padding-right: 1.5rem;
  }
  .names button,
  .hidden button {
    min-height: 1.5rem;
    padding: 0 0.3rem;
    border: none;
    color: var(--accent);
    text-align: left;
    outline-offset: -2px;
  }
  section {
    box-sizing: border-box;
    flex: 0 0 min(52%, 26rem);
    min-width: 0;
    padding: 0.2rem 0.4rem;
    border-left: 1px solid var(--line);
    overflow-y: auto;
    overflow-wrap: anywhere;
    scrollbar-width: thin;
  }
  .neighbours .entry {
    display: inline-flex;
    vertical-align: middle;
  }
  .neighbours .names {
    display: inline;
  }
  .neighbours button {
    vertical-align: middle;
  }
  .neighbours:has(.reason) .names {
    display: block;
  }
  .neighbours {
    border-top: 1px solid var(--line);
  }
  p.reason {
    padding: 0 0 0.2rem 0.9rem;
  }
  .chosen {
    flex: 0 1 auto;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .fired-sample {
    width: 10px;
    height: 10px;
    border: 1px solid var(--ink);
    border-radius: 50%;
    background: var(--playout-fired);
  }
  .faint {
    color: var(--faint);
  }
  p {
    margin: 0;
    padding: 1rem;
  }
  @container (width < 37rem) {
    .stage {
      flex-direction: column;
    }
    section {
      flex: none;
      max-height: 45%;
      border-top: 1px solid var(--line);
      border-left: none;
    }
    .kinds label {
      min-height: 1.75rem;
    }
    .kinds {
      order: 1;
      flex-basis: 100%;
      justify-content: space-between;
      gap: 0;
      font-size: 0.72rem;
    }
  }
`;
