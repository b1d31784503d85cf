import { LitElement, type PropertyDeclarations, type PropertyValues } from 'lit';
import type { State } from './state.ts';
import type { Changed, Workspace } from './workspace.ts';

/** An element that shows a part of the workspace. It keeps one workspace all its life. */
export abstract class WorkspaceView extends LitElement {
  static override properties: PropertyDeclarations = { workspace: { attribute: false } };

  declare workspace: Workspace;
  /** The parts of the state that it draws again for. */
  protected abstract readonly watched: readonly (keyof State)[];
  private unsubscribe: (() => void) | undefined;

  /** Called when a watched part changes, and with all of them before the first drawing. */
  protected workspaceChanged(_changed: Changed): void {}

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }

  protected override shouldUpdate(_changed: PropertyValues): boolean {
    if (this.unsubscribe || !this.isConnected) return this.isConnected;
    this.unsubscribe = this.workspace.subscribe((changed) => {
      if (!this.watched.some((key) => changed.has(key))) return;
      this.workspaceChanged(changed);
      this.requestUpdate();
    });
    this.workspaceChanged(new Set(this.watched));
    return true;
  }
}
