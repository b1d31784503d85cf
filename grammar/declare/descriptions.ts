import { ORDINALS } from '../../charts/model/closed-words.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import type { Model } from '../../charts/model/model.ts';
import { Mistake } from '../text/mistake.ts';

/** Refuses a new name that describes what is declared, such as "the idle oven". As a name it would be another thing. */
export function refuseDescription({ classes, properties }: Model, name: string, span: Span): void {
  const words = name.toLowerCase().split(' ');
  if (words.length < 2) return;
  const [first, last] = [words[0], words[words.length - 1]];
  if (/^(?:number|value)$/.test(last) && /^an?\s/i.test(span.text))
    throw new Mistake(
      'unknown-name',
      span,
      `Nothing says which are "${name}s". Say "any number N, if N is …".`,
    );
  const isObject = (word: string): boolean =>
    classes.some(({ declared, objects }) => declared && objects.some((each) => each.toLowerCase() === word));
  const isState = (word: string): boolean =>
    properties.some(
      ({ declared, flag, name: own, values }) => declared && (flag ? own === word : values?.includes(word)),
    );
  const isOfState =
    (isState(first) && (isObject(last) || /^(?:mode|state)$/.test(last))) ||
    (isObject(first) && isState(last));
  if (isOfState || (isObject(first) && [...ORDINALS, 'last', 'next'].includes(last)))
    throw new Mistake(
      'unknown-name',
      span,
      `"${name}" would be a new thing of that name. Say it as a test, with "if …" or "while …".`,
    );
}
