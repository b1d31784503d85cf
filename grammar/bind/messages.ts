import { GAME, KIND, NUMBER, PIECE_KIND, PLAYER, USER } from '../../charts/model/model.ts';
import {
  and,
  CAPTURE,
  constant,
  DIRECT,
  isWriteVerb,
  MOVE,
  PASS_TURN,
  PLACE,
  property,
  START,
  TELL,
  WIN,
  type Message,
  type Term,
} from '../../charts/model/query.ts';
import {
  bindArgument,
  bindArguments,
  inheritedSubject,
  present,
  roleOf,
  squareClass,
  type Core,
} from './arguments.ts';
import { stateOf } from './names.ts';
import { bindObject, bindOwner, bindTerm, isPiece, locate } from './phrases.ts';
import { bindWrite } from './writes.ts';
import { Mistake } from '../text/mistake.ts';
import { sameName } from '../declare/model-builder.ts';
import { isPerson } from '../parse/transitives.ts';
import { emptyBox, type Box, type Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Action, Happening } from '../parse/syntax.ts';
import { endsGame, verbKey } from '../parse/vocabulary.ts';

/** With a box, a pattern of events, whose variables and tests the box gathers; with none, an event to send. */
export function bindMessage(scope: Scope, happening: Happening, box?: Box): Message {
  const from = box?.conditions.length ?? 0;
  const core = bindCore(scope, happening, box);
  const { where } = happening.action;
  if (where && !box)
    throw new Mistake(
      'syntax',
      scope.span(where.at),
      '"Where" narrows an event that is waited for. Before something that is done, say "if".',
    );
  if (where && box) scope.context.bindCondition(scope, where, { ...box, matching: false });
  if (box) locate(box, from, scope, happening.at);
  const span = scope.span(happening.at);
  return { ...core, binds: box?.variables ?? [], where: and(...(box?.conditions ?? [])), span };
}

/** The move in "the player can jump". */
export function bindMove(scope: Scope, action: Action): Message {
  return bindMessage(
    scope,
    { kind: 'happening', passive: true, modality: 'plain', action, at: action.at },
    emptyBox(true),
  );
}

function bindCore(scope: Scope, happening: Happening, box?: Box): Core {
  const { action, subject, at } = happening;
  if (isWriteVerb(action.verb)) return bindWrite(scope, happening, box);
  if (action.verb === PLACE) return bindPlace(scope, happening, box);
  if (action.verb === CAPTURE) {
    const sender = scope.expect(
      bindSubject(scope, happening, box),
      squareClass(scope, at),
      subject?.at ?? at,
    );
    const on = roleOf(action, 'on');
    if (!box && on) return { verb: CAPTURE, sender: bindObject(scope, on, squareClass(scope, at)), args: [] };
    return { verb: CAPTURE, sender, args: present({ on: on && bindArgument(scope, on, box) }) };
  }
  if (action.verb.startsWith(TELL)) {
    const sender = bindSubject(scope, happening, box);
    if (scope.builder.model.players.length > 0) scope.expect(sender, PLAYER, subject?.at ?? at);
    const args = action.args.map(({ role, phrase }) => ({
      role,
      term: bindTerm(scope, phrase, 'value', box),
    }));
    return { verb: action.verb, sender, args };
  }
  if (action.verb.startsWith('#')) return bindGameEvent(scope, happening, box);
  const key = verbKey(action.verb);
  const [taken] = action.args;
  const isCapture =
    key === verbKey('capture') && !scope.context.verbs.offered.has(key) && action.args.length === 1;
  // "The player captures a stone" is "a stone is captured", unless capturing is a move of its own.
  if (isCapture && isPerson(subject) && taken.phrase.kind === 'described' && isPiece(taken.phrase))
    return bindCore(
      scope,
      { ...happening, subject: taken.phrase, action: { ...action, verb: CAPTURE, args: [] } },
      box,
    );
  const from = roleOf(action, 'from');
  const vague =
    !box && from && subject?.kind === 'described' && subject.determiner === 'a' && isPiece(subject);
  const sender = vague
    ? bindTerm(scope, from, 'thing')
    : subject || !happening.passive
      ? bindSubject(scope, happening, box)
      : undefined;
  const type = sender && scope.typeOf(sender);
  const { players, pieces, board } = scope.builder.model;
  if (type === USER && players.length === 0 && endsGame(action.verb)) {
    throw new Mistake(
      'unknown-name',
      scope.span(at),
      'Only a player can win or lose. Declare one ("The only player is Solver."), and say "the player".',
    );
  }
  if (sender && type === PLAYER && players.length > 0 && endsGame(action.verb)) {
    refuseDoubtfulEnding(scope, happening, !box);
    const winner: Term =
      key === verbKey('win') ? sender : { kind: 'measure', measure: 'opponent', args: [sender] };
    return { verb: WIN, sender: winner, args: [] };
  }
  if (sender && pieces.length > 0 && type === board?.class && key === verbKey('move'))
    return bindPieceMove(scope, sender, action, box);
  const state = sender && action.args.length === 0 ? stateNamedBy(scope, sender, action.verb) : undefined;
  if (sender && state !== undefined) {
    const { place, value } = stateOf(scope, sender, state, at);
    if (place.kind === 'property')
      return {
        verb: box ? '#change' : '#set',
        property: place.property,
        sender,
        args: present({ to: value }),
      };
  }
  scope.busy = sender ? [sender] : [];
  const args = bindArguments(scope, action, box);
  scope.busy = [];
  const { vocabulary, frozen } = scope.builder;
  const verb = vocabulary.verb(action.verb) ?? (frozen ? action.verb : vocabulary.addVerb(action.verb));
  return { verb, ...(sender && { sender }), args };
}

