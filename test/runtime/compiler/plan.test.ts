import { describe, expect, it } from 'vitest';
import { programOf } from '../../support/programs.ts';

const BOARD = `The board is a grid of 6 by 6 Squares.
The players are A and B.
The pieces are scout and tower.`;

/** Where the values of an offer's lifelines come from, outermost loop first. A "?" is a test. */
function loopsOf(offer, optimisations = {}) {
  const { planner, offers } = programOf(`${BOARD}\n${offer}`, { optimisations }).engine.machine.prepared;
  const { binds, where } = offers[0].message;
  const said = (plan) => {
    if (plan.kind === 'solved') return [];
    if (plan.kind === 'branch') return [plan.branches.map(said)];
    return [plan.kind === 'filter' ? '?' : plan.source.kind, ...said(plan.next)];
  };
  return said(planner.plan(binds, [], where, []));
}

const STEP = 'The player may move their scout to any empty Square next to it.';

describe('planning', () => {
  it('starts from what is rare, and follows a relation from what is bound', () => {
    expect(loopsOf(STEP, { sets: false })).toEqual(['index', 'relation', '?']);
  });

  it('takes the tests of a Square into one set', () => {
    expect(loopsOf(STEP)).toEqual(['set', 'set']);
  });

  it('scans and tests when it is switched off', () => {
    expect(loopsOf(STEP, { plan: false })).toEqual(['scan', '?', 'scan', '?']);
  });

  it('takes a value from an equality, with no loop', () => {
    expect(loopsOf('The player may mark a Square S if S is c3.', { sets: false })).toEqual(['equal']);
  });

  it('searches for nothing that contradicts itself', () => {
    expect(loopsOf('The player may mark a Square S if S holds a scout and S holds a tower.')).toEqual([[]]);
  });
});
