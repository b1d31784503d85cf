import { initialOf, type Value, type ObjectClass } from '../../charts/model/model.ts';
import { pilesOf, pileSort } from '../../charts/model/piles.ts';
import { PUT } from '../../charts/model/query.ts';
import { withArticle, valueText } from '../../charts/model/wording.ts';
import type { GameEvent, TraceEntry } from '../game/events.ts';
import { Objects } from '../game/objects.ts';

/** What a player is told of events that name things in piles. */
export class Discretion {
  private readonly objects: Objects;
  private readonly viewer: string | undefined;

  constructor(objects: Objects, viewer: string | undefined) {
    this.objects = objects;
    this.viewer = viewer;
  }

  /** Whether an entry of a trace is a thing that comes where the viewer sees it. */
  isInSight({ verb, args }: GameEvent): boolean {
    const { layout } = this.objects;
    const sort = verb === PUT ? pileSort(layout.model, this.classOf(args.to)?.name ?? '') : undefined;
    const owner = sort?.belongs && initialOf(layout.property(sort.belongs.to), String(args.to));
    return sort?.faces === 'up' || (sort?.faces === 'owner' && owner === this.viewer);
  }

  /** The event's words without the things that its trace does not bring into sight, if it names any. */
  veiled({ text, args }: GameEvent, trace: readonly TraceEntry[]): string | undefined {
    const veiled = Object.values(args).reduce<string>((words, value) => {
      const of = this.classOf(value);
      const isHidden = of && pilesOf(this.objects.layout.model, of.name).some(({ faces }) => faces !== 'up');
      return isHidden && !trace.some((entry) => entry.sender === value && this.isInSight(entry))
        ? words.replace(valueText(value, of), () => withArticle(of.name))
        : words;
    }, text);
    return veiled === text ? undefined : veiled;
  }

  private classOf(value: Value | undefined): ObjectClass | undefined {
    const { layout } = this.objects;
    return typeof value === 'string' ? layout.extentOf(layout.knownId(value) ?? 0)?.of : undefined;
  }
}
