import { NUMBER, PLAYER } from '../../charts/model/model.ts';
import { and, isWriteVerb, START, type Message, type Term } from '../../charts/model/query.ts';
import { bindArgument, bindArguments, inheritedSubject, present } from './arguments.ts';
import { stateOf } from './names.ts';
import { bindOwner, locate } from './phrases.ts';
import { bindWrite } from './writes.ts';
import { Mistake } from '../text/mistake.ts';
import { emptyBox, type Box, type Core } from './box.ts';
import type { Scope } from './scope.ts';
import type { Action, Happening } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';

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
  if (action.own) return action.own.bind(scope, happening, box);
  if (action.verb === START) {
    if (box) return { verb: START, args: [] };
    throw new Mistake('syntax', scope.span(at), 'A rule cannot start the game. Use this after "when".');
  }
  let bound: Term | undefined;
  const senderOf = (): Term | undefined =>
    (bound ??= subject || !happening.passive ? bindSubject(scope, happening, box) : undefined);
  const builtIn = scope.context.words.ask('verb', action.verb, (verb) =>
    verb(scope, happening, senderOf, box),
  );
  if (builtIn) return builtIn;
  const sender = senderOf();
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

export function bindSubject(scope: Scope, { subject, at }: Happening, box?: Box): Term {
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
