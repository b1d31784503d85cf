import type { Value } from '../../../index.ts';
import type { Snapshot } from '../../../protocols/session.ts';
import type { State } from '../state.ts';

type Values = Snapshot['state'];

/** The values on show, in the game or at the debugger's step, and what each was before if it has just changed. */
export class Changes {
  values: Values = {};
  /** By object, then by property. */
  before = new Map<string, Map<string, Value>>();

  follow({ shownStep, snapshot }: State): void {
    const [old, values] = [this.values, shownStep?.state ?? snapshot?.state ?? {}];
    if (old === values) return;
    const changed = Object.entries(values).flatMap(([object, properties]): [string, Map<string, Value>][] => {
      const were = Object.hasOwn(old, object) ? Object.entries(old[object]) : [];
      const differing = were.filter(
        ([name, value]) => Object.hasOwn(properties, name) && properties[name] !== value,
      );
      return differing.length > 0 ? [[object, new Map(differing)]] : [];
    });
    this.values = values;
    this.before = new Map(changed);
  }
}
