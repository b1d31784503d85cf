import type { Span } from '../charts/diagnostic.ts';
import { NUMBER, PIECE_KIND } from '../charts/model.ts';
import { append } from '../charts/names.ts';
import {
  and,
  conjuncts,
  equal,
  exists,
  isTrue,
  MOVER,
  type Formula,
  type Term,
  type Variable,
} from '../charts/query.ts';
import { freeVariables, includes, queryKey } from '../charts/walk.ts';
import type { Encoded } from './events.ts';
import type { Machine } from './machine.ts';
import { termFor } from './signatures.ts';
import { freshVariable, substitution, unfoldCases, withPieces } from './unfold.ts';
import type { Offer } from './unit.ts';

/** An offer as tests on an event's arguments. */
interface Test {
  offer: Offer;
  parameters: Variable[];
  hidden: Variable[];
  parts: Formula[];
  compiled: Map<string, (player: number, ...args: number[]) => boolean>;
}

/** How near an offer comes to an event. */
export interface Miss {
  offer: Offer;
  /** The first test that fails, and the definition that it is part of, if any. */
  part?: Span;
  definition?: Span;
  /** The slots whose argument is of the wrong class, with the class wanted. */
  misfit?: { slot: number; wanted: string };
  /** The labels in that part, with what they stand for. */
  bindings: [string, number][];
  passedFirst: number;
  failed: number;
  passed: number;
}

/** Says whether one event is on offer without listing them all, and if it is not, which offer comes nearest. */
export class Offers {
  private readonly machine: Machine;
  private readonly bySignature = new Map<number, Offer[]>();
  /** The offers of one event each, by that event. */
  private readonly exact = new Map<string, Offer>();
  private readonly general = new Map<number, Offer[]>();
  private readonly numbers = new Map<Formula, number>();
  private readonly cases = new Map<Formula, { parts: Formula[]; span: Span }[]>();
  private readonly tests = new Map<Offer, Test>();

  constructor(machine: Machine) {
    this.machine = machine;
    for (const offer of machine.prepared.offers) {
      const { signature, message } = offer;
      append(this.bySignature, signature.id, offer);
      const fixed = this.terms(offer).map((term, slot) =>
        term?.kind === 'constant'
          ? machine.layout.encode(term.value, signature.slots[slot].type === NUMBER)
          : undefined,
      );
      if (fixed.includes(undefined) || !isTrue(message.where)) append(this.general, signature.id, offer);
      else this.exact.set([signature.id, ...fixed].join(), offer);
    }
  }

  of(signature: number): Offer[] {
    return this.bySignature.get(signature) ?? [];
  }

  /** An offer of the event, a move for preference. */
  find({ signature, args }: Encoded, player: number): Offer | undefined {
    const fits = (offer: Offer): boolean =>
      this.holds(this.test(offer), this.test(offer).parts, player, args);
    if (player !== this.machine.turn)
      return this.of(signature).find((offer) => isForAnyTurn(offer) && fits(offer));
    return this.exact.get([signature, ...args].join()) ?? this.general.get(signature)?.find(fits);
  }

  /** The offer whose first failing test comes latest; of those, the one that fails least. */
  nearest(event: Encoded, player: number): Miss | undefined {
    const misses = this.of(event.signature)
      .slice(0, 200)
      .map((offer) => this.miss(offer, event.args, player));
    return misses.sort(nearerFirst)[0];
  }

  terms({ message, signature }: Offer): (Term | undefined)[] {
    return signature.slots.map(({ role }) => termFor(message, role));
  }

  private test(offer: Offer): Test {
    let found = this.tests.get(offer);
    if (!found) {
      const { binds, where, span } = offer.message;
      const terms = this.terms(offer);
      const own = (term: Term | undefined, slot: number): term is Variable =>
        term?.kind === 'variable' && includes(binds, term) && terms.indexOf(term) === slot;
      const parameters = terms.map((term, slot) =>
        freshVariable(own(term, slot) ? term : { name: '', type: offer.signature.slots[slot].type }),
      );
      const renaming = substitution(
        terms.flatMap((term, slot): [Variable, Term][] =>
          own(term, slot) ? [[term, parameters[slot]]] : [],
        ),
      );
      const fixed = terms.flatMap((term, slot) =>
        term && !own(term, slot) ? [{ ...equal(renaming.term(term), parameters[slot]), span }] : [],
      );
      const hidden = binds.filter((variable) => !terms.includes(variable));
      const parts = [...fixed, ...conjuncts(withPieces(parameters, renaming.formula(where)))];
      this.tests.set(offer, (found = { offer, parameters, hidden, parts, compiled: new Map() }));
    }
    return found;
  }

