import { state } from '../../grammar/parse/conditions.ts';
import {
  extended,
  form,
  mapped,
  oneOf,
  optional,
  repeated,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { number, ordinal } from '../../grammar/parse/words.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { gaits, ways } from '../pieces/gaits.ts';
import { values } from '../pieces/worth-words.ts';
import { circumstance, type Circumstance, type Permission } from './clauses.ts';
import type { Deed } from './deed.ts';
import { INSTEAD, kindName, active, nominal, pieces, places } from './deed-syntax.ts';
import { labelOf } from './labels.ts';
import { player } from './players.ts';

/** What a permission or a ban says besides: of checks, of exceptions, and of what it takes the place of. */

export type Remark = Partial<
  Pick<
    Permission,
    'attacks' | 'isInstead' | 'isAdded' | 'isStillLegal' | 'circumstances' | 'isFalling' | 'isWholeMove'
  >
> & {
  isQuiet?: boolean;
  /** Deeds that are still allowed. */
  spared?: Deed[];
  /** Kinds that the subject leaves out. */
  exempt?: Phrase;
};

const BUT = wordings({ '[,|;] [but|and|so]': 0, ', while': 0 });
const subjectAgain = optional(
  oneOf<unknown>(
    wordings({ 'it|they|he|you': 0, 'such pieces': 0 }),
    form`the two ${kindName}`(() => 0),
    form`${pieces} [standing] [there]`(([found]) =>
      found.kind === 'described' && (found.amount ?? found.determiner === 'no') ? undefined : 0,
    ),
  ),
);
const CHECKS = wordings({
  'give~|deliver~ check|checks|mate|checkmate': 0,
  'check~|attack~|threaten~|guard~|control~|defend~|protect~': 0,
  'be|is|are checked|attacked|checkmated|mated [and|or] [mated|checkmated]': 0,
});

/** Where, or on what. It can only narrow a remark that holds everywhere, so nothing in it denies or counts. */
const whereabouts = optional(
  repeated(
    oneOf<unknown>(
      wordings({
        'a|an|the|any|all|every|either|that|those|this|it|its|them|their|there': 0,
        'to|on|in|at|from|along|around|behind|beyond|next|through|over|of|is|standing|stands': 0,
        'enemy|adjacent|neighbouring|neighboring|surrounding|greater|longer|further|farther|away|same|usual': 0,
        'square|squares|piece|pieces|direction|directions|distance|distances|range|way|ways|colour|too|afterwards|everywhere|start|both': 0,
        'as usual|well': 0,
        'all eight': 0,
      }),
      kindName,
      ways,
    ),
  ),
);
const alsoMoves = optional(
  wordings({ 'move~ and|or': 0, 'move~ , capture~ [,] and|or': 0, 'capture~ and|or': 0 }),
);
const THE_SAME = wordings({
  'within|at|from that|those range|distance|distances': 0,
  'that|this far|way': 0,
  'in those|that direction|directions': 0,
  '[in] the same way': 0,
  'through|over them': 0,
  'like one': 0,
});
const TOO = optional(wordings({ too: 0, 'as well': 0 }));

const still: Remark = { attacks: 'still' };
const alike: Remark = { attacks: 'alike' };

const ofChecks: Reader<Remark> = rule(() => [
  form`${BUT} ${subjectAgain} [can|may|does|do] still|always ${alsoMoves} ${CHECKS} ${whereabouts}`(
    () => still,
  ),
  form`[,|;] but ${subjectAgain} ${CHECKS} ${whereabouts}`(() => still, -0.5),
  form`${BUT} check|checks [still] count~|work~|apply ${whereabouts}`(() => still),
  form`${BUT} ${subjectAgain} is|are still checked|attacked ${whereabouts}`(() => still),
  form`${BUT} ${subjectAgain} [can|may] ${alsoMoves} ${CHECKS} [there|squares] as usual`(() => still),
  form`${BUT} ${wordings({
    'check|checks is|are unaffected|unchanged': 0,
    'this does not affect check|checks': 0,
  })}`(() => still),
  // Pieces that may not stand side by side are those that would be in check there.
  form`${BUT} ${subjectAgain} ${wordings({ 'still may|can not': 0, 'may|can still not': 0 })} ${wordings({
    'be|stand|move adjacent': 0,
    'be|stand|move next to each other': 0,
    'touch [each] [other]': 0,
  })}`(() => still, -1),
  form`${BUT} ${subjectAgain} ${wordings({ 'do|does|can not': 0, 'no longer': 0, never: 0 })} ${CHECKS} ${whereabouts} [than] [that]`(
    (): Remark => ({ attacks: 'no longer' }),
  ),
  form`[,] nor|or ${CHECKS} ${whereabouts}`(
    (_, at): Remark | undefined => (at[1] - at[0] > 4 ? { attacks: 'no longer' } : undefined),
    -0.5,
  ),
  form`${BUT} ${subjectAgain} [only] ${CHECKS} [only] ${THE_SAME} ${TOO}`(() => alike, -1),
  form`${BUT} ${subjectAgain} only ${CHECKS} ${ways} too`(() => alike, -1),
  form`${BUT} ${wordings({
    'that is as far as it|they [can] give~ check': 0,
    'for check|checks as well as [for] moves|moving': 0,
    'for moves|moving as well as [for] checks|checking': 0,
    '[both] for moving and [for] giving check': 0,
    'when|for moving , capturing [,] or|and giving check': 0,
    'for moving , capturing [,] and checking [alike]': 0,
  })}`(() => alike),
]);

const unless = (deed: Deed, at: Range): Remark => ({
  circumstances: [
    { test: { kind: 'event', event: { deed, isSameMove: true } }, sense: 'if', isDenied: true, at },
  ],
});
const kinds = mapped(pieces, (found) =>
  (found.kind === 'list' ? found.items : [found]).every(
    (item) =>
      item.kind === 'described' &&
      ['none', 'a', 'the'].includes(item.determiner) &&
      item.modifiers.length === 0 &&
      item.nouns[0].sort === 'kind',
  )
    ? found
    : undefined,
);

const ofExceptions: Reader<Remark> = rule(() => [
  form`${BUT} ${nominal} is|are ${wordings({ 'unaffected|exempt|excepted|fine': 0, 'still allowed|legal': 0, 'not affected': 0 })}`(
    ([, deed], at) => unless(deed, at),
  ),
  form`, ${kinds} excepted`(([exempt]): Remark => ({ exempt })),
  form`[,] ${wordings({ except: 0, 'other than': 0 })} ${kinds}`(([, exempt]): Remark => ({ exempt }), 0.5),
  form`${BUT} ${kinds} [may|can] ${active} as usual`(
    ([, piece, deed], at) => unless({ ...deed, piece }, at),
    0.5,
  ),
  form`${BUT} [it|they] ${oneOf(
    form`can|may still ${active}`(([deed]) => deed),
    form`can|may ${active} as usual`(([deed]) => deed),
  )}`(([, deed]): Remark => ({ spared: [deed] }), -0.2),
  form`[,] but ${player} ${wordings({ 'still can|may': 0, 'can|may [still]': 0 })}`(
    ([{ name }], at): Remark | undefined => (name ? { circumstances: [isNot(name, at)] } : undefined),
  ),
  form`${BUT} ${wordings({
    'a move that outflanks them|it is still legal': 0,
    'the move is still legal|allowed': 0,
    'they still count for making a move legal': 0,
    'outflanking it|them still makes a|the move legal': 0,
    'it|they may|can still be outflanked [to] [make] [a] [move] [legal]': 0,
  })} ${optional(wordings({ 'and flips the others|rest [of] [the] [line]': 0, 'and flips the other discs [in] [the] [line]': 0 }))}`(
    (): Remark => ({ isStillLegal: true }),
    -1,
  ),
]);

function isNot(name: string, at: Range): Circumstance {
  const phrase: Phrase = { kind: 'name', words: [name], article: false, at };
  const subject: Phrase = { kind: 'pronoun', word: 'mover', at };
  const condition = { kind: 'statement', subject, predicate: { kind: 'is', phrase, at }, at } as const;
  return { test: { kind: 'state', condition }, sense: 'if', isDenied: true, at };
}

const USUAL = wordings({
  'its|their|the|his usual|normal|regular|ordinary|standard|own [way] [of] move|moves|movement|way|powers|moving': 0,
  'its|their|his own': 0,
  '[moving] as usual': 0,
  sliding: 0,
});
const BESIDES = wordings({ 'in addition to': 0, 'as well as': 0, besides: 0 });

const aMove = oneOf<unknown>(
  wordings({
    'moving|playing': 0,
    '[making] a|their|your [normal|regular|usual] move|turn|mark': 0,
    'making your|their own': 0,
    'adding another': 0,
    'adding a [new] one': 0,
  }),
  form`${wordings({ 'marking|placing|dropping|playing|moving': 0 })} ${oneOf(pieces, places)}`(([, found]) =>
    found.kind === 'described' && found.modifiers.length === 0 ? 0 : undefined,
  ),
);
const AS_A_MOVE = wordings({ 'as|for a|their|your|its [whole] move|turn': 0, 'on your|their turn': 0 });

export const remark: Reader<Remark> = rule(() => [
  ofChecks,
  ofExceptions,
  form`[,] but not capture ${gaits}`((): Remark => ({ isQuiet: true }), -1),
  form`${BUT} ${subjectAgain} ${wordings({ 'can|may|do|does not': 0, never: 0 })} capture~ ${wordings({ 'that|this way': 0, 'in that direction': 0, 'when|while doing so': 0, 'with that|this move': 0 })}`(
    (): Remark => ({ isQuiet: true }),
    -1,
  ),
  form`[,] ${INSTEAD} ${aMove} ${circumstance}`(([, , circumstances]): Remark => ({ circumstances })),
  form`[,] ${INSTEAD} ${USUAL}`((): Remark => ({ isInstead: true })),
  form`[,] ${INSTEAD} [on] ${oneOf<unknown>(
    places,
    form`the|their ${ordinal}`(() => 0),
    gaits,
    number,
  )}`((): Remark => ({ isInstead: true }), 0.2),
  form`[,] ${INSTEAD} ${aMove}`((): Remark => ({ isWholeMove: true })),
  form`[,] ${AS_A_MOVE}`((): Remark => ({})),
  form`, ${ways} included`((): Remark => ({})),
  form`, ${nominal} included`(([deed]): Remark | undefined => (labelOf(deed.acts[0].verb) ? {} : undefined)),
  form`, ${values}`((): Remark => ({})),
  form`${BUT} [the|any|all] ${pieces} above it fall~|drop~ [down] ${optional(wordings({ '[by] one place|cell|row|square|space': 0 }))}`(
    (): Remark => ({ isFalling: true }),
  ),
  form`[,|;] [and|with] ${nominal} count~ as ${nominal} [only]`(([one, other], at): Remark => ({
    circumstances: [{ test: { kind: 'truth', deeds: [one, other] }, sense: 'if', isDenied: false, at }],
  })),
  form`;|, [and] ${pieces} must start|be|stand ${state}`(([subject, predicate], at): Remark | undefined => {
    const test = { kind: 'state', condition: { kind: 'statement', subject, predicate, at } } as const;
    return subject.kind === 'described' && subject.determiner === 'the'
      ? { circumstances: [{ test, sense: 'if', isDenied: false, at }] }
      : undefined;
  }),
  form`[,] ${BESIDES} ${USUAL}`((): Remark => ({ isAdded: true })),
  wordings<Remark>({ instead: { isInstead: true }, 'as well': { isAdded: true }, too: { isAdded: true } }),
]);

/** Those that can stand first. */
export const opening: Reader<Remark | undefined> = optional(
  oneOf<Remark>(
    form`${INSTEAD} ${USUAL} ,`((): Remark => ({ isInstead: true })),
    form`${BESIDES} ${USUAL} ,`((): Remark => ({ isAdded: true })),
    form`${INSTEAD} ${aMove} ,`((): Remark => ({ isWholeMove: true })),
    form`${AS_A_MOVE} ,`((): Remark => ({})),
  ),
);

export function repeating<Value>(reader: Reader<Value>): Reader<Value[]> {
  return extended<Value[]>(
    (_, at) => [{ end: at, cost: 0, value: [] }],
    (sofar) => mapped(reader, (next) => [...sofar, next], 0.01),
  );
}
