import { html, type TemplateResult } from 'lit';
import type { Drawing, Settings } from './queries.ts';

/** The menu of how the graph is built and clustered. */
export function options(
  { clusterOf }: Drawing,
  { group, ignoreArguments }: Settings,
  change: (changes: Partial<Settings>) => void,
): TemplateResult {
  const isBySection = group === 'sections';
  // Clusters may have other names afterwards.
  const regroup = (changes: Partial<Settings>): void => change({ ...changes, folded: [] });
  const fold = (folded: Iterable<string>) => (event: Event) => {
    change({ folded: [...new Set(folded)] });
    leave(event);
  };
  return html`<details @keydown=${(event: KeyboardEvent) => event.key === 'Escape' && leave(event)}>
    <summary>Options</summary>
    <div class="options card">
      <label>
        <input
          type="checkbox"
          .checked=${isBySection}
          @change=${() => regroup({ group: isBySection ? 'communities' : 'sections' })}
        />
        Cluster by section, not community
      </label>
      <label title="Messages meet whatever their arguments">
        <input
          type="checkbox"
          .checked=${ignoreArguments}
          @change=${() => regroup({ ignoreArguments: !ignoreArguments })}
        />
        Ignore arguments
      </label>
      <div class="row">
        <button @click=${fold([...clusterOf.values()])}>Collapse all</button>
        <button @click=${fold([])}>Expand all</button>
      </div>
    </div>
  </details>`;
}

function leave({ target }: Event): void {
  const menu = target instanceof Element ? target.closest('details') : null;
  menu?.removeAttribute('open');
  menu?.querySelector('summary')?.focus();
}

/** For a press anywhere in the element that holds the menu. */
export function closeOptions(event: Event & { currentTarget: Element }): void {
  const menu = event.currentTarget.querySelector('details');
  if (menu && !event.composedPath().includes(menu)) menu.open = false;
}
