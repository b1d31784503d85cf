import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { botStrength } from './bots.ts';
import { checker } from './checker.ts';
import { constructs } from './constructs.ts';
import { diagrams } from './diagrams.ts';
import { libraryParts } from './library.ts';
import { everyWordCounts } from './meaning.ts';
import { perftCounts } from './perft-counts.ts';
import { publishedExamples } from './published-examples.ts';
import { pgnRecords, sgfRecords } from './records.ts';
import { referenceBot } from './reference-bot.ts';
import { releasedRules, releasedSaves } from './released.ts';
import { draughts, houseRules } from './rulebooks.ts';
import { stateCounts } from './state-counts.ts';
import type { Verdict } from './verdict.ts';

type Suite = (sharedDir: string) => Verdict[] | Promise<Verdict[]>;

const SUITES: Record<string, Suite> = {
  constructs,
  checker,
  diagrams,
  'published examples': publishedExamples,
  'perft counts': perftCounts,
  ...libraryParts,
  'state counts': stateCounts,
  'PGN records': pgnRecords,
  'SGF records': sgfRecords,
  'released saves': releasedSaves,
  'released rule files': releasedRules,
  'house rules': houseRules,
  'draughts rulebook': draughts,
  'every word counts': everyWordCounts,
  'reference bot': referenceBot,
  bots: botStrength,
};

/** A suite that throws, or finds nothing to check, has failed. */
async function verdictsOf(name: string, suite: Suite, sharedDir: string): Promise<Verdict[]> {
  try {
    const verdicts = await suite(sharedDir);
    return verdicts.length > 0 ? verdicts : [{ name, passed: false, detail: 'There was nothing to check.' }];
  } catch (error) {
    return [{ name, passed: false, detail: String(error) }];
  }
}

const folder = process.argv.at(2);
if (folder === undefined || !existsSync(folder)) {
  console.error('Name the folder that holds conformance/ and data/, as in: npm run conformance -- ../shared');
  process.exit(1);
}

// Further words choose parts by name: "released" runs the two that have that word in theirs.
const words = process.argv.slice(3).map((word) => word.toLowerCase());
const isNamed = (name: string, word: string): boolean => name.toLowerCase().includes(word);
const unknown = words.find((word) => !Object.keys(SUITES).some((name) => isNamed(name, word)));
if (unknown !== undefined) {
  console.error(`No part is called "${unknown}". The parts are: ${Object.keys(SUITES).join(', ')}.`);
  process.exit(1);
}

const all: Verdict[] = [];
for (const [name, suite] of Object.entries(SUITES)) {
  if (words.length > 0 && !words.some((word) => isNamed(name, word))) continue;
  const verdicts = await verdictsOf(name, suite, resolve(folder));
  const failures = verdicts.filter(({ passed }) => !passed);
  for (const failure of failures) console.log(`FAILED ${failure.name}: ${failure.detail ?? ''}`);
  console.log(`${name}: ${verdicts.length - failures.length} of ${verdicts.length}`);
  all.push(...verdicts);
}
const failed = all.filter(({ passed }) => !passed).length;
console.log(`${all.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
