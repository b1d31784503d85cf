import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

async function debug(args) {
  const opened = await open(args);
  const { page } = opened;
  await page.getByRole('tab', { name: 'Debugger' }).click();
  const view = page.locator('playout-debugger');
  const squeezed = async (locator) =>
    (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
  const control = (name) => view.getByRole('button', { name, exact: true });
  await control('Pause').waitFor();
  return {
    ...opened,
    view,
    control,
    mode: () => squeezed(view.locator('.mode')).then(String),
    trace: () => squeezed(view.locator('.superstep')),
    step: () => squeezed(view.locator('[aria-current=step] > .line')).then(String),
    listed: (name) => squeezed(view.getByRole('region', { name }).getByRole('listitem')),
    values: () => squeezed(page.getByRole('region', { name: 'Values' }).getByRole('listitem')),
  };
}

inBrowser('the debugger', () => {
  it('lists each superstep, refused ones too, from before it was opened, and leads to a sentence', async () => {
    const { page, click, status, notice } = await open(['tic-tac-toe']);
    await click('b2');
    await eventually(status).toContain('O');
    await click('b2');
    await eventually(notice).toContain('Offer');
    await page.getByRole('tab', { name: 'Debugger' }).click();
    const rows = page.getByRole('list', { name: 'Trace' }).locator('.superstep');
    await eventually(() => rows.allInnerTexts()).toEqual([
      expect.stringMatching(/X marks b2\s+b2's mark changes to X\s+Mark\s+the turn passes to O\s+Mark/),
      expect.stringMatching(/O marks b2\s+refused\s+Offer/),
    ]);
    await rows.getByRole('button', { name: 'Mark', exact: true }).first().click();
    await eventually(() => page.locator('playout-rule-list [aria-current=true]').innerText()).toContain(
      'Mark',
    );
  });

  it('holds a move at a breakpoint, steps both ways, and plays it only on Continue', async () => {
    const { click, control, label, mode, step, moves, status } = await debug(['chess']);
    await control('Breakpoint on Skip').click();
    await click('e2 e4');
    await eventually(mode).toBe('Stopped at Skip.');
    await eventually(step).toContain('the skipped square changes to e3');
    expect([await label('e4'), await status(), await moves()]).toEqual([
      'e4, white pawn',
      "White's turn",
      [],
    ]);
    await control('Back').click();
    await control('Back').click();
    await eventually(() => label('e4')).toBe('e4, empty');
    await control('Step').click();
    await eventually(() => label('e4')).toBe('e4, white pawn');
    await control('Continue').click();
    await eventually(mode).toBe('Stopped at Skip.');
    await control('Continue').click();
    await eventually(moves).toEqual(['e4']);
    await click('e7 e5');
    await control('Drop').click();
    await eventually(() => label('e7')).toBe('e7, black pawn');
    expect(await moves()).toEqual(['e4']);
  });

  it('marks in the chart the message at which a breakpoint stopped', async () => {
    const { page, click, control, mode } = await debug(['chess']);
    const marked = () => page.locator('playout-chart .figure[aria-current=step]').allTextContents();
    await control('Breakpoint on Skip').click();
    await click('g1 f3');
    await eventually(mode).toBe('Stopped at Skip.');
    await page.getByRole('tab', { name: 'Chart' }).click();
    await eventually(marked).toEqual([expect.stringContaining('nothing')]);
  });

  it('holds the moves that an offer makes, and stops at the rule that refuses one', async () => {
    const { view, click, control, mode, moves } = await debug(['chess']);
    await control('Breakpoint on KnightMove').click();
    await click('e2 e4');
    await eventually(moves).toEqual(['e4']);
    await click('g8 f6');
    await eventually(mode).toBe('Stopped at KnightMove.');
    await control('Drop').click();
    await control('Breakpoint on KnightMove').click();
    await control('Breakpoint on KingSafety').click();
    await click('f7 f6');
    await eventually(mode).toBe('Stopped at KingSafety.');
    await control('Breakpoint on KingSafety').click();
    await control('Continue').click();
    await eventually(moves).toEqual(['e4', 'f6']);
    await click('d1 h5');
    await eventually(moves).toHaveLength(3);
    await control('Breakpoint on KingSafety').click();
    await click('a7 a6');
    await eventually(mode).toBe('Stopped at KingSafety.');
    await eventually(() => view.locator('.wrong').innerText()).toContain(
      'Refused: Black moves from a7 to a6',
    );
  });

  it('goes back to an earlier superstep, and plays on from there', async () => {
    const { click, view, control, label, moves, mode } = await debug(['chess']);
    for (const [index, move] of ['e2 e4', 'e7 e5', 'g1 f3'].entries()) {
      await click(move);
      await eventually(moves).toHaveLength(index + 1);
    }
    await view.getByRole('button', { name: "White's pawn moves from e2 to e4" }).click();
    await eventually(() => label('e5')).toBe('e5, empty');
    expect(await label('e4')).toBe('e4, white pawn');
    expect(await mode()).toContain('takes back 2 later supersteps');
    await control('Close').click();
    await eventually(() => label('f3')).toBe('f3, white knight');
    await view.getByRole('button', { name: "White's pawn moves from e2 to e4" }).click();
    await control('Play on from here').click();
    await eventually(moves).toEqual(['e4']);
    await click('c7 c5');
    await eventually(moves).toEqual(['e4', 'c5']);
  });

  it('steps from beside the board while the chart is shown', async () => {
    const { page, click, control, label, moves } = await debug(['chess']);
    await control('Pause').click();
    await click('e2 e4');
    await control('Drop').waitFor();
    await page.getByRole('tab', { name: 'Chart' }).click();
    const play = page.getByRole('region', { name: 'Play' });
    await play.getByRole('button', { name: 'Step', exact: true }).click();
    await eventually(() => label('e4')).toBe('e4, white pawn');
    expect(await moves()).toEqual([]);
    await play.getByRole('button', { name: 'Continue' }).click();
    await eventually(moves).toEqual(['e4']);
  });

  it('steps through both halves of a move that pauses for the player', async () => {
    const { page, click, control, step, moves } = await debug([
      'chess',
      '--position',
      '8/P6k/8/8/8/8/8/K7 w - - 0 1',
    ]);
    await control('Pause').click();
    await click('a7 a8');
    await eventually(step).toContain('White moves from a7 to a8');
    await control('Continue').click();
    await control('Pause').click();
    await page.getByRole('dialog').getByRole('button', { name: 'rook' }).click();
    await eventually(step).toContain('White chooses a rook');
    await control('Continue').click();
    await eventually(moves).toEqual(['a8=R']);
  });

  it('shows what is enabled and blocked, and sends the message that is chosen', async () => {
    const { button, control, listed, values, step } = await debug([
      ruleFile(`
Red:  when the user starts, the lamp colour changes to red.
Blue: when the user starts, the lamp colour changes to blue.
Ring: when the user starts, the bell may ring.
Hush: the bell cannot ring.`),
    ]);
    await control('Pause').click();
    await button('The user starts').click();
    await eventually(() => listed('Enabled')).toEqual([
      'the lamp colour changes to red Red',
      'the lamp colour changes to blue Blue',
    ]);
    expect(await listed('Blocked')).toEqual([expect.stringMatching(/the bell rings blocked by ?Hush.*Ring/)]);
    await control('Send next: the lamp colour changes to blue').click();
    await eventually(step).toContain('blue');
    await eventually(values).toEqual(['lamp colour blue']);
    await control('Continue').click();
    await control('Pause').waitFor();
    await eventually(values).toEqual(['lamp colour red']);
  });

  it('switches a rule off and on again', async () => {
    const { view, click, status, page } = await debug(['tic-tac-toe']);
    for (const [index, square] of ['a1', 'b1', 'a2', 'b2', 'a3'].entries()) {
      await click(square);
      await eventually(() => page.getByRole('list', { name: 'Moves' }).getByRole('listitem').count()).toBe(
        index + 1,
      );
    }
    await eventually(status).toContain('X won');
    await view.getByRole('switch', { name: 'Rule Win' }).click();
    await eventually(status).not.toContain('won');
    await view.getByRole('switch', { name: 'Rule Win' }).click();
    await eventually(status).toContain('X won');
  });

  it('stops at a rule that the clock sets off, and time then stands still', async () => {
    const { page, control, mode, step, values } = await debug(['watch']);
    await control('Breakpoint on Second').click();
    await eventually(mode).toContain('Stopped at Second');
    await eventually(step).toContain('the watch second increases by 1');
    await control('Breakpoint on Second').click();
    await control('Step').click();
    await eventually(mode).toContain('Paused');
    const before = await values();
    await page.getByRole('button', { name: 'Start time' }).waitFor();
    await control('Continue').click();
    await eventually(values).not.toEqual(before);
  });

  it('reaches any step of a huge superstep, and a breakpoint at its far end', async () => {
    const { view, button, control, values, mode } = await debug([
      ruleFile(`
Count: when the user starts, as long as the total is less than 3000, the total increases; the bell rings.
Bark:  when the bell rings, the dog barks.`),
    ]);
    await control('Breakpoint on Bark').click();
    await button('The user starts').click();
    await eventually(mode).toBe('Stopped at Bark.');
    await eventually(values).toEqual(['system total 3000']);
    await view.getByRole('slider').fill('1235');
    await eventually(values).toEqual(['system total 1234']);
    expect(await view.getByRole('list', { name: 'Steps' }).locator('> li').count()).toBeLessThanOrEqual(60);
  });

  it('shows a long history a page at a time', async () => {
    const { view, button, control, trace, values } = await debug([
      ruleFile('Count: when the user taps, the total increases.'),
    ]);
    await button('The user taps').evaluate((element) => {
      for (let count = 0; count < 200; count++) element.click();
    });
    await eventually(async () => (await trace()).at(-1)).toMatch(/^200/);
    expect(await trace()).toHaveLength(30);
    await control('First').click();
    await view.getByRole('button', { name: /^3 ?The user taps/ }).click();
    await eventually(values).toEqual(['system total 2']);
  });
});
