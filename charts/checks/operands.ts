import {
  NUMBER,
  PLAYER,
  TRUTH,
  WORD,
  type Model,
  type Property,
  type Value,
  type ValueType,
} from '../model/model.ts';
import { nameKey } from '../model/names.ts';
import {
  allOf,
  anyOf,
  different,
  keyOf,
  same,
  type Application,
  type Claim,
  type Operand,
} from './claims.ts';
import type { Mention, Use } from './mentions.ts';

/** Makes operands, one for each key, and knows what the declarations say of them. */
export class Operands {
  readonly properties: Map<string, Property>;
  private readonly players: string[];
  private readonly classes: Map<string, string>;
  private readonly byKey = new Map<string, Operand>();
  private readonly opponents = new Map<Operand, Operand>();
  /** The constants that the rules compare each property with, or set it to. */
  private readonly spoken = new Map<string, Set<Value>>();
  private count = 0;

  constructor({ properties, classes, players }: Model, uses: Iterable<Mention<Use>>) {
    for (const { part } of uses)
      this.spoken.set(part.id, (this.spoken.get(part.id) ?? new Set<Value>()).add(part.value));
    this.properties = new Map(properties.map((each) => [each.id, each]));
    this.classes = new Map(classes.flatMap(({ name, objects }) => objects.map((object) => [object, name])));
    this.players = players;
  }

  /** An operand that shares nothing with any other. */
  fresh(type: ValueType): Operand {
    return { id: this.count++, type, isNumber: type === NUMBER };
  }

  /** An argument of an event, which is never nothing if it is an object. */
  present(type: ValueType): Operand {
    const made = this.fresh(type);
    if (type.startsWith('#')) return made;
    made.axiom = () => different(made, this.constant(null));
    made.isPresent = true;
    return made;
  }

  named(key: string, type: ValueType, axiom?: (self: Operand) => Claim): Operand {
    const known = this.byKey.get(key);
    if (known) return known;
    const made = this.fresh(type);
    let claim: Claim | undefined;
    if (axiom) made.axiom = () => (claim ??= axiom(made));
    this.byKey.set(key, made);
    return made;
  }

  applied(application: Application, type: ValueType, axiom?: (self: Operand) => Claim): Operand {
    return Object.assign(this.named(keyOf(application), type, axiom), { application });
  }

  /** Every object of a type, if it is one whose objects are few and all known. */
  everyOne(type: ValueType): Operand[] | undefined {
    const isFew = type === PLAYER && this.players.length > 0 && this.players.length <= FEW_PLAYERS;
    return isFew ? this.players.map((name) => this.constant(name)) : undefined;
  }

  /** Nothing and false are one value, as they are in the store. */
  constant(value: Value): Operand {
    const isName = typeof value === 'string';
    const type = isName ? (this.classes.get(value) ?? WORD) : typeof value === 'number' ? NUMBER : TRUTH;
    const made = this.named(isName ? `"${nameKey(value)}` : `=${value ?? false}`, type);
    made.value ??= value ?? false;
    return made;
  }

  plus(operand: Operand, amount: number): Operand {
    if (typeof operand.value === 'number') return this.constant(operand.value + amount);
    const [base, offset] = [operand.sum?.base ?? operand, (operand.sum?.offset ?? 0) + amount];
    if (offset === 0) return base;
    return Object.assign(this.named(`${base.id}+${offset}`, NUMBER), { sum: { base, offset } });
  }

  player(key: string): Operand {
    return this.named(key, PLAYER, (self) => this.players.length === 0 || this.among(self, this.players));
  }

  opponent(of: Operand): Operand {
    const isDuel = this.players.length === 2;
    const seat = this.players.findIndex((name) => name === of.value);
    if (isDuel && seat >= 0) return this.constant(this.players[1 - seat]);
    const known = this.opponents.get(of);
    if (known) return known;
    const made = this.named(
      `opponent ${of.id}`,
      PLAYER,
      (self) =>
        !isDuel ||
        anyOf(
          allOf(different(self, of), this.among(self, this.players), this.among(of, this.players)),
          allOf(this.among(of, [null]), this.among(self, [null])),
        ),
    );
    if (isDuel) this.opponents.set(made, of);
    return made;
  }

  /** What a property's declaration allows it to hold. An undeclared value is granted too: it has its own warning. */
  allowed(operand: Operand, { id, type, values, initial, initials = {} }: Property): Claim {
    const declared = type === TRUTH ? [true, false] : type === PLAYER ? this.players : values;
    const spoken = this.spoken.get(id) ?? new Set();
    if (!declared || Math.max(declared.length, spoken.size) > FEW_VALUES) return true;
    return this.among(operand, [...new Set([...declared, ...spoken, initial, ...Object.values(initials)])]);
  }

  private among(operand: Operand, values: Value[]): Claim {
    return anyOf(...values.map((value) => same(operand, this.constant(value))));
  }
}

/** Trying each of more values than this would cost more than it tells. */
const FEW_VALUES = 16;
const FEW_PLAYERS = 6;
