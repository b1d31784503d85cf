import type { Specification } from '../../charts/model/chart.ts';
import { diagnostic, type Diagnostic } from '../../charts/model/diagnostic.ts';
import { isOffer } from '../../charts/analysis/footprint.ts';
import { USER, NUMBER, PLAYER, type ValueType } from '../../charts/model/model.ts';
import { argument, DIRECT, PASS_TURN, type Message, type Term } from '../../charts/model/query.ts';
import { flatten, arrowsOf, elementsOf, messagesOf } from '../../charts/model/walk.ts';
import { isThirdPerson, singular } from '../text/inflection.ts';
import { unknownName } from '../text/mistake.ts';
import type { ModelBuilder } from '../declare/model-builder.ts';
import { verbKey } from '../parse/vocabulary.ts';

/** The errors of sentences that can be read, and that would do nothing. */

export function typeOf(builder: ModelBuilder, term: Term): ValueType | undefined {
  if (term.kind === 'constant') return term.value === null ? undefined : builder.typeOf(term.value);
  if (term.kind === 'property') return builder.property(term.property).type;
  return term.kind === 'variable' ? term.type : undefined;
}

/** How often the rules, dropped ones included, use each verb. */
export type VerbUses = ReadonlyMap<string, number>;

/** A message's verb in the form that its sentence has. */
export function asWritten(
  { vocabulary }: ModelBuilder,
  { verb, span }: Pick<Message, 'verb' | 'span'>,
): string {
  return span.text.split(/\s+/).find((word) => vocabulary.verb(word) === verb) ?? verb;
}

export function idleSentences(
  specification: Specification,
  builder: ModelBuilder,
  uses: VerbUses,
): Diagnostic[] {
  return [
    ...unheardVerbs(specification, builder, uses),
    ...idleOffers(specification, builder, uses),
    ...[aimlessOffers, unkeptValues, fleetingBans].flatMap((check) => check(specification, builder)),
  ];
}

const OF_PLAY = /\b(?:turn|move|round|play|game|match|board|piece|player|capture|score|point)s?\b/i;

/** These pass a value on, and leave it as it is. */
const TELLING = new Set(
  (
    'show display print say speak tell announce report read log record note write send transmit broadcast post ' +
    'publish notify signal indicate present draw plot check measure test inspect get receive request return'
  )
    .split(' ')
    .map(verbKey),
);

/** These speak of what other rules do, which to announce them would not change. */
const OF_RULES = new Set(
  'ignore undo undone repeat skip forbid prevent allow permit toggle'.split(' ').map(verbKey),
);

/** For a declared class, and for what is part of any game, a verb must be declared or be used by a second rule. */
function unheardVerbs({ charts }: Specification, builder: ModelBuilder, uses: VerbUses): Diagnostic[] {
  const heard = new Set(
    charts
      .flatMap(elementsOf)
      .flatMap(arrowsOf)
      .flatMap(({ mode, message }) => (mode === 'monitored' ? [message.verb] : [])),
  );
  // "The price is subtracted from the credit" is meant to change a value, and would only be announced.
  const handlesValue = ({ verb, args }: Message): boolean => {
    const direct = argument({ args }, DIRECT);
    return (
      direct?.kind === 'property' &&
      !builder.classNamed(typeOf(builder, direct) ?? '') &&
      !builder.vocabulary.isFirstEdition &&
      !TELLING.has(verbKey(verb).split(' ')[0]) &&
      !heard.has(verb) &&
      uses.get(verb) !== Infinity
    );
  };
  const isOfRules = (verb: string): boolean =>
    OF_RULES.has(verbKey(verb)) && !heard.has(verb) && !builder.vocabulary.isFirstEdition;
  return charts.flatMap((chart) =>
    elementsOf(chart)
      .flatMap(arrowsOf)
      .filter(({ mode, message }) => {
        const { verb, sender, args } = message;
        // A passive has no sender, but only what is acted on.
        const thing = sender ?? argument({ args }, DIRECT);
        const type = thing?.kind === 'measure' ? PLAYER : thing && typeOf(builder, thing);
        const isOfPlay =
          isClosedGame(builder) &&
          (type === undefined || type === NUMBER || thing?.kind === 'property' || OF_PLAY.test(type));
        const isDeclared = isOfPlay || builder.classNamed(type ?? '')?.declared;
        return (
          mode === 'executed' &&
          !verb.startsWith('#') &&
          !builder.declaredVerbs.has(verb) &&
          ((isDeclared && (uses.get(verb) ?? 0) < 2) || handlesValue(message) || isOfRules(verb))
        );
      })
      .map(({ message }) => {
        const { verb, span, sender } = message;
        const known = [
          ...builder.vocabulary.allVerbs().filter((other) => other !== verb),
          'changes',
          'becomes',
          'passes',
          'increases',
          'decreases',
        ];
        const written = asWritten(builder, { verb, span });
        const base = isThirdPerson(written) ? singular(written) : written;
        const advice = handlesValue(message)
          ? 'To change a value, say "… changes to …", "… increases by …" or "… decreases by …". To announce it, say "… shows …".'
          : `Write a rule that starts from it ("when … ${verb}, …"), or declare it ("… can ${base}") if it is only announced.`;
        const { diagnostic: found } = unknownName(
          span,
          written,
          `"${written}" does nothing: no other rule uses that verb.`,
          known,
          advice,
        );
        const owner = builder.classNamed((sender && typeOf(builder, sender)) ?? '');
        const declaration =
          owner && `${owner.lone ? `The ${owner.objects[0]}` : `A ${owner.name}`} can "${verb}".`;
        const { end } = chart.span;
        const fixes = declaration
          ? [{ title: `Add: ${declaration}`, start: end, end, text: `.\n${declaration.slice(0, -1)}` }]
          : [];
        return { ...found, fixes: [...found.fixes, ...fixes], rules: [chart.name] };
      }),
  );
}

