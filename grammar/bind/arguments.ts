import { KIND, WORD } from '../../charts/model/model.ts';
import { argument, constant, DIRECT, equal, or, type Argument, type Term } from '../../charts/model/query.ts';
import { kindsOf } from './equality.ts';
import { isThing, numberOf } from './names.ts';
import { bindTerm, isOne, isPiece, locate, restrict } from './phrases.ts';
import { isPiled } from './piles.ts';
import { bindAt, regionOf } from './places.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { sameName, UNSETTLED } from '../declare/model-builder.ts';
import type { Box } from './box.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Action, Described, Phrase } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';

/** The sender and the arguments of a message. */

export function roleOf(action: Action, role: string): Phrase | undefined {
  return action.args.find((arg) => arg.role === role)?.phrase;
}

export function present(args: Record<string, Term | undefined>): Argument[] {
  return Object.entries(args).flatMap(([role, term]) => (term ? [{ role, term }] : []));
}

export function squareClass(scope: Scope, at: Range): string {
  return scope.builder.squares(scope.span(at)).name;
}

export function inheritedSubject(scope: Scope, at: Range): Term {
  if (scope.lastSubject) return scope.lastSubject;
  throw new Mistake('syntax', scope.span(at), 'This part has no subject. Say who or what does it.');
}

