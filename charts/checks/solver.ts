import { PLAYER } from '../model/model.ts';
import { keyOf, type Application, type Claim, type Literal, type Operand } from './claims.ts';

/** The work allowed for one question. Past it, the claim is taken to be possible. */
const EFFORT = 20_000;
/** Stands for the gap that "less than" demands. */
const GAP = 1e-6;

/** Whether the comparisons of numbers can all hold: Bellman and Ford's search for a negative cycle. */
function canBeOrdered(literals: Literal[], leader: (operand: Operand) => Operand): boolean {
  const placed = (operand: Operand): [Operand | undefined, number] => {
    const [base, offset] = [leader(operand.sum?.base ?? operand), operand.sum?.offset ?? 0];
    return base.value === undefined ? [base, offset] : [undefined, Number(base.value) + offset];
  };
  const edges = literals.flatMap((literal) => {
    if (literal.kind !== 'below') return [];
    const [[low, lowOffset], [high, highOffset]] = [placed(literal.left), placed(literal.right)];
    return [{ low, high, room: highOffset - lowOffset - (literal.strictly ? GAP : 0) }];
  });
  const heights = new Map<Operand | undefined, number>();
  for (let round = 0; round <= Math.min(edges.length, heights.size + 1); round++) {
    let isSettled = true;
    for (const { low, high, room } of edges) {
      const ceiling = (heights.get(high) ?? 0) + room;
      if ((heights.get(low) ?? 0) <= ceiling + GAP / 1000) continue;
      heights.set(low, ceiling);
      isSettled = false;
    }
    if (isSettled) return true;
  }
  return false;
}

type Verdict = (claim: Claim) => boolean | undefined;

/** What the literals say of other claims, or nothing if they contradict each other. */
function consequences(literals: Literal[], operands: Set<Operand>): Verdict | undefined {
  const leaders = new Map<Operand, Operand>();
  const facts = new Map<string, boolean>();
  const leader = (operand: Operand): Operand => {
    const next = leaders.get(operand);
    return next ? leader(next) : operand;
  };
  const merge = (one: Operand, other: Operand): void => {
    const [left, right] = [leader(one), leader(other)];
    if (left !== right && left.value === undefined) leaders.set(left, right);
    else if (left !== right && right.value === undefined) leaders.set(right, left);
  };
  const keyNow = ({ name, args }: Application): string => keyOf({ name, args: args.map(leader) });
  for (const literal of literals)
    if (literal.kind === 'same' && literal.holds) merge(literal.left, literal.right);
  // Congruence: if the player is Ann, then the player's score is Ann's score.
  const applied = new Map<string, Operand>();
  for (const operand of leaders.size > 0 ? operands : []) {
    if (!operand.application) continue;
    const key = keyNow(operand.application);
    merge(operand, applied.get(key) ?? operand);
    applied.set(key, operand);
  }
  for (const literal of literals) if (literal.kind === 'fact') facts.set(keyNow(literal), literal.holds);
  const verdict: Verdict = (claim) => {
    if (typeof claim === 'boolean') return claim;
    if (claim.kind === 'fact') {
      const known = facts.get(keyNow(claim));
      return known === undefined ? undefined : known === claim.holds;
    }
    if (claim.kind === 'same') {
      const [left, right] = [leader(claim.left), leader(claim.right)];
      if (left === right) return claim.holds;
      return left.value !== undefined && right.value !== undefined ? !claim.holds : undefined;
    }
    if (!('parts' in claim)) return undefined;
    const [verdicts, decisive] = [claim.parts.map(verdict), claim.kind === 'any'];
    if (verdicts.includes(decisive)) return decisive;
    return verdicts.includes(undefined) ? undefined : !decisive;
  };
  return literals.every((literal) => verdict(literal) !== false) && canBeOrdered(literals, leader)
    ? verdict
    : undefined;
}

/** False only if the claim is proved impossible. A tableau over equality, order, congruence and opaque facts. */
export function isPossible(claim: Claim): boolean {
  if (typeof claim === 'boolean') return claim;
  let effort = EFFORT;
  const search = (pending: Claim[], given: Literal[], open: Claim[][], met: Set<Operand>): boolean => {
    const [literals, choices, seen] = [[...given], [...open], new Set(met)];
    const later: (() => Claim)[] = [];
    const meetPlayers = ({ args }: Application): void =>
      args.filter(({ type }) => type === PLAYER).forEach(meet);
    const meet = (operand: Operand): void => {
      if (seen.has(operand)) return;
      if (operand.sum) meet(operand.sum.base);
      else if (operand.axiom) later.push(operand.axiom);
      if (operand.application) meetPlayers(operand.application);
      seen.add(operand);
    };
    for (const each of pending) {
      if (each === false) return false;
      if (--effort < 0) return true;
      if (each === true) continue;
      if (each.kind === 'deferred') later.push(() => each.expand(each.holds));
      else if (!('parts' in each)) {
        literals.push(each);
        if (each.kind === 'fact') meetPlayers(each);
        else [each.left, each.right].forEach(meet);
      } else if (each.kind === 'any') choices.push(each.parts);
      else pending.push(...each.parts);
    }
    effort -= literals.length + choices.length + 10;
    const verdict = consequences(literals, seen);
    if (!verdict) return false;
    const left = choices
      .filter((options) => !options.some((option) => verdict(option)))
      .map((options) => options.filter((option) => verdict(option) !== false))
      .sort((one, other) => one.length - other.length);
    if (left[0]?.length === 0) return false;
    if (later.length > 0)
      return search(
        later.map((make) => make()),
        literals,
        left,
        seen,
      );
    return left.length === 0 || left[0].some((option) => search([option], literals, left.slice(1), seen));
  };
  return search([claim], [], [], new Set());
}