export function isClosedGame({ vocabulary }: ModelBuilder): boolean {
  return vocabulary.isGame && !vocabulary.isFirstEdition;
}

/** On a board where moves pass the turn, a move that no other sentence speaks of would do nothing at all. */
function idleOffers({ charts, model }: Specification, builder: ModelBuilder, uses: VerbUses): Diagnostic[] {
  if (!model.board || !isClosedGame(builder) || !uses.has(PASS_TURN)) return [];
  return charts.filter(isOffer).flatMap(({ main, name }) => {
    const [message] = main.flatMap(messagesOf);
    if ((uses.get(message.verb) ?? 0) > 1 || builder.declaredVerbs.has(message.verb)) return [];
    const advice = `Say what it does: "when the player ${message.verb}, … and the turn passes".`;
    return [
      diagnostic(
        'unknown-name',
        message.span,
        `Nothing follows from "${asWritten(builder, message)}". ${advice}`,
        { rules: [name] },
      ),
    ];
  });
}

/** A ban with no end lasts as long as its sentence. In that time nobody acts, unless a rule asks them to. */
function fleetingBans({ charts }: Specification, { vocabulary }: ModelBuilder): Diagnostic[] {
  const offered = new Set(charts.filter(isOffer).map(({ main }) => main.flatMap(messagesOf)[0].verb));
  const made = new Set(
    charts
      .flatMap(elementsOf)
      .flatMap(arrowsOf)
      .flatMap(({ mode, message }) => (mode === 'monitored' ? [] : message.verb)),
  );
  return charts.flatMap(({ kind, main, name, watch }) => {
    const last =
      kind === 'universal' && !watch && !vocabulary.isFirstEdition ? flatten(main).at(-1) : undefined;
    if (last?.kind !== 'forbid' || last.until) return [];
    const { sender, verb } = last.message;
    const isChosen =
      (sender?.kind === 'constant' && sender.value === USER) || (offered.has(verb) && !made.has(verb));
    const message =
      'This does not say for how long. Add "until …" or "for … seconds", or say "… cannot … while …".';
    return isChosen ? [diagnostic('syntax', last.span, message, { rules: [name] })] : [];
  });
}

/** Nothing keeps "the previous temperature" unless a rule does. */
function unkeptValues({ charts, model }: Specification, { vocabulary }: ModelBuilder): Diagnostic[] {
  const relative = model.properties.filter(
    ({ declared, owner, initial }) =>
      !declared &&
      !initial &&
      /^(?:previous|last|next|old|new|former|original|initial|current|other|maximum|minimum)$/.test(owner),
  );
  if (relative.length === 0 || vocabulary.isFirstEdition) return [];
  const written = charts
    .flatMap(elementsOf)
    .flatMap(arrowsOf)
    .flatMap(({ mode, message }) => (mode === 'executed' ? [message.property] : []));
  return relative
    .filter(({ id }) => !written.includes(id))
    .map(({ owner, name, span }) =>
      diagnostic(
        'unknown-name',
        span,
        `No rule keeps the ${owner} ${name}. Say what it is: "when …, the ${owner} ${name} changes to …".`,
      ),
    );
}

/** Where pieces are moved to a Square, an offer to move one must say to which. */
function aimlessOffers({ charts }: Specification, builder: ModelBuilder): Diagnostic[] {
  const offers = charts
    .filter(isOffer)
    .map(({ main, name }) => ({ name, message: main.flatMap(messagesOf)[0] }));
  const aimed = new Set(
    offers.flatMap(({ message }) =>
      argument(message, 'from') && argument(message, 'to') ? message.verb : [],
    ),
  );
  return offers
    .filter(({ message }) => isClosedGame(builder) && aimed.has(message.verb) && !argument(message, 'to'))
    .map(({ name, message }) =>
      diagnostic(
        'mismatch',
        message.span,
        'This does not say where to. Add "to any empty Square", or the like.',
        { rules: [name] },
      ),
    );
}
