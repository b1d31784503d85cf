import { html, type TemplateResult } from 'lit';
import { NUMBER, TRUTH, type Model, type Property, type Value } from '../../index.ts';
import { capitalised } from '../panels.ts';
import { fieldOf, FormDialog } from './form-dialog.ts';

function control({ id, type, initial, values }: Property, { classes }: Model): TemplateResult {
  if (type === TRUTH) return html`<input name=${id} type="checkbox" ?checked=${initial === true} />`;
  if (type === NUMBER)
    return html`<input name=${id} type="number" step="any" required value=${String(initial)} />`;
  const options = values ?? classes.find(({ name }) => name === type)?.objects;
  if (!options?.length) return html`<input name=${id} value=${String(initial ?? '')} />`;
  return html`<select name=${id}>
    ${[...new Set([...options, initial])].map((option) => html`<option value=${option ?? ''} ?selected=${option === initial}>${option ?? 'nothing'}</option>`)}
  </select>`;
}

function valueOf({ type }: Property, text: string): Value {
  if (type === TRUTH) return text !== '';
  return type === NUMBER ? Number(text) : text || null;
}

/** All that is given to a program beside its text. */
export class SettingsDialog extends FormDialog {
  protected readonly heading = 'Settings';
  protected readonly action = 'Apply';
  private readonly opened = this.workspace.state;
  private readonly model = this.opened.running?.specification.model;
  private readonly settings = this.model?.properties.filter(({ setting }) => setting) ?? [];

  protected fields(): TemplateResult {
    const { model } = this;
    const { position, seed, without, settings } = this.opened;
    return html`${model && this.settings.map((setting) => html`<label>${capitalised(setting.name)} ${control(setting, model)}</label>`)}
      <label
        >Start position <input name="position" value=${position ?? ''} placeholder="As the rules set it up"
      /></label>
      <label
        >Seed
        <input
          name="seed"
          type="number"
          min="0"
          max=${2 ** 32 - 1}
          value=${seed ?? ''}
          placeholder="Drawn by chance"
      /></label>
      ${without.map((name) => html`<label>Leave out ${name} <input type="checkbox" name="without" value=${name} checked /></label>`)}
      <p>A new start position begins a new game. After any other change the game so far is replayed.</p>
      <div ?hidden=${Object.keys(settings).length === 0}>
        <button type="button" @click=${() => void this.reset()}>Use the normal settings</button>
      </div>`;
  }

  protected async submit(form: HTMLFormElement): Promise<boolean> {
    const { workspace, opened } = this;
    const changed = this.settings
      .map((setting) => ({ setting, value: valueOf(setting, fieldOf(form, setting.id)) }))
      .filter(({ setting, value }) => value !== setting.initial);
    const [position, seed] = [fieldOf(form, 'position') || undefined, fieldOf(form, 'seed')];
    this.complaint = await workspace.configure({
      settings: {
        ...opened.settings,
        ...Object.fromEntries(changed.map(({ setting, value }) => [setting.name, value])),
      },
      without: opened.without.filter((name) => new FormData(form).getAll('without').includes(name)),
      seed: seed === '' ? undefined : Number(seed),
      ...(position !== workspace.state.position && { position }),
    });
    return this.complaint === undefined;
  }

  private async reset(): Promise<void> {
    this.complaint = await this.workspace.configure({ settings: {} });
    if (this.complaint === undefined) this.close();
  }
}

customElements.define('playout-settings', SettingsDialog);
