import { css } from 'lit';

export const verifyStyles = css`
  .frame {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6rem;
    padding: 0.75rem;
    overflow-wrap: anywhere;
  }
  form.row {
    align-items: center;
    column-gap: 0.75rem;
  }
  label {
    display: inline-flex;
    align-items: center;
    gap: 0.3rem;
  }
  input[type='number'] {
    width: 5.5rem;
  }
  p {
    margin: 0;
  }
  .card {
    display: grid;
    gap: 0.35rem;
  }
  .card h3 {
    margin-right: auto;
  }
  .trouble {
    color: var(--wrong);
  }
  ol {
    max-height: 14rem;
    list-style: decimal;
    margin: 0;
    padding-left: 2.5rem;
    overflow-y: auto;
  }
  li.loop {
    display: block;
    font-style: italic;
  }
  /* A reversed column keeps its end in sight as it grows. */
  .happened {
    display: flex;
    flex-direction: column-reverse;
    max-height: 9rem;
    overflow-y: auto;
  }
  .sent {
    padding-left: 1rem;
  }
  li.row {
    justify-content: space-between;
  }
`;
