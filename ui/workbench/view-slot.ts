import { html, type TemplateResult } from 'lit';
import { until } from 'lit/directives/until.js';
import type { WorkspaceView } from './workspace-view.ts';
import type { Workspace } from './workspace.ts';

const LOADERS = import.meta.glob('./*/view.ts');
const made = new WeakMap<Workspace, Map<string, Promise<Element | TemplateResult>>>();

async function make(folder: string, workspace: Workspace): Promise<Element | TemplateResult> {
  // The board is drawn before any view's code is fetched.
  await new Promise(requestAnimationFrame);
  try {
    await LOADERS[`./${folder}/view.ts`]();
  } catch {
    return html`<p class="banner trouble">This view could not be loaded. Reload the page.</p>`;
  }
  const view: HTMLElement & Partial<WorkspaceView> = document.createElement(`playout-${folder}`);
  view.workspace = workspace;
  view.className = 'view';
  return view;
}

/** The view that a folder's `view.ts` defines. Its code is loaded when it is first wanted, and then it stays. */
export function viewSlot(folder: string, workspace: Workspace, isWanted: boolean): unknown {
  const views = made.get(workspace) ?? new Map<string, Promise<Element | TemplateResult>>();
  made.set(workspace, views);
  if (isWanted && !views.has(folder)) views.set(folder, make(folder, workspace));
  return until(views.get(folder));
}
