import { html, nothing, type TemplateResult } from 'lit';
import { NUMBER, TRUTH, type Model, type Property, type Value } from '../../../index.ts';
import { valueLabel } from '../debugger/widgets.ts';

/** A form field for a value of any type, and the way back from what was typed in it. */

export type Domain = Pick<Property, 'type' | 'values'>;

/** Events may name more objects of such a class. */
export function isOpenClass({ classes }: Model, type: string): boolean {
  return classes.some(
    ({ name, declared, lone, objects }) => name === type && !lone && (!declared || objects.length === 0),
  );
}

/** The values that are known to fit. */
export function knownValues(model: Model, { type, values }: Domain): Value[] {
  if (type === TRUTH) return [true, false];
  if (type === NUMBER) return [];
  return values ?? model.classes.find(({ name }) => name === type)?.objects ?? model.words;
}

export function isClosed(model: Model, { type, values }: Domain): boolean {
  if (type === NUMBER) return false;
  return type === TRUTH || values !== undefined || (!type.startsWith('#') && !isOpenClass(model, type));
}

/** A field with no `value` must be filled in. One with a value may be emptied, which means nothing. */
export function valueField(
  model: Model,
  domain: Domain,
  name: string,
  label: string,
  value?: Value,
): TemplateResult {
  const known = knownValues(model, domain);
  if (isClosed(model, domain)) {
    const options = value === undefined || domain.type === TRUTH ? known : [null, ...known];
    return html`<select name=${name} aria-label=${label}>
      ${options.map((each) => html`<option value=${each ?? ''} ?selected=${each === value}>${valueLabel(each)}</option>`)}
    </select>`;
  }
  const isNumber = domain.type === NUMBER;
  const list = `known ${label}`.replaceAll(/\s/g, '-');
  return html`<input
      name=${name}
      aria-label=${label}
      type=${isNumber ? 'number' : 'text'}
      step=${isNumber ? 'any' : nothing}
      placeholder=${isNumber ? 'number' : domain.type.startsWith('#') ? 'value' : `new ${domain.type}`}
      autocomplete="off"
      autocapitalize="none"
      list=${list}
      value=${value ?? ''}
      ?required=${isNumber || value === undefined}
    /><datalist id=${list}>${known.map((each) => html`<option value=${String(each)}></option>`)}</datalist>`;
}

export function readField(form: HTMLFormElement, { type, values }: Domain, name: string): Value {
  const typed = new FormData(form).get(name);
  const text = typeof typed === 'string' ? typed.trim() : '';
  if (text === '') return null;
  if (type === TRUTH) return text === 'true';
  return type.startsWith('#') && !values && Number.isFinite(Number(text)) ? Number(text) : text;
}

export function onSubmit(act: (form: HTMLFormElement) => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    if (event.currentTarget instanceof HTMLFormElement) act(event.currentTarget);
  };
}
