import type { Value, ValueType } from '../model/model.ts';

/** A value that the checker reasons about without running anything. Equal expressions share one. */
export interface Operand {
  id: number;
  type: ValueType;
  isNumber: boolean;
  /** It is an object, and never nothing. */
  isPresent?: true;
  /** Present for a constant. */
  value?: Value;
  /** Present for a number that lies a fixed way from another. */
  sum?: { base: Operand; offset: number };
  /** Present for a value that others decide, such as a player's score. */
  application?: Application;
  /** What is known of it, whatever else holds. */
  axiom?: () => Claim;
}

/** Two applications of one name to equal operands are equal. */
export interface Application {
  name: string;
  args: Operand[];
}

export type Literal =
  | { kind: 'same'; left: Operand; right: Operand; holds: boolean }
  | { kind: 'below'; left: Operand; right: Operand; strictly: boolean }
  /** Something that is not looked into, but cannot be both true and false. */
  | ({ kind: 'fact'; holds: boolean } & Application);

/** A statement about operands. A `deferred` one is worked out only if the rest settles nothing. */
export type Claim =
  | boolean
  | Literal
  | { kind: 'all' | 'any'; parts: Claim[] }
  | { kind: 'deferred'; holds: boolean; expand: (holds: boolean) => Claim };

export function keyOf({ name, args }: Application): string {
  return `${name} ${args.map(({ id }) => id).join()}`;
}

function joined(kind: 'all' | 'any', claims: Claim[]): Claim {
  const neutral = kind === 'all';
  if (claims.includes(!neutral)) return !neutral;
  const parts = claims.filter((part) => part !== neutral);
  return parts.length > 1 ? { kind, parts } : (parts[0] ?? neutral);
}

export function allOf(...claims: Claim[]): Claim {
  return joined('all', claims);
}

export function anyOf(...claims: Claim[]): Claim {
  return joined('any', claims);
}

export function denied(claim: Claim): Claim {
  if (typeof claim === 'boolean') return !claim;
  if ('parts' in claim) return { kind: claim.kind === 'all' ? 'any' : 'all', parts: claim.parts.map(denied) };
  if (claim.kind === 'below') return below(claim.right, claim.left, !claim.strictly);
  return { ...claim, holds: !claim.holds };
}

export function affirmed(claim: Claim, holds: boolean): Claim {
  return holds ? claim : denied(claim);
}

export function deferred(make: () => Claim): Claim {
  let made: Claim | undefined;
  return { kind: 'deferred', holds: true, expand: (holds) => affirmed((made ??= make()), holds) };
}

export function below(left: Operand, right: Operand, strictly: boolean): Claim {
  if (left === right) return !strictly;
  if (left.value === undefined || right.value === undefined) return { kind: 'below', left, right, strictly };
  return (
    Number(left.value) < Number(right.value) || (!strictly && Number(left.value) === Number(right.value))
  );
}

export function same(left: Operand, right: Operand): Claim {
  if (left === right) return true;
  if (left.isNumber && right.isNumber) return allOf(below(left, right, false), below(right, left, false));
  const areOfTwoClasses =
    left.type !== right.type && [left, right].every(({ type }) => !type.startsWith('#'));
  return (left.value !== undefined && right.value !== undefined) ||
    (areOfTwoClasses && [left, right].some(({ isPresent, value }) => isPresent ?? typeof value === 'string'))
    ? false
    : { kind: 'same', left, right, holds: true };
}

export function different(left: Operand, right: Operand): Claim {
  return denied(same(left, right));
}
