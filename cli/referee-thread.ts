import { parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { referee, type RuleSet } from '../server/matches/referee.ts';

/** The script that `playout serve` runs in a thread for each rule set. */

const rules = workerData as RuleSet;
const host =
  rules.hostFile === undefined ? {} : await (await import('./load-host.ts')).loadHost(rules.hostFile);
if (parentPort) expose(referee(rules, host), nodeEndpoint(parentPort));
