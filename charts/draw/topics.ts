import {
  PIECE_KIND,
  PIECE_OWNER,
  TRUTH,
  type Model,
  type ObjectClass,
  type Property,
} from '../model/model.ts';
import { START, type Message } from '../model/query.ts';
import type { Meanings } from '../model/meanings.ts';
import { propertyText } from '../model/wording.ts';

/** Short names for what charts have in common: a verb, or a property. */

const namesByModel = new WeakMap<Model, Map<string, string>>();

function propertyName({ id, name, owner, type, carried }: Property, of?: ObjectClass): string {
  if (id === PIECE_KIND || id === PIECE_OWNER) return 'the pieces';
  if (of?.lone) return propertyText(owner, name, of);
  const noun = carried ? 'piece' : owner;
  return type === TRUTH ? `the ${noun} being ${name}` : `the ${noun} ${name}`;
}

export function propertyTopic(id: string, model: Model): string {
  let names = namesByModel.get(model);
  if (!names) {
    const classes = new Map(model.classes.map((each) => [each.name, each]));
    names = new Map(model.properties.map((each) => [each.id, propertyName(each, classes.get(each.owner))]));
    namesByModel.set(model, names);
  }
  return names.get(id) ?? id;
}

export function topicText({ verb, property }: Message, model: Model, meanings?: Meanings): string {
  if (property !== undefined) return propertyTopic(property, model);
  return verb === START ? 'the start' : (meanings?.verb(verb)?.topic ?? verb);
}
