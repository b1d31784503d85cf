import { NUMBER } from '../../charts/model/model.ts';
import { append } from '../../charts/model/names.ts';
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
} from '../../charts/model/query.ts';
import { freeVariables, includes } from '../../charts/model/walk.ts';
import type { Encoded } from './events.ts';
import type { Machine } from '../machine.ts';
import { termFor } from '../forms/signatures.ts';
import { freshVariable, substitution, withPieces } from '../../charts/model/unfold.ts';
import type { Offer } from '../forms/signatures.ts';

/** An offer as tests on an event's arguments. */
export interface Test {
  offer: Offer;
  parameters: Variable[];
  parts: Formula[];
  compiled: Map<string, (player: number, ...args: number[]) => boolean>;
}

/** Says whether one event is on offer without listing them all. */
export class Offers {
  private readonly machine: Machine;
  private readonly bySignature = new Map<number, Offer[]>();
  /** The offers of one event each, by that event. */
  private readonly exact = new Map<string, Offer>();
  private readonly general = new Map<number, Offer[]>();
  private readonly numbers = new Map<Formula, number>();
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

  terms({ message, signature }: Offer): (Term | undefined)[] {
    return signature.slots.map(({ role }) => termFor(message, role));
  }

  test(offer: Offer): Test {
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
      const parts = [...fixed, ...conjuncts(withPieces(parameters, renaming.formula(where)))];
      this.tests.set(offer, (found = { offer, parameters, parts, compiled: new Map() }));
    }
    return found;
  }

  /** A slot whose argument is of the wrong class, with the class wanted. */
  misfit({ parameters }: Test, args: number[]): { slot: number; wanted: string } | undefined {
    const { layout } = this.machine;
    const slot = parameters.findIndex(
      ({ type, name }, index) =>
        name !== '' && layout.hasClass(type) && layout.extentOf(args[index])?.of.name !== type,
    );
    return slot < 0 ? undefined : { slot, wanted: parameters[slot].type };
  }

  /** Whether these tests, together, hold of the arguments. Each set of tests is compiled once. */
  holds(test: Test, parts: Formula[], player: number, args: number[]): boolean {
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
}

export function isForAnyTurn({ chart }: Offer): boolean {
  return chart.kind === 'action' || chart.outOfTurn === true;
}
