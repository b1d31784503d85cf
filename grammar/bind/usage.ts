import type { Specification } from '../../charts/model/chart.ts';
import { diagnostic, type Diagnostic, type Span } from '../../charts/model/diagnostic.ts';
import { isOffer } from '../../charts/analysis/footprint.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { answersTo } from '../../charts/model/messages.ts';
import { NUMBER, PLAYER, WORD } from '../../charts/model/model.ts';
import { append, listed } from '../../charts/model/names.ts';
import { argument, DIRECT, STOP, type Definition, type Message } from '../../charts/model/query.ts';
import {
  flatten,
  arrowsOf,
  elementsOf,
  limitedIn,
  messagesOf,
  queriesOf,
  visit,
  type Query,
} from '../../charts/model/walk.ts';
import type { Parsed } from '../infer/inference.ts';
import { unknownName } from '../text/mistake.ts';
import type { ModelBuilder } from '../declare/model-builder.ts';
import { visitSyntax } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';
import { asWritten, idleSentences, isClosedGame, typeOf, type VerbUses } from './idle.ts';
import { describeType } from '../declare/types.ts';

/** The errors that show only when sentences are set side by side. */
export function checkUsage(
  specification: Specification,
  builder: ModelBuilder,
  everyRule: Parsed[],
  unread: ReadonlySet<string>,
): Diagnostic[] {
  const uses = usesByVerb(builder, everyRule, specification);
  // A sentence with an error may be the one that offers a verb, or listens to it.
  for (const verb of builder.vocabulary.allVerbs())
    if (unread.has(verbKey(verb).split(' ')[0])) uses.set(verb, Infinity);
  return [
    ...idleSentences(specification, builder, uses),
    ...unofferedMoves(specification, builder, uses, usesByVerb(builder, [], specification)),
    ...widenedOffers(specification, builder),
    ...unboundedOffers(specification),
    ...circularDefinitions(specification.definitions),
  ];
}

function usesByVerb(
  builder: ModelBuilder,
  everyRule: Parsed[],
  { charts }: Specification,
): Map<string, number> {
  const uses = new Map<string, number>();
  const parsed = new Set(
    everyRule.map(({ sentence }) => `${sentence.source.file} ${sentence.tokens[0].start}`),
  );
  for (const chart of charts.filter(({ span }) => !parsed.has(`${span.file} ${span.start}`)))
    for (const { verb } of elementsOf(chart).flatMap(messagesOf)) uses.set(verb, (uses.get(verb) ?? 0) + 1);
  for (const { tree } of everyRule) {
    visitSyntax(tree, (node) => {
      if (node.kind !== 'happening') return;
      const verb = builder.vocabulary.verb(node.action.verb) ?? node.action.verb;
      uses.set(verb, (uses.get(verb) ?? 0) + 1);
    });
  }
  return uses;
}

/** "May take 3 only if …" limits nothing while another sentence offers any number. */
function widenedOffers({ charts }: Specification, { vocabulary }: ModelBuilder): Diagnostic[] {
  const offers = vocabulary.isFirstEdition
    ? []
    : charts.filter(isOffer).map((chart) => ({ chart, message: chart.main.flatMap(messagesOf)[0] }));
  return offers.flatMap(({ chart, message }) => {
    const isLimited = /\bonly\s+(?:if|when|while)\b/.test(chart.span.text) && !argument(message, 'from');
    const covers = ({ args }: Message): boolean =>
      args.every(
        ({ role, term }) =>
          term.kind !== 'constant' ||
          JSON.stringify(term.value) === JSON.stringify(Object(argument(message, role)).value),
      );
    const other =
      isLimited &&
      offers.find(
        (each) => each.chart !== chart && each.message.verb === message.verb && covers(each.message),
      );
    const advice = 'To limit it, say "… cannot … unless …".';
    return other
      ? [
          diagnostic(
            'ambiguous',
            chart.span,
            `${other.chart.name} offers this too, so "only" would limit nothing. ${advice}`,
            { rules: [chart.name] },
          ),
        ]
      : [];
  });
}

