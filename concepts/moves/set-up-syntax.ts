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
} from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { anyCell, core, numeral } from '../../grammar/parse/things.ts';
import { knownPart, number } from '../../grammar/parse/words.ts';
import { INSTEAD, pieces, places } from './deed-syntax.ts';
import type { Law } from './draft.ts';
import { player, type Player } from './players.ts';
import { changing, place, relocate, remove, replace, setting, starter, swap } from './set-up.ts';

/** How a rulebook says that a game is set up otherwise, and who starts. */

const amount = oneOf(
  form`${number} ${optional(wordings({ 'and a half': 0.5 }))}`(([whole, half = 0]) => whole + half),
  wordings({ 'half a': 0.5 }),
);
const THE_GAME = optional(wordings({ 'the game': 0 }));
const STARTS = form`start~|begin~|play~ ${THE_GAME}`(() => 0);
const GAME_STARTS = wordings({
  'the game|board start~|begin~': 0,
  'the game is played': 0,
  'play|start|begin': 0,
});
const subject = oneOf<Player | undefined>(
  form`${player} ${STARTS}`(([who]) => who),
  (input, at) => GAME_STARTS(input, at).map((reading) => ({ ...reading, value: undefined })),
);
const AT_START = wordings({
  'before play': 0,
  'at the start|beginning [of] [the] [game]': 0,
  'from|in the starting|initial|opening position|setup|set-up': 0,
});
const atStart = optional(AT_START);
const EXTRA = optional(wordings({ '[a|an|one] extra|handicap': 0 }));
const placing = form`${oneOf(
  form`${EXTRA} ${pieces}`(([, found]) => found),
  form`${numeral} handicap|extra ${pieces}`(([value, found]): Phrase | undefined =>
    found.kind === 'described' ? { ...found, amount: { comparison: '=', value } } : undefined,
  ),
)} [already] [placed|sitting|standing] on|in|at ${places}`((pair): [Phrase, Phrase] | undefined =>
  pair[0].kind === 'described' && pair[0].modifiers.length === 0 && pair[0].determiner !== 'no'
    ? pair
    : undefined,
);
const marking = form`a|an ${player} [already] on|in ${places}`(
  ([{ name, at }, where]): [Phrase, Phrase] | undefined =>
    name ? [{ ...anyCell('a', at), adjectives: [name] }, where] : undefined,
);
const placings = extended(
  mapped(oneOf(placing, marking), (first) => [first]),
  (sofar) => form`[,] [and] ${oneOf(placing, marking)}`(([next]) => [...sofar, next]),
);

