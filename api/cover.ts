import { isError } from '../charts/model/diagnostic.ts';
import { listed, nameKey } from '../charts/model/names.ts';
import { exampleText, stepsOf } from '../runtime/game/example-text.ts';
import { ReadingMemory } from '../grammar/parse/reading-memory.ts';
import { singular } from '../grammar/text/inflection.ts';
import type { GameEvent } from '../runtime/game/events.ts';
import { runExample } from '../runtime/game/examples.ts';
import type { Game, StartOptions } from '../runtime/game/game.ts';
import { toursOf, type Tour } from '../runtime/search/tours/tours.ts';
import type { Stop } from '../runtime/search/tours/walker.ts';
import { compileToPlay } from './compile-to-play.ts';
import type { Program } from './program.ts';

export interface Cover {
  /** A file of rules that holds them all. */
  text: string;
  /** Each has been read back, and has passed. */
  examples: { name: string; sentence: string; fires: string[] }[];
  /** The rules that none of them fires. */
  unfired: string[];
}

type CoverOptions = Pick<StartOptions, 'seed' | 'position' | 'strategy'>;

const FILE = 'cover.lsc';

/** Writes a small set of example scenarios that between them fire every rule that it can. */
export function cover(program: Program, { seed = 0, position, strategy }: CoverOptions = {}): Cover {
  const { charts, examples, claims } = program.specification;
  const options = { seed, position, strategy, drivesDevices: false };
  const rules = [...new Set(charts.filter(({ watch }) => !watch).map(({ name }) => name))];
  const taken = new Set([...charts, ...examples, ...claims].map(({ name }) => nameKey(name)));
  const memory = new ReadingMemory();
  const written: Cover['examples'] = [];
  let number = 0;
  for (const tour of toursOf(() => program.start(options), rules)) {
    while (taken.has(nameKey(`Cover${++number}`)));
    const name = `Cover${number}`;
    const from = position === undefined ? [] : [`from the position "${position}"`];
    const sentence = wordingsOf(tour)
      .map((steps) => exampleText(name, [...from, ...steps]))
      .find((each) => passes(program, each, tour, options, memory));
    if (sentence) written.push({ name, sentence, fires: tour.rules });
  }
  const paragraphs = written.map(
    ({ sentence, fires }) => `// Fires ${listed(fires).replaceAll(/\s/g, ' ')}.\n${sentence}\n`,
  );
  return {
    text: ['# Examples that fire the rules\n', ...paragraphs].join('\n'),
    examples: written,
    unfired: rules.filter((rule) => !written.some(({ fires }) => fires.includes(rule))),
  };
}

/** The steps, with the first message of each rule and then without: not all that a trace says can be said in an example. */
function wordingsOf({ stops, rules }: Tour): string[][] {
  const wording = (mentions: (verb: string) => boolean): string[] => {
    const unseen = new Set(rules);
    return stepsOf(
      stops.flatMap((stop): Pick<GameEvent, 'verb' | 'args' | 'text'>[] =>
        stop.refusal
          ? refusalSteps(stop)
          : [
              ...stop.events,
              ...stop.sent.filter(({ verb, rule }) => mentions(verb) && unseen.delete(rule ?? '')),
            ],
      ),
    );
  };
  return [() => true, (verb: string) => !verb.startsWith('#') || verb === '#set', () => false].map(wording);
}

/** "X marks b2" becomes "X cannot mark b2". */
function refusalSteps({ events, refusal }: Stop): GameEvent[] {
  const last = events[events.length - 1];
  const [verb] =
    last.property === undefined
      ? last.verb.split(' ')
      : (/\b(?:changes|becomes|\w\wcreases)\b/.exec(last.text) ?? ['']);
  const base = verb === 'is' ? 'be' : singular(verb.replace(/^([dg]o)es$/, '$1'));
  const reason = /^[\p{L}\p{N}]+/u.exec(refusal?.rule?.includes(':') ? '' : (refusal?.rule ?? ''));
  const text =
    last.text.replace(` ${verb}`, () => ` cannot ${base}`) + (reason ? ` because of ${reason[0]}` : '');
  return [...events.slice(0, -1), { ...last, text }];
}

/** Whether the sentence is read, passes, and plays the very events of the tour. */
function passes(
  program: Program,
  text: string,
  { stops }: Tour,
  options: StartOptions,
  memory: ReadingMemory,
): boolean {
  const { program: whole, diagnostics } = compileToPlay([...program.sources, { file: FILE, text }], {
    ...program.options,
    memory,
  });
  const example = whole?.specification.examples.at(-1);
  if (!whole || !example || diagnostics.some(isError)) return false;
  let game: Game | undefined;
  const { passed } = runExample(example, () => (game = whole.start(options)));
  const played = [...(game?.history.flatMap(({ events }) => events) ?? []), ...(game?.pending ?? [])];
  const meant = stops.flatMap(({ events, refusal }) => (refusal ? events.slice(0, -1) : events));
  return passed && stepsOf(played).join() === stepsOf(meant).join();
}