function movesIn(queries: Query[]): Message[] {
  const asked: Message[] = [];
  for (const query of queries)
    visit(query, (part) => part.kind === 'legal' && part.move && asked.push(part.move));
  return asked;
}

/** A rule about a move must fit the moves that are offered, or it would never apply. */
function unofferedMoves(
  { charts, definitions, claims }: Specification,
  builder: ModelBuilder,
  uses: VerbUses,
  usesInForce: VerbUses,
): Diagnostic[] {
  const offers = new Map<string, Message[]>();
  for (const { main } of charts.filter(isOffer)) {
    for (const message of main.flatMap(messagesOf)) append(offers, message.verb, message);
  }
  const owed = charts
    .flatMap(elementsOf)
    .flatMap(arrowsOf)
    .filter(({ mode }) => mode === 'owed');
  for (const stop of owed.flatMap(answersTo).filter(({ verb }) => verb === STOP)) append(offers, STOP, stop);
  // A player's move that only the rules that wait for it speak of cannot be the first.
  const isNeverMade = (message: Message): boolean =>
    isClosedGame(builder) &&
    offers.size > 0 &&
    uses.get(message.verb) === usesInForce.get(message.verb) &&
    message.sender !== undefined &&
    (message.sender.kind === 'measure' || typeOf(builder, message.sender) === PLAYER) &&
    !charts.some(
      (chart) =>
        !chart.prechart.flatMap(messagesOf).some(({ verb }) => verb === message.verb) &&
        flatten(chart.main)
          .flatMap(arrowsOf)
          .some((arrow) => arrow.message.verb === message.verb),
    );
  const misfit = (message: Message, isAsked: boolean): Diagnostic[] => {
    const { verb, span } = message;
    const offered = offers.get(verb);
    if (!offered) {
      const isPlayers =
        isAsked ||
        (isClosedGame(builder) && offers.size > 0) ||
        (message.sender !== undefined &&
          builder.model.players.length > 0 &&
          [PLAYER, builder.model.board?.class].includes(typeOf(builder, message.sender)));
      if (
        !isPlayers ||
        verb.startsWith('#') ||
        builder.declaredVerbs.has(verb) ||
        ((uses.get(verb) ?? 0) > (isAsked ? 0 : 1) && !isNeverMade(message))
      )
        return [];
      const written = asWritten(builder, { verb, span });
      return [
        unknownName(
          span,
          written,
          `No rule offers "${written}".`,
          offers.keys(),
          offers.size > 0
            ? `The moves of this game are ${listed([...offers.keys()].map((each) => `"${each}"`))}: speak of one of those.`
            : 'Offer it: "the player may …".',
        ).diagnostic,
      ];
    }
    for (const { role, term } of verb.startsWith('#') || uses.get(verb) === Infinity ? [] : message.args) {
      const wanted = offered.flatMap(({ args }) =>
        args.filter((arg) => arg.role === role).map((arg) => typeOf(builder, arg.term) ?? WORD),
      );
      const type = typeOf(builder, term);
      const place = role === DIRECT ? 'a direct object' : `"${role} …"`;
      if (wanted.length === 0)
        return [
          diagnostic(
            'mismatch',
            span,
            `No offer of "${verb}" has ${place}. Word it as the offer does: "${offered[0].span.text}".`,
          ),
        ];
      if (
        !type ||
        (type === WORD && new Set(wanted).size > 1) ||
        wanted.some(
          (each) =>
            each === type ||
            (each === WORD && type !== NUMBER) ||
            builder.classNamed(each)?.declared === false,
        )
      )
        continue;
      const name = term.kind === 'constant' ? String(term.value) : undefined;
      const problem = `"${verb}" is offered with ${describeType(wanted[0])} as ${place}`;
      if (name === undefined)
        return [
          diagnostic('mismatch', span, `${problem}, not ${describeType(type)}. Word it as the offer does.`),
        ];
      const known = [
        ...(builder.classNamed(wanted[0])?.objects ?? []),
        ...builder.vocabulary.names.entries(),
      ];
      return [
        unknownName(span, name, `${problem}, and "${name}" is none.`, known, 'Name one, or declare it.')
          .diagnostic,
      ];
    }
    return [];
  };
  const inCharts = charts.flatMap((chart) => {
    const isOwed = new Set(
      elementsOf(chart)
        .flatMap(arrowsOf)
        .filter(({ mode, message }) => mode !== 'monitored' && !offers.has(message.verb))
        .map(({ message }) => message),
    );
    const patterns = isOffer(chart)
      ? []
      : elementsOf(chart)
          .flatMap(messagesOf)
          .filter((message) => !isOwed.has(message));
    const found = [
      ...patterns.flatMap((message) => misfit(message, false)),
      ...movesIn(elementsOf(chart).flatMap(queriesOf)).flatMap((message) => misfit(message, true)),
    ];
    return found.map((each) => ({ ...each, rules: [chart.name] }));
  });
  const asked = movesIn([...definitions.flatMap(({ cases }) => cases), ...claims].map(({ where }) => where));
  return [...inCharts, ...asked.flatMap((message) => misfit(message, true))];
}

