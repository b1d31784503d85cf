import { css } from 'lit';

export const frameStyles = css`
  :host {
    display: flex;
    flex-direction: column;
  }
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .desk,
  section {
    display: flex;
    flex: 1 1 0;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .desk {
    background: var(--card);
  }
  .wide .desk,
  .wide .rules {
    flex: 0 0 var(--share);
  }
  .slot {
    position: relative;
    flex: 1;
    min-height: 0;
    isolation: isolate;
  }
  /* The editor's completions reach over the tools. */
  .rules .slot {
    z-index: 6;
  }
  .view {
    position: absolute;
    inset: 0;
    overflow: auto;
  }
  /* It takes its room from the tools, so that the text does not move while it is typed. */
  .findings {
    flex: none;
    max-height: 30%;
    overflow-y: auto;
  }
  .findings .view {
    position: static;
  }
  nav.strip {
    padding: 0;
    border-top: 1px solid var(--line);
  }
  nav [role='tab'] {
    flex: 1 1 auto;
    min-height: 2.9rem;
    padding-inline: 0.25rem;
  }
`;
