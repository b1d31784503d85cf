/** Where the charts of each featured game of the gallery are. The site's build fills this in: see `vite.precompiling.ts`. */
export const PRECOMPILED_URLS: ReadonlyMap<string, string> = new Map();
