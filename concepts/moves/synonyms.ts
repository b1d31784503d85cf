/**
 * What is meant, and the other ways to say it, parted by " / ". As in a form, `a|b` is either word, `[a]` may be left
 * out, and `go~` is any form of the verb, which the meaning then takes. `a<` must come before and `>a` after, `!` denies
 * such a test, `$` is the edge of a clause, and `^` the start of the sentence. A single word that the program has defined is never replaced.
 */
type Synonyms = [meant: string, patterns: string][];

const DEEDS = 'move~|play~|place~|put~|drop~|mark~|take~|capture~|make~|go~|give~|use~';
const CELLS = 'square|squares|cell|cells|point|points|corner|corners|space|spaces|column|columns';
const TURNS = 'turn|turns|move|moves';
const OWN = 'your|their|its|his|her';

/** Words that say where a rule holds or how surely, which is here and always. */
const FRAMES: Synonyms = [
  [
    '',
    '$< at|in our club|house|table|family [,] / $< around here [,] / $< from now on [,] / $< house rule :',
  ],
  ['', '$< in|under this|our variant|version|game|rule|variation [,] / $< we play|say|rule [so] that'],
  [
    '',
    'for us >$ / here >$ / , simple as that / , no choice about it / , ever >$ / , full stop / , period >$',
  ],
  ['', 'simply|merely|thereby|thereupon|promptly|officially|directly >is|are|wins|loses|removed|becomes'],
  [
    '',
    'we|you|they|player< just >skip~|pass~|call~|stay~|win~|lose~ / simply / successfully / in any way >$',
  ],
  ['', 'our / under any circumstances / for any reason / in any circumstances / whatsoever'],
  [
    '',
    '[,] at the end of your|their|a move|turn [,] / than usual / placed|played< yourself / , but not the other way round|around',
  ],
  [
    '',
    `use~|spend~ ${OWN} turn|move to / a< new >pawn|mark|stone|disc|piece / point|time|stage< in the game`,
  ],
  ['also', 'additionally / $< in addition , / furthermore [,] / likewise'],
  [
    'at once',
    'right|straight away / right there|now / [right] then and there / there and then / on the spot',
  ],
  ['at once', 'forthwith / outright / on that move >$ / on that turn >$'],
  [
    'as usual',
    'as normal|before|always / in the usual|normal|ordinary|standard way|manner / normally / as it stands',
  ],
  [
    'at all',
    'all game [long] / for the whole|entire game / for the duration of the game / throughout [the] [game] >$',
  ],
  [
    'at all',
    'for the rest|remainder of the game / ever again / any more|longer >$ / anymore / from then on / thereafter',
  ],
];

const SPEAKERS: Synonyms = [
  ['is', "'s >allowed|not|yours|empty|free|over|full|drawn|in|on|still / nothing|everything< 's"],
  ['has', "'s >got|been|made|captured|taken|moved|played|lost|won"],
  ['the game is played', '$< we play >on|with|without / $< we are playing / $< play is >on|with|without'],
  [
    'the game starts',
    '$< we start|begin / $< we set up / the board|game is set up / play starts|begins >with|without',
  ],
  ['the game ends', '$< we stop / play stops|ends / the game stops|finishes|concludes'],
  [
    'before play',
    'before [the] play|game starts|begins|commences / before we|you start|begin|play >$ / before the game >$',
  ],
  [
    'before play',
    'at|during [the] setup|set-up / before the first move is made|played / to start|begin with >$',
  ],
  [
    'you may not',
    '^< it is forbidden|illegal to / ^< it is not allowed|legal|permitted to / $< we do not let you / $< we do not allow you to',
  ],
  ['you may', '$< we let you / ^< it is allowed|legal|permitted to'],
  ['hold~', 'end~ up holding|with'],
  ['', 'you|they|player|opponent< ever'],
  ['still wins', 'still winning'],
  ['there are no', '$< we do not allow [any]'],
  ['it is', 'we call it'],
  ['', '$< we >take|remove|swap|replace'],
  ['each player', 'each of us|you'],
  ['both players', 'both of us|you / we both'],
  ['the opponent', 'the other player|side / the opposing player / the|your|their adversary'],
];

