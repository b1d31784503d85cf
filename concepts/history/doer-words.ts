import { DIRECT, MOVER, property, type Term } from '../../charts/model/query.ts';
import { bindTerm } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { form, rule, type Reader } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { verbKey } from '../../grammar/parse/vocabulary.ts';
import { verbWords } from '../../grammar/parse/words.ts';
import { isParticiple } from '../../grammar/text/inflection.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { written } from '../moves/formulas.ts';
import { GameMoves } from '../moves/game-moves.ts';
import { measured, wording } from '../wording.ts';

/** Who last made some move with a thing. */

function doerOf(scope: Scope, said: string, thing: Term, at: Range): Term {
  const [moves, type] = [GameMoves.of(scope), scope.typeOf(thing)];
  const verb = moves.verbs.find((each) => verbKey(each.verb) === verbKey(said));
  const index = verb?.parts?.findIndex((part) => part.role === DIRECT && part.type === type) ?? -1;
  if (index < 0) throw scope.refusal(at, `asks about a move that no rule offers for a ${type}.`, 'mismatch');
  const id = moves.keeper(scope, `${said.toLowerCase()}-by`, type, 'player', (doing, kept) =>
    doing.verb === verb
      ? doing.causing([written(spanOf(scope.sentence), '#set', kept, doing.parts[index], MOVER)])
      : undefined,
  );
  return property(thing, id);
}

const doer: Reader<Phrase> = rule(() => [
  form`the player who [last] ${verbWords} ${phrases.atom}`(
    ([verb, thing], at) =>
      isParticiple(verb.toLowerCase()) && verb !== 'has'
        ? measured(at, thing, (scope, box) => doerOf(scope, verb, bindTerm(scope, thing, 'thing', box), at))
        : undefined,
    -1,
  ),
]);

export const DOER_WORDING = wording(
  'thing',
  'the player who played',
  'Who last made that move with a thing that lies in a pile: `the player who played the highest heart`.',
  (input, at) => (input.vocabulary.piled.size > 0 && input.vocabulary.isGame ? doer(input, at) : []),
);