/** Moves are listed, so each number in an offer needs its two ends. */
function unboundedOffers({ charts, model }: Specification): Diagnostic[] {
  if (model.players.length === 0) return [];
  return charts.flatMap((chart) =>
    elementsOf(chart)
      .flatMap(arrowsOf)
      .filter(({ mode }) => mode === 'owed' || isOffer(chart))
      .flatMap(({ message: { binds, where, span } }) => {
        const limited = limitedIn(where);
        const isOpen = binds.some(
          (variable) => (variable.type === NUMBER || variable.type === WORD) && !limited.has(variable.id),
        );
        return isOpen
          ? [
              diagnostic(
                'unbound-lifeline',
                span,
                'Nothing says which values are on offer. Give their ends: "any number from 1 to 6".',
                { rules: [chart.name] },
              ),
            ]
          : [];
      }),
  );
}

function circularDefinitions(definitions: Definition[]): Diagnostic[] {
  const byId = new Map(definitions.map((definition) => [definition.id, definition]));
  /** How long a chain of definitions hangs from each, itself included. */
  const heights = new Map<Definition, number>();
  const found: Diagnostic[] = [];
  let isTooDeep = false;
  const explore = (definition: Definition, path: Definition[]): number => {
    let height = heights.get(definition) ?? 0;
    if (height > 0) return height;
    const loop = [...path, definition];
    for (const { where, value, span } of definition.cases) {
      const used = new Set<Definition | undefined>();
      for (const query of value ? [where, value] : [where])
        visit(query, (part) => 'definition' in part && used.add(byId.get(part.definition)));
      for (const next of used) {
        if (!next || isTooDeep) continue;
        if (loop.includes(next)) found.push(leansOnItself(loop.slice(loop.indexOf(next)), span));
        else height = Math.max(height, loop.length > LIMITS.nesting ? 1 : explore(next, loop));
        if (isTooDeep || loop.length + height <= LIMITS.nesting + 1) continue;
        isTooDeep = true;
        const message = `Definitions lean on each other more than ${LIMITS.nesting} deep. Shorten the chain.`;
        found.push(diagnostic('limit', span, message));
      }
    }
    heights.set(definition, ++height);
    return height;
  };
  for (const definition of definitions) explore(definition, []);
  return found;
}

function leansOnItself(loop: Definition[], span: Span): Diagnostic {
  const names = listed(loop.map(({ words }) => `"${words.join(' ').replaceAll('_', '…')}"`));
  const advice = 'Say it in other terms, such as "connected to … through …".';
  return diagnostic('circular', span, `The definition of ${names} leans on itself. ${advice}`);
}