const MOODS: Synonyms = [
  ['must', 'not!< has|have [got] to / is|are obliged|required|forced|compelled|bound to / shall / ought to'],
  [
    'may',
    'is|are allowed|permitted|entitled|free to / may|can choose|opt|elect to / has|have the option|right to',
  ],
  ['may', 'nobody|no-one|one< get~ to'],
  ['may only', 'is|are only allowed|permitted|able to'],
  ['can', 'is|are able to'],
  [
    'can not',
    'is|are not|never allowed|permitted|able to / is|are unable|forbidden to / is|are no longer allowed|permitted|able to',
  ],
  ['can not', 'is|are forbidden|prohibited|banned|barred from / lose~ the right|ability to'],
  [
    'gets',
    'is|are entitled to >a|an|one|another / is|are given|granted|awarded >a|an|one|another|the|two|three|four|five',
  ],
  ['', `nobody|one!< get~ to >${DEEDS}`],
  ['has', 'has got >to|been!'],
  ['have', 'have got >to|been!'],
  [
    'forbidden',
    'illegal|banned|prohibited|abolished|disabled|disallowed|outlawed|barred / against the rules',
  ],
  ['allowed', 'permitted|permissible'],
  ['compulsory', 'mandatory|obligatory'],
];

const JOINTS: Synonyms = [
  [
    'if',
    'provided|providing [that] / on [the] condition that / in the event that / in case >of! / $< where >a|the|you',
  ],
  ['while', '[for] as|so long as / whilst'],
  ['when', 'at!< each|every|any time / whenever'],
  [
    'if the opponent has just',
    'directly|right|straight|immediately after the|your|their opponent has [just]',
  ],
  ['if they have just', 'directly|right|straight|immediately after they|you have [just]'],
  ['once', 'as soon as / the moment|instant [that]'],
  ['after', '$< following >a|an|any / upon|on [the] completion of'],
  ['until', 'till / until after'],
  ['unless', 'except if|when|where|while'],
  ['but', 'although / even!< though / yet >it|they|she|still|can|may / however [,]'],
  ['instead of', 'rather than / in place|lieu of / as an alternative to'],
  [
    'other than',
    'apart|aside from / except for / with the exception of / excluding / save for / besides >a|the|pawns|kings',
  ],
  [', and', ', after which >play|the / , whereupon'],
];

const TIMES: Synonyms = [
  ['per game', 'in|during [the] course of the|a game / in the whole|entire game'],
  ['per game', 'once|twice|times< in|during the|a|each|one game / once|twice|times< a|each game'],
  ['in a row', 'in succession / consecutively / back to back / one after another / one after the other'],
  ['in a row', `${TURNS}|twice|times< running`],
  ['at once', 'simultaneously / at the same time / all at once'],
  ['last', `most recent / latest / preceding|previous >${TURNS}|stone|disc|mark|piece`],
  ['first', `opening >${TURNS}|stone|disc|mark|piece / very first`],
  ['next', `very next / ${OWN}|the|'s< following >${TURNS}`],
  ['turn', 'your|their|another|extra|next|first|last|second|one|a< go >$|in|and|if|unless|at'],
  [
    'extra',
    'additional|bonus / further >turn|move|go / free >turn|move|go|stone|disc|mark|piece / free extra',
  ],
];

const PLACES: Synonyms = [
  ['empty', `vacant|unoccupied / free|open|blank >${CELLS}`],
  [
    'next to',
    '[directly|immediately|right] adjacent to / directly|immediately|right next to / neighbouring|neighboring|adjoining >it|them|a|an|the|your|their',
  ],
  ['orthogonally', ',!< horizontally or|and vertically >or! / ,!< vertically or|and horizontally >or!'],
  ['orthogonally next to', 'sharing a side|edge with'],
  ['be orthogonally next to', 'share a|an side|edge with'],
  [
    'beside it',
    'beside it on|in the same rank|row / next to it on|in the same rank|row / [directly] to its left or right',
  ],
  ['in any direction', 'in any of the eight directions / in all eight directions'],
  ['in front of it', 'directly< ahead >of!'],
  ['in any direction', 'along a side or at a corner'],
  ['that is orthogonally next to', 'that shares a|an side|edge with'],
  ['a side square', 'the middle of a|an side|edge'],
  ['on top of', 'right|directly|immediately on top of'],
  ['in', 'anywhere in|on >the|a|one|any / entirely in|within|on / within|inside >the|your|their|its'],
  ['on', 'upon >a|an|the|any|your|their|its'],
  ['the board', 'the grid >$|is|fills|becomes|be|and|with / the whole thing'],
  ['the edge', 'the outer edge|ring / the rim|perimeter|border / the outermost line|ring'],
  ['back rank', 'home rank / back|home row'],
  ['starting', `original|initial|home >square|squares`],
  [
    'backward',
    `[back] toward|towards ${OWN} own side|back|end [rank] [of] [the] [board] / to a rank nearer ${OWN} own side`,
  ],
  ['kingside', 'short >castling|castle'],
  ['queenside', 'long >castling|castle'],
  ['an entire', 'a|one whole|full|complete >row|column|rank|file|edge / one entire'],
];

