/** Counting and finding the bits of a 32-bit word, with no branches. */

const EACH_BYTE = 0x01010101;

/** At 8 times a byte, plus n: the place of its nth bit. */
const PLACES = new Uint8Array(256 * 8);
for (let byte = 0; byte < 256; byte++)
  for (let place = 0, found = 0; place < 8; place++)
    if (byte & (1 << place)) PLACES[8 * byte + found++] = place;

/** In each four bits, how many of them are set. */
function countsByFour(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}

/** In each byte, how many bits are set in it and in those below. */
function runningCounts(word: number): number {
  const fours = countsByFour(word);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, EACH_BYTE);
}

/** The bits of two words, for less than twice the work of one. */
export function pairCount(one: number, other: number): number {
  const fours = (countsByFour(one) + countsByFour(other)) | 0;
  return Math.imul((fours & 0x0f0f0f0f) + ((fours >>> 4) & 0x0f0f0f0f), EACH_BYTE) >>> 24;
}

export function bitCount(word: number): number {
  return runningCounts(word) >>> 24;
}

/** The place of a word's nth lowest bit, both counted from 0. */
export function nthBit(word: number, nth: number): number {
  const counts = runningCounts(word);
  // A byte keeps its top bit just if the bit that is wanted lies above it.
  const passed = ((Math.imul(nth, EACH_BYTE) | 0x80808080) - counts) & 0x80808080;
  const shift = (Math.imul(passed >>> 7, EACH_BYTE) >>> 24) << 3;
  return shift + PLACES[8 * ((word >>> shift) & 255) + nth - (((counts << 8) >>> shift) & 255)];
}
