import type { Chart, Element } from '../../charts/model/chart.ts';
import { KIND } from '../../charts/model/model.ts';
import {
  and,
  conjuncts,
  constant,
  equal,
  exists,
  isTrue,
  MOVER,
  not,
  or,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { flatten, freeVariables, includes, isTerm, queriesOf } from '../../charts/model/walk.ts';
import { emptyBox, type Box } from '../../grammar/bind/box.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { spanOf } from '../../grammar/text/sentences.ts';
import { asksLegality, awaited, contains, FALSE, folded, guarded, isFalse } from './formulas.ts';
import type { Capturing, MoveVerb, Roles } from './move-verbs.ts';

export type Shape = Pick<Chart, 'kind' | 'prechart' | 'main'>;

/** A kind of move that neither goes anywhere nor places anything, and what it does to the pieces that it names. */
export interface Handling extends MoveVerb {
  parts: NonNullable<MoveVerb['parts']>;
  steps(scope: Scope, parts: Variable[], isFalling: boolean): Element[];
}

/** One move of one verb, as a sentence describes it: what holds of it beforehand, and what holds when it is complete. */
export class Doing implements Roles {
  readonly scope: Scope;
  readonly verb: MoveVerb;
  readonly player: Term;
  readonly from: Variable | undefined;
  readonly to: Variable | undefined;
  readonly kind: Variable | undefined;
  readonly parts: Variable[];
  readonly box: Box = emptyBox();
  readonly after: Formula[] = [];
  /** How many things it does the deed to, where that is counted once it is complete. */
  amount: Term = constant(1);
  /** The Square of the piece that it captures, with the ways in which it can. */
  victim: { variable: Variable; ways: Capturing[] } | undefined;
  private readonly kept: { variable: Variable; value: Term }[];

  /** Given another `Doing`, it is the same move, described afresh. */
  constructor(scope: Scope, verb: MoveVerb, player: Term = MOVER, same?: Doing) {
    const squares = scope.builder.model.board?.class ?? '';
    this.scope = scope;
    this.verb = verb;
    this.player = player;
    this.from = same?.from ?? (verb.from ? scope.variable('the piece', squares, undefined, true) : undefined);
    this.to = same?.to ?? (verb.to ? scope.variable(`the ${squares}`, squares) : undefined);
    this.kind = same?.kind ?? (verb.kind ? scope.variable('the kind', KIND) : undefined);
    this.parts =
      same?.parts ??
      (verb.parts ?? []).map(({ type = squares }) => scope.variable(`the ${type.replace('#', '')}`, type));
    this.kept = same?.kept ?? [];
  }

  require(test: Formula | undefined | false): void {
    this.box.conditions.push(test || FALSE);
  }

  /** A value as it was before the move, for a test that is made after it. */
  earlier(value: Term): Variable {
    const variable = this.scope.variable('the value', this.scope.typeOf(value));
    this.kept.push({ variable, value });
    return variable;
  }

  /** Where the captured piece stood. */
  victimsPlace(): Term | undefined {
    const { victim, scope } = this;
    if (!victim) return undefined;
    const variable = scope.variable(`the ${victim.variable.type}`, victim.variable.type);
    return this.earlier({
      kind: 'first',
      variable,
      where: or(...victim.ways.map((way) => way(scope, this, variable))),
    });
  }

  /** Describes the same move apart, so that the description can be denied or be one of several. */
  apart(describe: (doing: Doing) => void): Doing {
    const inner = new Doing(this.scope, this.verb, this.player, this);
    this.scope.within(() => describe(inner));
    return inner;
  }

  deny(describe: (doing: Doing) => void): void {
    this.join([this.apart(describe)], (tests) => not(tests[0]));
  }

  either(descriptions: ((doing: Doing) => void)[]): void {
    if (descriptions.length === 1) return descriptions[0](this);
    this.join(
      descriptions.map((each) => this.apart(each)),
      (tests) => or(...tests),
    );
  }

  get before(): Formula {
    const { variables, conditions } = this.box;
    const { victim, scope } = this;
    const all = and(...conditions);
    const ways = victim?.ways.map((way) =>
      pinned(victim.variable, and(way(scope, this, victim.variable), all)),
    );
    return this.fold(exists(variables, ways ? or(...ways) : all));
  }

  /** It goes nowhere, as a pass does. */
  get isIdle(): boolean {
    return !this.to;
  }

  get isImpossible(): boolean {
    return isFalse(this.before) || isFalse(this.outcome);
  }

  get outcome(): Formula {
    return this.fold(and(...this.after));
  }

  /** The moves of its verb of which a test holds. */
  pattern(where: Formula): Message {
    const { verb, player } = this;
    const args = (['kind', 'from', 'to'] as const).flatMap((role) => {
      const [name, term] = [verb[role], this[role]];
      return name && term ? [{ role: name, term }] : [];
    });
    args.push(...(verb.parts ?? []).map(({ role }, index) => ({ role, term: this.parts[index] })));
    const [others, test] = where.kind === 'exists' ? [where.variables, where.where] : [[], where];
    return {
      verb: verb.verb,
      sender: player,
      args,
      binds: [...args.map(({ term }) => term), ...others],
      where: test,
      span: spanOf(this.scope.sentence),
    };
  }

  /** Whether the player has a legal move that fits. */
  question(otherwise: boolean): Formula {
    if (this.isImpossible) return FALSE;
    const [after, { sender: _, ...move }] = [this.outcome, this.pattern(this.before)];
    if (isTrue(after)) return { kind: 'legal', player: this.player, move, ...(otherwise && { otherwise }) };
    const kept = this.keptFor(after);
    const where = and(move.where, ...kept.map(({ variable, value }) => equal(variable, value)));
    return {
      kind: 'legal',
      player: this.player,
      move: { ...move, binds: [...move.binds, ...kept.map(({ variable }) => variable)], where },
      otherwise: true,
      after,
    };
  }

  /** Whether this very move fits, as a test to be made before it. */
  get foreseen(): Formula {
    const after = this.outcome;
    if (isTrue(after) || this.isImpossible) return this.isImpossible ? FALSE : this.before;
    const kept = this.keptFor(after);
    const { sender: _, ...move } = this.pattern(
      and(...kept.map(({ variable, value }) => equal(variable, value))),
    );
    const binds = kept.map(({ variable }) => variable);
    return and(this.before, {
      kind: 'legal',
      player: this.player,
      move: { ...move, binds },
      otherwise: true,
      after,
    });
  }

  /** A chart that forbids the moves that fit. */
  forbidding(needsResult = false): Shape {
    const [span, after] = [spanOf(this.scope.sentence), this.outcome];
    if (isTrue(after) || needsResult || asksLegality(this.scope.context, after))
      return {
        kind: 'prohibition',
        prechart: [],
        main: [{ kind: 'forbid', message: this.pattern(this.foreseen), span }],
      };
    const where = not(after);
    return this.rule([
      ...this.keeping(after),
      { kind: 'barrier', until: 'end', span },
      { kind: 'condition', temperature: 'hot', binds: [], where, span },
    ]);
  }

  /** A chart that refuses those of some moves of which the outcome does not hold. */
  insisting(moves: Formula): Shape {
    const [span, where] = [spanOf(this.scope.sentence), this.outcome];
    const main: Element[] = [
      ...this.keeping(where),
      { kind: 'barrier', until: 'end', span },
      { kind: 'condition', temperature: 'hot', binds: [], where, span },
    ];
    return { kind: 'universal', prechart: [awaited(this.pattern(moves))], main };
  }

  /** A chart that does something for each move that fits: at once if it can, or else no sooner than `until`. */
  causing(steps: Element[], until?: 'settled' | 'end'): Shape {
    const [span, after] = [spanOf(this.scope.sentence), this.outcome];
    const wait = isTrue(after) ? until : 'end';
    const used = and(
      after,
      ...flatten(steps)
        .flatMap(queriesOf)
        .map((query) => (isTerm(query) ? equal(query, query) : query)),
    );
    return this.rule([
      ...this.keeping(used),
      ...(wait ? [{ kind: 'barrier' as const, until: wait, span }] : []),
      ...guarded(span, after, steps),
    ]);
  }

  /** A chart that does one thing for a move that fits, and another for any other move of its verb. */
  deciding(steps: Element[], otherwise: Element[]): Shape {
    const whole = new Doing(this.scope, this.verb, this.player, this);
    whole.join([this], ([test]) => test);
    const [span, after] = [spanOf(this.scope.sentence), whole.outcome];
    const main = isTrue(after)
      ? guarded(span, whole.before, steps, otherwise)
      : [
          ...this.keeping(after),
          { kind: 'barrier' as const, until: 'end' as const, span },
          ...guarded(span, after, steps, otherwise),
        ];
    return { kind: 'universal', prechart: [awaited(this.pattern(and()))], main };
  }

  private rule(main: Element[]): Shape {
    const pattern = this.pattern(this.before);
    // A rule that names no part of the move hears every move of its verb.
    const isBare =
      isTrue(pattern.where) &&
      !contains(main, ({ kind, name }) => kind === 'variable' && /^the (?!player|value)/.test(String(name)));
    return {
      kind: 'universal',
      prechart: [awaited(isBare ? { ...pattern, args: [], binds: [] } : pattern)],
      main,
    };
  }

  private join(parts: Doing[], combine: (tests: Formula[]) => Formula): void {
    if (parts.every((part) => part.isImpossible || isTrue(part.outcome)))
      return this.require(combine(parts.map((part) => (part.isImpossible ? FALSE : part.before))));
    const afterwards = ({ before, outcome, isImpossible }: Doing): Formula =>
      isImpossible
        ? FALSE
        : isTrue(before)
          ? outcome
          : and(equal(this.earlier({ kind: 'whether', where: before }), constant(true)), outcome);
    this.after.push(combine(parts.map(afterwards)));
  }

  private keptFor(test: Formula): Doing['kept'] {
    return this.kept.filter(({ variable }) => includes(freeVariables(test), variable));
  }

  private keeping(test: Formula): Element[] {
    return this.keptFor(test).map(({ variable, value }) => ({
      kind: 'assign',
      variable,
      value,
      span: spanOf(this.scope.sentence),
    }));
  }

  private fold(formula: Formula): Formula {
    return folded(formula, this.scope.builder.model.players.length);
  }
}

/** That some value of the variable passes a test. Where the test says outright which, that takes its place. */
function pinned(variable: Variable, test: Formula): Formula {
  const pin = conjuncts(test).find(
    (part) => part.kind === 'compare' && part.comparison === '=' && part.left === variable,
  );
  return pin?.kind === 'compare'
    ? substitution([[variable, pin.right]]).formula(test)
    : exists([variable], test);
}
