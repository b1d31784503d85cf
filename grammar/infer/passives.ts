import { nameKey } from '../../charts/model/names.ts';
import { activeVoice } from '../parse/clauses.ts';
import { isGesture, isParticiple } from '../text/inflection.ts';
import type { Context } from '../bind/scope.ts';
import type { Clause, Condition, Happening, Phrase, RuleSyntax, Step } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';

/** Nobody shuts a state: "the door position is shut" is a test. */
const STATE_WORDS = /^(?:state|status|position|mode)$/i;

/** "The button is pressed" has the shape of a state. Here it becomes an event wherever it cannot be one. */
export function withPassives(rule: RuleSyntax, { builder, writtenValues, verbs }: Context): RuleSyntax {
  const { adjectives, objects } = builder.vocabulary;
  const asEvent = (condition: Condition, sure: boolean, isBan = false): Happening | undefined => {
    if (condition.kind !== 'statement' || !condition.subject) return undefined;
    const denied = condition.predicate.kind === 'not';
    const predicate =
      condition.predicate.kind === 'not' ? condition.predicate.predicate : condition.predicate;
    if (predicate.kind !== 'is' || predicate.phrase.kind !== 'name' || predicate.phrase.article)
      return undefined;
    const [verb, ...more] = predicate.phrase.words;
    const word = verb.toLowerCase();
    if (
      more.length > 0 ||
      !isParticiple(word) ||
      writtenValues.has(word) ||
      adjectives.has(word) ||
      objects.has(word)
    )
      return undefined;
    if (condition.subject.kind === 'name' && STATE_WORDS.test(condition.subject.words.at(-1) ?? ''))
      return undefined;
    // Beside "the door locks", "the door is locked" is that same event.
    const { subject, at } = condition;
    const isOwnAct = !denied && subject.kind === 'name' && verbs.ownActs.has(ownActKey(subject, verb));
    if (isOwnAct)
      return { kind: 'happening', subject, modality: 'plain', action: { verb, args: [], at }, at };
    const isEvent =
      isGesture(word) || ((!denied || isBan) && (sure || builder.vocabulary.verb(word) !== undefined));
    return isEvent
      ? activeVoice(condition.subject, verb, [], { modality: denied ? 'not' : 'plain' }, condition.at)
      : undefined;
  };
  const split = (clause: Clause, sure: boolean): (Clause | (Step & { kind: 'unordered' }))[] => {
    if (clause.kind !== 'state') return [clause];
    const { condition } = clause;
    const parts =
      (condition.kind === 'and' || condition.kind === 'or') && !condition.mixed
        ? condition.parts
        : [condition];
    const events = parts.map((part) => asEvent(part, sure));
    if (condition.kind === 'or') {
      const steps = events.filter((event) => event !== undefined);
      return steps.length === parts.length
        ? [{ kind: 'unordered', needs: 'one', steps, at: clause.at }]
        : [clause];
    }
    if (!events.some(Boolean) && !sure) return [clause];
    return parts.map((part, index) => events[index] ?? { kind: 'state', condition: part, at: part.at });
  };
  const one = (clause: Clause, sure: boolean): Clause =>
    (clause.kind === 'state' && asEvent(clause.condition, sure)) || clause;
  /** Done rather than tested, "the Square is highlighted" makes it so. */
  const asWrite = (condition: Condition): Happening | undefined => {
    if (condition.kind !== 'statement' || condition.predicate.kind !== 'is') return undefined;
    const {
      subject,
      predicate: { phrase },
      at,
    } = condition;
    if (phrase.kind !== 'name' || phrase.words.length > 1 || !isParticiple(phrase.words[0].toLowerCase()))
      return undefined;
    return {
      kind: 'happening',
      subject,
      modality: 'plain',
      action: { verb: '#change', ofState: true, args: [{ role: 'to', phrase }], at },
      at,
    };
  };
  const inBlock = (steps: Step[], sure: boolean, isDone = true): Step[] =>
    steps.flatMap((step): Step[] => {
      switch (step.kind) {
        case 'state':
          if (rule.stance && isDone) return [one(step, false)];
          return split(step, sure).map((part) =>
            isDone && sure && part.kind === 'state' ? (asWrite(part.condition) ?? part) : part,
          );
        case 'requirement': {
          const event = asEvent(step.condition, false, !builder.vocabulary.isFirstEdition);
          const { eventually, within } = step;
          return [
            event
              ? { ...event, modality: event.modality === 'not' ? 'cannot' : 'must', eventually, within }
              : step,
          ];
        }
        case 'until':
          return [
            {
              ...step,
              happening: inBlock([step.happening], true)[0] as Clause,
              ending: one(step.ending, !rule.stance),
            },
          ];
        case 'unordered':
          return [{ ...step, steps: inBlock(step.steps, sure, isDone) }];
        case 'if':
          return [{ ...step, body: inBlock(step.body, true), otherwise: inBlock(step.otherwise, true) }];
        case 'while': {
          const guard = step.guard
            .flatMap((clause) => split(clause, false))
            .filter((each) => each.kind !== 'unordered');
          return [{ ...step, guard: guard.length > 0 ? guard : step.guard, body: inBlock(step.body, true) }];
        }
        case 'instead':
          return [{ ...step, replaced: one(step.replaced, true), body: inBlock(step.body, true) }];
        case 'repeat':
        case 'each':
          return [{ ...step, body: inBlock(step.body, true) }];
        default:
          return [step];
      }
    });
  const likely = inBlock(rule.triggers, false, false);
  const hasEvent = likely.some(({ kind }) => kind === 'happening' || kind === 'unordered');
  return {
    ...rule,
    triggers: hasEvent ? likely : inBlock(rule.triggers, true, false),
    body: inBlock(rule.body, !rule.example),
  };
}

export function ownActKey(subject: Phrase | undefined, verb: string): string {
  return `${verbKey(verb)} ${subject?.kind === 'name' ? nameKey(subject.words.join(' ')) : ''}`;
}
