import { expect, it } from 'vitest';
import { manyRules } from '../charts/graph/graphs.ts';
import { eventually, inBrowser, open, ruleFile } from './browser.ts';

async function openGraph(args, options) {
  const opened = await open(args, options);
  const { page } = opened;
  await page.getByRole('tab', { name: 'Graph' }).click();
  const graph = page.getByRole('group', { name: 'Dependency graph' });
  await graph.locator('.node').first().waitFor();
  return {
    ...opened,
    graph,
    node: (name) => graph.getByRole('button', { name, exact: true }),
    named: (selector) =>
      graph.locator(selector).evaluateAll((nodes) => nodes.map(({ dataset }) => dataset.name).sort()),
    view: () =>
      graph.locator('.sheet').evaluate(async ({ style }) => {
        // A change of size is noticed, and answered, at the end of the next frame.
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
        const { a: scale, e: x, f: y } = new DOMMatrix(style.transform);
        return { scale, x, y };
      }),
    async find(words) {
      await page.getByRole('searchbox').fill(words);
      await page.keyboard.press('Enter');
    },
  };
}

const BELLS = `
# Front
Press: when the user presses the button, the bell rings and the counter total increases.
Echo: when the bell rings, the horn sounds and the lamp colour changes to red.
# Back
Bark: when the horn sounds, the dog barks.
Twin: when the user kicks the door, the horn sounds and the lamp colour changes to blue.
Read: when the user taps the pad, if the counter total is 3, the fan spins.
`;

