import type { Tabletop } from '../../internal.ts';

/** Cards fly from where they were, and dice tumble. The table already shows where they end, so nothing waits for them. */

const FLIGHT_MS = 260;
/** The cards of a deal leave one after another, within this time. */
const DEAL_MS = 450;

/** Where each thing and each pile is on the screen. */
export type Places = Map<string, DOMRect>;

function elementsOf(root: ParentNode): [string, HTMLElement][] {
  return [
    ...root.querySelectorAll<HTMLElement>('.spot[data-name]:not(.whole), [data-shown], [data-pile]'),
  ].map((element) => {
    const { name, shown, pile } = element.dataset;
    return [pile ?? shown ?? name ?? '', element];
  });
}

export function placesIn(root: ParentNode): Places {
  return new Map(elementsOf(root).map(([name, element]) => [name, element.getBoundingClientRect()]));
}

function pilesByThing({ piles }: Tabletop): Map<string, string> {
  return new Map(
    piles.flatMap(({ name, things }) => things.flatMap((thing) => (thing ? [[thing.name, name]] : []))),
  );
}

/** `dropped` was put in its place by hand. */
export function deal(
  root: ParentNode,
  before: Tabletop,
  after: Tabletop,
  places: Places,
  dropped?: string,
): void {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const elements = new Map(elementsOf(root));
  const [was, now] = [before, after].map(pilesByThing);
  const gains = new Map(
    after.piles.map(({ name, things }) => [
      name,
      things.length - (before.piles.find((pile) => pile.name === name)?.things.length ?? 0),
    ]),
  );
  const losers = after.piles.filter(({ name }) => (gains.get(name) ?? 0) < 0);
  const flights: [Element | undefined, DOMRect | undefined][] = [];
  for (const { name: pile, things, swept = [] } of after.piles) {
    const taken =
      things.length === 0 && before.piles.some(({ name, things: { length } }) => name === pile && length > 0)
        ? swept
        : [];
    for (const { name, by } of [...things.filter((thing) => thing !== null), ...taken]) {
      if (was.get(name) === pile || name === dropped) continue;
      const source = losers.find(({ holder }) => holder === by) ?? losers.at(0);
      const from =
        was.has(name) && was.get(name) !== now.get(name)
          ? (places.get(name) ?? places.get(was.get(name) ?? ''))
          : places.get(source?.name ?? '');
      if (was.has(name) || by !== undefined || (gains.get(pile) ?? 0) > 0)
        flights.push([elements.get(name), from]);
      else
        elements
          .get(name)
          ?.animate([{ transform: 'scaleX(0)' }, {}], { duration: FLIGHT_MS, easing: 'ease-out' });
    }
    const gain = gains.get(pile) ?? 0;
    const backs = gain > 0 ? [...(elements.get(pile)?.querySelectorAll('.hidden') ?? [])].slice(-gain) : [];
    if (things.at(-1) === null)
      for (const back of backs) flights.push([back, places.get(losers.at(0)?.name ?? '')]);
  }
  for (const [index, [element, from]] of flights.entries()) {
    const to = element?.getBoundingClientRect();
    if (!from || !to) continue;
    const start = { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)`, zIndex: 8 };
    const delay = flights.length > 4 ? (DEAL_MS * index) / flights.length : 0;
    element?.animate([start, { transform: 'none', zIndex: 8 }], {
      duration: FLIGHT_MS,
      easing: 'ease-out',
      delay,
      fill: 'backwards',
    });
  }
  const shown = (table: Tabletop) =>
    [...table.things, ...table.piles.flatMap(({ things }) => things)].filter(
      (thing) => thing?.look === 'die',
    );
  const faces = new Map(shown(before).map((die) => [die?.name, die?.pips]));
  for (const die of shown(after))
    if (die && faces.get(die.name) !== die.pips)
      elements
        .get(die.name)
        ?.firstElementChild?.animate([{ transform: 'translateY(-40%) rotate(-270deg) scale(0.6)' }, {}], {
          duration: 380,
          easing: 'ease-out',
        });
}
