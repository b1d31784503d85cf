import {
  NUMBER,
  PIECE_KIND,
  PIECE_OWNER,
  TRUTH,
  type Fact,
  type Property,
  type Token,
  type Value,
} from '../../../index.ts';
import type { GameContext } from '../queries.ts';

/** What one click puts on a Square. */
export interface Brush {
  token?: Token;
  label?: string;
  values: Omit<Fact, 'object'>[];
}

const MOST_BRUSHES = 48;

export function positionWith({ game }: GameContext, facts: Fact[]): string {
  return game.positionWith(facts);
}

function blank(properties: Property[]): Brush['values'] {
  return properties.map(({ id, initial }) => ({ property: id, value: initial }));
}

/** What empties a Square, and each piece or value that can be put on one. */
export function palette({ program, game }: GameContext): { eraser: Brush; brushes: Brush[] } {
  const { board, pieces, players, properties, looks, classes } = program.model;
  const own = properties.filter(({ owner }) => owner === board?.class);
  const fresh = blank(own.filter(({ id, carried }) => carried && id !== PIECE_KIND && id !== PIECE_OWNER));
  const forPieces = (players.length > 0 ? players : [null]).flatMap((owner) =>
    pieces.map(({ name }) => ({
      token: { shows: name, owner },
      values: [{ property: PIECE_KIND, value: name }, { property: PIECE_OWNER, value: owner }, ...fresh],
    })),
  );
  const face = own.find(
    ({ id }) => id === (looks.face?.property ?? (pieces.length > 0 ? PIECE_KIND : own[0]?.id)),
  );
  const colour = own.find(({ id }) => id === looks.face?.colouredBy);
  const states = [game.rehearsal().state, game.state];
  const squares = classes.find(({ name }) => name === board?.class)?.objects ?? [];
  const valuesOf = ({ name, type, values, initial }: Property): Value[] => {
    const listed = values ?? classes.find((each) => each.name === type)?.objects;
    const seen = states.flatMap((state) => squares.map((square) => state[square][name]));
    const usual = type === TRUTH ? [!initial] : type === NUMBER ? [0, 1, 2, 3] : program.model.words;
    return [...new Set<Value>(listed ?? (type === TRUTH ? usual : [...usual, ...seen]))].filter(
      (value) => value !== null && value !== initial,
    );
  };
  const forFace = (face && !face.carried ? (colour ? valuesOf(colour) : [null]) : []).flatMap((side) =>
    (face ? valuesOf(face) : []).map((value) => ({
      token: {
        shows: value === true ? (face?.name ?? '') : String(value),
        owner: side !== null ? String(side) : (players.find((name) => name === value) ?? null),
      },
      values: [
        { property: face?.id ?? '', value },
        ...(colour ? [{ property: colour.id, value: side }] : []),
      ],
    })),
  );
  const shown = own.filter((each) => each === face || each === colour || (face?.carried && each.carried));
  const forOthers = own
    .filter((each) => !shown.includes(each) && !each.carried && (each.values || each.type === TRUTH))
    .flatMap((each) =>
      (each.type === TRUTH ? [true, false] : [...valuesOf(each), each.initial]).map((value) => ({
        label: `${each.name}: ${value ?? 'nothing'}`,
        values: [{ property: each.id, value }],
      })),
    );
  return {
    eraser: { values: blank(shown) },
    brushes: [...forPieces, ...forFace, ...forOthers].slice(0, MOST_BRUSHES),
  };
}