inBrowser('the graph view', () => {
  it('selects a chart, colours its neighbours and goes to its sentence', async () => {
    const { page, graph, node, named, find } = await openGraph(['chess']);
    await find('Resignation');
    await node('Resign').click();
    await eventually(() => named('.node.selected')).toEqual(['Resign']);
    expect(await named('.node.upstream')).toEqual(['user']);
    expect(await named('.node.downstream')).toEqual(['Resignation']);
    const fill = (name) =>
      node(name)
        .locator('.body')
        .evaluate((body) => getComputedStyle(body).fill);
    await eventually(() => Promise.all(['user', 'Resignation'].map(fill))).toEqual([
      'rgb(191, 219, 254)',
      'rgb(251, 207, 232)',
    ]);
    expect(await graph.locator('.bar:visible').count()).toBe(2);
    expect(await graph.locator('.topic.lit text').allTextContents()).toEqual(['resigns', 'resigns']);
    await page.locator('.cm-line', { hasText: 'a player may resign' }).waitFor();

    await page.getByRole('button', { name: 'Enlarge' }).click();
    await page.getByRole('group', { name: 'Depended on by' }).getByRole('button').click();
    await eventually(() => page.getByRole('group', { name: 'Unified with' }).innerText()).toBe('Checkmate');
    expect(await named('.node.upstream')).toEqual(['Resign']);
    await page.getByRole('tab', { name: 'Chart' }).click();
    await eventually(() => page.getByRole('combobox', { name: 'Chart' }).inputValue()).toBe('Resignation');
  });

  it('names every neighbour on a laptop screen, counts those that a filter hides, and says why', async () => {
    const { page, button, find } = await openGraph(['chess'], { viewport: { width: 1366, height: 768 } });
    const panel = page.getByRole('region', { name: 'Neighbours of the selected chart' });
    const names = (group) => panel.getByRole('group', { name: group }).getByRole('button').allInnerTexts();
    const outOfSight = () =>
      panel.evaluate((section) => {
        const { bottom, right } = section.getBoundingClientRect();
        return [...section.querySelectorAll('button')]
          .map((each) => each.getBoundingClientRect())
          .filter((box) => !box.width || box.bottom > Math.min(bottom, innerHeight) || box.right > right)
          .length;
      });
    for (const name of ['Checkmate', 'Move', 'KnightMove']) {
      await find(name);
      await panel.locator('b').getByText(name, { exact: true }).waitFor();
      expect(await outOfSight()).toBe(0);
    }
    expect(await names('Depends on')).toEqual(['user', 'OwnPiece']);
    await panel.getByText('4 more hidden by the data filter').waitFor();
    await button('Show the hidden neighbours').click();
    await eventually(() => names('Depends on')).toHaveLength(6);
    await panel.getByLabel('Why').check();
    await panel.getByText('but OwnPiece says “you may not land on').waitFor();
  });

  it('filters edges, ignores arguments, collapses clusters and follows edits', async () => {
    const { page, graph, button, node, named, find } = await openGraph([ruleFile(BELLS)]);
    const topics = async (kind) => (await graph.locator(`.topic.${kind} text`).allTextContents()).sort();
    expect([await topics('data'), await topics('unified')]).toEqual([[], ['sounds']]);
    await page.getByRole('checkbox', { name: 'data' }).check();
    await eventually(() => topics('data')).toEqual(['the counter total']);
    await page.getByRole('checkbox', { name: 'causal' }).uncheck();
    await eventually(() => topics('causal')).toEqual([]);

    await page.getByText('Options').click();
    await page.getByLabel('Ignore arguments').check();
    await eventually(() => graph.locator('.topic.unified title').allTextContents()).toEqual([
      expect.stringContaining('the lamp colour'),
    ]);
    await page.getByLabel('Cluster by section').check();
    await node('Collapse Back').waitFor();
    await button('Collapse all').click();
    await eventually(() => named('.node')).toEqual(['Back (3)', 'Front (2)', 'Outside (1)']);
    await node('Expand Front').click();
    await eventually(() => named('.node')).toEqual(['Back (3)', 'Echo', 'Outside (1)', 'Press']);

    await find('dog barks');
    await eventually(() => named('.node.selected')).toEqual(['Bark']);
    await find('twin');
    await page.getByLabel('Neighbours only').check();
    await eventually(() => named('.node')).toEqual(['Echo', 'Twin']);
    await page.getByLabel('Neighbours only').uncheck();

    await page.getByRole('textbox', { name: /^Rules in/ }).press('Control+End');
    await page.keyboard.insertText('Late: when the dog barks, the cat hides.');
    await eventually(() => named('.node')).toContain('Late');
  });

  it('pans and zooms by mouse and by keyboard, and starts large enough to read', async () => {
    const { page, graph, node, named, view } = await openGraph(['chess'], { reducedMotion: 'reduce' });
    const start = await view();
    const size = await node('Resign')
      .locator('text')
      .evaluate((text) => parseFloat(getComputedStyle(text).fontSize));
    expect(size * start.scale).toBeGreaterThan(9.5);

    const { x, y } = await graph.boundingBox();
    await page.mouse.move(x + 200, y + 150);
    await page.mouse.down();
    await page.mouse.move(x + 200, y + 50, { steps: 3 });
    await page.mouse.up();
    expect((await view()).y).toBeCloseTo(start.y - 100);
    await page.mouse.wheel(0, -300);
    await eventually(async () => (await view()).scale).toBeGreaterThan(start.scale);

    await node('Resign').focus();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
    await eventually(() => named('.node.selected')).toEqual(['Resignation']);
    const before = await view();
    await page.keyboard.press('Shift+ArrowUp');
    expect((await view()).y).toBeCloseTo(before.y + 60);
    await page.keyboard.press('+');
    expect((await view()).scale).toBeGreaterThan(before.scale);
    await page.keyboard.press('0');
    const { width, height } = await graph.boundingBox();
    const whole = await graph.locator('svg').boundingBox();
    expect([whole.width <= width, whole.height <= height]).toEqual([true, true]);
  });

  it('pinches on a phone, where a second tap goes to the sentence', async () => {
    const phone = {
      viewport: { width: 390, height: 800 },
      hasTouch: true,
      isMobile: true,
      reducedMotion: 'reduce',
    };
    const { page, graph, node, named, view } = await openGraph(['chess'], phone);
    await node('KingMove').tap();
    await eventually(() => named('.node.selected')).toEqual(['KingMove']);
    expect(await graph.isVisible()).toBe(true);

    const start = await view();
    const touch = await page.context().newCDPSession(page);
    const send = (type, ...xs) =>
      touch.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x) => ({ x, y: 200 })) });
    await send('touchStart', 145, 245);
    await send('touchMove', 135, 255);
    await send('touchMove', 120, 270);
    await send('touchEnd');
    await eventually(async () => (await view()).scale).toBeCloseTo(start.scale * 1.5);
    await node('KingMove').tap();
    await page.locator('.cm-line', { hasText: 'a king moves one square' }).waitFor();
  });

  it.each([
    ['no-preference', 5],
    ['reduce', 0],
  ])('marks the charts that fire, and with motion "%s" flashes %i', async (reducedMotion, flashes) => {
    const before = (page) =>
      page.addInitScript(() => {
        const { animate } = Element.prototype;
        window.flashes = 0;
        Element.prototype.animate = function (...args) {
          if (this.matches('.node .body')) window.flashes++;
          return animate.apply(this, args);
        };
      });
    const { page, click, named } = await openGraph(['chess'], { reducedMotion, before });
    await click('e2 e4');
    await eventually(() => named('.node.fired')).toEqual(['DoubleStep', 'Move', 'Moved', 'Quiet', 'Skip']);
    expect(await page.evaluate(() => window.flashes)).toBe(flashes);
  });

  it('draws 500 charts once, however they are selected and fire', async () => {
    const { page, graph, named, find } = await openGraph([ruleFile(manyRules(500))]);
    expect(await graph.locator('.node').count()).toBe(501);
    const picture = await graph.locator('svg').elementHandle();
    await find('R481');
    await eventually(() => named('.node.downstream')).toEqual(['R483', 'R484']);
    await page.getByRole('button', { name: /presses key0$/i }).click();
    await eventually(() => named('.node.fired')).toContain('R0');
    expect(await picture.evaluate((svg) => svg.isConnected)).toBe(true);
  });

  it('keeps markup in sections and sentences as text', async () => {
    const markup = '<img src=x onerror=alert(1)></text><script>';
    const rules = `# ${markup}\nSay: when the user taps the pad, the sign text changes to "${markup}".`;
    const { page, graph, node } = await openGraph([ruleFile(rules)]);
    await page.getByText('Options').click();
    await page.getByLabel('Cluster by section').check();
    await page.keyboard.press('Escape');
    expect(await node('Say').locator('title').textContent()).toContain(markup);
    await node(`Collapse ${markup}`).click();
    await node(`Expand ${markup}`).waitFor();
    expect(await graph.locator('img, script').count()).toBe(0);
  });
});
