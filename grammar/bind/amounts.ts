import { NUMBER } from '../../charts/model/model.ts';
import { equal, not, type Formula, type Term } from '../../charts/model/query.ts';
import { bindPart } from './names.ts';
import { bindNumber, bindObject, matches } from './phrases.ts';
import { Mistake } from '../text/mistake.ts';
import type { Box } from './box.ts';
import { countOf } from './piles.ts';
import type { Scope } from './scope.ts';
import type { Phrase, Predicate } from '../parse/syntax.ts';

type Outdoing = Predicate & { kind: 'outdoes' };

/** "Has more stones than Blue", "has the highest score", and "is greater than Blue's". */
export function bindOutdoing(scope: Scope, subject: Term, predicate: Outdoing, box: Box): void {
  const { comparison, other, amount, at } = predicate;
  const holder = amount === undefined ? holderOf(scope, subject, predicate) : subject;
  const type = scope.typeOf(holder);
  const amountOf = (term: Term): Term => {
    if (typeof amount === 'string') return scope.expect(bindPart(scope, term, amount, at), NUMBER, at);
    if (!amount)
      return subject.kind === 'property'
        ? { ...subject, owner: term }
        : subject.kind === 'quantity'
          ? { ...subject, args: [subject.args[0], term] }
          : subject;
    if (amount.kind !== 'described') {
      const { actor } = scope;
      scope.actor = term;
      const found = bindNumber(scope, amount);
      scope.actor = actor;
      return found;
    }
    const possessor: Phrase = { kind: 'pronoun', word: 'they', at };
    scope.substitutes.set(possessor, { kind: 'bound', term });
    return countOf(scope, matches(scope, { ...amount, possessor }));
  };
  const outdoes = (rival: Term): Formula => ({
    kind: 'compare',
    comparison,
    left: amountOf(holder),
    right: amountOf(rival),
  });
  if (other) return void box.conditions.push(outdoes(bindObject(scope, other, type, box)));
  const isMatched = scope.test((inner) => {
    const rival = scope.variable(`the ${type}`, type, undefined, holder.kind === 'variable' && holder.piece);
    inner.variables.push(rival);
    inner.conditions.push(not(equal(rival, holder)), not(outdoes(rival)));
  });
  box.conditions.push(not(isMatched));
}

function holderOf(scope: Scope, subject: Term, { at }: Outdoing): Term {
  if (subject.kind === 'property') return subject.owner;
  if (subject.kind === 'quantity' && subject.args.length === 2) return subject.args[1];
  const span = scope.span(at);
  throw new Mistake('syntax', span, `"${span.text}" stops too soon. Say what of theirs is meant.`);
}