  private misfit({ parameters }: Test, args: number[]): Miss['misfit'] {
    const { layout } = this.machine;
    const slot = parameters.findIndex(
      ({ type, name }, index) =>
        name !== '' && layout.hasClass(type) && layout.extentOf(args[index])?.of.name !== type,
    );
    return slot < 0 ? undefined : { slot, wanted: parameters[slot].type };
  }

  /** Whether these tests, together, hold of the arguments. Each set of tests is compiled once. */
  private holds(test: Test, parts: Formula[], player: number, args: number[]): boolean {
    if (this.misfit(test, args)) return false;
    for (const part of parts) if (!this.numbers.has(part)) this.numbers.set(part, this.numbers.size);
    const key = parts.map((part) => this.numbers.get(part)).join();
    let compiled = test.compiled.get(key);
    if (!compiled) {
      const hidden = freeVariables(and(...parts)).filter(
        (variable) => variable.id !== MOVER.id && !includes(test.parameters, variable),
      );
      compiled = this.machine.compileQuery<boolean>(test.parameters, ({ code }) =>
        code.test(exists(hidden, and(...parts))),
      );
      test.compiled.set(key, compiled);
    }
    return compiled(player, ...args);
  }

  /** The cases of a definition as said by this test, without the parts that `known` has said already. */
  private casesOf(part: Formula & { kind: 'defined' }, known: Formula[]): { parts: Formula[]; span: Span }[] {
    let found = this.cases.get(part);
    if (!found) {
      const definition = this.machine.prepared.planner.definition(part.definition);
      const said = new Set(known.map(queryKey));
      found = unfoldCases(definition, part.args).map((inner, index) => ({
        parts: conjuncts(inner.kind === 'exists' ? withPieces(inner.variables, inner.where) : inner).filter(
          (each) => !said.has(queryKey(each)),
        ),
        span: definition.cases[index].span,
      }));
      this.cases.set(part, found);
    }
    return found;
  }

  private miss(offer: Offer, args: number[], player: number): Miss {
    const test = this.test(offer);
    const start: Miss = {
      offer,
      bindings: [],
      passedFirst: 0,
      failed: 0,
      passed: 0,
      misfit: this.misfit(test, args),
    };
    if (start.misfit) return { ...start, failed: Infinity };
    const concernsEvent = (part: Formula): boolean =>
      freeVariables(part).some((variable) => includes(test.parameters, variable));
    const walk = (parts: Formula[], kept: Formula[], sofar: Miss, definition?: Span): Miss =>
      parts.reduce((miss, part) => {
        if (this.holds(test, [...kept, part], player, args)) {
          kept.push(part);
          const counts = Number(concernsEvent(part));
          return {
            ...miss,
            passed: miss.passed + counts,
            passedFirst: miss.passedFirst + (miss.failed === 0 ? counts : 0),
          };
        }
        const cases = part.kind === 'defined' ? this.casesOf(part, parts.slice(0, parts.indexOf(part))) : [];
        // A sentence about another kind of piece explains nothing, if there is one about this kind.
        const fitting = cases.filter(
          ({ parts: [first] }) =>
            !first || !isKindTest(first) || this.holds(test, [...kept, first], player, args),
        );
        if (cases.length > 0)
          return (fitting.length > 0 ? fitting : cases)
            .map((inner) => walk(inner.parts, [...kept], miss, inner.span))
            .sort(nearerFirst)[0];
        if (miss.failed > 0) return { ...miss, failed: miss.failed + 1 };
        const bindings = freeVariables(part).flatMap((variable): [string, number][] => {
          const slot = test.parameters.findIndex(({ id }) => id === variable.id);
          return slot < 0 || variable.name === '' ? [] : [[variable.name, args[slot]]];
        });
        return { ...miss, failed: 1, part: part.span, definition, bindings };
      }, sofar);
    return walk(test.parts, [], start);
  }
}

function nearerFirst(one: Miss, other: Miss): number {
  return (
    other.passedFirst - one.passedFirst ||
    Math.sign(one.failed - other.failed || 0) ||
    other.passed - one.passed
  );
}

function isKindTest(part: Formula): boolean {
  return part.kind === 'compare' && part.left.kind === 'property' && part.left.property === PIECE_KIND;
}

export function isForAnyTurn({ chart }: Offer): boolean {
  return chart.kind === 'action' || chart.outOfTurn === true;
}
