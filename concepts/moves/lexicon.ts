import { PIECE_KIND, PIECE_OWNER, WINNER, GAME } from '../../charts/model/model.ts';
import { bindIs } from '../../grammar/bind/equality.ts';
import {
  and,
  constant,
  DIRECT,
  equal,
  exists,
  not,
  or,
  property,
  TRUE,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import { lying } from '../board/path-words.ts';
import { ordinal } from '../../grammar/parse/words.ts';
import { bindCondition, bindPredicate } from '../../grammar/bind/conditions.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { supplied } from '../../grammar/parse/slots.ts';
import { state, thing, verbal } from '../../grammar/parse/conditions.ts';
import {
  form,
  mapped,
  oneOf,
  optional,
  wordings,
  type Input,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { verbKey, type Template } from '../../grammar/parse/vocabulary.ts';
import { stem, thirdPerson } from '../../grammar/text/inflection.ts';
import type { Wording } from '../../grammar/words.ts';
import { tally } from '../history/tallies.ts';
import { half } from '../board/zone-words.ts';
import { goes } from '../pieces/gaits.ts';
import { wording } from '../wording.ts';
import {
  bindMover,
  bindPiece,
  bindPlace,
  bindTarget,
  crosses,
  isPieces,
  isTheirs,
  itemsOf,
  type Act,
  type Adjunct,
  type Verb,
} from './deed.ts';
import { CAPTURE_VERB, FLIP, TAKE, takingMost } from './captures.ts';
import { labelled } from './labels.ts';
import { kindName, pieces, places } from './deed-syntax.ts';
import type { Doing } from './doing.ts';
import { compare, isNothing, mentions, ownerOf, rivalOf } from './formulas.ts';
import { GameMoves, threatens } from './game-moves.ts';
import { isPass, sentBy } from './move-verbs.ts';
import { sameName } from '../../grammar/declare/model-builder.ts';

/** The verbs by which rulebooks say what a move does, with their synonyms. */

function moverOrTarget(doing: Doing, object: Phrase | undefined): void {
  if (object) (isPieces(object) ? bindMover : bindTarget)(doing, object);
}

export const MOVE_VERB: Verb = {
  name: 'move',
  takes: ['mover'],
  bind(doing, object) {
    doing.require(!isPass(doing.verb) && TRUE);
    moverOrTarget(doing, object);
  },
};

/** Any move at all, a pass too. */
export const TURN: Verb = { name: 'turn', takes: [], bind: () => {} };

const PLAY: Verb = { ...MOVE_VERB, name: 'play', takes: ['mover', 'target'] };

const PLACE: Verb = {
  name: 'place',
  takes: ['mover', 'target'],
  bind(doing, object) {
    // Where pieces are both placed and moved, the word tells the two apart.
    const isPlacing = GameMoves.of(doing.scope).verbs.some(({ from, kind }) => kind && !from);
    doing.require(doing.to && !(doing.from && isPlacing) && TRUE);
    moverOrTarget(doing, object);
  },
};

/** A verb of motion that says which way. */
function going(name: string, way: 'forward' | 'backward'): Verb {
  return {
    name,
    takes: ['mover'],
    way,
    bind(doing, object) {
      const { from, to, player } = doing;
      moverOrTarget(doing, object);
      doing.require(from && to && goes({ ways: [way] }, from, to, player));
    },
  };
}

function arriving(name: string, isFromOutside: boolean): Verb {
  return {
    name,
    takes: ['target'],
    needsObject: true,
    bind(doing, place) {
      const { scope, from } = doing;
      if (place) bindTarget(doing, place);
      if (place && from && isFromOutside) doing.deny(({ box }) => bindPlace(scope, from, place, box));
    },
  };
}

/** To fill a row or a region is to take the last of it. */
const FILL: Verb = {
  ...arriving('reach', false),
  bind(doing, place) {
    if (!place) return;
    bindTarget(doing, place);
    const { scope } = doing;
    const words = scope.sentence.tokens.slice(...place.at).map(({ word }) => word);
    const isAny = /^(?:an?|any|one)$/.test(words[0]);
    if (isAny && words.some((word) => /^(?:row|column|rank|file|line|diagonal|edge|side)$/.test(word)))
      scope.refuse(place.at, 'could be any of several. Name one.');
    const head = words.slice(0, [...words, 'of'].indexOf('of')).at(-1);
    const isOneSquare =
      sameName(head ?? '', scope.builder.squares().name) || /^(?:square|cell|point|space)$/.test(head ?? '');
    if (isAny || isOneSquare || !doing.to) return;
    const hasRoom = scope.test((box) => {
      const other = scope.variable('the Square', scope.builder.squares().name);
      box.variables.push(other);
      bindPlace(scope, other, place, box);
      box.conditions.push(isNothing(ownerOf(scope, other)), not(equal(other, doing.to ?? other)));
    });
    doing.require(not(hasRoom));
  },
};

const LEAVE: Verb = {
  name: 'leave',
  takes: ['target'],
  needsObject: true,
  bind(doing, place) {
    if (!doing.from || !place) return doing.require(false);
    if (place.kind === 'name' && place.words.join() === 'board')
      doing.scope.refuse(place.at, 'is left only by being captured. Say "captured".');
    bindPlace(doing.scope, doing.from, place, doing.box);
    doing.deny((inner) => bindTarget(inner, place));
  },
};

export const PROMOTE: Verb = {
  name: 'promote',
  takes: ['mover'],
  bind(doing, object) {
    const { from, to, scope } = doing;
    const changes = GameMoves.of(scope)
      .charts.flatMap(sentBy)
      .some((message) => message.property === PIECE_KIND);
    if (!from || !to || !changes) return doing.require(false);
    moverOrTarget(doing, object);
    const kind = property(to, PIECE_KIND);
    doing.after.push(not(isNothing(kind)), not(equal(kind, doing.earlier(property(from, PIECE_KIND)))));
  },
};

const ATTACK: Verb = {
  name: 'attack',
  takes: ['victim'],
  needsObject: true,
  bind(doing, object) {
    const { scope, to, player } = doing;
    if (!to || !object) return doing.require(false);
    const threat = (item: Phrase): Formula =>
      scope.test((box) => {
        const victim = scope.variable('the piece', squareClass(scope, object.at), undefined, true);
        box.variables.push(victim);
        bindPiece(scope, victim, item, box);
        box.conditions.push(...isTheirs(scope, victim, player), threatens(scope, to, victim));
      });
    doing.after.push(
      ...(object.kind === 'list' && object.conjunction === 'and' ? object.items : [object]).map(threat),
    );
  },
};

export const PASS: Verb = {
  name: 'pass',
  takes: [],
  bind: (doing) => doing.require(isPass(doing.verb) && TRUE),
};

const WIN: Verb = {
  name: 'win',
  takes: [],
  needsResult: true,
  bind: (doing) => doing.after.push(equal(property(constant(GAME), WINNER), doing.player)),
};

/** To give check with a piece is for that piece to threaten one of the kinds that the state speaks of. */
function attacksWith({ scope, player, after }: Doing, phrase: Phrase, state: string): void {
  after.push(
    scope.test((box) => {
      const piece = scope.variable('the piece', scope.builder.squares().name, undefined, true);
      box.variables.push(piece);
      bindPiece(scope, piece, phrase, box);
      box.conditions.push(equal(property(piece, PIECE_OWNER), player), inflicts(scope, piece, state));
    }),
  );
}

export function inflicts(scope: Scope, piece: Term, state: string): Formula {
  const kinds = scope.builder.model.pieces.map(({ name }) => name);
  const cases = scope.context.signatures.get(state)?.[0].definition.cases ?? [];
  const named = kinds.filter((kind) =>
    cases.some(({ where }) =>
      mentions(scope.context, where, (part) => part.kind === 'constant' && part.value === kind, false),
    ),
  );
  const victim = scope.variable('the piece', scope.builder.squares().name, undefined, true);
  const isNamed = or(...named.map((kind) => equal(property(victim, PIECE_KIND), constant(kind))));
  return exists(
    [victim],
    and(isNamed, ...isTheirs(scope, victim, property(piece, PIECE_OWNER)), threatens(scope, piece, victim)),
  );
}

/** Who may not have two queens may not have three. */
export function atLeast(predicate: Predicate): Predicate {
  if (predicate.kind !== 'has' || predicate.phrase.kind !== 'described') return predicate;
  const { amount } = predicate.phrase;
  return amount?.comparison === '=' && !amount.isExact
    ? { ...predicate, phrase: { ...predicate.phrase, amount: { ...amount, comparison: '>=' } } }
    : predicate;
}

/** Once the move is complete, a player or their piece is so. */
export function leaving(whom: 'mover' | 'rival', predicate: Predicate, name = 'leave'): Verb {
  return {
    name,
    takes: [],
    isSuffered: whom === 'rival',
    ...(whom === 'rival' ? { inflicts: predicate } : { says: predicate }),
    byPiece:
      whom === 'rival' && predicate.kind === 'defined' && predicate.template.parts[0] === 'in'
        ? (doing, piece) => attacksWith(doing, piece, predicate.template.id)
        : undefined,
    bind(doing) {
      const { scope, player } = doing;
      doing.after.push(
        scope.test((box) =>
          bindPredicate(scope, whom === 'rival' ? rivalOf(player) : player, predicate, box),
        ),
      );
    },
  };
}

/** The states that a game defines, by their last word: "check" for "in check", "checkmate" for "checkmated". */
function statesAt(input: Input, at: number): { end: number; cost: number; value: Predicate }[] {
  const word = input.tokens[at]?.stem;
  const fits = ({ shape, parts, id }: Template): boolean =>
    shape === 'state' &&
    (parts.length === 2
      ? parts[0] === 'in' && parts[1] === word
      : parts.length === 1 &&
        id.endsWith('ed') &&
        (parts[0] === word || (word === stem('mate') && parts[0] === stem('checkmate'))));
  const template = [...input.vocabulary.templates.values()].flat().find(fits);
  if (template) input.reached(at + 1);
  return template
    ? [{ end: at + 1, cost: 0, value: { kind: 'defined', template, args: [], at: [at, at + 1] } }]
    : [];
}

/** What "exposed" means, in a game that defines one state that a player can be "in". */
function onlyStateOf(scope: Scope): Predicate {
  const at = [0, scope.sentence.tokens.length] as const;
  const all = [...scope.builder.vocabulary.templates.values()].flat();
  const [template, other] = all.filter(
    ({ shape, parts }) => shape === 'state' && parts.length === 2 && parts[0] === 'in',
  );
  if (!template || other) throw scope.refusal(at, 'does not say exposed to what.');
  return { kind: 'defined', template, args: [], at };
}

export const stateWord: Reader<Predicate> = statesAt;

const rival = oneOf<unknown>(
  wordings({ 'the|your|their|an opponent': 0, 'the other player|side': 0 }),
  form`${wordings({ 'the [enemy|opposing|other]': 0, "the|your|their opponent 's": 0, 'an enemy': 0 })} ${kindName}`(
    () => 0,
  ),
);
const oneself = oneOf<unknown>(
  wordings({ 'yourself|themselves|himself|herself|you|them': 0 }),
  form`${wordings({ 'your|their|its [own]': 0 })} ${kindName}`(() => 0),
);
const definedState = mapped(state, (found) =>
  found.kind === 'defined' || (found.kind === 'is' && found.phrase.kind === 'name') ? found : undefined,
);

/** A verb that the program offers, and the lexicon does not have. */
const ownVerb: Reader<Verb> = (input, at) => {
  const key = input.tokens[at]?.stem;
  if (!input.vocabulary.offered.has(key)) return [];
  input.reached(at + 1);
  const bind: Verb['bind'] = (doing, object) => {
    const part = doing.parts.find((_, index) => doing.verb.parts?.[index].role === DIRECT);
    if (verbKey(doing.verb.verb) !== key) doing.require(false);
    else if (object?.kind === 'described' && object.amount)
      doing.scope.refuse(
        object.at,
        'counts, and a move has one. Say "once per game", "twice per turn" or the like.',
      );
    else if (part && object) bindIs(doing.scope, part, object, doing.box, object.at);
    else moverOrTarget(doing, object);
  };
  // The lexicon's own sense of "move", "pass" and "play" is the wider one.
  const cost = ['move', 'pass', 'play', 'capture'].some((word) => stem(word) === key) ? 0.1 : -0.1;
  return [
    {
      end: at + 1,
      cost,
      value: { name: 'own', offers: thirdPerson(input.tokens[at].word), takes: ['mover', 'target'], bind },
    },
  ];
};

const REPLACE: Verb = {
  name: 'replace',
  takes: ['mover', 'target'],
  needsObject: true,
  bind: (doing, object) =>
    doing.to && !doing.from && object
      ? bindPiece(doing.scope, doing.to, object, doing.box)
      : doing.require(false),
};

const OPEN: Verb = {
  ...PLAY,
  name: 'open',
  takes: [],
  bind: (doing) =>
    doing.require(
      !isPass(doing.verb) &&
        compare(tally(doing.scope, undefined, { of: 'player', term: doing.player }), '=', 0),
    ),
};

export const LEAP: Verb = {
  ...MOVE_VERB,
  name: 'leap',
  bind(doing, object) {
    const own = GameMoves.of(doing.scope).verbs.find(({ verb }) => LEAPING.includes(verbKey(verb)));
    doing.require(doing.from && (!own || own === doing.verb) && TRUE);
    moverOrTarget(doing, object);
  },
};
const LEAPING = ['jump', 'leap', 'hop'].map(verbKey);

/** The wordings of each verb. */
const LEXICON: [says: string, means: string, wordings: Record<string, Verb>][] = [
  [
    'move|step|slide',
    'Any move but a pass. Also `go` and `travel`.',
    {
      'move~|step~|slide~|travel~|go~|walk~|teleport~': MOVE_VERB,
      'get~|bring~|land~': { ...MOVE_VERB, needsObject: true },
      'take~|have~ a|their|your turn': TURN,
    },
  ],
  [
    'advance|retreat',
    'A move that gains ground, or loses it.',
    { 'advance~|push~': going('advance', 'forward'), 'retreat~': going('retreat', 'backward') },
  ],
  ['jump|leap|hop', 'A move that goes over whatever is between.', { 'jump~|leap~|hop~': LEAP }],
  [
    'play|place|put|drop',
    'A move that puts a piece somewhere, whatever the game calls it. Also `mark` and `lay`.',
    { 'play~': PLAY, 'place~|put~|drop~|mark~|lay~ [down]': PLACE },
  ],
  [
    'reach|land on|occupy',
    'A move to that place. Also `claim`, `fill`, `use`, `stop on` and `stand on`.',
    {
      'reach~|occupy~|claim~|use~': arriving('reach', false),
      'fill~': FILL,
      'end~|finish~ its|their|your|a|the move on|in|at': arriving('reach', false),
      'land~|stop~|stand~|end~|arrive~|finish~ [up] on|in|at': {
        ...arriving('reach', false),
        takes: ['target', 'victim'],
      },
      'get~ to': arriving('reach', false),
    },
  ],
  [
    'enter|leave',
    'A move into that place from outside it, or the other way.',
    { 'enter~': arriving('enter', true), 'cross~ into': arriving('enter', true), 'leave~|left|exit~': LEAVE },
  ],
  [
    'capture|take',
    "A move by which one of the other player's pieces is captured, by whatever rule.",
    { 'capture~|kill~|eat~': CAPTURE_VERB, 'take~': TAKE },
  ],
  [
    'flip|outflank',
    "A move by which one of the other player's pieces changes sides.",
    { 'flip~|outflank~ [over]': FLIP, 'turn~ over': FLIP },
  ],
  ['promote', 'A move after which the piece is of another kind.', { 'promote~|crown~': PROMOTE }],
  [
    'attack|threaten',
    'A move after which the piece could capture that one.',
    { 'attack~|threaten~': ATTACK },
  ],
  [
    'replace',
    "A move that puts a piece where one of the other player's is.",
    { 'replace~|overwrite~': REPLACE },
  ],
  [
    'open',
    "A player's first move.",
    {
      'open~|start~|begin~ [the] [game]': OPEN,
      'place~|put~|play~|drop~|make~ the|their|your first move|mark|stone|disc|piece': OPEN,
    },
  ],
  [
    'pass',
    'The move that does nothing.',
    { 'pass~|skip~': PASS, 'pass~|skip~ a|their|your|the turn|move|go': PASS },
  ],
];

/** The stems of the verbs that speak of play. */
export const PLAY_WORDS: ReadonlySet<string> = new Set(
  [
    ...LEXICON.flatMap(([says]) => says.split('|').map((words) => words.split(' ')[0])),
    'go',
    'mark',
    'remove',
    'swap',
    'win',
    'lose',
    'draw',
    'end',
  ].map(stem),
);

const NOUNS: Record<string, Verb> = {
  'move|moves': MOVE_VERB,
  'advance|advances': going('advance', 'forward'),
  'capture|captures': CAPTURE_VERB,
  'promotion|promotions': PROMOTE,
  'pass|passes': PASS,
  'flip|flips': FLIP,
  'placement|placements': PLACE,
};
const noun = oneOf<Verb>(
  wordings(NOUNS),
  form`${labelled} [move|moves|capture|captures]`(([verb]) => verb),
  mapped(stateWord, (predicate) => leaving('rival', predicate, 'check')),
);

export const LEXICON_WORDINGS: Wording<Scope>[] = [
  ...LEXICON.map(([says, means, table]) => ({
    ...wording('deed', says, means, wordings(table)),
    role: 'verb' as const,
  })),
  wording(
    'deed',
    'give|put in',
    'A state that the game defines for players is a verb too: `give check`, `checkmate the opponent`, `leave your king in check`, `end your move in check`.',
    (input, at) =>
      input.tokens[at]?.word === 'have' && /^(?:may|can|not|never|ever)$/.test(input.tokens[at - 1]?.word)
        ? mapped(verbal, (found) => leaving('mover', atLeast(found)))(input, at)
        : [],
    form`leave~|left you|them with ${oneOf(
      supplied('having'),
      mapped(pieces, (phrase, at): Predicate => ({ kind: 'has', phrase, at })),
    )}`(([found]) => leaving('mover', atLeast(found))),
    form`open~|start~|begin~ with ${places}`(([place]): Verb => ({
      ...OPEN,
      bind(doing, object, manner) {
        OPEN.bind(doing, object, manner);
        bindTarget(doing, place);
      },
    })),
    form`leave~|left ${pieces} ${state}`(
      ([subject, predicate], at): Verb => ({
        name: 'leave',
        takes: [],
        bind: ({ scope, after }) =>
          after.push(
            scope.test((box) => bindCondition(scope, { kind: 'statement', subject, predicate, at }, box)),
          ),
      }),
      0.3,
    ),
    form`touch~ ${thing}`(([from], at): Verb => ({
      name: 'reach',
      takes: [],
      bind(doing) {
        const isNear = lying({ path: { kind: 'steps', direction: 'any', steps: 1 }, from }, at);
        doing.require(
          doing.to &&
            doing.scope.test((box) => doing.to && bindPredicate(doing.scope, doing.to, isNear, box)),
        );
      },
    })),
    // "A fourth" is one more than three.
    form`place~|put~|play~|make~|drop~|add~ a ${ordinal} [mark|stone|disc|piece]`(
      ([count]): Verb | undefined =>
        count > 2
          ? {
              name: 'place',
              takes: [],
              bind(doing) {
                const variable = doing.scope.variable('the piece', doing.scope.builder.squares().name);
                const own: Term = {
                  kind: 'count',
                  variable,
                  where: equal(ownerOf(doing.scope, variable), doing.player),
                };
                doing.require(doing.to && !doing.from && compare(own, '=', count - 1));
              },
            }
          : undefined,
    ),
    form`expose~ ${oneself} [to] ${optional(stateWord)}`(([, said]) => ({
      name: 'leave',
      takes: [],
      bind(doing) {
        const predicate = said ?? onlyStateOf(doing.scope);
        leaving('mover', predicate).bind(doing, undefined, {});
      },
    })),
    form`give~|deliver~ [a] ${stateWord} ${optional(form`to ${rival}`(() => 0))}`(([predicate]) =>
      leaving('rival', predicate, 'check'),
    ),
    form`${stateWord} ${optional(rival)}`(([predicate]) => leaving('rival', predicate, 'check'), 0.05),
    form`put~|place~|leave~|left ${optional(rival)} ${definedState}`(([, predicate]) =>
      leaving('rival', predicate, 'check'),
    ),
    form`put~|place~|leave~|left ${oneself} ${definedState}`(
      ([, predicate]) => leaving('mover', predicate),
      -0.1,
    ),
    form`leave~ the ${kindName} ${definedState}`(([, predicate]) => leaving('mover', predicate), -0.1),
    form`${wordings({ 'get~ out of': 0, 'escape~ [from] [a]': 0, 'answer~ [a|the]': 0 })} ${stateWord}`(
      ([, predicate]): Verb => ({
        name: 'escape',
        takes: [],
        bind: (doing) =>
          doing.require(doing.scope.test((box) => bindPredicate(doing.scope, doing.player, predicate, box))),
      }),
    ),
    // Only a state can be got out of, and the sentence has just named it.
    form`get~ out of it`((): Verb => ({
      name: 'escape',
      takes: [],
      bind: (doing) =>
        doing.require(
          doing.scope.test((box) => bindPredicate(doing.scope, doing.player, onlyStateOf(doing.scope), box)),
        ),
    })),
    form`end~|finish~ your|their|a|the move|turn ${definedState}`(([predicate]) =>
      leaving('mover', predicate),
    ),
  ),
  wording(
    'deed',
    'cross the middle',
    'A move into the far half of the board.',
    form`cross~ the middle|centre|center|halfway|half-way|midline [line] ${optional(wordings({ 'of the board': 0 }))}`(
      (_, at): Verb => {
        const [enter, far] = [arriving('enter', true), half({ kind: 'pronoun', word: 'opponent', at }, at)];
        return { name: 'cross', takes: [], bind: (doing, __, manner) => enter.bind(doing, far, manner) };
      },
    ),
  ),
  wording(
    'deed',
    'as many as possible',
    'No other legal move captures or flips more: `flip as many discs as possible`.',
    form`${wordings({ 'capture~|take~': false, 'flip~|outflank~': true })} ${oneOf(
      form`as many ${pieces} as ${wordings({ possible: 0, 'you|they|it can': 0 })}`(([found]) => found),
      form`the ${wordings({ 'greatest|largest|maximum|highest [possible] number of': 0, most: 0 })} ${pieces} [possible]`(
        ([, found]) => found,
      ),
    )}`(([isFlipping, things]) => takingMost(isFlipping, things)),
  ),
  wording(
    'deed',
    'cross|pass through',
    'The piece goes over such a Square: `cross an attacked square`.',
    form`cross~`(
      (): Verb => ({
        name: 'cross',
        takes: ['target'],
        needsObject: true,
        bind: (doing, place) => doing.require(place && crosses(doing, place)),
      }),
      0.2,
    ),
  ),
  wording(
    'deed',
    'label',
    "A rule's label is a word for the moves that it offers: `castle`, `en passant`, `double step`. So is any verb that the game offers.",
    labelled,
    form`capture~|take~ [by] ${labelled}`(([verb]) => verb),
    ownVerb,
    form`win~ [the] [game] ${optional(wordings({ 'right now': 0, yourself: 0 }))}`(() => WIN, 0.5),
  ),
  wording(
    'adjunct',
    'by a label',
    'A label can follow a verb too.',
    form`[by] ${labelled}`(
      ([verb], at): Adjunct => ({ role: 'state', at, bind: (doing) => verb.bind(doing, undefined, {}) }),
      0.3,
    ),
  ),
  wording(
    'deedNoun',
    'a move|a capture',
    'Deeds are nouns too: `a pawn move`, `en passant captures`, `promotion`, `check`.',
    mapped(noun, (verb, at): Act => ({ verb, at })),
    form`capturing move|moves`((_, at): Act => ({ verb: CAPTURE_VERB, at })),
    form`${stateWord} move|moves`(([predicate], at): Act => ({
      verb: leaving('rival', predicate, 'check'),
      at,
    })),
    form`${pieces} ${wordings(NOUNS)}`(
      ([piece, verb], at): Act | undefined =>
        itemsOf(piece).every(
          (item) => item.kind === 'described' && item.determiner === 'none' && item.modifiers.length === 0,
        )
          ? {
              verb: {
                ...verb,
                takes: [],
                bind(doing, _, manner) {
                  bindMover(doing, piece);
                  verb.bind(doing, undefined, manner);
                },
              },
              at,
            }
          : undefined,
      0.2,
    ),
    form`${wordings(NOUNS)} of ${pieces}`(([verb, object], at): Act => ({ verb, object, at })),
  ),
];
