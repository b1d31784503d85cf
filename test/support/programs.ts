import { compile } from '../../index.ts';

/** Every optimisation on, every one off, and each off alone. */
export const OPTIMISATION_SETS = [
  {},
  { plan: false, index: false, sets: false, slice: false, omitScans: false, fuse: false, skipTrials: false },
  { plan: false },
  { index: false },
  { sets: false },
  { slice: false },
  { omitScans: false },
  { fuse: false },
  { skipTrials: false },
];

export function programOf(rules, options = {}) {
  const { program, diagnostics } = compile(rules, options);
  if (!program) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join('\n'));
  return program;
}

export function start(rules, options = {}) {
  return programOf(rules, options).start({ seed: 1, ...options });
}

export function errorsOf(rules, options = {}) {
  return compile(rules, options).diagnostics.filter(({ severity }) => severity === 'error');
}

/** What the system does in answer to one event, or the refusal's kind and rules. */
export function answer(game, event) {
  const shown = game.pending.length > 0 ? game.explainedSoFar : 0;
  const outcome = game.play(event);
  if (!outcome.ok) return [`! ${[outcome.refusal.kind, ...outcome.refusal.rules].join(' ')}`];
  // The trace of a move that was paused starts from its first event.
  game.explainedSoFar = outcome.trace.length;
  return outcome.trace
    .slice(shown)
    .filter(({ rule }) => rule !== null)
    .map(({ text }) => text);
}

/** The answers to several events, run together. */
export function run(rules, ...events) {
  const game = start(rules);
  return events.flatMap((event) => answer(game, event));
}

/** Plays the `>` lines of a run as the docs write it, asks its `?` lines, and gives the run that came of them. */
export function transcript(game, script) {
  return script
    .split('\n')
    .filter((line) => /^[>?] /.test(line))
    .flatMap((line) => [
      line,
      ...(line[0] === '?' ? [game.holds(line.slice(2)) ? 'yes' : 'no'] : answer(game, line.slice(2))).map(
        (text) => (text[0] === '!' ? text : `  ${text}`),
      ),
    ])
    .join('\n');
}

/** The fenced blocks of a Markdown text, each with the heading above it. */
export function fencedBlocks(markdown) {
  return [...markdown.matchAll(/^```(\w+)\n([^]*?)\n```$/gm)].map((match) => ({
    language: match[1],
    text: match[2],
    heading: [
      ...markdown
        .slice(0, match.index)
        .replace(/^```[^]*?^```$/gm, '')
        .matchAll(/^#+ (.*)$/gm),
    ].at(-1)[1],
  }));
}