const THINGS: Synonyms = [
  ['a', 'by< a second|third'],
  ['promotion', 'underpromotion >to'],
  ['no piece', '$< nothing >may|can|on|standing'],
  ['whoever', 'whichever side|player >is|has'],
  ['one', 'a single >pass'],
  ['', 'have~< all >two|three|four|five|six|seven|eight|nine|ten|twelve|sixteen'],
  ['anything', 'something / things / anything at all'],
  ['enemy', 'opposing|opponent >piece|pieces|pawn|pawns|disc|discs|stone|stones|mark|marks'],
  ['colour', 'color'],
  ['kind', 'type|sort >of'],
  ['', 'existing / is|are|while< standing|sitting|located|positioned >on|in|at|next'],
  ['is', 'it|she< stands|sits|lies >on|in|at|next'],
  ['they', 'he or she'],
  ['their', 'his or her'],
  ['it', 'she'],
  ['adjacent', 'orthogonally or diagonally adjacent >to!'],
  ['its', 'her >own|owner|colour|victim|starting|usual|normal'],
  ['two of', 'have~|get~< both [of] >your|their'],
  ['starts without', 'gives odds of / gives odds by starting|playing without'],
];

const VERBS: Synonyms = [
  ['make~', 'select~|choose~|pick~ >a|the|one'],
  ['take~', 'grab~|seize~|snatch~'],
  ['move~', 'can|may|not|never< touch >your|their|the'],
  ['remove~', 'erase~ / rub~ out / lift~ off / take~ off >one|any|a|an / wipe~ out / sacrifice~'],
  ['gets', 'adds >one|two|three|four|five|six|ten'],
  ['gone', 'gone from the board'],
  ['is removed', 'disappears|vanishes|dies / comes off [the] [board] / leaves the board'],
  ['are removed', 'disappear|vanish|die / come off [the] [board] / leave the board'],
  ['both', 'both it and the captured piece / both it and its victim'],
  ['swap~', 'exchange~|trade~|switch~|interchange~ >sides|side|colour|colours!'],
  ['on reaching', 'promote~< once|when they|it reach~'],
  ['advance~ two squares', 'make~ its|their|the|a two-square advance|move|step'],
  ['are never flipped', 'never change colour|color'],
  ['count~ as', 'constitute~ / qualify~ as'],
  ['put~', 'put~ down'],
  [
    'leave~',
    'move~|step~|go~ away from / move~|step~|go~ off >the / move~|step~|go~ out of >the|a|its|their|your',
  ],
  ['promote~', 'underpromote~ >to'],
  ['the game goes', 'victory goes / the win|victory goes'],
  ['to win', 'for victory / for the|a win >$ / in order to win / to win the game'],
  [
    'wins',
    'wins it >$ / takes the game / takes it >$ / is victorious / claims [the] victory / is declared the winner',
  ],
  ['you win', 'the game is yours'],
  ['a draw', 'a tie >$|if|when|once|unless / an automatic|immediate|instant draw'],
  [
    'is full',
    'board|grid< is|be [completely|entirely] filled [up] / board|grid< be full / board|grid< is completely full',
  ],
];

export const SYNONYMS = [FRAMES, SPEAKERS, MOODS, JOINTS, TIMES, PLACES, THINGS, VERBS].flat();
