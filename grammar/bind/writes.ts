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
  WON,
} from '../../charts/model/model.ts';
import { pileProperties } from '../../charts/model/piles.ts';
import { constant, property, type Argument, type Term } from '../../charts/model/query.ts';
import { bindArgument, bindKind, inheritedSubject, present, roleOf } from './arguments.ts';
import { adjectiveIn, kindsOf, refuseUndeclaredValue } from './equality.ts';
import { bindPart, isThing, numberOf, stateOf } from './names.ts';
import { bindNumber, bindTerm } from './phrases.ts';
import { Mistake } from '../text/mistake.ts';
import type { Box, Core } from './box.ts';
import type { Scope } from './scope.ts';
import type { Range } from '../text/sentences.ts';
import type { Described, Happening, Phrase } from '../parse/syntax.ts';

/** Messages that write a property: "changes to", "becomes", "increases". */

export function bindWrite(scope: Scope, happening: Happening, box?: Box): Core {
  const { action, subject, at } = happening;
  const subjectAt = subject?.at ?? at;
  const target = subject
    ? bindTerm(scope, withAgent(scope, subject, action.agent), 'tested', box)
    : inheritedSubject(scope, at);
  const stepped = action.verb === '#increase' || action.verb === '#decrease';
  const [to, by] = [roleOf(action, 'to'), roleOf(action, 'by')];
  if (by && scope.sentence.tokens[by.at[1] - 1].word === 'percent' && !scope.isFirstEdition)
    scope.refuse(
      by.at,
      'could be so many points, or a share of the value. Leave out "percent", or say "is multiplied by …".',
      'ambiguous',
    );
  if (target.kind === 'constant') scope.referents.push({ term: target, nouns: [] });
  scope.busy = [target];
  scope.lastSubject = to?.kind === 'arithmetic' ? numberOf(scope, target, subjectAt) : target;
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
    (scope.builder.property(place.property).setting || [TURN, WINNER, WON, OVER].includes(place.property)) &&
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
  if (pileProperties(scope.builder.model).includes(place.property))
    throw new Mistake(
      'mismatch',
      span,
      `"${span.text}" changes only as things go from pile to pile. Say "… goes to …".`,
    );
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
  const word = adjectiveIn(scope, target, to);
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
