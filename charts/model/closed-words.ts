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

/** These count, limit, time or deny what they stand beside. Swept into a name, they would say nothing. */
export const LOADED = wordSet(
  'most least once twice thrice per only before without forever sometimes always often ever both all none nobody except during ' +
    'soon longer still already too just like who whoever you your yours unlike despite although though since till ' +
    'whilst somehow maybe perhaps rather anywhere everywhere nowhere exactly repeatedly continuously continually ' +
    'periodically randomly occasionally usually rarely seldom hardly barely scarcely nearly almost possibly probably ' +
    'above below beneath beyond everyone everybody anybody somebody everything later earlier together half afterwards meanwhile anymore ' +
    'simultaneously alternately previously consecutively optionally constantly permanently temporarily',
);

/** Before a verb, these say how it is done, which changes nothing in a chart. */
export const MANNERS = wordSet(
  'slowly quickly rapidly gently softly quietly loudly smoothly promptly directly briefly simply finally fully ' +
    'completely safely successfully gradually suddenly manually firmly carefully',
);
