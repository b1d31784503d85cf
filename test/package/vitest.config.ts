import { defineConfig } from 'vitest/config';

/** These tests install from the registry, so `npm test` leaves them to `npm run test:package`. */
export default defineConfig({
  test: { include: ['test/package/installed.ts'], testTimeout: 120_000, hookTimeout: 600_000 },
});