/** One argument. In a pattern, a place or a list of alternatives stands for whichever fits. */
export function bindArgument(
  scope: Scope,
  phrase: Phrase,
  box?: Box,
  asValue?: (item: Phrase) => Term,
): Term {
  const bindOne = asValue ?? ((item: Phrase): Term => bindTerm(scope, item, 'thing', box));
  if (box && (phrase.kind === 'stripe' || regionOf(scope, phrase))) {
    const square = scope.variable('the Square', squareClass(scope, phrase.at));
    box.variables.push(square);
    const from = box.conditions.length;
    bindAt(scope, square, phrase, box, phrase.at);
    locate(box, from, scope, phrase.at);
    scope.referents.push({ term: square, nouns: [square.type], implied: true });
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

/** Where a piece goes, a new name is a slip or a description that was not understood. */
function refuseInvented(scope: Scope, term: Term, phrase: Phrase): void {
  const { builder } = scope;
  const made = term.kind === 'constant' ? builder.classOf(String(term.value)) : undefined;
  if (phrase.kind !== 'name' || made?.declared !== false || builder.frozen) return;
  const { name } = builder.squares();
  const known = [
    ...builder.vocabulary.nouns.entries().map((noun) => noun.name),
    ...builder.vocabulary.adjectives.entries(),
  ];
  const slip = phrase.words.find((word) => !known.some((each) => sameName(each, word))) ?? phrase.words[0];
  const span = scope.span(phrase.at);
  const advice = `Describe one, as in "any empty ${name} next to it", or declare it ("There is …").`;
  throw unknownName(
    span,
    slip,
    `"${span.text}" is no ${name} and no piece, and nothing declares it.`,
    known,
    advice,
  );
}

export function bindArguments(scope: Scope, action: Action, box?: Box): Argument[] {
  const key = verbKey(action.verb);
  const { travelling, takingKind } = scope.context.verbs;
  const args: Argument[] = [];
  const add = (role: string, term: Term, at: Range): void => {
    const earlier = args.find((arg) => arg.role === role);
    if (role === 'from') scope.moved = term;
    if (!earlier) args.push({ role, term });
    else if (box && role === 'from') box.conditions.push(equal(earlier.term, term));
    else if (role !== 'from')
      throw new Mistake('syntax', scope.span(at), `"${role}" comes twice in one message. Keep one.`);
  };
  const origin = travelling.has(key) ? roleOf(action, 'from') : undefined;
  const crossed: [Term, Range][] = [];
  for (const { role, phrase } of action.args) {
    const piece = phrase.kind === 'described' && isPiece(phrase) ? phrase : undefined;
    if (role === DIRECT && travelling.has(key)) {
      if (!origin || !piece) add('from', bindArgument(scope, phrase, box), phrase.at);
    } else if (role === DIRECT && takingKind.has(key)) {
      // In "a man or a rook on T", the place is said of both.
      const kinds = (phrase.kind === 'list' ? phrase.items : [phrase]).filter(
        (item) => item.kind === 'described' && isPiece(item),
      );
      const [place, other] = kinds.flatMap((item) =>
        item.kind === 'described' ? item.modifiers.filter(({ kind }) => kind === 'at') : [],
      );
      if (other && kinds.length > 1)
        scope.refuse(other.at, 'is a second place. Give each kind of piece a sentence of its own.');
      add(
        role,
        bindArgument(scope, phrase, box, (item) => bindKind(scope, item, box)),
        phrase.at,
      );
      if (place?.kind === 'at') add('on', bindArgument(scope, place.phrase, box), place.at);
    } else if (
      role === 'from' &&
      isPiled(scope, scope.typeOf(argument({ args }, DIRECT) ?? constant(null)))
    ) {
      // Where a thing comes from follows from the thing, so it narrows the choice and is no argument.
      if (box) bindAt(scope, args[0].term, phrase, box, phrase.at);
    } else if (box && travelling.has(key) && (role === 'over' || role === 'through')) {
      crossed.push([
        scope.expect(bindArgument(scope, phrase, box), squareClass(scope, phrase.at), phrase.at),
        phrase.at,
      ]);
    } else {
      const term = bindArgument(scope, phrase, box);
      if (role !== DIRECT && (travelling.has(key) || takingKind.has(key)))
        refuseInvented(scope, term, phrase);
      const isChosen = box !== undefined || scope.context.verbs.offered.has(key);
      const counted =
        !isChosen && scope.builder.propertyOf(scope.typeOf(term), 'value') && isThing(scope, term);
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
  const handled = travelling.has(key) ? roleOf(action, DIRECT) : undefined;
  if (handled?.kind === 'described' && isPiece(handled) && handled.determiner !== 'the')
    scope.handled = argument({ args }, 'from');
  // What a piece goes over is no choice of the player's: it lies between the two Squares.
  for (const [square, at] of box ? crossed : []) {
    const [from, to] = ['from', 'to'].map((role) => {
      const given = argument({ args }, role);
      if (given) return given;
      const end = scope.variable('the Square', squareClass(scope, at));
      box?.variables.push(end);
      args.push({ role, term: end });
      return end;
    });
    box?.conditions.push({ kind: 'between', square, from, to, span: scope.span(at) });
  }
  for (const { term } of args)
    if (scope.typeOf(term) === UNSETTLED && term.kind === 'variable') scope.context.types.add(term);
  return args;
}

/** "A queen" or "their stone" as a kind of piece; "a piece" as any kind. */
export function bindKind(scope: Scope, phrase: Phrase, box?: Box): Term {
  if (phrase.kind !== 'described' || !isPiece(phrase) || phrase.adjectives.includes('chosen'))
    return bindTerm(scope, phrase, 'thing', box);
  refuseUnused(scope, { ...phrase, modifiers: phrase.modifiers.filter(({ kind }) => kind !== 'at') });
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

export function needPlayers(scope: Scope, at: Range): void {
  if (scope.builder.model.players.length > 0) return;
  throw new Mistake(
    'unknown-name',
    scope.span(at),
    'This needs players. Declare them: "The players are White and Black."',
  );
}

/** Where a piece is only a kind, what else is said of it would be lost. */
export function refuseUnused(
  scope: Scope,
  { amount, determiner, possessor, adjectives, modifiers, at }: Described,
): void {
  const isOwn =
    !possessor ||
    possessor.kind === 'described' ||
    (possessor.kind === 'pronoun' && possessor.word === 'they');
  if ((amount && !isOne(amount)) || determiner === 'no' || !isOwn || adjectives.length + modifiers.length > 0)
    scope.refuse(
      at,
      'says more than one kind of piece, which is all that fits here. Say the rest after "if".',
    );
}
