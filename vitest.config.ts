import { defineConfig } from 'vitest/config';

const NEED_THE_BUILD = ['test/cli/**/*.test.ts', 'test/browser/**/*.test.ts'];
const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...patience, name: 'source', include: ['test/**/*.test.ts'], exclude: NEED_THE_BUILD } },
      { test: { ...patience, name: 'built', include: NEED_THE_BUILD, globalSetup: 'test/build-first.ts' } },
    ],
  },
});
