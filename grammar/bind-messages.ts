import {
  GAME,
  KIND,
  NUMBER,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TRUTH,
  TURN,
  WINNER,
  WORD,
} from '../charts/model.ts';
import {
  and,
  CAPTURE,
  constant,
  DIRECT,
  equal,
  MOVE,
  or,
  PASS_TURN,
  PLACE,
  property,
  START,
  WIN,
  WRITE_VERBS,
  type Argument,
  type Message,
  type Term,
} from '../charts/query.ts';
import { adjectiveIn, bindAt, kindsOf, refuseUndeclaredValue, regionOf } from './bind-conditions.ts';
import { bindPart, isThing, numberOf, stateOf } from './bind-names.ts';
import { bindNumber, bindObject, bindOwner, bindTerm, isPiece, locate, restrict } from './bind-phrases.ts';
import { Mistake } from './mistake.ts';
import { UNSETTLED } from './model-builder.ts';
import { emptyBox, type Box, type Scope } from './scope.ts';
import type { Range } from './sentences.ts';
import type { Action, Described, Happening, Phrase } from './syntax.ts';
import { verbKey } from './vocabulary.ts';

type Core = Pick<Message, 'verb' | 'property' | 'sender' | 'args'>;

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

export function roleOf(action: Action, role: string): Phrase | undefined {
  return action.args.find((arg) => arg.role === role)?.phrase;
}

function present(args: Record<string, Term | undefined>): Argument[] {
  return Object.entries(args).flatMap(([role, term]) => (term ? [{ role, term }] : []));
}

function bindCore(scope: Scope, happening: Happening, box?: Box): Core {
  const { action, subject, at } = happening;
  if (WRITE_VERBS.some((verb) => verb === action.verb)) return bindWrite(scope, happening, box);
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
  if (action.verb.startsWith('#')) return bindGameEvent(scope, happening, box);
  const key = verbKey(action.verb);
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
  if (sender && type === PLAYER && players.length > 0 && [verbKey('win'), verbKey('lose')].includes(key)) {
    const winner: Term =
      key === verbKey('win') ? sender : { kind: 'measure', measure: 'opponent', args: [sender] };
    return { verb: WIN, sender: winner, args: [] };
  }
  if (sender && pieces.length > 0 && type === board?.class && key === verbKey('move'))
    return bindPieceMove(scope, sender, action, box);
  scope.busy = sender ? [sender] : [];
  const args = bindArguments(scope, action, box);
  scope.busy = [];
  const { vocabulary, frozen } = scope.builder;
  const verb = vocabulary.verb(action.verb) ?? (frozen ? action.verb : vocabulary.addVerb(action.verb));
  return { verb, ...(sender && { sender }), args };
}

function squareClass(scope: Scope, at: Range): string {
  return scope.builder.squares(scope.span(at)).name;
}

function inheritedSubject(scope: Scope, at: Range): Term {
  if (scope.lastSubject) return scope.lastSubject;
  throw new Mistake('syntax', scope.span(at), 'This part has no subject. Say who or what does it.');
}

