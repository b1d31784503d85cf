import type { Element } from '../../charts/model/chart.ts';
import type { Analysis } from '../../charts/analysis/footprint.ts';
import type { Formula, Term } from '../../charts/model/query.ts';
import type { Concepts } from '../compiler/verb-code.ts';
import { EventNames } from './event-names.ts';
import type { Host } from './host.ts';
import { Machine } from '../machine.ts';
import { NearMisses } from './near-miss.ts';
import { Offers } from './offers.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import type { Optimisations } from '../forms/optimisations.ts';
import { Sights } from '../view/sights.ts';
import { Viewer } from '../view/view.ts';

/** How the grammar reads what is typed while a program runs. */
export interface Language {
  readEvents(text: string): { value: Element[] } | { mistake: string };
  readQuestion(text: string): { value: Formula } | { mistake: string };
  readPhrase(text: string): { value: Term } | { mistake: string };
}

/** How many texts keep their reading. */
const REMEMBERED = 20_000;

/** What the games of one program share. */
export class Engine {
  readonly machine: Machine;
  readonly offers: Offers;
  readonly misses: NearMisses;
  readonly names: EventNames;
  readonly host: Host;
  private readonly language: Language;
  private readonly readings = new Map<string, ReturnType<Language['readEvents']>>();
  private readonly questions = new Map<string, (player: number) => boolean>();
  private readonly phrases = new Map<string, ReturnType<Machine['compileTerm']>>();
  private compiledSights: Sights | undefined;
  private looks: Viewer | undefined;

  constructor(
    analysis: Analysis,
    concepts: Concepts,
    optimisations: Optimisations,
    language: Language,
    host: Host,
  ) {
    this.machine = new Machine(analysis, concepts, optimisations, (player, object, property) =>
      this.sights.sees(player, object, property),
    );
    this.names = new EventNames(this.machine.prepared);
    this.offers = new Offers(this.machine);
    this.misses = new NearMisses(this.machine, this.offers);
    this.language = language;
    this.host = host;
  }

  get sights(): Sights {
    return (this.compiledSights ??= new Sights(this.machine));
  }

  get viewer(): Viewer {
    return (this.looks ??= new Viewer(this.machine));
  }

  readEvents(text: string): ReturnType<Language['readEvents']> {
    return remembered(this.readings, text, () => this.language.readEvents(text));
  }

  question(text: string): (player: number) => boolean {
    return remembered(this.questions, text, () => {
      const formula = understood(this.language.readQuestion(text));
      return this.machine.compileQuery([], ({ code }) => code.test(formula));
    });
  }

  phrase(text: string): ReturnType<Machine['compileTerm']> {
    return remembered(this.phrases, text, () =>
      this.machine.compileTerm(understood(this.language.readPhrase(text))),
    );
  }
}

function understood<Value>(found: { value: Value } | { mistake: string }): Value {
  if ('mistake' in found) throw new PlayoutError(found.mistake);
  return found.value;
}

function remembered<Value>(memory: Map<string, Value>, text: string, make: () => Value): Value {
  let value = memory.get(text);
  if (value === undefined) {
    if (memory.size === REMEMBERED) memory.clear();
    memory.set(text, (value = make()));
  }
  return value;
}
