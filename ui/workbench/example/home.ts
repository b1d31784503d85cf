import type { Workspace } from '../workspace.ts';

/** For an opened folder that has no rule file yet. */
const NEW_FILE = 'played.lsc';

/** The file for a new example: one that can be saved if there is any, and by choice one that has examples. */
export function homeOf({ state: { running, activeFile, sources }, writable }: Workspace): string {
  const withExamples = running?.specification.examples.map(({ span }) => span.file).reverse() ?? [];
  const present = sources.map(({ file }) => file);
  const files = [...withExamples, activeFile, ...present].filter((file) => present.includes(file));
  return [...files, NEW_FILE].find((file) => writable.has(file)) ?? files[0];
}
