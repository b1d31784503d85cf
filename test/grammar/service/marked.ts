import { LanguageService } from '../../../index.ts';

export const OVEN = `The oven has a mode, which is bake, grill or idle.
The oven has a heat, which is a number, initially 20.
The Lamps are hall and porch.
A Lamp has a colour, which is red or green.
A Lamp can be lit.
A Lamp can flash.
`;

export const BOARD = `The board is a grid of 3 by 3 Squares.
The players are X and O.
A Square has a mark, which is a player or nothing.
A Square is free if its mark is nothing.
A Square is under threat if a Square next to it is free.
A Square guards a Square T if T is next to the Square.
The centre is b2.
Offer: the player may mark any free Square.
`;

/** A service for files of which one has a | where the cursor is. They are named 1.lsc, 2.lsc and on. */
export function marked(...texts: string[]) {
  const sources = texts.map((text, index) => ({ file: `${index + 1}.lsc`, text: text.replace('|', '') }));
  const index = texts.findIndex((text) => text.includes('|'));
  return {
    service: new LanguageService(sources),
    file: sources[index].file,
    offset: texts[index].indexOf('|'),
  };
}

/** The last text, with each word that has a role written as role(word). */
export function coloured(...texts: string[]) {
  const { service, file } = marked(...texts.with(-1, `${texts.at(-1)}|`));
  return service
    .roles(file)
    .reduceRight(
      (text, { start, end, role }) =>
        `${text.slice(0, start)}${role}(${text.slice(start, end)})${text.slice(end)}`,
      texts.at(-1) ?? '',
    );
}

export function suggested(...texts: string[]) {
  const { service, file, offset } = marked(...texts);
  return service.complete(file, offset).suggestions.map(({ text }) => text);
}

export function hovered(...texts: string[]) {
  const { service, file, offset } = marked(...texts);
  return service
    .hover(file, offset)
    ?.explanations.map(({ title, sort, notes, quotes }) =>
      [`${title}: ${sort}`, ...notes, ...quotes].join('\n'),
    )
    .join('\n');
}

export function origins(...texts: string[]) {
  const { service, file, offset } = marked(...texts);
  return service.definition(file, offset).map((span) => `${span.file}:${span.line} ${span.text}`);
}
