import type { Span } from '../../charts/model/diagnostic.ts';
import { WON, PARTNER, PLAYER, NUMBER, TRUTH } from '../../charts/model/model.ts';
import { SHARE } from '../../charts/model/query.ts';
import type { Box, Core } from '../../grammar/bind/box.ts';
import { bindSubject } from '../../grammar/bind/messages.ts';
import { Scope } from '../../grammar/bind/scope.ts';
import { ModelBuilder } from '../../grammar/declare/model-builder.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { name, readAs, type Declaring, classCalled, declare } from '../../grammar/declare/declaring.ts';
import { form, optional } from '../../grammar/parse/readings.ts';
import type { Happening, Predicate, Phrase } from '../../grammar/parse/syntax.ts';
import { number } from '../../grammar/parse/words.ts';
import type { Wording } from '../../grammar/words.ts';
import { Mistake, unknownName } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { inGames, wording } from '../wording.ts';

/** Wins that several players have: partners, and those who tie. */

export function allowSharing(builder: ModelBuilder, span: Span): void {
  const players = builder.classNamed(PLAYER);
  if (players && !builder.frozen && !builder.propertyOf(PLAYER, 'victorious'))
    builder.addProperty(players, 'victorious', span, { id: WON, type: TRUTH, flag: true, declared: true });
}

function declarePartners(context: Declaring, pairs: string[][]): void {
  const { builder, span } = context;
  const players = classCalled(context, PLAYER);
  const partner =
    builder.propertyOf(PLAYER, 'partner') ??
    builder.addProperty(players, 'partner', span, { id: PARTNER, type: PLAYER, declared: true });
  allowSharing(builder, span);
  for (const pair of pairs) {
    const stranger = pair.find((each) => builder.classOf(each) !== players);
    if (stranger)
      throw unknownName(
        span,
        stranger,
        `"${stranger}" is no player.`,
        players.objects,
        'Name two of the players.',
      );
    const [one, other] = pair.map((each) => builder.spelling(each));
    if (one === other || partner.initials?.[one] || partner.initials?.[other])
      throw new Mistake('mismatch', span, 'A player has one partner, who is another player.');
    partner.initials = { ...partner.initials, [one]: other, [other]: one };
    readAs(context, `${one} and ${other} are partners`);
  }
}

/** "The players with the lowest score" are all whom nobody outdoes. */
function everyOf(subject: Phrase): Phrase {
  if (subject.kind !== 'described' || subject.modifiers.length === 0 || subject.label) return subject;
  const modifiers = subject.modifiers.map((each): Predicate =>
    each.kind === 'outdoes' && !each.other
      ? { ...each, comparison: each.comparison === '>' ? '>=' : '<=' }
      : each,
  );
  return { ...subject, determiner: 'every', modifiers };
}

function sharing(subject: Phrase, at: Range): Happening {
  const bind = (scope: Scope, happening: Happening, box?: Box): Core => {
    allowSharing(scope.builder, scope.span(at));
    return {
      verb: SHARE,
      sender: scope.expect(bindSubject(scope, happening, box), PLAYER, subject.at),
      args: [],
    };
  };
  return {
    kind: 'happening',
    subject: everyOf(subject),
    modality: 'plain',
    action: { verb: SHARE, args: [], own: { bind }, at },
    at,
  };
}

const pair = form`${name} and ${name}`((names) => names);

export const SHARING_WORDINGS: Wording<Scope>[] = [
  wording(
    'happening',
    'share the win',
    'Ends the game with several winners: `the players with the lowest score share the win`.',
    inGames(() => [
      form`${phrases.phrase} share~ the win|victory`(([subject], at) => sharing(subject, at), -2),
    ]),
  ),
  wording(
    'declaration',
    'partners',
    "`North and South are partners.` Each is the other's `partner`, and they win together.",
    form`${pair} are partners ${optional(form`[,] [and] as|so are ${pair}`(([other]) => other))}`(
      ([one, other]) =>
        declare('things', (context) => declarePartners(context, other ? [one, other] : [one])),
    ),
  ),
  wording(
    'declaration',
    'number of players',
    '`The number of players is a setting from 2 to 5, normally 4.` The first so many take part: `--set players=3`.',
    form`the number of players is a setting [,] from ${number} to ${number} [,] normally ${number}`(
      ([low, high, normal]) => ({
        ...declare('seats', ({ builder, settings, span }) => {
          const chosen = Number(settings.get('players') ?? normal);
          builder.seats = normal;
          if (!Number.isInteger(chosen) || chosen < Math.max(low, 1) || chosen > high)
            throw new Mistake('mismatch', span, `The number of players is from ${low} to ${high}.`);
          builder.seats = chosen;
        }),
        later: declare('settings', (context) => {
          const { builder, span } = context;
          builder.addProperty(builder.globalOwner(span), 'players', span, {
            declared: true,
            setting: true,
            type: NUMBER,
            range: [low, high],
            initial: builder.seats,
          });
          readAs(
            context,
            `the number of players is a setting from ${low} to ${high}, normally ${builder.seats}`,
          );
        }),
      }),
    ),
  ),
];
