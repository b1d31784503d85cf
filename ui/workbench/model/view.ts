import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { OVER, WINNER, type Model, type ObjectClass, type Property, type Span } from '../../../index.ts';
import { counted } from '../../../protocols/counted.ts';
import { quotationStyles } from '../../quotation.ts';
import { theme } from '../../theme.ts';
import { includesText, searchField, valueLabel, widgetStyles } from '../debugger/widgets.ts';
import { WorkspaceView } from '../workspace-view.ts';
import { Arranger } from './arranger.ts';
import { Changes } from './changes.ts';
import './set-up.ts';
import { modelStyles } from './styles.ts';
import { onSubmit, readField, valueField } from './value-field.ts';

const PAGE = 64;
const MOST_NAMED = 8;

interface Listed extends ObjectClass {
  properties: Property[];
}

/** The classes, their objects and their values, any of which can be changed in place. */
class PlayoutModel extends WorkspaceView {
  static override styles = [theme, quotationStyles, widgetStyles, modelStyles];
  static override properties = {
    sought: { state: true },
    isChangedOnly: { state: true },
    editing: { state: true },
    failure: { state: true },
  };

  protected readonly watched = ['snapshot', 'shownStep', 'tab'] as const;
  declare private sought: string | undefined;
  declare private isChangedOnly: boolean | undefined;
  /** The key of the value that is being edited. */
  declare private editing: string | undefined;
  declare private failure: string | undefined;
  private readonly changes = new Changes();
  private readonly pages = new Map<string, number>();
  private made: Arranger | undefined;
  private focused: string | undefined;

  private get arranger(): Arranger {
    return (this.made ??= new Arranger(this.workspace, (failure) => (this.failure = failure)));
  }

  protected override workspaceChanged(): void {
    this.changes.follow(this.workspace.state);
  }

  /** The focus goes into a value's field as it opens, and back to the value as it closes. */
  override updated(): void {
    const { editing, focused, renderRoot } = this;
    if (editing === focused) return;
    this.focused = editing;
    const target = editing ? 'td form [name]' : `[data-key="${CSS.escape(focused ?? '')}"]`;
    const field = renderRoot.querySelector<HTMLElement>(target);
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  }

  override render(): TemplateResult | typeof nothing {
    const { workspace, sought = '' } = this;
    const { snapshot, shownStep } = workspace.state;
    if (!snapshot) return nothing;
    const { model } = snapshot;
    const classes = model.classes.flatMap((each) => this.listed(model, each));
    const [lone, many] = [classes.filter((each) => each.lone), classes.filter((each) => !each.lone)];
    const bare = lone.filter(({ properties }) => properties.length === 0);
    const seek = (text: string): void => {
      this.sought = text;
      this.pages.clear();
    };
    return html`<div class="frame">
      <playout-set-up
        .workspace=${workspace}
        .arranger=${this.arranger}
        @inspect=${({ detail }: CustomEvent<string>) => seek(detail)}
      ></playout-set-up>
      <div class="row search">
        ${searchField('Find an object or a property', sought, seek)}
        <label class="row">
          <input type="checkbox" @change=${() => (this.isChangedOnly = !this.isChangedOnly)} />Just changed
        </label>
      </div>
      <p class="faint">
        ${shownStep?.caption ?? 'Click a value to change it. Play starts afresh from there.'}
      </p>
      ${this.failure ? html`<p class="card wrong" aria-live="assertive">${this.failure}</p>` : nothing}
      ${lone.length > bare.length ? html`<div class="lone">${lone.map((each) => this.loneObject(model, each))}</div>` : nothing}
      ${many.toSorted((one, other) => other.properties.length - one.properties.length).map((each) => this.table(model, each))}
      ${
        bare.length > 0
          ? html`<section class="card" aria-label="Other objects">
              <h2>Other objects</h2>
              <ul class="row">
                ${bare.map((each) => html`<li>${each.name} ${this.origin(each)}</li>`)}
              </ul>
            </section>`
          : nothing
      }
      ${classes.length === 0 ? html`<p class="faint">Nothing found.</p>` : nothing}
    </div>`;
  }

  /** A class with those of its objects that are sought, if any are. */
  private listed(model: Model, of: ObjectClass): Listed[] {
    const { sought = '', isChangedOnly, changes } = this;
    const properties = model.properties.filter(({ owner }) => owner === of.name);
    const all = this.workspace.snapshot?.objects[of.name] ?? of.objects;
    const isWhole = [of, ...properties].some(({ name }) => includesText(name, sought));
    // "a1" means that Square, and not also a10 to a19.
    const exact = all.filter((name) => name === sought.trim());
    const named = exact.length > 0 ? exact : all.filter((name) => isWhole || includesText(name, sought));
    const objects = named.filter((name) => !isChangedOnly || changes.before.has(name));
    return objects.length > 0 || (isWhole && !isChangedOnly) ? [{ ...of, objects, properties }] : [];
  }

