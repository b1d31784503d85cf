import type { ValueType, PileSort, Model } from './model.ts';

/** The sort of pile that a class is. */
export function pileSort({ piles }: Pick<Model, 'piles'>, type: ValueType): PileSort | undefined {
  return piles?.find((sort) => sort.class === type);
}

/** The sorts of pile in which a class of things can lie. */
export function pilesOf({ piles = [] }: Pick<Model, 'piles'>, type: ValueType): PileSort[] {
  return piles.filter(({ of }) => of === type);
}

/** The properties that only a thing's going to a pile, or a shuffle, can change. */
export function pileProperties({ piles = [] }: Pick<Model, 'piles'>): string[] {
  return [...new Set(piles.flatMap(({ size, ordered, place, height }) => [size, ordered, place, height]))];
}
