import { css } from 'lit';

export const debuggerStyles = css`
  :host {
    container-type: inline-size;
  }
  .frame {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 15rem;
    height: 100%;
  }
  .toolbar {
    grid-column: 1 / -1;
    padding: 0.5rem 0.75rem;
    border-bottom: 1px solid var(--line);
  }
  .toolbar .tool:first-child {
    min-width: 6.2rem;
    border-color: var(--accent);
    color: var(--accent);
    font-weight: 600;
  }
  .mode {
    flex: 1 1 12rem;
    margin: 0 0 0 0.3rem;
    color: var(--faint);
  }
  .mode b {
    color: var(--ink);
  }
  .trace,
  playout-rule-list {
    padding: 0.6rem 0.75rem;
    overflow: auto;
  }
  .trace {
    position: relative;
  }
  playout-rule-list {
    border-left: 1px solid var(--line);
  }
  .flip {
    display: none;
  }
  @container (width < 34rem) {
    .frame {
      grid-template-columns: minmax(0, 1fr);
    }
    .flip {
      display: inline-block;
      margin-left: auto;
    }
    .flip[aria-pressed='true'] {
      border-color: var(--accent);
      background: var(--tinted);
    }
    .toolbar {
      gap: 0.3rem;
    }
    .toolbar .tool {
      padding-inline: 0.4rem;
    }
    .frame.rules .trace,
    .frame:not(.rules) playout-rule-list {
      display: none;
    }
    playout-rule-list {
      border: 0;
    }
  }
  .superstep {
    margin-bottom: 0.35rem;
    padding: 0.2rem 0.3rem;
    border: 1px solid transparent;
    border-radius: 0.6rem;
  }
  .superstep.open {
    border-color: var(--accent);
    background: var(--card);
  }
  .superstep > ol {
    margin-left: 1.1rem;
    padding-left: 0.6rem;
    border-left: 2px solid var(--line);
  }
  .superstep.open > ol {
    margin: 0;
    padding: 0;
    border: 0;
  }
  .line {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.4rem;
    border-radius: 0.35rem;
  }
  .line > :first-child {
    min-width: 0;
  }
  .line > .link {
    flex: none;
    max-width: 45%;
  }
  .head {
    font-weight: 600;
  }
  .numbered {
    padding-left: 1.85rem;
    text-indent: -1.5rem;
  }
  .numbered > * {
    text-indent: 0;
  }
  .number {
    display: inline-block;
    min-width: 1.5rem;
    padding-right: 0.4rem;
    color: var(--faint);
    font-size: 0.75rem;
    font-variant-numeric: tabular-nums;
    font-weight: 400;
  }
  .refused .number,
  .refused .head .tag,
  .blocked svg {
    border-color: currentColor;
    color: var(--wrong);
  }
  .future {
    color: var(--faint);
    font-style: italic;
  }
  [aria-current='step'] > .line {
    background: var(--tinted);
    font-weight: 600;
  }
  [aria-current='step'] .number {
    color: var(--accent);
  }
  .scrubber {
    position: sticky;
    top: -0.6rem;
    background: var(--card);
    flex-wrap: nowrap;
    padding: 0.1rem 0.35rem;
    white-space: nowrap;
  }
  .scrubber input {
    flex: 1;
    min-height: 1.5rem;
    padding: 0;
    accent-color: var(--accent);
  }
  .details {
    display: grid;
    gap: 0.5rem;
    margin: 0.3rem 0 0.5rem 1.1rem;
    padding-left: 0.75rem;
    border-left: 2px solid var(--accent);
  }
  .details li {
    margin-top: 0.15rem;
  }
  .choice {
    align-items: baseline;
    min-height: 1.7rem;
    padding-left: 0.3rem;
    text-align: left;
    white-space: normal;
  }
  .choice svg {
    align-self: center;
    color: var(--accent);
  }
  .words {
    overflow-wrap: anywhere;
  }
  .words svg {
    width: 1rem;
    vertical-align: text-bottom;
  }
  q {
    font-family: Charter, Georgia, serif;
    font-size: 0.95rem;
  }
  .waiting {
    margin: 0.6rem 0.35rem 0;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
  .empty {
    max-width: 26rem;
    margin: 1.5rem auto;
    text-align: center;
  }
  .wrong {
    margin: 0.4rem 0;
  }
`;
