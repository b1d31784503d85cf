import { pileSort, pilesOf } from '../../charts/model/piles.ts';
import {
  type Comparison,
  property,
  not,
  PUT,
  equal,
  type Term,
  constant,
  and,
  exists,
} from '../../charts/model/query.ts';
import { bindArgument, present, roleOf } from '../../grammar/bind/arguments.ts';
import type { Box, Core } from '../../grammar/bind/box.ts';
import { bindSubject } from '../../grammar/bind/messages.ts';
import { classOf, quantify, bindTerm, restrict } from '../../grammar/bind/phrases.ts';
import { liesIn, holderIn, isPiled, asPile } from '../../grammar/bind/piles.ts';
import { Scope } from '../../grammar/bind/scope.ts';
import { bindSteps } from '../../grammar/bind/steps.ts';
import { given } from '../../grammar/parse/actions.ts';
import { mood, type Mood, be } from '../../grammar/parse/clauses.ts';
import { phrases, actions, compared } from '../../grammar/parse/conditions.ts';
import { costing, wordings, oneOf, optional, type Reader, form, rule } from '../../grammar/parse/readings.ts';
import type { Clause, Phrase, Predicate, Happening, Condition, Action } from '../../grammar/parse/syntax.ts';
import { chain, literalPhrase } from '../../grammar/parse/things.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import { knownNoun, COST, knownPart } from '../../grammar/parse/words.ts';
import { singular } from '../../grammar/text/inflection.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { type ConceptWords, measured, work, wording, relation } from '../wording.ts';
import { SHUFFLE } from './code.ts';
import { PILE_DECLARATIONS, addUsualSights } from './declaring-words.ts';

const { value, atom, phrase, described } = phrases;

/** Reads only in a program that has piles, and beats any wording of the same words for pieces. */
function withPiles<Value>(build: () => Reader<Value>[]): Reader<Value> {
  const reader = costing(2 * COST.builtIn, rule<Value>(build));
  return (input, at) => (input.vocabulary.piled.size > 0 ? reader(input, at) : []);
}

/** "Card" or "Cards", but no "heart". */
const piledNoun: Reader<Noun> = (input, at) =>
  knownNoun(input, at).filter(
    ({ value: { name, adjective } }) => input.vocabulary.piled.has(name) && !adjective,
  );

/** The pile that things are dealt from if no other is named: the first that stands alone. */
function deckOf(scope: Scope, things: string, at: Range): Term {
  const deck = pilesOf(scope.builder.model, things)
    .map((sort) => scope.builder.classNamed(sort.class))
    .find((each) => each?.lone);
  if (deck) return constant(deck.objects[0]);
  throw scope.refusal(at, 'does not say where from. Add "from …".');
}

/** With `isTaken` the thing is about to leave, so chance can say which it is. */
function endOf(
  scope: Scope,
  holder: Term,
  things: string,
  end: 'top' | 'bottom',
  isTaken: boolean,
  at: Range,
): Term {
  const { pile, sort } = asPile(scope, holder, things, at);
  if (sort.shuffled && !(isTaken && end === 'top'))
    throw scope.refusal(
      at,
      `is not known until it is dealt, since the ${sort.class} is shuffled. Let the top one go to another pile first.`,
      'mismatch',
    );
  const variable = scope.variable(`the ${things}`, things);
  const height = end === 'top' ? property(pile, sort.ordered) : constant(1);
  const where = and(
    equal(property(variable, sort.place), pile),
    equal(property(variable, sort.height), height),
  );
  return { kind: sort.shuffled ? 'pick' : 'first', variable, where };
}

/** The subjects of the events that take them from their piles. */
const taken = new WeakSet<Phrase>();

function ending(end: 'top' | 'bottom', { name }: Noun, holder: Phrase | undefined, at: Range): Phrase {
  const found: Phrase = measured(at, holder, (scope, box) =>
    endOf(
      scope,
      holder ? bindTerm(scope, holder, 'thing', box) : deckOf(scope, name, at),
      name,
      end,
      taken.has(found) && !box,
      at,
    ),
  );
  return found;
}

function bindPut(scope: Scope, happening: Happening, box?: Box): Core {
  const { action, subject, at } = happening;
  if (subject) taken.add(subject);
  const sender = bindSubject(scope, happening, box);
  const things = scope.typeOf(sender);
  if (!isPiled(scope, things))
    throw scope.refusal(subject?.at ?? at, 'is nothing that lies in a pile.', 'mismatch');
  scope.busy = [sender];
  const [from, to] = ['from', 'to'].map((role) => {
    const holder = roleOf(action, role);
    return holder && asPile(scope, bindArgument(scope, holderIn(scope, holder), box), things, holder.at).pile;
  });
  scope.busy = [];
  if (!box && (from || !to))
    throw scope.refusal(
      action.at,
      'must say just where it goes: "… goes to the table", or "… is dealt from … to …".',
    );
  return { verb: PUT, sender, args: present({ from, to }) };
}

