import { mdiCircle, mdiCircleOutline } from '@mdi/js';
import { css, html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { live } from 'lit/directives/live.js';
import { nameKey } from '../../../index.ts';
import { theme } from '../../theme.ts';
import { icon } from '../controls.ts';
import { WorkspaceView } from '../workspace-view.ts';
import type { Changed } from '../workspace.ts';
import type { Breakpoints } from './breakpoints.ts';
import type { Debugger } from './debugger.ts';
import type { Rule, Section } from './queries.ts';
import { keepAsItWas, includesText, searchField, widgetStyles } from './widgets.ts';

const styles = css`
  input[type='search'] {
    width: 100%;
  }
  li,
  header {
    display: flex;
    align-items: center;
    gap: 0.2rem;
    padding-right: 0.3rem;
    border-radius: 0.35rem;
  }
  header {
    justify-content: space-between;
    margin: 0.7rem 0 0.1rem 0.35rem;
  }
  .legend {
    display: flex;
    justify-content: space-between;
    margin: 0.4rem 0.6rem -0.6rem 0.35rem;
    font-size: 0.72rem;
  }
  li[aria-current='true'] {
    background: var(--tinted);
  }
  .name {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .off .name {
    color: var(--faint);
    text-decoration: line-through;
  }
  .breakpoint {
    display: grid;
    place-items: center;
    color: var(--faint);
  }
  .breakpoint svg {
    width: 0.9rem;
  }
  .breakpoint[aria-pressed='true'] {
    color: var(--wrong);
  }
  [role='switch'] {
    flex: none;
    width: 1.9rem;
    height: 1.1rem;
    min-height: 0;
    margin: 0;
    padding: 0;
    border-radius: 1rem;
    appearance: none;
    background: radial-gradient(circle, var(--card) 0.38rem, transparent 0.42rem) left / 1.1rem no-repeat
      var(--faint);
    cursor: pointer;
  }
  [role='switch']:checked {
    background-color: var(--accent);
    background-position: right;
  }
  [role='switch']:disabled {
    opacity: 0.35;
  }
  @media (forced-colors: active) {
    [role='switch'] {
      appearance: auto;
    }
  }
`;

/** Every rule, with its breakpoint and its switch. */
class RuleList extends WorkspaceView {
  static override styles = [theme, widgetStyles, styles];
  static override properties = {
    control: { attribute: false },
    breakpoints: { attribute: false },
    sections: { state: true },
    sought: { state: true },
  };

  declare control: Debugger;
  declare breakpoints: Breakpoints;
  declare private sections: Section[] | undefined;
  declare private sought: string | undefined;
  protected readonly watched = ['running', 'without', 'selected'] as const;

  protected override workspaceChanged(changed: Changed): void {
    if (!changed.has('running') || !this.workspace.state.running) return;
    this.control.ask('sections').then((sections) => (this.sections = sections), keepAsItWas);
  }

  override render(): TemplateResult {
    const { sought = '', sections = [] } = this;
    const found = sections.flatMap((section) => {
      const rules = section.rules.filter(({ name, sentence }) =>
        includesText(`${section.name} ${name} ${sentence}`, sought),
      );
      return rules.length > 0 ? [{ ...section, rules }] : [];
    });
    return html`${searchField('Find a rule', sought, (text) => (this.sought = text))}
      <p class="legend faint" aria-hidden="true"><span>Break</span><span>On</span></p>
      ${found.map(
        ({ name, rules }) =>
          html`<header>
              <h3>${name || (sections.length > 1 ? 'No section' : 'Rules')}</h3>
              ${name ? this.switch(`Section ${name}`, name, true) : nothing}
            </header>
            <ul>
              ${rules.map((rule) => this.rule(rule, this.isOn(name)))}
            </ul>`,
      )}
      ${found.length === 0 && this.sections ? html`<p class="faint">No rule found.</p>` : nothing}`;
  }

  private isOn(name: string): boolean {
    return !this.workspace.state.without.some((other) => nameKey(other) === nameKey(name));
  }

  private switch(label: string, name: string, isEnabled: boolean): TemplateResult {
    const { workspace } = this;
    const isOn = this.isOn(name);
    const others = workspace.state.without.filter((other) => nameKey(other) !== nameKey(name));
    return html`<input
      type="checkbox"
      role="switch"
      aria-label=${label}
      title="Switch ${name} ${isOn ? 'off' : 'on'}"
      .checked=${live(isOn)}
      ?disabled=${!isEnabled}
      @change=${() => workspace.set({ without: isOn ? [...others, name] : others })}
    />`;
  }

  private rule({ name, sentence }: Rule, isSectionOn: boolean): TemplateResult {
    const isSet = this.breakpoints.has(name);
    return html`<li
      class=${classMap({ off: !isSectionOn || !this.isOn(name) })}
      aria-current=${name === this.workspace.state.selected}
    >
      <button
        class="plain breakpoint"
        aria-label="Breakpoint on ${name}"
        title="Stop when ${name} acts"
        aria-pressed=${isSet}
        @click=${() => this.control.toggleBreakpoint(name)}
      >
        ${icon(isSet ? mdiCircle : mdiCircleOutline)}
      </button>
      <button class="plain name" title="${name}: ${sentence}" @click=${() => this.workspace.goTo(name)}>
        ${name}
      </button>
      ${this.switch(`Rule ${name}`, name, isSectionOn)}
    </li>`;
  }
}

customElements.define('playout-rule-list', RuleList);
