import { css } from 'lit';

export const matchStyles = css`
  header {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    height: 2.9rem;
    padding: 0 0.75rem;
    border-bottom: 1px solid var(--line);
    background: var(--card);
    white-space: nowrap;
  }
  header img {
    width: 1.4rem;
  }
  h1 {
    flex: 1;
    overflow: hidden;
    margin: 0;
    font-size: 1.05rem;
    text-overflow: ellipsis;
  }
  header bdi {
    overflow: hidden;
    max-width: 30%;
    text-overflow: ellipsis;
  }
  h2 {
    margin: 0;
    font-size: 1rem;
  }
  main {
    padding: 1rem;
  }
  .narrow {
    max-width: 28rem;
    margin: 10vh auto 0;
  }
  .narrow,
  .shelves,
  .standing {
    display: grid;
    gap: 0.7rem;
  }
  .lobby {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    align-items: start;
    gap: 0.7rem;
    max-width: 62rem;
    margin: auto;
  }
  /* In one column, a game that can be entered must not lie below all those that can be started. */
  @media (width < 47rem) {
    .shelves:has(li) {
      order: -1;
    }
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li,
  li form {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem 0.5rem;
  }
  li {
    padding: 0.45rem 0;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  li span {
    flex: 1;
    min-width: 2rem;
  }
  li form label {
    display: flex;
    gap: 0.3rem;
    color: var(--faint);
    font-size: 0.8rem;
  }
  li input[type='number'],
  li input[type='text'] {
    width: 3.3rem;
    padding-inline: 0.3rem;
    color: var(--ink);
  }
  li button {
    margin-left: auto;
    overflow-wrap: normal;
  }
  .lobby p,
  summary {
    color: var(--faint);
    font-size: 0.875rem;
  }
  .lobby p {
    margin: 0.4rem 0 0;
  }
  summary {
    cursor: pointer;
  }
  .narrow p,
  .standing p {
    margin: 0;
  }
  .standing {
    gap: 0.4rem;
    font-size: 0.9rem;
  }
  .standing.yours {
    border-color: var(--accent);
    box-shadow: inset 3px 0 var(--accent);
  }
  .standing .answers {
    flex-wrap: wrap;
    justify-content: start;
    gap: 0.3rem;
  }
  .standing button {
    min-height: 2rem;
    padding-inline: 0.55rem;
  }
  .offer {
    display: grid;
    gap: 0.3rem;
    padding: 0.4rem 0.5rem;
    border-radius: 0.4rem;
    background: var(--marked);
  }
  .offer:not(:has(*)) {
    position: absolute;
    padding: 0;
  }
  .terms,
  .terms label,
  .link,
  .seat {
    display: flex;
    align-items: center;
    gap: 0.4rem;
  }
  .terms {
    flex-wrap: wrap;
    gap: 0.4rem 1.2rem;
    padding: 0.5rem 0;
    border-bottom: 1px solid var(--line);
    font-size: 0.875rem;
  }
  .link input {
    flex: 1;
    min-width: 0;
  }
  .link button {
    flex: none;
  }
  .link [data-done]::after {
    content: ' ' attr(data-done);
  }
  li select {
    width: 6.5rem;
  }
  li form button,
  li select + button {
    margin-left: 0;
  }
  li details {
    flex-basis: 100%;
  }
  li details div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem 1rem;
    margin-top: 0.4rem;
  }
  .narrow li {
    min-height: 2.4rem;
  }
  .narrow li b {
    min-width: 4rem;
  }
  .faint,
  .seat {
    color: var(--faint);
  }
  .seat {
    min-width: 0;
    font-size: 0.875rem;
  }
  .seat bdi {
    overflow: hidden;
    max-width: 6rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .away bdi {
    opacity: 0.5;
  }
`;