function refuseDoubtfulEnding(scope: Scope, { action, at }: Happening, isSent: boolean): void {
  const stray = action.args.find(
    ({ phrase }) => phrase.kind !== 'name' || !sameName(phrase.words.join(' '), GAME),
  );
  if (stray) {
    const advice =
      'Say what changes instead, as in "the player\'s score increases" or "the turn passes to the player".';
    throw new Mistake(
      'syntax',
      scope.span(at),
      `"${action.verb}" ends the whole game, and takes no object. ${advice}`,
    );
  }
  if (isSent && scope.builder.model.players.length > 2 && verbKey(action.verb) === verbKey('lose')) {
    const advice = 'Say who wins, or put the player out with a flag and pass their turns.';
    throw new Mistake(
      'ambiguous',
      scope.span(at),
      `Among more than two players, one's losing names no winner. ${advice}`,
    );
  }
}

/** "The door opens" makes it open, if that is one of its declared states and no verb of its own. */
function stateNamedBy(scope: Scope, thing: Term, verb: string): string | undefined {
  const { builder } = scope;
  const type = scope.typeOf(thing);
  if (type === PLAYER || builder.declaredVerbs.has(builder.vocabulary.verb(verb) ?? '')) return undefined;
  return builder
    .propertiesOf(type)
    .flatMap(({ declared, flag, name, values = [] }) => (!declared ? [] : flag ? [name] : values))
    .find((state) => verbKey(state) === verbKey(verb));
}

function bindSubject(scope: Scope, { subject, at }: Happening, box?: Box): Term {
  if (!subject) return inheritedSubject(scope, at);
  const term = subject.kind === 'list' ? bindArgument(scope, subject, box) : bindOwner(scope, subject, box);
  const isValue = term.kind === 'property' && !scope.builder.classNamed(scope.typeOf(term));
  if (isValue || (term.kind === 'constant' && typeof term.value !== 'string')) {
    throw new Mistake(
      'syntax',
      scope.span(subject.at),
      `"${scope.span(subject.at).text}" cannot do anything. Name an object.`,
    );
  }
  scope.expect(term, scope.typeOf(term) === NUMBER ? PLAYER : scope.typeOf(term), subject.at);
  if (term.kind === 'constant') scope.referents.push({ term, nouns: [] });
  return (scope.lastSubject = term);
}

function bindGameEvent(scope: Scope, { action, at }: Happening, box?: Box): Core {
  const span = scope.span(at);
  if (action.verb === START) {
    if (!box) throw new Mistake('syntax', span, 'A rule cannot start the game. Use this after "when".');
  } else if (scope.builder.model.players.length === 0) {
    throw new Mistake(
      'unknown-name',
      span,
      'This needs players. Declare them: "The players are White and Black."',
    );
  }
  const to = action.verb === PASS_TURN ? roleOf(action, 'to') : undefined;
  return { verb: action.verb, args: present({ to: to && bindObject(scope, to, PLAYER, box) }) };
}

function bindPieceMove(scope: Scope, sender: Term, action: Action, box?: Box): Core {
  if (
    box &&
    action.args.some(
      ({ phrase }) =>
        phrase.kind === 'described' &&
        phrase.modifiers.some(
          (each) => each.kind === 'path' && each.from.kind === 'pronoun' && each.from.word === 'moved',
        ),
    )
  ) {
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
