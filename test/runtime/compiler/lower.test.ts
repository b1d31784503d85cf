import { describe, expect, it } from 'vitest';
import { lower } from '../../../runtime/compiler/lower/lower.ts';
import * as cuts from '../../../runtime/forms/cuts.ts';
import { Layout } from '../../../runtime/forms/layout.ts';
import { programOf } from '../../support/programs.ts';

const { ACTIVE, PARKED, AFTER_TRIGGERED, IN_THE_END, TURN_ON } = cuts;
const GAME = 'The players are A and B. The player may wave.';

function lowered(rules) {
  const { analysis, charts } = programOf(rules);
  return lower(charts, new Layout(analysis, true)).charts;
}

const phases = (rules) => cuts.standingCuts(lowered(rules)[0]).map(({ phase }) => phase);

describe('lowering', () => {
  it('gives a cut before each message', () => {
    const [chart] = lowered('When the user knocks, the bell rings and the door opens.');
    expect(chart.cuts.map(({ span, phase }) => [span.text, phase])).toEqual([
      ['the user knocks', PARKED],
      ['the bell rings', ACTIVE],
      ['the door opens', ACTIVE],
    ]);
  });

  it('makes a test eager work, with no cut of its own', () => {
    const [{ opening, cuts: all }] = lowered(
      'When the user knocks, the count increases and if the count is 2, the bell rings.',
    );
    const { operations, from } = all[1].next;
    expect(all).toHaveLength(3);
    expect(opening.next.operations[opening.next.from].kind).toBe('wait');
    expect(operations[from]).toMatchObject({ kind: 'test', body: [{ kind: 'wait' }], otherwise: [] });
  });

  it('gives each kind of wait its phase', () => {
    expect(phases('When the user knocks, after that the bell rings.')).toEqual([AFTER_TRIGGERED, ACTIVE]);
    expect(phases(`${GAME} When the player waves, the turn passes.`)).toEqual([TURN_ON]);
    expect(phases(`${GAME} When the player waves, in the end the bell rings.`)).toEqual([IN_THE_END, ACTIVE]);
  });

  it('journals only the copies that can outlive a superstep', () => {
    const charts = lowered(`When the user knocks, the bell rings.
      When the user waves, 2 seconds elapse and the lamp glows.
      When the user pays and then the user pushes, the gate turns.`);
    expect(charts.map(({ lasting }) => lasting)).toEqual([false, true, true]);
  });

  it('gives offers and prohibitions no cuts', () => {
    expect(lowered(`${GAME} The player cannot wave if the player is B.`)).toEqual([]);
  });
});
