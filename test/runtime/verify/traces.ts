import { playLine } from '../../../index.ts';

/** Plays the lines of a trace in a new game. Only the last may be refused. */
export function follow(program, trace, options = {}) {
  let game = program.start({ seed: 987_654, ...options });
  let refusal = null;
  for (const line of trace) {
    if (refusal) throw new Error(`Refused before "${line}": ${refusal.message}`);
    const played = playLine(game, line);
    game = played.game;
    refusal = played.outcome.ok ? null : played.outcome.refusal;
  }
  return { game, refusal };
}

export function kindsOf({ problems }) {
  return problems.map(({ kind, rules }) => [kind, ...rules].join(' '));
}