  private origin({ declared, span }: { declared: boolean; span: Span }): TemplateResult {
    const word = declared ? 'declared' : 'inferred';
    if (span.text === '') return html`<span class="tag">built in</span>`;
    return html`<button
      class="plain tag ${word}"
      title="Go to “${span.text}”"
      @click=${() => this.workspace.reveal(span)}
    >
      ${word}
    </button>`;
  }

  private loneObject(model: Model, of: Listed): TemplateResult | typeof nothing {
    if (of.properties.length === 0) return nothing;
    return html`<section class="card" aria-label=${of.name}>
      <header class="row">
        <h2>${of.name}</h2>
        ${this.origin(of)}
      </header>
      <table>
        ${of.properties.map(
          (property) =>
            html`<tr>
              <th scope="row">${property.name} ${this.origin(property)}</th>
              <td>${this.value(model, of.objects[0], property)}</td>
            </tr>`,
        )}
      </table>
    </section>`;
  }

  private table(model: Model, of: Listed): TemplateResult {
    const { name, objects, properties } = of;
    const page = Math.min(this.pages.get(name) ?? 0, Math.max(0, Math.ceil(objects.length / PAGE) - 1));
    const shown = objects.slice(page * PAGE, (page + 1) * PAGE);
    const changed = objects.filter((object) => this.changes.before.has(object));
    const turn = (label: string, sign: string, to: number): TemplateResult =>
      html`<button
        class="plain"
        aria-label=${label}
        ?disabled=${to < 0 || to * PAGE >= objects.length}
        @click=${() => (this.pages.set(name, to), this.requestUpdate())}
      >
        ${sign}
      </button>`;
    return html`<section class="card" aria-label=${name}>
      <header class="row">
        <h2>${name}</h2>
        ${this.origin(of)}<span class="faint">${counted(objects.length, 'object')}</span>
        ${changed.length > 0 ? html`<span class="plain value changed">changed: ${changed.slice(0, MOST_NAMED).join(', ')}${changed.length > MOST_NAMED ? '…' : ''}</span>` : nothing}
        ${
          objects.length > PAGE
            ? html`<span class="pages">
                ${turn('Previous objects', '‹', page - 1)} ${shown[0]} to ${shown.at(-1)}
                ${turn('Next objects', '›', page + 1)}
              </span>`
            : nothing
        }
      </header>
      ${
        properties.length === 0
          ? html`<p>${shown.join(', ')}</p>`
          : html`<div class="scroll">
              <table>
                <thead>
                  <tr>
                    <th scope="col">name</th>
                    ${properties.map((property) => html`<th scope="col">${property.name} ${this.origin(property)}</th>`)}
                  </tr>
                </thead>
                <tbody>
                  ${shown.map(
                    (object) =>
                      html`<tr>
                        <th scope="row">${object}</th>
                        ${properties.map((property) => html`<td>${this.value(model, object, property)}</td>`)}
                      </tr>`,
                  )}
                </tbody>
              </table>
            </div>`
      }
    </section>`;
  }

  private value(model: Model, object: string, property: Property): TemplateResult {
    const { workspace, changes } = this;
    const { id, name, setting } = property;
    const [key, value, was] = [
      `${object} ${name}`,
      changes.values[object]?.[name],
      changes.before.get(object)?.get(name),
    ];
    const isFixed = workspace.state.shownStep !== null || id === WINNER || id === OVER;
    if (key !== this.editing || isFixed) {
      const label = `${key}: ${valueLabel(value)}${was === undefined ? '' : `, was ${valueLabel(was)}`}`;
      return html`<button
        class=${classMap({ plain: true, value: true, blank: !value, changed: was !== undefined })}
        data-key=${key}
        aria-label=${label}
        ?disabled=${isFixed}
        @click=${() => (this.editing = key)}
      >
        ${was === undefined ? nothing : html`<s>${valueLabel(was)}</s> → `}${valueLabel(value)}
      </button>`;
    }
    const save = (form: HTMLFormElement): void => {
      const typed = readField(form, property, 'value');
      this.editing = undefined;
      if (setting) void this.arranger.configure({ settings: { ...workspace.state.settings, [name]: typed } });
      else this.arranger.put([{ object, property: id, value: typed }]);
    };
    return html`<form
      @submit=${onSubmit(save)}
      @keydown=${(event: KeyboardEvent) => event.key === 'Escape' && (this.editing = undefined)}
    >
      ${valueField(model, property, 'value', key, value ?? null)}<button>Set</button>
    </form>`;
  }
}

customElements.define('playout-model', PlayoutModel);
