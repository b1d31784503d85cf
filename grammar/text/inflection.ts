import irregularVerbs from 'english-verbs-irregular/dist/verbs.json';

const BASE_BY_FORM = new Map<string, string>([['has', 'have']]);
const STEMS = new Map<string, string>();
const REMEMBERED_STEMS = 10_000;
const PARTICIPLES = new Set<string>();
const IRREGULAR_BASES = new Set(Object.keys(irregularVerbs));
for (const [base, pairs] of Object.entries<string[][]>(irregularVerbs)) {
  for (const [past, participle] of pairs) {
    PARTICIPLES.add(participle);
    for (const form of [past, participle]) if (!IRREGULAR_BASES.has(form)) BASE_BY_FORM.set(form, base);
  }
}

/** "Hop" and "mov": one short syllable, which keeps or regains a silent e. */
const SHORT_SYLLABLE = /^(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]$/;

/** What every form of a verb has in common: click, clicks, clicked and clicking share one stem. */
export function stem(word: string): string {
  let found = STEMS.get(word);
  if (found === undefined) {
    if (STEMS.size === REMEMBERED_STEMS) STEMS.clear();
    STEMS.set(word, (found = cutToStem(word)));
  }
  return found;
}

function cutToStem(word: string): string {
  let rest = BASE_BY_FORM.get(word) ?? word;
  if (rest.length > 3 && /[^su]s$/.test(rest)) rest = rest.slice(0, -1);
  const bare = /^(.*[aeiouy].*?)(?:(?<!e)ed|ing)$/.exec(rest)?.[1];
  if (bare) rest = SHORT_SYLLABLE.test(bare) ? `${bare}e` : bare;
  if (rest.length > 2 && rest.endsWith('e') && !SHORT_SYLLABLE.test(rest.slice(0, -1)))
    rest = rest.slice(0, -1);
  return rest.replace(/([b-df-hj-np-tv-z])\1$/, '$1').replace(/(?<=[^aeiou])y$/, 'i');
}

export function isThirdPerson(word: string): boolean {
  return word.length > 3 && /[^su]s$/.test(word);
}

export function isPast(word: string): boolean {
  return /..[^e]ed$/.test(word) || BASE_BY_FORM.has(word);
}

export function isParticiple(word: string): boolean {
  return /..[^e]ed$/.test(word) || PARTICIPLES.has(word);
}

/** The plural of a noun, which is also the third person of a verb. */
function withS(word: string): string {
  if (/(?:[sxz]|[cs]h|^[dg]o)$/i.test(word)) return `${word}es`;
  return /[^aeiou]y$/i.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

const IRREGULAR_PLURALS = new Map([
  ['man', 'men'],
  ['die', 'dice'],
  ['person', 'people'],
  ['child', 'children'],
  ['mouse', 'mice'],
  ['wolf', 'wolves'],
  ['goose', 'geese'],
  ...[
    'domino',
    'tromino',
    'tetromino',
    'pentomino',
    'polyomino',
    'hero',
    'torpedo',
    'volcano',
    'potato',
    'tomato',
  ].map((noun): [string, string] => [noun, `${noun}es`]),
]);

export function plural(noun: string): string {
  return IRREGULAR_PLURALS.get(noun.toLowerCase()) ?? withS(noun);
}

export function singular(noun: string): string {
  for (const [one, many] of IRREGULAR_PLURALS) {
    if (many === noun.toLowerCase()) return noun[0] + one.slice(1);
  }
  if (/(?:ss|x|z|[cs]h)es$/i.test(noun)) return noun.slice(0, -2);
  if (/..[^aeiou]ies$/i.test(noun)) return `${noun.slice(0, -3)}y`;
  return /[^s]s$/i.test(noun) ? noun.slice(0, -1) : noun;
}

/** A verb as it reads after "the oven", as far as the form written shows it. Coined names stay as they are. */
export function thirdPerson(written: string): string {
  if (/_|\p{Ll}\p{Lu}/u.test(written)) return written;
  const word = written.toLowerCase();
  const base = BASE_BY_FORM.get(word);
  if (base && word !== 'has') return withS(base);
  if (/..[^e]ed$|[aeiou].*ing$/.test(word)) {
    const cut = word.replace(/(?:ed|ing)$/, '');
    const root = /(?:ll|ss|ff|zz|^add)$/.test(cut) ? cut : stem(word).replace(/i$/, 'y');
    // English drops a silent e before these endings, so this puts back the likely ones.
    const hadE =
      /(?:[vcu]|[^n]g|[^s]s|[^z]z|[bcdgpt]l|[^aeiou][aiou][dz]|[^aeiou][au]t|[^aeiou][iu]r|ang)$/.test(
        root,
      ) && !/(.)\1$/.test(cut);
    const guess = withS(hadE && !IRREGULAR_BASES.has(root) ? `${root}e` : root);
    return stem(guess) === stem(word) ? guess : word;
  }
  return isThirdPerson(word) || word === 'has' ? word : withS(word);
}

/** A verb in the form that another has: "grabbing" makes "take" into "taking". */
export function inflectedLike(base: string, other: string): string {
  const root = base
    .replace(/e$/, '')
    .replace(/^(?:[^aeiou])*[aeiou]([^aeiouwxy])$/, (whole, last: string) =>
      whole === base ? whole + last : whole,
    );
  if (other.endsWith('ing')) return `${root}ing`;
  if (isPast(other))
    return (
      Object.entries<string[][]>(irregularVerbs).find(([each]) => each === base)?.[1][0][1] ?? `${root}ed`
    );
  return isThirdPerson(other) ? withS(base) : base;
}

/** What people do to controls: "the button is pressed" is an event, where "the door is locked" may be a state. */
const GESTURES = new Set('press click push tap touch pull turn swipe drag'.split(' ').map(stem));
const COMMON_VERBS = new Set([
  ...GESTURES,
  ...'display open close start stop move add call play enter select load reset warn beep blink flash halt tick'
    .split(' ')
    .map(stem),
]);

export function isGesture(word: string): boolean {
  return GESTURES.has(stem(word));
}

/** A hint for finding the verb in a run of new words. Any word can still be a verb. */
export function isCommonVerb(word: string): boolean {
  return COMMON_VERBS.has(stem(word)) || IRREGULAR_BASES.has(word);
}
