import type { EventInput, Game, Model, Move } from '../../index.ts';
import { readSquare } from '../squares.ts';
import { letterOf, readKind } from './pieces.ts';

/** A piece that is placed from the hand is written alike in SAN and UCI: N@f3. A pawn needs no letter. */
export const DROP = /^([A-Za-z])?@([a-w]\d{1,2})$/;

export function readDrop({ model }: Game, text: string): EventInput[] | undefined {
  const [, letter = 'P', square] = DROP.exec(text) ?? [];
  if (!square) return undefined;
  return [{ verb: 'places', args: { object: readKind(model, letter), on: readSquare(model, square) } }];
}

export function writeDrop(model: Model, { events: [{ verb, args }, more] }: Move): string | undefined {
  const isDrop = verb === 'places' && !more && model.pieces.some(({ name }) => name === args.object);
  return isDrop ? `${letterOf(model, String(args.object))}@${String(args.on)}` : undefined;
}
