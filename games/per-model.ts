import type { Model } from '../index.ts';

/** Works something out once for each model. A notation is asked for it at every move. */
export function perModel<Found>(find: (model: Model) => Found): (model: Model) => Found {
  const known = new WeakMap<Model, Found>();
  return (model) => {
    let found = known.get(model);
    if (found === undefined) known.set(model, (found = find(model)));
    return found;
  };
}
