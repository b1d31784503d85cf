import { PIECE_KIND, PLAYER } from '../../charts/model/model.ts';
import { GAP, property, TELL } from '../../charts/model/query.ts';
import { bindSubject } from '../../grammar/bind/messages.ts';
import { bindTerm, quantify } from '../../grammar/bind/phrases.ts';
import { be } from '../../grammar/parse/clauses.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { describing } from '../../grammar/parse/things.ts';
import { extended, form, mapped, oneOf, wordings, type Reader } from '../../grammar/parse/readings.ts';
import type { Action, OwnVerb, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { quoted } from '../../grammar/parse/words.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { relation, wording, type ConceptWords } from '../wording.ts';

const { phrase, value } = phrases;

function sees(things: Phrase, at: Range): Predicate {
  return relation(at, things, (scope, subject, box) => {
    if (scope.isDefining) {
      const advice = 'A definition, or a sentence that says who sees what, has to test the board itself.';
      throw new Mistake(
        'circular',
        scope.span(at),
        `Only a rule, an example or a claim can ask what a player sees. ${advice}`,
      );
    }
    quantify(scope, things, 'thing', box, (seen, inner) => {
      const player = scope.expect(subject.term, PLAYER, subject.at);
      const id = seen.kind === 'variable' && seen.piece ? PIECE_KIND : undefined;
      inner.conditions.push(
        seen.kind === 'property'
          ? { kind: 'sees', player, object: seen.owner, property: seen.property }
          : { kind: 'sees', player, object: seen, ...(id && { property: id }) },
      );
    });
  });
}

const seeing = form`see|sees ${phrase}`(([things], at) => sees(things, at));

/** Quoted words, with a bracketed phrase in each gap. */
const speech: Reader<Omit<Action, 'at'>> = extended<Omit<Action, 'at'>>(
  mapped(quoted, (text) => ({ verb: TELL + text, args: [] })),
  ({ verb, args }) =>
    form`( ${value} ) ${quoted}`(([filling, text]) => ({
      verb: verb + GAP + text,
      args: [...args, { role: String(args.length).padStart(3, '0'), phrase: filling }],
    })),
);

const everyone: Reader<Phrase> = mapped(
  wordings({ 'everyone|everybody': 0, 'both|all [the] players': 0 }),
  (_, at) => describing('every', { name: PLAYER, sort: 'class' }, at),
  -1,
);

const TELLING: OwnVerb = {
  bind(scope, happening, box) {
    const { action, subject, at } = happening;
    const sender = bindSubject(scope, happening, box);
    if (scope.builder.model.players.length > 0) scope.expect(sender, PLAYER, subject?.at ?? at);
    const args = action.args.map(({ role, phrase: filling }) => ({
      role,
      term: bindTerm(scope, filling, 'value', box),
    }));
    return { verb: action.verb, sender, args };
  },
};

export const words: ConceptWords<'sees'> = {
  title: 'What players know',
  needs: 'players',
  wordings: [
    {
      ...wording(
        'verbal',
        'sees',
        'Says or tests what a player sees. Once any sentence says so, all else is hidden.',
        (input, at) => (input.vocabulary.nouns.has(PLAYER) ? seeing(input, at) : []),
      ),
      role: 'keyword',
    },
    {
      ...wording(
        'happening',
        'is told',
        'Gives a message to a player, `the opponent` or `everyone`. Square brackets in it hold values.',
        form`${oneOf(everyone, value)} ${be} told ${speech}`(
          ([subject, how, said], at) => ({
            kind: 'happening',
            subject,
            ...how,
            action: { ...said, own: TELLING, at },
            at,
          }),
          -1,
        ),
      ),
      role: 'keyword',
    },
  ],
  relations: {
    sees: (say, { player, object, property: id }) =>
      `${say.term(player)} sees ${say.term(id === undefined ? object : property(object, id))}`,
  },
  measures: {},
  verbs: {},
};