const relocation = form`${pieces} [start~|begin~|stand~] ${oneOf<Phrase | number>(
  form`on|in|at ${places}`(([where]) => where),
  form`on the ${core} 's [starting] square|squares`(([where]) => where),
  form`where the ${core} [usually] go~|stand~|start~|is|are`(([where]) => where),
  form`${number} rank|ranks|row|rows|square|squares further|farther forward|up|ahead`(([count]) => count),
)}`(([what, where]): [Phrase, Phrase | number] | undefined =>
  what.kind === 'described' && what.modifiers.length === 0 && what.determiner !== 'no'
    ? [what.possessor?.kind === 'name' ? what : { ...what, possessor: undefined }, where]
    : undefined,
);
const relocations = listOf(relocation, wordings({ '[,] and': 0 }));

const change: Reader<Law> = rule(() => [
  (input, start) =>
    input.tokens.slice(start).some(({ word }) => /^(?:start|begin)s?$/.test(word))
      ? form`${optional(form`${subject} with`(() => 0))} ${relocations}`(
          ([, all]) => changing(undefined, relocate(all)),
          0.5,
        )(input, start)
      : [],
  form`${player} ${wordings({ 'gives up': 0, 'removes|loses': 0 })} ${pieces} ${AT_START}`(([who, , old]) =>
    changing(who, remove(old)),
  ),
  form`the first move|turn belongs|goes to ${player}`(([who]) => starter(who, false)),
  form`${player} ${wordings({ 'get~|receive~': 0 })} ${placings} ${AT_START}`(([who, , all]) =>
    changing(who, (start, owners, scope) => all.forEach((each) => place(start, owners, scope, each))),
  ),
  form`${player} ${wordings({
    '[always|still] go~|move~|play~|start~ first': false,
    '[always] start~|begin~|open~ [the] [game]': false,
    'make~|has|take~|play~|get~|place~|drop~ the first|opening move|turn|disc|stone|mark|piece': false,
    'go~|move~|play~ second': true,
  })} ${optional(
    oneOf<unknown>(
      form`[,] ${INSTEAD} ${player}`(() => 0),
      wordings({ instead: 0 }),
    ),
  )}`(([who, isSecond]) => starter(who, isSecond), -0.5),
  form`${subject} ${wordings({ 'without [any]': 0, 'with no': 0 })} ${pieces}`(([who, , old]) =>
    changing(who, remove(old)),
  ),
  form`${subject} with ${placings}`(([who, all]) =>
    changing(who, (start, owners, scope) => all.forEach((each) => place(start, owners, scope, each))),
  ),
  form`${subject} with ${pieces} ${INSTEAD} ${pieces}`(([who, fresh, , old]) =>
    changing(who, replace(old, fresh)),
  ),
  form`${pieces} is|are replaced by|with ${pieces} ${atStart}`(([old, fresh]) =>
    changing(undefined, replace(old, fresh)),
  ),
  form`replace ${pieces} by|with ${pieces} ${atStart}`(([old, fresh]) =>
    changing(undefined, replace(old, fresh)),
  ),
  form`${pieces} is|are ${wordings({ removed: 0, 'taken off': 0, 'left off|out': 0 })} ${optional(wordings({ '[from] the board|game': 0 }))} ${AT_START}`(
    ([old]) => changing(undefined, remove(old)),
  ),
  form`take ${pieces} off [the] [board] ${atStart}`(([old]) => changing(undefined, remove(old))),
  form`remove ${pieces} ${optional(wordings({ 'from the board|game': 0 }))} ${atStart}`(([old]) =>
    changing(undefined, remove(old)),
  ),
  form`${wordings({ 'there is no': 0, no: 0, 'play without': 0, 'the game is played without': 0 })} ${knownPart}`(
    ([, name], at) => setting(name, 0, at),
  ),
  form`${player} get~|receive~|has no ${knownPart}`(([, name], at) => setting(name, 0, at)),
  form`[the] ${knownPart} is [only|just|now] ${amount} ${wordings({ 'point|points': 0 })}`(
    ([name, value], at) => setting(name, value, at),
  ),
  form`${oneOf<unknown>(
    form`${player} get~|receive~`(() => 0),
    form`[we] give ${player}`(() => 0),
  )} ${oneOf(
    form`${amount} point|points [of] ${knownPart}`(([value, name]) => ({ name, value })),
    form`[a] ${knownPart} of [just|only] ${amount} [point|points]`(([name, value]) => ({ name, value })),
  )}`(([, { name, value }], at) => setting(name, value, at)),
  form`there are no ${pieces} ${optional(wordings({ 'in the|this game': 0 }))}`(([old]) =>
    changing(undefined, remove(old)),
  ),
  form`${pieces} ${wordings({ 'swap~|change~ [their] [starting|start] square|squares|places|positions': 0, "start~|begin~ on each other 's squares": 0, 'are swapped': 0 })} ${atStart}`(
    ([both]) => changing(undefined, swap(both)),
  ),
]);

export const setUp: Reader<Law> = rule(() => [
  change,
  form`${AT_START} [,] ${change}`(([, found]) => found),
  form`${change} [on] [the] [board] ${AT_START}`(([found]) => found, 0.1),
  form`${AT_START} [,] ${pieces} is|are removed`(([, old]) => changing(undefined, remove(old))),
]);
