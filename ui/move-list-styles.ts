import { css } from 'lit';

export const moveListStyles = css`
  :host {
    display: flex;
  }
  /* Reversed, it stays scrolled to its end when its size changes. */
  .scroll {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    padding: 0.5rem 0.6rem;
    overflow-y: auto;
    font-size: 0.9rem;
  }
  .scroll > div {
    margin-bottom: auto;
  }
  p {
    margin: 0.2rem 0.3rem;
    color: var(--faint);
  }
  .more {
    width: 100%;
    margin-bottom: 0.4rem;
  }
  [role='list'] {
    display: grid;
    grid-template-columns: auto repeat(var(--seats), 1fr);
    align-items: baseline;
    gap: 0 0.3rem;
  }
  .heads,
  .heads ~ [role='list'] {
    display: grid;
    grid-template-columns: 2rem repeat(var(--seats), minmax(0, 1fr));
    gap: 0 0.3rem;
  }
  .heads {
    position: sticky;
    top: -0.5rem;
    background: var(--card);
    color: var(--faint);
    font-size: 0.8rem;
  }
  .heads span {
    padding: 0.15rem 0.35rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .number {
    grid-column: 1;
    padding-left: 0.3rem;
    color: var(--faint);
    text-align: right;
  }
  .long {
    grid-column: 2 / -1;
  }
  .move {
    min-height: 1.6rem;
    padding: 0 0.35rem;
    border: none;
    border-radius: 0.3rem;
    font-size: inherit;
    text-align: left;
  }
  [role='listitem'] .move {
    width: 100%;
  }
  .move[aria-current='true'] {
    background: color-mix(in srgb, var(--accent) 18%, var(--card));
    font-weight: 700;
  }
  small {
    margin-right: 0.3em;
    color: var(--faint);
    font-size: inherit;
    font-weight: 400;
  }
  .aside {
    grid-column: 1 / -1;
    margin: 0.1rem 0 0.2rem 0.8rem;
    border-left: 2px solid var(--line);
    font-size: 0.8rem;
  }
  .aside .move {
    padding-inline: 0.2rem;
  }
`;