function putting(subject: Phrase, how: Mood, args: Action['args'], at: Range, where?: Condition): Happening {
  return {
    kind: 'happening',
    subject,
    ...how,
    action: { verb: PUT, args, own: { bind: bindPut }, where, at },
    at,
  };
}

/** "The Cards on the table" are all of them. */
const moved: Reader<Phrase> = (input, at) =>
  phrase(input, at).flatMap((reading) => {
    const { value: found } = reading;
    const items = found.kind === 'list' ? found.items : [found];
    if (items.some((item) => item.kind === 'described' && !input.vocabulary.piled.has(item.nouns[0].name)))
      return [];
    if (found.kind !== 'described' || found.amount || !['the', 'none'].includes(found.determiner))
      return [reading];
    const noun = input.tokens[(found.modifiers[0]?.at[0] ?? reading.end) - 1].word;
    return [
      singular(noun) === noun || found.label
        ? reading
        : { ...reading, value: { ...found, determiner: 'every' as const } },
    ];
  });

const onto = form`[back] to|on|onto|in|into ${oneOf(
  value,
  form`[the] top of ${value}`(([pile]) => pile, COST.builtIn),
)}`(([pile]) => given('to', pile));
const outOf = form`from ${value}`(([pile]) => given('from', pile));
const route = oneOf(
  onto,
  outOf,
  form`${outOf} ${onto}`((ends) => ends.flat()),
);

function dealing(count: Phrase, things: Noun, from: Phrase | undefined, to: Phrase, at: Range): Clause {
  const one = putting(ending('top', things, from, at), { modality: 'plain' }, given('to', to), at);
  const isOne = count.kind === 'literal' && count.value === 1;
  return isOne
    ? one
    : work(at, [count, one], (scope) =>
        bindSteps(scope, [{ kind: 'repeat', times: count, body: [one], at }]),
      );
}

const howMany = oneOf<Phrase>(
  form`a|an|another`((_, at) => literalPhrase(1, at)),
  form`${value} [more]`(([count]) => count),
);
const source = optional(form`from|of [the] [top] [of] ${value}`(([pile]) => pile));

function bindShuffle(scope: Scope, happening: Happening, box?: Box): Core {
  const sender = bindSubject(scope, happening, box);
  if (pileSort(scope.builder.model, scope.typeOf(sender))?.shuffled)
    return { verb: SHUFFLE, sender, args: [] };
  throw scope.refusal(happening.at, 'must name a pile: "the deck is shuffled".', 'mismatch');
}

/** In one pile, and so much higher than the other. */
function stacked(comparison: Comparison, by: number, other: Phrase, at: Range): Predicate {
  return relation(at, other, (scope, subject, box) => {
    const type = scope.typeOf(subject.term);
    const [sort] = pilesOf(scope.builder.model, type);
    if (!sort) throw scope.refusal(subject.at, 'is nothing that lies in a pile.', 'mismatch');
    quantify(scope, other, 'thing', box, (term, inner) => {
      const height = property(scope.expect(term, type, other.at), sort.height);
      const right: Term =
        by === 0
          ? height
          : { kind: 'arithmetic', operator: by > 0 ? 'plus' : 'minus', left: height, right: constant(1) };
      inner.conditions.push(equal(property(subject.term, sort.place), property(term, sort.place)), {
        kind: 'compare',
        comparison,
        left: property(subject.term, sort.height),
        right,
      });
    });
  });
}

function heldBy(holder: Phrase, at: Range): Predicate {
  return relation(at, holder, (scope, { term }, box) => {
    // A program may have its own sense of "holds", for what lies in no pile.
    if (!isPiled(scope, scope.typeOf(term)))
      throw scope.refusal(at, 'is said only of what lies in a pile.', 'mismatch');
    quantify(scope, holder, 'thing', box, (each, inner) =>
      inner.conditions.push(liesIn(scope, term, each, holder.at)),
    );
  });
}

/** "Of the led suit": the value's last word says which property it is. */
const sharing: Reader<Predicate> = (input, at) =>
  form`of ${chain}`(([found], range): Predicate | undefined => {
    const { word } = input.tokens[range[1] - 1];
    return range[1] - at > 3 && input.vocabulary.parts.has(word) && found.kind !== 'described'
      ? { kind: 'whose', name: word, predicate: compared('=', found, range), at: range }
      : undefined;
  }, -2 * COST.builtIn)(input, at);

