import { PlayoutError } from './playout-error.ts';

/** Chance that nobody can foresee without a key of 256 bits: ChaCha20 of RFC 8439, with the state of chance as its counter. */

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const QUARTERS = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];

/** Gives the first word of each block. The key is 64 hexadecimal digits. */
export function cipherOf(secret: string): (counter: number) => number {
  if (!/^[\da-f]{64}$/.test(secret))
    throw new PlayoutError('A secret is 64 hexadecimal digits, in small letters.');
  const bytes = Uint8Array.from(secret.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const key = Array.from({ length: 8 }, (_, index) => new DataView(bytes.buffer).getInt32(4 * index, true));
  const start = Int32Array.of(...CONSTANTS, ...key, 0, 0, 0, 0);
  const words = new Int32Array(16);
  const mix = (sum: number, added: number, mixed: number, turn: number): void => {
    words[sum] += words[added];
    const bits = words[mixed] ^ words[sum];
    words[mixed] = (bits << turn) | (bits >>> (32 - turn));
  };
  return (counter) => {
    words.set(start);
    words[12] = counter;
    for (let round = 0; round < 10; round++)
      for (const [a, b, c, d] of QUARTERS) {
        mix(a, b, d, 16);
        mix(c, d, b, 12);
        mix(a, b, d, 8);
        mix(c, d, b, 7);
      }
    return (words[0] + start[0]) | 0;
  };
}
