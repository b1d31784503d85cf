/** Where the charts of each game of the gallery are. The site's build fills this in: see `vite.precompiling.ts`. */
export const PRECOMPILED_URLS: ReadonlyMap<string, string> = new Map();
