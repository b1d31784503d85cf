import { expect, it } from 'vitest';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';
import { marking } from './marking.ts';

const markingOn = (board) => ruleFile(marking().replace('a grid of 3 by 3 Squares', board));

inBrowser('boards of each kind', () => {
  it('fits Go of 19 by 19 in the window, with its button to pass, and plays to a count', async () => {
    const { page, click, button, label, status } = await open(['go', '--set', 'size=19']);
    await click('t18 t19 s19');
    expect(await label('t19')).toBe('t19, empty');
    const { y, height } = await button('White passes').boundingBox();
    expect(y + height).toBeLessThan(page.viewportSize().height);
    await button('White passes').click();
    await button('Black passes').click();
    expect(await status()).toContain('Black won');
  });

  it('drops a disc to the foot of the column that is clicked', async () => {
    const { click, labelled, status } = await open(['connect-four']);
    await click('d6 e1 d1 e4 d3 e6 d2');
    expect([await labelled('red disc'), await status()]).toEqual([
      ['d1', 'd2', 'd3', 'd4'],
      'Game Over: Red won',
    ]);
  });

  it('marks the moves of Reversi, and turns discs over', async () => {
    const { click, labelled } = await open(['reversi']);
    const moves = await labelled('legal move');
    expect(moves).toHaveLength(4);
    await click(moves[0]);
    expect([(await labelled('black disc')).length, (await labelled('white disc')).length]).toEqual([4, 1]);
  });

  it('takes a click in the corner of a hexagon, and the arrows keep to a board with corners cut', async () => {
    const { page, square, moves, rest } = await open([markingOn('a hexagon of 3 Squares a side')]);
    const { width, height } = await square('c3').boundingBox();
    await square('c3').click({ position: { x: width / 2, y: height * 0.92 } });
    for (const key of ['Home', 'ArrowDown', 'Enter']) await page.keyboard.press(key).then(rest);
    expect(await moves()).toEqual(['Red marks c3', 'Blue marks b2']);
  });

  it('shows the numbers on a ring, and goes round it by keyboard', async () => {
    const rules = `The board is a ring of 6 Pits.
      The players are North and South.
      A Pit has a count, which is a number, initially 4.
      A Pit shows its count.
      Take: the player may empty any Pit.
      Taken: when the player empties any Pit P, P's count changes to 0 and the turn passes.`;
    const { page, click, labelled, square, rest } = await open([ruleFile(rules)]);
    await click('Pit1');
    for (const key of ['ArrowLeft', 'Enter']) await page.keyboard.press(key).then(rest);
    expect([await labelled(', 0'), await square('Pit2').locator('text').textContent()]).toEqual([
      ['Pit1', 'Pit6'],
      '4',
    ]);
  });

  it('lists only the end of a long game, and earlier moves on request', async () => {
    const rules = marking().replace(' whose mark is nothing', '');
    const { page, click, button, moves } = await open([ruleFile(rules)]);
    await page.locator('playout-board').evaluate(({ session }) => {
      const move = { events: [{ verb: 'marks', args: { object: 'a1' } }], choices: [] };
      session.open({}, { moves: Array.from({ length: 5000 }, () => move) });
    });
    await click('b2');
    // The list begins with a whole round.
    const listed = await moves();
    expect([listed.length, listed.at(-1), await page.getByText('2501.').count()]).toEqual([
      301,
      'Red marks b2',
      1,
    ]);
    await button('Earlier moves').click();
    await eventually(moves).toHaveLength(601);
  });
});
