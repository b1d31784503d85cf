import type { Fact } from '../../../charts/model/model.ts';
import { listed } from '../../../charts/model/names.ts';
import { propertyText, valueText } from '../../../charts/model/wording.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import type { Table } from '../../game/table.ts';
import type { StateSpace } from '../states/state-space.ts';

const REFUSED_OUTCOME = 'refused';
const DIFFERENCES_SHOWN = 3;

/** A race is real if some order of a superstep has an outcome that the default order cannot have, whatever chance does. */
export class RaceWatch {
  private readonly space: StateSpace;
  private event = -1;
  private readonly outcomes = new Set<string>();
  private isUsuallyFaulty = false;

  constructor(space: StateSpace) {
    this.space = space;
  }

  /** Is shown each transition. Gives the charts whose order made this one differ, if it does. */
  see(outcome: number, isFault: boolean): number[] | undefined {
    const { space, outcomes } = this;
    if (this.event !== space.event) {
      outcomes.clear();
      [this.event, this.isUsuallyFaulty] = [space.event, false];
    }
    if (isFault) return void (this.isUsuallyFaulty ||= !space.orders);
    const name = outcome === COMMITTED ? String(space.codec.encode(undefined, true)) : REFUSED_OUTCOME;
    const isNew = !outcomes.has(name);
    if (!space.orders?.tookAlternative) outcomes.add(name);
    // That an alternative leads elsewhere is what it is for.
    return isNew && !this.isUsuallyFaulty && !space.isPartial && !space.orders?.tookAlternative
      ? space.orders?.swapped
      : undefined;
  }
}

/** How two outcomes differ. One that is missing was refused. */
export function differenceText(table: Table, usual: Fact[] | undefined, other: Fact[] | undefined): string {
  if (!usual || !other) return `it is ${usual ? 'refused' : 'allowed'}, and by default it is not`;
  const { layout } = table.machine;
  const differences = other.flatMap(({ object, property, value }, index) => {
    const place = propertyText(object, property, layout.extentOf(layout.knownId(object) ?? 0)?.of);
    const was = usual.at(index)?.value ?? null;
    return value === was ? [] : [`${place} ends as ${valueText(value)} instead of ${valueText(was)}`];
  });
  return differences.length > 0
    ? listed(differences.slice(0, DIFFERENCES_SHOWN))
    : 'other rules are left waiting';
}