function bindSubject(scope: Scope, { subject, at }: Happening, box?: Box): Term {
  if (!subject) return inheritedSubject(scope, at);
  const term = subject.kind === 'list' ? bindArgument(scope, subject, box) : bindOwner(scope, subject, box);
  if (term.kind === 'constant' && typeof term.value !== 'string') {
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
  const stray = action.args.find(({ role }) => role !== 'from' && role !== 'to');
  if (stray || (!box && !roleOf(action, 'to'))) {
    throw new Mistake(
      'syntax',
      scope.span(stray?.phrase.at ?? action.at),
      'Say where the piece goes, as in "the piece on S moves to T".',
    );
  }
  scope.busy = [sender];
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

/** One argument. In a pattern, a place or a list of alternatives stands for whichever fits. */
function bindArgument(scope: Scope, phrase: Phrase, box?: Box, asValue?: (item: Phrase) => Term): Term {
  const bindOne = asValue ?? ((item: Phrase): Term => bindTerm(scope, item, 'thing', box));
  if (box && (phrase.kind === 'stripe' || regionOf(scope, phrase))) {
    const square = scope.variable('the Square', squareClass(scope, phrase.at));
    box.variables.push(square);
    const from = box.conditions.length;
    bindAt(scope, square, phrase, box, phrase.at);
    locate(box, from, scope, phrase.at);
    scope.referents.push({ term: square, nouns: [square.type] });
    return square;
  }
  if (!box || phrase.kind !== 'list' || phrase.conjunction !== 'or') {
    const item = scope.substitutes.get(phrase);
    return bindOne(item && item.kind !== 'bound' ? item : phrase);
  }
  const described = phrase.items.filter((item) => item.kind === 'described');
  const isPlaces = phrase.items.every(
    (item) => item.kind === 'stripe' || regionOf(scope, item) || (item.kind === 'described' && isPiece(item)),
  );
  const asValues = asValue !== undefined || !isPlaces;
  const items = asValues ? phrase.items.map(bindOne) : [];
  const types = new Set(items.map((item) => scope.typeOf(item)));
  const type = !asValues ? squareClass(scope, phrase.at) : types.size === 1 ? [...types][0] : WORD;
  const variable = scope.variable(
    'the choice',
    type,
    undefined,
    !asValues && described.length === phrase.items.length,
  );
  box.variables.push(variable);
  const from = box.conditions.length;
  if (asValues) box.conditions.push(or(...items.map((item) => equal(variable, item))));
  else bindAt(scope, variable, phrase, box, phrase.at);
  locate(box, from, scope, phrase.at);
  scope.referents.push({
    term: variable,
    nouns: variable.piece || type === KIND ? ['piece'] : [type],
    chosen: true,
  });
  return variable;
}

function bindArguments(scope: Scope, action: Action, box?: Box): Argument[] {
  const key = verbKey(action.verb);
  const { travelling, takingKind } = scope.context.verbs;
  const args: Argument[] = [];
  const add = (role: string, term: Term, at: Range): void => {
    const earlier = args.find((arg) => arg.role === role);
    if (!earlier) args.push({ role, term });
    else if (box && role === 'from') box.conditions.push(equal(earlier.term, term));
    else if (role !== 'from')
      throw new Mistake('syntax', scope.span(at), `"${role}" comes twice in one message. Keep one.`);
  };
  const origin = travelling.has(key) ? roleOf(action, 'from') : undefined;
  for (const { role, phrase } of action.args) {
    const piece = phrase.kind === 'described' && isPiece(phrase) ? phrase : undefined;
    if (role === DIRECT && travelling.has(key)) {
      if (!origin || !piece) add('from', bindArgument(scope, phrase, box), phrase.at);
    } else if (role === DIRECT && takingKind.has(key)) {
      const place = piece?.modifiers.find((modifier) => modifier.kind === 'at');
      add(
        role,
        bindArgument(scope, phrase, box, (item) => bindKind(scope, item, box)),
        phrase.at,
      );
      if (place?.kind === 'at') add('on', bindArgument(scope, place.phrase, box), place.at);
    } else {
      const term = bindArgument(scope, phrase, box);
      const counted = !box && scope.builder.propertyOf(scope.typeOf(term), 'value') && isThing(scope, term);
      add(
        takingKind.has(key) && (role === 'in' || role === 'at') ? 'on' : role,
        counted ? numberOf(scope, term, phrase.at) : term,
        phrase.at,
      );
      if (term.kind === 'constant') scope.referents.push({ term, nouns: [] });
      const moved = role === 'from' && origin ? roleOf(action, DIRECT) : undefined;
      if (box && moved?.kind === 'described' && isPiece(moved)) restrict(scope, term, moved, box);
    }
  }
  for (const { term } of args)
    if (scope.typeOf(term) === UNSETTLED && term.kind === 'variable') scope.context.types.add(term);
  return args;
}

/** "A queen" or "their stone" as a kind of piece; "a piece" as any kind. */
function bindKind(scope: Scope, phrase: Phrase, box?: Box): Term {
  if (phrase.kind !== 'described' || !isPiece(phrase) || phrase.adjectives.includes('chosen'))
    return bindTerm(scope, phrase, 'thing', box);
  const plain: Described = { ...phrase, possessor: undefined, modifiers: [] };
  const kinds = kindsOf(plain) ?? scope.builder.model.pieces.map(({ name }) => constant(name));
  if (kinds.length === 1) return kinds[0];
  if (!box) throw new Mistake('syntax', scope.span(phrase.at), 'Say which kind of piece.');
  const variable = scope.variable('the piece', KIND, phrase.label);
  box.variables.push(variable);
  if (kindsOf(plain)) box.conditions.push(or(...kinds.map((kind) => equal(variable, kind))));
  scope.referents.push({ term: variable, nouns: ['piece'], label: phrase.label, chosen: true });
  return variable;
}

function bindWrite(scope: Scope, happening: Happening, box?: Box): Core {
  const { action, subject, at } = happening;
  const subjectAt = subject?.at ?? at;
  const target = subject
    ? bindTerm(scope, withAgent(scope, subject, action.agent), 'tested', box)
    : inheritedSubject(scope, at);
  const stepped = action.verb === '#increase' || action.verb === '#decrease';
  const [to, by] = [roleOf(action, 'to'), roleOf(action, 'by')];
  if (target.kind === 'constant') scope.referents.push({ term: target, nouns: [] });
  scope.busy = [target];
  const written = stepped
    ? { place: numberOf(scope, target, subjectAt) }
    : placeAndValue(scope, target, to, subjectAt, box);
  const { place } = written;
  const span = scope.span(subjectAt);
  if (place.kind !== 'property') {
    const advice =
      place.kind === 'quantity'
        ? 'It is defined in terms of others: change those.'
        : 'Name one of its properties.';
    throw new Mistake('mismatch', span, `"${span.text}" is not something that can change. ${advice}`);
  }
  if (
    !box &&
    (scope.builder.property(place.property).setting || [TURN, WINNER, OVER].includes(place.property)) &&
    !scope.builder.frozen
  ) {
    const advice =
      place.property === TURN
        ? 'Say "the turn passes to …".'
        : place.property.startsWith(GAME) && !scope.builder.property(place.property).setting
          ? 'Say that a player wins.'
          : 'A setting is chosen before the game.';
    throw new Mistake('mismatch', span, `No rule can set "${span.text}". ${advice}`);
  }
  let args: Argument[];
  if (stepped) {
    scope.expect(place, NUMBER, subjectAt);
    args = present({ by: by ? bindNumber(scope, by, box) : box ? undefined : constant(1) });
  } else {
    if (!written.value && !box)
      throw new Mistake('syntax', scope.span(at), `Say what "${span.text}" changes to.`);
    const from = box && roleOf(action, 'from');
    const value = action.undone ? undone(scope, place, action.at) : written.value;
    args = present({
      from: from ? placeAndValue(scope, place, from, subjectAt, box).value : undefined,
      to: value,
    });
  }
  scope.busy = [];
  scope.lastSubject = target;
  return { verb: box || stepped ? action.verb : '#set', property: place.property, sender: place.owner, args };
}

/** In "the board sets the turn", the board's own. */
function withAgent({ builder }: Scope, subject: Phrase, agent: Phrase | undefined): Phrase {
  if (subject.kind !== 'name' || agent?.kind !== 'name') return subject;
  const isOwn = builder.propertyOf(
    builder.classOf(agent.words.join(' '))?.name ?? '',
    subject.words.join(' '),
  );
  return isOwn ? { kind: 'part', owner: agent, name: subject.words.join(' '), at: subject.at } : subject;
}

function undone(scope: Scope, place: Term & { kind: 'property' }, at: Range): Term {
  const { type, values, name } = scope.builder.property(place.property);
  if (!values) return constant(type === TRUTH ? false : null);
  throw new Mistake(
    'syntax',
    scope.span(at),
    `Say what the ${name} becomes instead, such as "becomes ${values[0]}".`,
  );
}

/** What is written, and with what. For an object, the value says which property is meant. */
function placeAndValue(
  scope: Scope,
  target: Term,
  to: Phrase | undefined,
  at: Range,
  box?: Box,
): { place: Term; value?: Term } {
  const thing = isThing(scope, target);
  if (!to || (to.kind === 'wildcard' && !to.label && !to.range)) {
    const only = scope.builder.propertyOf(scope.typeOf(target), 'value') ? 'value' : 'state';
    return { place: thing ? bindPart(scope, target, only, at) : target };
  }
  const word = thing ? adjectiveIn(scope, target, to) : undefined;
  refuseUndeclaredValue(scope, target, to);
  const isKind = (item: Phrase): item is Described =>
    item.kind === 'described' && item.determiner !== 'the' && kindsOf(item) !== undefined;
  const bindValue = (item: Phrase): Term =>
    isKind(item) ? bindKind(scope, item, box) : bindTerm(scope, item, 'value', box);
  const found =
    word === undefined
      ? { place: target, value: bindArgument(scope, to, box, bindValue) }
      : stateOf(scope, target, word, to.at);
  if (thing && word === undefined) {
    const type = scope.typeOf(found.value);
    const onBoard =
      scope.builder.model.pieces.length > 0 && scope.typeOf(target) === scope.builder.model.board?.class;
    if (onBoard && (type === KIND || type === PLAYER))
      found.place = property(target, type === KIND ? PIECE_KIND : PIECE_OWNER);
    else found.place = bindPart(scope, target, type === NUMBER ? 'value' : 'state', at);
  }
  scope.agree(found.place, found.value, at, to.at);
  return {
    place: found.place,
    value: found.value.kind === 'constant' ? { ...found.value, span: scope.span(to.at) } : found.value,
  };
}
