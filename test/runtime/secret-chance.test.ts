import { createCipheriv } from 'node:crypto';
import { expect, it } from 'vitest';
import { Replayer } from '../../games/index.ts';
import { carryOver, compile, restore } from '../../index.ts';
import { cipherOf } from '../../runtime/machine/secret-chance.ts';

const [ONE, OTHER] = ['0123456789abcdef'.repeat(4), `${'0123456789abcdef'.repeat(4).slice(0, -1)}e`];
const { program } = compile(`The game has a total, which is a number.
  When the game starts or the user rolls, the total increases by a random number from 1 to 1000000.`);

function rolled(options) {
  const game = program.start({ seed: 1, ...options });
  for (let count = 0; count < 3; count++) expect(game.play('the user rolls').ok).toBe(true);
  return game;
}

const totalOf = (game) => game.get('game', 'total');

it.each([0, 1, 0x7fffffff, -0x61c88647])("draws the word that Node's ChaCha20 has in block %i", (counter) => {
  const start = Buffer.alloc(16);
  start.writeInt32LE(counter);
  const stream = createCipheriv('chacha20', Buffer.from(ONE, 'hex'), start).update(Buffer.alloc(4));
  expect(cipherOf(ONE)(counter)).toBe(stream.readInt32LE());
});

it('gives each secret its own chance, and leaves a game without one alone', () => {
  const plain = totalOf(rolled({}));
  const totals = [ONE, ONE, OTHER, undefined].map((secret) => totalOf(rolled({ secret })));
  expect([totals[1], new Set(totals).size, totals[3]]).toEqual([totals[0], 3, plain]);
});

it('goes the same way wherever the game is played again', () => {
  const game = rolled({ secret: ONE });
  const copies = [
    restore(game.save()),
    carryOver(game, program),
    new Replayer(program, JSON.stringify(game.save())).open(1).game,
  ];
  expect(copies.map((copy) => [totalOf(copy), copy.history.length])).toEqual(
    copies.map(() => [totalOf(game), 3]),
  );
  expect(totalOf(game.rehearsal())).toBe(totalOf(program.start({ seed: 1, secret: ONE })));
});

it('refuses a secret that is cut short', () => {
  expect(() => program.start({ secret: ONE.slice(1) })).toThrow('64 hexadecimal digits');
});
