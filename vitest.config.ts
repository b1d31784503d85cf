import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const EVERY_TEST = ['test/**/*.test.ts'];
const NEED_THE_BUILD = ['test/{cli,browser}/**/*.test.ts'];
/** These replace modules or globals. */
const NEED_A_PROCESS = ['test/{server,ui}/**/*.test.ts'];

/** Long runs over generated programs and random games, large inputs, servers, and most pages in a browser. */
const SLOW_SOURCE = [
  'test/charts/checks/{bundled-games,race-property,scale}.test.ts',
  'test/charts/graph/{graph,truth}.test.ts',
  'test/games/{chess-oracle,go-reference-bot,lockstep,records-fuzz,sgf-export,systems}.test.ts',
  'test/grammar/meaning-whole.test.ts',
  'test/oracle/!(semantics).test.ts',
  'test/runtime/{direct-code,newcomer-programs,optimisations,sight,square-sets,search/best,search/best-bundled,search/bots,search/diff,verify/cover,verify/oracle}.test.ts',
];
const SLOW_BUILT = [
  'test/browser/!(chess|editor-text|embedded-board).test.ts',
  'test/cli/{client,diff,gtp,limits,naval-use-cases,package,playtest,regress,serve,serve-*,train}.test.ts',
];

function project(
  name: string,
  include: string[],
  exclude: string[],
  more = {},
): TestProjectInlineConfiguration {
  return { test: { name, include, exclude, testTimeout: 60_000, hookTimeout: 60_000, ...more } };
}

const afterBuilding = { globalSetup: 'test/build-first.ts' };

/** `--mode quick` and `--mode slow` share the tests out between them. With neither, all are run. */
const BY_MODE: Record<string, TestProjectInlineConfiguration[]> = {
  test: [project('source', EVERY_TEST, NEED_THE_BUILD), project('built', NEED_THE_BUILD, [], afterBuilding)],
  quick: [
    // Files share a process, so that the library is loaded and warmed up once.
    project('source', EVERY_TEST, [...NEED_THE_BUILD, ...NEED_A_PROCESS, ...SLOW_SOURCE], { isolate: false }),
    project('isolated', NEED_A_PROCESS, SLOW_SOURCE),
    project('built', NEED_THE_BUILD, SLOW_BUILT, afterBuilding),
  ],
  slow: [project('source', SLOW_SOURCE, []), project('built', SLOW_BUILT, [], afterBuilding)],
};

export default defineConfig(({ mode }) => ({ test: { maxWorkers: '100%', projects: BY_MODE[mode] } }));
