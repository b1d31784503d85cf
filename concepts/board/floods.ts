import { reversed, type Vector } from '../../charts/model/board.ts';
import { PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import { exists, type FormulaOf } from '../../charts/model/query.ts';
import { freshVariable, isBound, withPieces } from '../../charts/model/unfold.ts';
import { isVariable, mapFormula, mapTerm, type Rewriter } from '../../charts/model/walk.ts';
import { nameOf, support } from '../../runtime/compiler/names.ts';
import {
  assign,
  both,
  declared,
  either,
  hasAny,
  held,
  moved,
  noSquares,
  oneSquare,
  without,
  type Bits,
} from '../../runtime/compiler/query/bits.ts';
import {
  COSTLY,
  EVERY_SQUARE,
  type Enumeration,
  type Expressions,
  type Link,
  type RelationCode,
  type Sets,
  type SquareSet,
} from '../../runtime/compiler/relation-code.ts';
import type { Expr, Name } from '../../runtime/compiler/tree/code.ts';
import { all } from '../../runtime/compiler/tree/fold.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import { goesOn, isCheap, stepper } from './walks.ts';

/** Two Squares that are joined through matching ones: by steps that may turn, or in a straight line. */

type Joined = FormulaOf<'connected' | 'beyond'>;

/** The ways to follow one of the two: a Square at a time from its `from`, and from a whole set at once. Both sets are held. */
interface Spread {
  emit(code: Expressions, formula: Joined, v: Name, body: () => void): void;
  bits(code: Expressions, starts: Bits, through: Bits, vectors: Vector[], within: Bits): Bits;
}

function memberTest(code: Expressions, { member, where }: Joined): [Name, Expr] {
  return [nameOf(member), code.test(withPieces([member], where))];
}

const FLOOD: Spread = {
  /** Nearest first, so that a search can stop early. Each flood has tables of its own: none can start again while it runs, since no definition leans on itself. */
  emit(code, formula, v, body) {
    const { out, topology } = code;
    const vectors = topology.steps(formula.direction);
    const seen = out.constant(new Int32Array(topology.extent), 'seen');
    const queue = out.constant(new Int32Array(topology.board.size + 1), 'queue');
    const { stamp, count, at, k } = out.names();
    const [member, matches] = memberTest(code, formula);
    const isNew = js`${seen}[${member}] !== ${stamp}`;
    // Which way a cheap test goes is too hard to foresee for a branch on it to pay.
    const added = isCheap(formula.where) ? js`+${isNew} & +${matches}` : js`+(${isNew} && ${matches})`;
    const visit = (square: Expr) => (): void =>
      out.write`${queue}[${count}] = ${member} = ${square}, ${count} += ${added}, ${seen}[${member}] = ${stamp};`;
    out.write`
      let ${count} = 0;
      const ${stamp} = ${support.stamp}(${seen});
      ${visit(code.square(formula.from))}
      for (let ${at} = 0; ${at} < ${count}; ++${at}) {
        ${v} = ${queue}[${at}];
        ${body} ${() => out.counted(k, vectors.length, visit(stepper(code, vectors)(v, k)))}
      }`;
  },

  /** It stops once it has reached all that it could of `within`. */
  bits(code, starts, through, vectors, within) {
    const { out } = code;
    const wanted = held(out, both(within, through));
    const reached = declared(out, both(starts, through));
    out.write`while (${hasAny(without(wanted, reached))}) ${() => {
      const added = held(out, without(both(moved(code, reached, vectors), through), reached));
      out.write`if (!${hasAny(added)}) break;`;
      assign(out, reached, either(reached, added));
    }}`;
    return reached;
  },
};

const CROSSING: Spread = {
  emit(code, formula, v, body) {
    const { out, topology } = code;
    const vectors = topology.steps(formula.direction);
    const step = stepper(code, vectors);
    const { from, k } = out.names();
    const [member, matches] = memberTest(code, formula);
    // The end of a line that matches too is beyond the part before it.
    out.write`
      const ${from} = ${code.square(formula.from)};
      for (let ${k} = 0; ${k} < ${vectors.length}; ++${k}) {
        ${member} = ${step(from, k)};
        if (!${all(goesOn(code, member, from), matches)}) continue;
        while (${member} = ${v} = ${step(member, k)}, ${goesOn(code, v, from)}) { ${body} if (!${matches}) break; }
      }`;
  },

  bits(code, starts, through, vectors) {
    const { out } = code;
    const result = declared(out, noSquares(code));
    const fronts = vectors.map((vector) => declared(out, both(moved(code, starts, [vector]), through)));
    out.write`while (${hasAny(fronts.flat())}) ${() => {
      for (const [k, front] of fronts.entries()) {
        const next = held(out, moved(code, front, [vectors[k]]));
        assign(out, result, either(result, next));
        assign(out, front, both(next, through));
      }
    }}`;
    return result;
  },
};

/** A flood from one Square, ring by ring. */
function inRings(formula: Joined): Enumeration['asSet'] {
  return (sets) => {
    const through = sets.members(formula);
    const rings = (code: Expressions, body: (ring: Bits) => void): void => {
      const { out, topology } = code;
      const left = declared(out, code.bits(through ?? EVERY_SQUARE));
      const ring = declared(out, both(oneSquare(code, code.square(formula.from)), left));
      out.write`while (${hasAny(ring)}) ${() => {
        body(ring);
        assign(out, left, without(left, ring));
        assign(out, ring, both(held(out, moved(code, ring, topology.steps(formula.direction))), left));
      }}`;
    };
    return through && { set: EVERY_SQUARE, rings };
  };
}

function linkOf(formula: Joined, sets: Sets, spread: Spread): Link {
  const { from, to, member, direction } = formula;
  const image: Link['image'] = (variable, others, unbound) => {
    // A chain is most often of the pieces that have the same owner as the first.
    const owner = freshVariable({ name: '', type: PLAYER });
    const rewriter: Rewriter = {
      term: (term) =>
        term.kind === 'property' && term.property === PIECE_OWNER && isVariable(term.owner, variable)
          ? owner
          : mapTerm(term, rewriter),
      formula: (part) => mapFormula(part, rewriter),
    };
    const where = rewriter.formula(formula.where);
    const through = isBound(where, unbound) ? sets.members({ member, where }) : undefined;
    if (!through) return undefined;
    const vectors = isVariable(to, variable)
      ? sets.topology.steps(direction)
      : reversed(sets.topology.steps(direction));
    const bits = (code: Expressions, within: Bits): Bits =>
      spread.bits(
        code,
        held(code.out, code.bits(others)),
        held(code.out, code.bits(through)),
        vectors,
        within,
      );
    const part: SquareSet = { kind: 'made', parts: [others], floods: spread === FLOOD, bits };
    return isBound(where, [owner]) ? part : { kind: 'byOwner', owner, part };
  };
  return { ends: [from, to], image };
}

function joinedBy(spread: Spread): RelationCode<Joined> {
  const floods = spread === FLOOD;
  return {
    reads: () => [],
    cost: (parts) => (floods ? 1000 : COSTLY * (1 + parts)),
    test: (code, formula) =>
      code.extracted(formula, formula.kind, () => {
        const { goal, reached } = code.out.names();
        code.out.write`const ${goal} = ${code.term(formula.to)};`;
        spread.emit(code, formula, reached, () => code.out.write`if (${reached} === ${goal}) return true;`);
        code.out.write`return false;`;
      }),
    enumeration(given, asked) {
      const isEnd = isVariable(given.to, asked.variable);
      const formula = isEnd ? given : { ...given, from: given.to, to: given.from };
      if (
        isEnd === isVariable(given.from, asked.variable) ||
        !asked.isBound(formula.from, exists([given.member], given.where))
      )
        return undefined;
      return {
        fanOut: floods ? COSTLY : 4,
        isWide: true,
        emit: (code, value, body) => spread.emit(code, formula, value, body),
        asSet: floods ? inRings(formula) : undefined,
      };
    },
    // One flood is less work than one from each of a few Squares.
    link: (formula, sets, isWide, least) =>
      (floods || isWide) && least === 1 ? linkOf(formula, sets, spread) : undefined,
  };
}

export const [connected, beyond] = [FLOOD, CROSSING].map(joinedBy);
