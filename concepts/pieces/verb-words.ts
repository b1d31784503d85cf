import { KIND, PIECE_KIND, PLAYER } from '../../charts/model/model.ts';
import { CAPTURE, constant, DIRECT, MOVE, PLACE, property, type Term } from '../../charts/model/query.ts';
import { bindArgument, present, refuseUnused, roleOf, squareClass } from '../../grammar/bind/arguments.ts';
import type { Box, Core } from '../../grammar/bind/box.ts';
import { bindSubject } from '../../grammar/bind/messages.ts';
import { bindObject, bindTerm, isPiece } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { given } from '../../grammar/parse/actions.ts';
import { actions } from '../../grammar/parse/conditions.ts';
import { form } from '../../grammar/parse/readings.ts';
import { visitSyntax, type Action, type Happening } from '../../grammar/parse/syntax.ts';
import { isPerson } from '../../grammar/parse/transitives.ts';
import { verbKey } from '../../grammar/parse/vocabulary.ts';
import { COST } from '../../grammar/parse/words.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Wording } from '../../grammar/words.ts';
import { wording } from '../wording.ts';

/** What rules do to pieces. */

function bindCapture(scope: Scope, happening: Happening, box?: Box): Core {
  const { action, subject, at } = happening;
  const sender = scope.expect(bindSubject(scope, happening, box), squareClass(scope, at), subject?.at ?? at);
  const on = roleOf(action, 'on');
  if (!box && on) return { verb: CAPTURE, sender: bindObject(scope, on, squareClass(scope, at)), args: [] };
  if (box && sender.kind === 'variable' && scope.isAwaiting) scope.captured.add(sender);
  return { verb: CAPTURE, sender, args: present({ on: on && bindArgument(scope, on, box) }) };
}

/** "The player captures a stone" is "a stone is captured", unless capturing is a move of its own. */
function captures(scope: Scope, happening: Happening, _: unknown, box?: Box): Core | undefined {
  const { action, subject } = happening;
  const [taken, ...more] = action.args.map(({ phrase }) => phrase);
  const isOffered = scope.context.verbs.offered.has(verbKey(action.verb));
  return !isOffered && more.length === 0 && isPerson(subject) && taken?.kind === 'described' && isPiece(taken)
    ? bindCapture(scope, { ...happening, subject: taken, action: { ...action, args: [] } }, box)
    : undefined;
}

function moves(
  scope: Scope,
  { action, subject }: Happening,
  senderOf: () => Term | undefined,
  box?: Box,
): Core | undefined {
  const { pieces, board } = scope.builder.model;
  const from = roleOf(action, 'from');
  const isVague =
    !box && from && subject?.kind === 'described' && subject.determiner === 'a' && isPiece(subject);
  const sender = isVague ? bindTerm(scope, from, 'thing') : senderOf();
  return sender && pieces.length > 0 && scope.typeOf(sender) === board?.class
    ? bindPieceMove(scope, sender, action, box)
    : undefined;
}

function bindPieceMove(scope: Scope, sender: Term, action: Action, box?: Box): Core {
  let isByStride = false;
  visitSyntax(action.args, (node) => (isByStride ||= node.kind === 'pronoun' && node.word === 'moved'));
  if (box && isByStride) {
    throw new Mistake(
      'syntax',
      scope.span(action.at),
      'Name both Squares here: "moves from a Square S to a Square T where (T is one step forward from S)".',
    );
  }
  const stray = action.args.find(({ role }) => role !== 'from' && role !== 'to');
  if (stray || (!box && !roleOf(action, 'to'))) {
    throw new Mistake(
      'syntax',
      scope.span(stray?.phrase.at ?? action.at),
      'Say where the piece goes, as in "the piece on S moves to T".',
    );
  }
  scope.busy = [sender];
  scope.moved = sender;
  const [from, to] = ['from', 'to'].map((role) => {
    const phrase = role === 'to' || box ? roleOf(action, role) : undefined;
    return phrase && scope.expect(bindArgument(scope, phrase, box), scope.typeOf(sender), phrase.at);
  });
  scope.busy = [];
  return { verb: MOVE, sender, args: present({ from, to }) };
}

/** "The player's stone is placed on P". A piece with no owner named is the player's. */
function bindPlace(scope: Scope, { subject, action, at }: Happening, box?: Box): Core {
  const on = roleOf(action, 'on');
  const { pieces, players } = scope.builder.model;
  if (!subject || (!box && !on) || pieces.length === 0) {
    throw new Mistake(
      'syntax',
      scope.span(at),
      'Say which piece goes where, as in "the player\'s stone is placed on P". The pieces must be declared.',
    );
  }
  const described =
    subject.kind === 'described' && isPiece(subject) && subject.determiner !== 'the' ? subject : undefined;
  if (described)
    refuseUnused(scope, {
      ...described,
      possessor: undefined,
      adjectives: described.adjectives.filter((word) => !players.includes(word)),
    });
  const named =
    described?.nouns[0].sort === 'kind'
      ? described.nouns[0].name
      : pieces.length === 1
        ? pieces[0].name
        : undefined;
  const given = described ? undefined : bindTerm(scope, subject, 'thing', box);
  const kind = given ? kindOf(scope, given, subject.at) : named === undefined ? undefined : constant(named);
  if (!kind && !box)
    throw new Mistake(
      'syntax',
      scope.span(subject.at),
      `Say which kind of piece, such as "a ${pieces[0].name}".`,
    );
  const colour = described?.adjectives.find((word) => players.includes(word));
  const possessor = described?.possessor ?? roleOf(action, 'for');
  const owner = possessor
    ? bindObject(scope, possessor, PLAYER, box)
    : colour
      ? constant(colour)
      : box
        ? undefined
        : scope.player();
  const square = on && scope.expect(bindArgument(scope, on, box), squareClass(scope, at), on.at);
  if (square && described)
    scope.referents.push({ term: square, nouns: [described.nouns[0].name, 'piece'], label: described.label });
  return { verb: PLACE, args: present({ [DIRECT]: kind, for: owner, on: square }) };
}

function kindOf(scope: Scope, term: Term, at: Range): Term {
  return scope.typeOf(term) === squareClass(scope, at)
    ? property(term, PIECE_KIND)
    : scope.expect(term, KIND, at);
}

export const VERB_WORDINGS: Wording<Scope>[] = [
  {
    says: 'moves',
    means: '`The piece on S moves to T` moves it, capturing what is there.',
    role: 'verb',
    verb: moves,
  },
  {
    ...wording(
      'passive',
      'captured|removed',
      'Takes a piece off the board. The two are one event, which a rule can also watch or forbid as `the player captures …`.',
      form`captured|removed ${actions.after('on|from')}`(
        ([on], at) => ({ verb: CAPTURE, args: given('on', on), own: { bind: bindCapture }, at }),
        COST.builtIn,
      ),
    ),
    verb: (scope, happening, sender, box) =>
      verbKey(happening.action.verb) === verbKey('capture')
        ? captures(scope, happening, sender, box)
        : undefined,
  },
  wording(
    'passive',
    'placed',
    "`The player's stone is placed on P` adds a piece, capturing what is there. `A stone` is the player's too; `… for nobody` gives it no owner.",
    form`placed|put ${actions.after('on|in|at')} ${actions.after('for')}`(
      ([on, owner], at) => ({
        verb: PLACE,
        args: [...given('on', on), ...given('for', owner)],
        own: { bind: bindPlace },
        at,
      }),
      COST.builtIn,
    ),
  ),
];
