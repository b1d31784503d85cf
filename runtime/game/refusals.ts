import type { Chart } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import { withArticle } from '../../charts/model/wording.ts';
import type { Site } from '../forms/cuts.ts';
import type { Encoded, Refusal, RefusalKind } from './events.ts';
import type { Machine } from '../machine.ts';
import type { Objects } from './objects.ts';
import type { Miss } from './near-miss.ts';
import { CROWDED, DEADLOCK, ENDLESS, FORBIDDEN, HOST_FAILED, UNMET } from '../machine/scheduler.ts';
import type { Failure } from '../machine/transactions.ts';

/** Refusals in the author's words. */

const LOOP_ADVICE = 'A loop goes on before the rules that it sets off, unless it says "and after that".';

export function quote({ text }: Span): string {
  return `"${text.replace(/\/\/.*/g, '').replace(/\s+/g, ' ')}"`;
}

export function refusal(kind: RefusalKind, message: string, charts: Chart[] = [], part?: Span): Refusal {
  const rules = [...new Set(charts.map(({ name }) => name))];
  return {
    kind,
    rule: rules[0] ?? null,
    rules,
    message,
    ...(charts.length > 0 && { sentence: charts[0].span }),
    ...(part && { part }),
  };
}

export function siteOf({ prepared }: Machine, site: number): Site | undefined {
  return prepared.lowered.sites[site - 1];
}

/** Whether a site is a copy's place, which holds back what is out of turn, rather than a prohibition. */
export function isAtCut({ prepared }: Machine, site: number): boolean {
  return prepared.lowered.cuts.some((cut) => cut.site === site);
}

export function failureRefusal(
  machine: Machine,
  { kind, site, against }: Failure,
  hostError: string,
): Refusal {
  const [at, other] = [siteOf(machine, site), siteOf(machine, against)];
  if (kind === ENDLESS || kind === CROWDED) {
    const sites = [...(kind === ENDLESS ? machine.scheduler.witnesses : [site])].sort(
      (one, next) => one - next,
    );
    const charts = sites.flatMap((each) => siteOf(machine, each)?.chart ?? []);
    const names = listed([...new Set(charts.map(({ name }) => name))]);
    if (kind === CROWDED) {
      const message = `Too many copies of rules are alive at once${names && `, set off by ${names}`}: the limits are ${LIMITS.liveCopies.toLocaleString('en')} copies, and ${LIMITS.visits.toLocaleString('en')} offers of an event to them in one superstep. Nothing has changed. ${LOOP_ADVICE}`;
      return refusal('copy-limit', message, charts);
    }
    const message = `The rules never settle: ${names} went on for ${LIMITS.steps.toLocaleString('en')} steps. Nothing has changed. Add a test that ends the cycle.`;
    return refusal('step-limit', message, charts);
  }
  if (!at)
    return refusal(
      kind === HOST_FAILED ? 'host' : 'undefined',
      kind === HOST_FAILED ? hostError : 'That would give a number that is not finite, or out of its range.',
    );
  const { chart, span } = at;
  switch (kind) {
    case FORBIDDEN: {
      const why = isAtCut(machine, site)
        ? `is waiting at ${quote(span)}, so this is out of turn`
        : `forbids it: ${quote(chart.span)}`;
      return refusal('forbidden', `${chart.name} ${why}.`, [chart], span);
    }
    case UNMET:
      return refusal('unmet', `${chart.name} is not met: ${quote(chart.span)}.`, [chart], span);
    case DEADLOCK: {
      const blocker = other
        ? `${other.chart.name} ${isAtCut(machine, against) ? 'has it in a different order, and is waiting at' : 'forbids it:'} ${quote(other.span)}`
        : 'it is held back';
      return refusal(
        'deadlock',
        `Deadlock: ${chart.name} requires ${quote(span)}, but ${blocker}. Nothing has changed.`,
        other ? [chart, other.chart] : [chart],
        span,
      );
    }
    case HOST_FAILED:
      return refusal('host', `${chart.name} failed at ${quote(span)}: ${hostError}`, [chart], span);
    default:
      return refusal(
        'undefined',
        `${chart.name} cannot do ${quote(span)}: there is no such Square, or the number is not finite, or out of its range.`,
        [chart],
        span,
      );
  }
}

export function missRefusal(objects: Objects, miss: Miss | undefined, event: Encoded, text: string): Refusal {
  if (!miss || miss.offer.chart.kind === 'universal' || miss.offer.chart.kind === 'prohibition') {
    const instead = miss ? ` The nearest that one listens for is ${quote(miss.offer.message.span)}.` : '';
    return refusal('not-offered', `No rule offers or listens for "${text}".${instead}`);
  }
  const { offer, part, definition, misfit, bindings, blocker, others } = miss;
  const { model } = objects.layout;
  if (others && !model.hides) {
    const message = `It is ${objects.name(event.args[0])}'s turn, and ${objects.name(others.object)} is ${objects.name(others.owner)}'s.`;
    return refusal('not-your-turn', message, [offer.chart], part);
  }
  const { chart, signature } = offer;
  const nearest = `No rule offers this. The nearest is ${chart.name}: ${quote(chart.span)}.`;
  if (misfit)
    return refusal(
      'not-offered',
      `${nearest} "${objects.name(event.args[misfit.slot])}" is not ${withArticle(misfit.wanted)}.`,
      [chart],
    );
  const decode = (stored: number): string =>
    String(objects.decode(stored, signature.slots[event.args.indexOf(stored)].type));
  const where = bindings.map(
    ([name, stored]) =>
      `${name} is ${name.startsWith('the ') && model.pieces.some((kind) => `the ${kind.name}` === name) ? 'on ' : ''}${decode(stored)}`,
  );
  const failing = part
    ? ` It fails at ${quote(part)}${where.length > 0 ? `, where ${listed(where)}` : ''}.`
    : '';
  const obstacle =
    blocker && !model.hides ? ` ${pieceText(objects, objects.name(blocker))} is in the way.` : '';
  return {
    ...refusal('not-offered', nearest + failing + obstacle, [chart], part),
    ...(definition && { definition }),
  };
}

function pieceText(objects: Objects, square: string): string {
  const owner = objects.get(square, PIECE_OWNER);
  return `${owner === null ? 'The' : `${owner}'s`} ${objects.get(square, PIECE_KIND)} on ${square}`;
}
