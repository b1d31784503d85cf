import { readFileSync } from 'node:fs';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';

export function source(file) {
  return { file, text: readFileSync(new URL(`../../games/${file}`, import.meta.url), 'utf8') };
}

/** A bundled game, with further files and options. */
export function compileBundled(name, { add = [], ...options } = {}) {
  const { sources, notation, host } = bundled.get(name);
  return compile([...sources, ...add], { notation, host, ...options });
}

export function programOf({ program, diagnostics }) {
  if (!program) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return program;
}

export function load(name, options) {
  return programOf(compileBundled(name, options));
}

/** Plays moves that must be legal. */
export function play(game, moves) {
  for (const move of moves.split(' ').filter(Boolean)) {
    const outcome = game.play(move);
    if (!outcome.ok) throw new Error(`${move}: ${outcome.refusal.message}`);
  }
  return game;
}

/** Draws items from lists, the same way for the same seed. */
export function picker(seed) {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}
