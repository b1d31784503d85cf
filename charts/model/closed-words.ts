function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(' '));
}

export const DETERMINERS = wordSet('the a an any every each no that some another their its this');
export const PREPOSITIONS = wordSet(
  'to from on in at into onto with by of for over through about toward towards',
);
export const PARTICLES = wordSet('on off up down in out');
export const AUXILIARIES = wordSet(
  'is are was were be been being has have does do must shall should will may can',
);
export const CONNECTIVES = wordSet(
  'and or nor but if then otherwise else when whenever while until unless which whose where as than such instead whether',
);

const OTHERS = wordSet(
  'not never it they them there nothing between within again eventually either neither plus minus times ' +
    'modulo after because holding',
);

/** Any other word may be a name or a verb. */
export const RESERVED: ReadonlySet<string> = new Set([
  ...DETERMINERS,
  ...PREPOSITIONS,
  ...AUXILIARIES,
  ...CONNECTIVES,
  ...OTHERS,
  'off',
]);

/** A label is a letter, or ends in a digit: S, Sq2. */
export function isLabel(text: string): boolean {
  return /^\p{L}$|^\p{L}.*\d$/u.test(text);
}

export const CARDINALS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen ' +
  'seventeen eighteen nineteen'
).split(' ');
export const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
export const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
