import type { Variable } from '../model/query.ts';
import { isIncrease, type Access } from './accesses.ts';
import { allOf, different } from './claims.ts';
import type { Moment, Rehearsal } from './rehearsal.ts';
import { namesOf, quoted, shortList, type Finding } from './report.ts';
import type { Test } from './segments.ts';
import { isPossible } from './solver.ts';

/** How many triggers back an "every" is looked for. */
const LINKS = 8;

function forkIn(test: Test | undefined): Test | undefined {
  return !test || test.every ? test : forkIn(test.outer);
}

/** The same chain of steps, for another match of the variables. */
function again(rehearsal: Rehearsal, chain: Moment[], every: Variable[]): Moment | undefined {
  const [{ copy: first }] = chain;
  const isEarlier = (variable: Variable): boolean => every.every(({ id }) => variable.id < id);
  let reached = first?.opener;
  for (const { copy, step } of chain) {
    if (!reached || !copy || !step) return undefined;
    const given = (variable: Variable) =>
      copy === first && isEarlier(variable) ? copy.variable(variable) : undefined;
    reached = rehearsal.open(copy.segment, reached, reached.event, given)?.moments.get(step);
  }
  return reached;
}

/** "Every" makes a copy for each match. They race if each leads to its own value for one and the same property. */
export function raceAmongCopies(rehearsal: Rehearsal, write: Access): Finding | undefined {
  const { moment, property, owner, value, span } = write;
  if (!value || value.value !== undefined || isIncrease(write)) return undefined;
  const chain = [moment];
  while (!forkIn(chain[0].step?.test) && chain[0].copy && chain.length < LINKS)
    chain.unshift(chain[0].copy.opener);
  const fork = forkIn(chain[0].step?.test);
  // A loop orders its own writes, and what they trigger too if it waits in each round.
  const waits = chain[0].copy?.segment.steps.some(({ pause, test }) => pause && forkIn(test) === fork);
  if (fork?.inTurn && (chain.length === 1 || waits)) return undefined;
  const twin = fork?.every && again(rehearsal, chain, fork.every);
  const rival = twin?.event?.writes.find((each) => each.property === property && each.owner === owner);
  if (!fork || !twin || !rival?.value) return undefined;
  if (!isPossible(allOf(moment.condition, twin.condition, different(value, rival.value)))) return undefined;
  const rules = namesOf(chain.flatMap(({ copy }) => copy?.segment.chart ?? []));
  const message =
    `In ${shortList(rules)}, ${quoted(span)} happens once for each match of ${quoted(fork.span)}, ` +
    'each time with its own value, and nothing says which comes last. Pick one match, or add the values up with "increases by".';
  return { span, message, rules };
}