export const words: ConceptWords<never, never, typeof PUT | typeof SHUFFLE> = {
  title: 'Piles',
  needs: 'players',
  wordings: [
    { ...PILE_DECLARATIONS, role: 'class', completes: addUsualSights },
    {
      says: 'empty',
      means: 'Of a pile: it holds nothing.',
      role: 'defined',
      needs: undefined,
      adjective: (scope, pile) => {
        const sort = pileSort(scope.builder.model, scope.typeOf(pile));
        return sort && equal(property(pile, sort.size), constant(0));
      },
    },
    wording(
      'happening',
      'goes to',
      "Puts a thing on top of a pile, or in a player's hand. Several keep their order.",
      withPiles(() => [
        form`${moved} ${mood} go~|move~|return~ ${route} ${actions.test}`(([subject, how, args, where], at) =>
          putting(subject, how, args, at, where),
        ),
        form`${moved} ${be} put|placed|moved|added|returned ${route}`(([subject, how, args], at) =>
          putting(subject, how, args, at),
        ),
      ]),
    ),
    wording(
      'step',
      'is dealt',
      '`Each player is dealt 13 Cards`, `3 Cards are dealt from the stock to the waste`: one at a time, from the top.',
      withPiles(() => [
        form`${value} is|are dealt ${howMany} ${piledNoun} ${source}`(([to, count, things, from], at) =>
          dealing(count, things, from, to, at),
        ),
        form`${howMany} ${piledNoun} is|are dealt ${source} to|onto ${value}`(
          ([count, things, from, to], at) => dealing(count, things, from, to, at),
        ),
        form`${howMany} ${piledNoun} is|are dealt to|onto ${value} from ${value}`(
          ([count, things, to, from], at) => dealing(count, things, from, to, at),
        ),
        form`the top ${atom} ${piledNoun} ${source} go|move to|onto ${value}`(
          ([count, things, from, to], at) => dealing(count, things, from, to, at),
        ),
      ]),
    ),
    wording(
      'passive',
      'shuffled',
      'The order of a pile is then known to nobody.',
      withPiles(() => [
        form`shuffled`((_, at): Action => ({ verb: SHUFFLE, args: [], own: { bind: bindShuffle }, at })),
      ]),
    ),
    wording(
      'thing',
      'top|bottom',
      '`The top Card of the discard pile`, or nothing if that is empty. `The first` is the bottom one.',
      withPiles(() => [
        form`the ${wordings({ 'top|last': 'top', 'bottom|first': 'bottom' })} ${piledNoun} of|on|in ${chain}`(
          ([end, things, holder], at) => ending(end, things, holder, at),
        ),
      ]),
    ),
    wording(
      'place',
      'on top of|beneath',
      'In the same pile: `on top of C` and `beneath C` are next to it, `somewhere above C` anywhere higher, and `from C up` takes in C too.',
      withPiles(() => [
        form`on top of ${atom}`(([other], at) => stacked('=', 1, other, at)),
        form`beneath|underneath ${atom}`(([other], at) => stacked('=', -1, other, at)),
        form`somewhere over|above ${atom}`(([other], at) => stacked('>', 0, other, at)),
        form`from ${atom} up|upward|upwards`(([other], at) => stacked('>=', 0, other, at)),
      ]),
    ),
    wording(
      'modifier',
      'that they hold',
      "In that pile, or in that player's hand.",
      withPiles(() => [
        form`that|which ${value} hold~`(([holder], at) => heldBy(holder, at), -2 * COST.builtIn),
      ]),
    ),
    wording(
      'modifier',
      'of the same|of the led',
      'By a property: `a Card of the trump suit`, `of the same rank as C`. Or by its pile: `from their hand`.',
      withPiles(() => [
        form`of the same ${knownPart} as ${atom}`(([name, other], at): Predicate => ({
          kind: 'alike',
          names: [name],
          phrase: other,
          at,
        })),
        sharing,
        form`from ${chain}`(
          ([pile], at): Predicate => ({ kind: 'at', phrase: pile, at }),
          2 - 2 * COST.builtIn,
        ),
      ]),
    ),
    wording(
      'verbal',
      'holds only',
      'All that it holds are such: `they hold only hearts`.',
      withPiles(() => [
        form`hold~|has|have only ${described}`(([such], at) =>
          relation(at, such, (scope, subject, box) => {
            const other = scope.variable(`the ${such.nouns[0].name}`, classOf(scope, such));
            const isSuch = scope.test((inner) => restrict(scope, other, such, inner));
            box.conditions.push(
              not(exists([other], and(liesIn(scope, other, subject.term, subject.at), not(isSuch)))),
            );
          }),
        ),
      ]),
    ),
  ],
  relations: {},
  measures: {},
  verbs: { [PUT]: (say) => say.active('goes'), [SHUFFLE]: (say) => say.passive('shuffled') },
};
