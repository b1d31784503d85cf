import { parentPort, workerData } from 'node:worker_threads';
import { referee, type RuleSet } from '../server/matches/referee.ts';

/** The script that `playout serve` runs in a thread for each rule set. */

const rules = workerData as RuleSet;
const host =
  rules.hostFile === undefined ? {} : await (await import('./load-host.ts')).loadHost(rules.hostFile);
if (parentPort) referee(parentPort, rules, host);
