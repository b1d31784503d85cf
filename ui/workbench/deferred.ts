/**
 * Parts of the library that a worker needs for the tools but not for play, such as the compiler's direct path.
 * The site's build leaves them out of the worker's first script, and adds here a way to fetch each: see `vite.slimming.ts`.
 */
export const deferred: (() => Promise<void>)[] = [];

export async function loadDeferred(): Promise<void> {
  await Promise.all(deferred.map((load) => load()));
}
