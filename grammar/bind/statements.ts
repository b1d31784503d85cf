import {
  KIND,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  type Aspect,
  type Fact,
  type Listing,
} from '../../charts/model/model.ts';
import {
  and,
  conjuncts,
  equal,
  not,
  or,
  property,
  TRUE,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { mapFormula, mapTerm, type Rewriter } from '../../charts/model/walk.ts';
import { bindCondition, bindPredicate } from './conditions.ts';
import { bindPart } from './names.ts';
import { bindTerm, matches, openMatches } from './phrases.ts';
import { particleValue } from '../parse/actions.ts';
import { condition, phrases, predicate } from '../parse/conditions.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import {
  extended,
  form,
  listOf,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../parse/readings.ts';
import { emptyBox } from './box.ts';
import type { Scope } from './scope.ts';
import { bindSight, sight } from './sights.ts';
import { spanOf, type Range } from '../text/sentences.ts';
import type { Condition, Described, Phrase, Predicate } from '../parse/syntax.ts';
import { newName, partName, quoted } from '../parse/words.ts';

/** A declaration that speaks of the model in the words of a rule: starting values, sameness and looks. */
export interface Statement {
  /** Its syntax, from which names are inferred. */
  tree?: unknown;
  /** It can be left out by its label or its section, as no other declaration can. */
  isRule?: boolean;
  apply(scope: Scope, name: string): void;
}

const { value, described } = phrases;
const anyValue = oneOf(value, particleValue);

function initially(tree: Condition): Statement {
  const apply = (scope: Scope): void => {
    const box = emptyBox();
    bindCondition(scope, tree, box);
    // In "White's pawn is on a1", what is said of the pawn is said of that Square.
    const parts = conjuncts(and(...box.conditions));
    const places = new Map(
      parts.flatMap((part) =>
        part.kind === 'compare' && part.left.kind === 'variable' && part.right.kind === 'constant'
          ? [[part.left as Term, part.right]]
          : [],
      ),
    );
    const placed: Rewriter = {
      term: (term) => places.get(term) ?? mapTerm(term, placed),
      formula: (formula) => mapFormula(formula, placed),
    };
    const facts = parts.filter((part) => part.kind !== 'compare' || !places.has(part.left));
    scope.builder.model.setup.push(...facts.flatMap((part) => factsOf(scope, placed.formula(part), tree.at)));
  };
  return { tree, apply };
}

/** "The heat is 20" is one fact, and "every Lamp state is off" one for each Lamp. */
function factsOf(scope: Scope, formula: Formula, at: Range): Fact[] {
  const every = formula.kind === 'not' && formula.part.kind === 'exists' ? formula.part : undefined;
  const claim = every?.variables.length === 1 && every.where.kind === 'not' ? every.where.part : formula;
  if (
    claim.kind === 'compare' &&
    claim.comparison === '=' &&
    claim.left.kind === 'property' &&
    claim.right.kind === 'constant'
  ) {
    const { owner, property: id } = claim.left;
    if (owner.kind === 'constant')
      return [{ object: String(owner.value), property: id, value: claim.right.value }];
    if (owner === every?.variables[0]) {
      scope.builder.property(id).initial = claim.right.value;
      return [];
    }
  }
  throw new Mistake(
    'syntax',
    scope.span(at),
    scope.builder.model.pieces.length > 0
      ? 'Give starting values outright and one by one, as in "Initially a1 holds White\'s king", or draw a diagram.'
      : 'A starting value must be given outright, as in "Initially the oven program is bake."',
  );
}

const startsAs = (subject: Phrase, phrase: Phrase, at: Range): Statement =>
  initially({ kind: 'statement', subject, predicate: { kind: 'is', phrase, at }, at });

type Likeness = Phrase | { kind: 'which'; of: Described; predicate: Predicate };

const likeness: Reader<Likeness> = oneOf<Likeness>(
  form`which ${described} ${predicate}`(([of, found]) => ({ kind: 'which', of, predicate: found }), -1),
  value,
);
const likenesses: Reader<Likeness[]> = extended(
  mapped(likeness, (first) => [first]),
  (sofar) => form`[,] [and] ${likeness}`(([next]) => [...sofar, next]),
);

function aspectsOf(scope: Scope, item: Likeness): Aspect[] {
  if (item.kind === 'which') {
    const { variable, where } = matches(scope, item.of, (each, box) =>
      bindPredicate(scope, each, item.predicate, box),
    );
    return [{ each: variable, term: { kind: 'whether', where } }];
  }
  const owner = item.kind === 'part' ? item.owner : item;
  if (owner.kind !== 'described' || (item.kind === 'part' && owner.determiner !== 'every'))
    return [{ term: bindTerm(scope, item, 'tested') }];
  if (owner.possessor ?? owner.adjectives.length + owner.modifiers.length > 0)
    scope.refuse(owner.at, 'are only some of them. Say "which … are …", or name them all.');
  const each = scope.variable('the Square', matches(scope, owner).variable.type);
  if (item.kind === 'part') return [{ each, term: bindPart(scope, each, item.name, item.at) }];
  if (owner.nouns[0].sort !== 'class')
    return [PIECE_KIND, PIECE_OWNER].map((id) => ({ each, term: property(each, id) }));
  return scope.builder.propertiesOf(each.type).map(({ id }) => ({ each, term: property(each, id) }));
}

function looks(apply: Statement['apply']): Statement {
  return { apply };
}

function lookedUp(scope: Scope, name: string): string {
  const { builder } = scope;
  const found = builder.vocabulary.nouns.get(name)?.name ?? name;
  if (builder.isSpelled(found)) return builder.spelling(found);
  const known = [KIND, PLAYER].flatMap((each) => builder.classNamed(each)?.objects ?? []);
  throw unknownName(
    spanOf(scope.sentence),
    name,
    `No piece, player or value is called "${name}".`,
    known,
    'Declare it first.',
  );
}

/** "Every lit Lamp" is shown as a list. */
function shownPart(scope: Scope, phrase: Phrase): Term | Listing {
  if (phrase.kind !== 'described' || phrase.determiner !== 'every') return bindTerm(scope, phrase, 'tested');
  const { variable, where } = openMatches(scope, phrase);
  return { each: variable, where };
}

/** The class of a pile, or of several, that no player holds. */
function commonPiles(scope: Scope, name: string): string {
  const { builder } = scope;
  const found = builder.vocabulary.nouns.get(name)?.name ?? name;
  const named = builder.classNamed(found) ?? builder.classOf(found);
  const common = (builder.model.piles ?? []).flatMap((sort) => (sort.belongs ? [] : sort.class));
  if (named && common.includes(named.name)) return named.name;
  const advice = "Only piles that are nobody's can be laid out.";
  throw unknownName(
    spanOf(scope.sentence),
    name,
    `No pile in the middle is called "${name}".`,
    common,
    advice,
  );
}

const COLOUR = /^(?:[a-z]+|#(?:[\da-f]{3}){1,2})$/;

function colourOf(scope: Scope, written: string): string {
  const colour = written.toLowerCase().replaceAll(' ', '');
  if (COLOUR.test(colour)) return colour;
  throw new Mistake(
    'syntax',
    spanOf(scope.sentence),
    `"${written}" is no colour. Give a name such as gold, or "#d4af37".`,
  );
}

function testOf(scope: Scope, test: Condition | undefined): Formula {
  return test ? scope.test((box) => bindCondition(scope, test, box)) : TRUE;
}

function faceProperty(scope: Scope, name: string): string {
  const square = scope.variable('the Square', scope.builder.squares(spanOf(scope.sentence)).name);
  const term: Term = bindPart(scope, square, name, [0, scope.sentence.tokens.length]);
  if (term.kind === 'property') return term.property;
  throw new Mistake(
    'mismatch',
    spanOf(scope.sentence),
    `"${name}" is not stored on a Square. Name a declared property.`,
  );
}

const thing = oneOf(
  form`[a|an|the] ${newName}`(([name]) => name),
  quoted,
);
const pileName = form`the|every ${newName}`(([name]) => name);
const gap = form`( ${value} ) ${quoted}`(([filling, text]) => [filling, text]);
const textWithGaps = extended<(string | Phrase)[]>(
  form`${quoted} ${gap}`(([text, rest]) => [text, ...rest]),
  (parts) => mapped(gap, (rest) => [...parts, ...rest]),
);
const colour = oneOf(quoted, newName);
const provided = optional(form`[,] if|when|while ${condition}`(([test]) => test));

const claimed = wordings({
  'never|impossible [true] [the] [case] that': 'never',
  'always [true] [the] [case] that': 'always',
  'possible that': 'possible',
});

export const statement: Reader<Statement> = rule(() => [
  form`initially [,] ${condition}`(([test]) => initially(test)),
  form`at the start [,] ${condition}`(([test]) => initially(test)),
  form`${value} ${wordings({ 'is|are initially': 0, 'start~ at|as': 0 })} ${anyValue}`(
    ([subject, , phrase], at) => startsAs(subject, phrase, at),
  ),
  form`${value} is|are ${anyValue} ${wordings({ initially: 0, 'at the start': 0, 'at first': 0 })}`(
    ([subject, phrase], at) => startsAs(subject, phrase, at),
  ),
  form`${value} start~ on|in ${value}`(([subject, phrase], at) =>
    initially({ kind: 'statement', subject, predicate: { kind: 'at', phrase, at }, at }),
  ),
  form`two positions are the same if they agree in ${likenesses}`(([items]) => ({
    apply: (scope) => {
      scope.builder.model.position = items.flatMap((item) => aspectsOf(scope, item));
    },
  })),
  form`it is ${claimed} ${condition} ${provided}`(([kind, test, during]) => ({
    tree: [test, during],
    isRule: true,
    apply: (scope, name) => {
      const [holds, applies] = [test, during].map((each) => testOf(scope, each));
      const where = !during ? holds : kind === 'always' ? or(not(applies), holds) : and(holds, applies);
      scope.context.claims.push({
        name,
        kind,
        where,
        ...(during && { during: applies }),
        span: spanOf(scope.sentence),
      });
    },
  })),
  mapped(sight, (tree) => ({ tree, isRule: true, apply: (scope) => bindSight(scope, tree) })),
  form`the board is chequered|checkered`(() =>
    looks(({ builder }) => void (builder.model.looks.chequered = true)),
  ),
  form`the board is drawn with ${wordings({ lines: 'lined', holes: 'holed' })}`(([style]) =>
    looks(({ builder }) => void (builder.model.looks.style = style)),
  ),
  form`the board is coloured|colored ${colour}`(
    ([found]) => looks((scope) => void (scope.builder.model.looks.ground = colourOf(scope, found))),
    -1,
  ),
  form`a|every ${newName} shows its move number`(
    () => looks(({ builder }) => void (builder.model.looks.moveNumbers = true)),
    -1,
  ),
  form`a|every ${newName} shows its ${partName} ${optional(form`[,] coloured|colored by its ${partName}`(([name]) => name))}`(
    ([, name, by]) =>
      looks((scope) => {
        scope.builder.model.looks.face = {
          property: faceProperty(scope, name),
          ...(by && { colouredBy: faceProperty(scope, by) }),
        };
      }),
  ),
  form`${thing} looks like ${quoted}`(([of, icon]) =>
    looks((scope) =>
      scope.builder.model.looks.icons.push({ of: lookedUp(scope, of), icon, span: spanOf(scope.sentence) }),
    ),
  ),
  form`${newName} 's ${newName} looks like ${quoted}`(([player, of, icon]) =>
    looks((scope) => {
      const { players, looks: declared } = scope.builder.model;
      const [owner, span] = [lookedUp(scope, player), spanOf(scope.sentence)];
      if (!players.includes(owner))
        throw unknownName(span, player, `No player is called "${player}".`, players, 'Declare it first.');
      declared.icons.push({ of: lookedUp(scope, of), owner, icon, span });
    }),
  ),
  form`${thing} is coloured|colored ${colour}`(([of, found]) =>
    looks((scope) =>
      scope.builder.model.looks.colours.push({ of: lookedUp(scope, of), colour: colourOf(scope, found) }),
    ),
  ),
  form`${value} is|are tinted ${colour} ${provided}`(([subject, found, test]) =>
    looks((scope) => {
      const squares = scope.builder.squares(spanOf(scope.sentence)).name;
      if (subject.kind === 'described' && (subject.determiner === 'no' || subject.amount))
        scope.refuse(subject.at, 'does not say which to tint. Say "every …".');
      const square = subject.kind === 'described' ? undefined : scope.variable('the Square', squares);
      const { variable, where } = square
        ? {
            variable: square,
            where: equal(square, scope.expect(bindTerm(scope, subject, 'thing'), squares, subject.at)),
          }
        : openMatches(scope, subject as Described);
      if (!scope.builder.figure(variable.type, 'parts')) scope.expect(variable, squares, subject.at);
      scope.builder.model.looks.tints.push({
        square: variable,
        where: and(where, testOf(scope, test)),
        colour: colourOf(scope, found),
      });
    }),
  ),
  form`the status ${wordings({ reads: false, adds: true })} ${quoted} ${provided}`(([adds, text, test]) =>
    looks((scope) => scope.builder.model.looks.statuses.push({ text, adds, where: testOf(scope, test) })),
  ),
  form`${listOf(
    pileName,
    form`[,] [and]`(() => true),
  )} is|are shown in a row`(([names]) =>
    looks((scope) => {
      const { looks: declared } = scope.builder.model;
      const rows = (declared.rows ??= []);
      const row = names.map((name) => commonPiles(scope, name));
      const twice = [...rows.flat(), ...row].find((sort, at, all) => all.indexOf(sort) < at);
      if (twice)
        throw new Mistake('syntax', spanOf(scope.sentence), `"${twice}" already has its place in a row.`);
      rows.push(row);
    }),
  ),
  form`the display ${quoted} shows ${value}`(([label, shown]) =>
    looks((scope) => {
      const part = shownPart(scope, shown);
      scope.builder.model.looks.displays.push(
        'kind' in part ? { label, term: part } : { label, parts: [part] },
      );
    }),
  ),
  form`the display ${quoted} shows ${textWithGaps}`(([label, written]) =>
    looks((scope) => {
      const parts = written
        .filter((part) => part !== '')
        .map((part) => (typeof part === 'string' ? part : shownPart(scope, part)));
      scope.builder.model.looks.displays.push({ label, parts });
    }),
  ),
]);

/** "The lamp state is off", with no more said, gives a starting value. */
export const plainStart: Reader<Statement> = rule(() => [
  form`${value} is ${anyValue}`(([subject, phrase], at) => {
    const isPlain =
      phrase.kind === 'literal' || (phrase.kind === 'name' && !phrase.article && phrase.words.length === 1);
    const isNamed = subject.kind === 'name' || (subject.kind === 'part' && subject.owner.kind === 'name');
    return isPlain && isNamed ? startsAs(subject, phrase, at) : undefined;
  }),
]);
