import { css } from 'lit';

export const panelStyles = css`
  .frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.8rem;
    max-width: 44rem;
    margin: 0 auto;
    padding: 0.75rem;
  }
  .face {
    padding: 0.8rem 1rem;
    border: 1px solid var(--line);
    border-radius: 0.9rem;
    background: light-dark(#e7ede2, #1c2622);
    box-shadow: inset 0 1px 4px #0002;
    text-align: center;
  }

  dl,
  dd,
  p {
    margin: 0;
  }
  .face dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem 0.6rem;
  }
  .face dl > div {
    flex: 1 1 max(5.5rem, 22%);
    min-width: min-content;
  }
  .face dt {
    color: var(--faint);
    font-size: 0.72rem;
  }
  .face dd {
    font-family: ui-monospace, monospace;
    font-size: 1.3rem;
    font-weight: 600;
    overflow-wrap: break-word;
  }
  [role='status'] {
    min-height: 1.4em;
    overflow-wrap: anywhere;
    font-weight: 600;
  }
  section h3 {
    margin-bottom: 0.3rem;
  }
  .event {
    min-height: 2.25rem;
    padding: 0.2rem 0.8rem;
    box-shadow: 0 1px 0 var(--line);
    font-weight: 500;
  }
  .few .event {
    flex: 1 1 auto;
  }
  .event:active {
    translate: 0 1px;
    box-shadow: none;
  }
  .event.illegal {
    border-style: dashed;
    background: none;
    box-shadow: none;
    color: var(--faint);
  }
  .forms {
    display: grid;
    gap: 0.4rem;
  }
  .forms input {
    width: 7.5rem;
  }
  .forms .typed input {
    flex: 1;
  }
  .forms button {
    margin-left: auto;
  }
  .clock {
    margin-right: auto;
    font-variant-numeric: tabular-nums;
  }
  .notice {
    position: sticky;
    bottom: 0.5rem;
  }
  .notice button {
    position: absolute;
    top: 0.4rem;
    right: 0.4rem;
  }
  .notice h2 {
    padding-right: 1.5rem;
  }
  .notice .card {
    box-shadow: 0 2px 14px #0004;
  }
  .readings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(13rem, 100%), 1fr));
    align-items: start;
    gap: 0.8rem;
  }
  .values li,
  .sent li li {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.5rem;
  }
  .values .plain {
    margin-left: -0.35rem;
  }
  .values b {
    padding: 0 0.3rem;
    border-radius: 0.3rem;
    font-variant-numeric: tabular-nums;
  }
  .values .blank {
    color: var(--faint);
    font-weight: 400;
  }
  .values .changed {
    background: var(--marked);
    color: inherit;
    text-decoration: underline;
  }
  .sent > ol > li + li {
    margin-top: 0.4rem;
    color: var(--faint);
  }
  .sent li ol {
    padding-left: 0.6rem;
    border-left: 2px solid var(--line);
  }
  .sent .link {
    flex: none;
    max-width: 45%;
  }
`;
