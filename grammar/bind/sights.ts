import type { Sight } from '../../charts/model/model.ts';
import { and, equal, exists, not } from '../../charts/model/query.ts';
import { verbWords } from '../parse/words.ts';
import { bindCondition } from './conditions.ts';
import { bindTerm, isPiece } from './phrases.ts';
import { condition, phrases } from '../parse/conditions.ts';
import { Mistake } from '../text/mistake.ts';
import { form, oneOf, optional, rule, wordings, type Reader } from '../parse/readings.ts';
import { emptyBox } from './box.ts';
import type { Scope } from './scope.ts';
import { spanOf } from '../text/sentences.ts';
import type { Condition, Phrase } from '../parse/syntax.ts';

/** Sentences that say who sees what. */

export interface SightSyntax {
  denies: boolean;
  /** Without one, the moves. */
  seen?: Phrase;
  /** Of the moves, those of one verb. */
  verb?: string;
  test?: { holds: boolean; condition: Condition };
}

const viewer = wordings({ 'everyone|everybody': 0, 'a|the|each|every|both|all player|players': 0 });
const seeing = wordings({ '[can] see~': false, 'can|does|do not|never see': true });
const moves = wordings({ 'every move': 0, '[all] the moves': 0, "the|their opponent 's moves": 0 });
const test = form`[,] ${wordings({ '[only] if|when|while': true, unless: false })} ${condition}`(
  ([holds, found]) => ({ holds, condition: found }),
);

export const sight: Reader<SightSyntax> = rule(() => [
  form`${viewer} ${seeing} ${oneOf<{ seen?: Phrase; verb?: string }>(
    form`what ${wordings({ 'the|their|an opponent': 0, '[the] other|another player|players': 0, '[the] others': 0 })} ${verbWords}`(
      ([, verb]) => ({ verb }),
      -4,
    ),
    form`${moves}`(() => ({}), -2),
    form`${phrases.phrase}`(([seen]) => ({ seen })),
  )} ${optional(test)}`(([, denies, subject, found]) => ({ denies, ...subject, test: found })),
]);

export function bindSight(scope: Scope, { denies, seen, verb: said, test: written }: SightSyntax): void {
  const { model } = scope.builder;
  if (model.players.length === 0) {
    const advice = 'Declare them: "The players are White and Black."';
    throw new Mistake('unknown-name', spanOf(scope.sentence), `Only players see things. ${advice}`);
  }
  const verb = said && scope.builder.vocabulary.verb(said);
  if (said && !(verb && denies))
    throw new Mistake(
      'unknown-name',
      spanOf(scope.sentence),
      'Name a move of this game that is kept secret: "A player cannot see what the others bid."',
    );
  model.hides = scope.isDefining = scope.isGeneric = true;
  for (const item of seen?.kind === 'list' ? seen.items : [seen]) {
    scope.within(() => {
      const box = emptyBox(true);
      const subject = item && subjectOf(scope, item, box);
      const found = written && scope.test((inner) => bindCondition(scope, written.condition, inner));
      if (found) box.conditions.push(written.holds ? found : not(found));
      const others = box.variables.filter((variable) => variable !== subject?.of);
      model.sights.push({
        ...subject,
        ...(verb && { verb }),
        where: exists(others, and(...box.conditions)),
        denies,
      });
    });
  }
}

function subjectOf(
  scope: Scope,
  phrase: Phrase,
  box: ReturnType<typeof emptyBox>,
): Pick<Sight, 'of' | 'property'> {
  const term = bindTerm(scope, phrase, 'thing', box);
  const owner = term.kind === 'property' ? term.owner : term;
  const type = scope.typeOf(owner);
  if (term.kind === 'quantity' || !scope.builder.classNamed(type)) {
    const span = scope.span(phrase.at);
    const advice = 'Name objects, pieces, or a property that they have.';
    throw new Mistake('mismatch', span, `"${span.text}" is not something that can be seen. ${advice}`);
  }
  const of =
    owner.kind === 'variable' && box.variables.includes(owner)
      ? owner
      : scope.variable('the object', type, undefined, phrase.kind === 'described' && isPiece(phrase));
  if (of !== owner) box.conditions.push(equal(of, owner));
  return { of, ...(term.kind === 'property' && { property: term.property }) };
}
