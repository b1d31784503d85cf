import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { restore } from '../../index.ts';
import { playAll, serve, terminal } from '../cli/match-server.ts';
import { eventually, inBrowser, newContext, open } from './browser.ts';

/** Opens the server's page in a new tab of one browser, under a name. */
async function tabs(server) {
  const context = await newContext({ reducedMotion: 'reduce' });
  const errors = [];
  context.on('weberror', (error) => errors.push(String(error.error())));
  context.setDefaultTimeout(40_000);
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return async (name, url = server.url.href) => {
    const page = await context.newPage();
    await page.goto(url);
    await page.getByLabel('Your name').fill(name);
    await page.keyboard.press('Enter');
    const square = (at) => page.locator(`[role=gridcell][aria-label^="${at},"]`);
    return {
      page,
      click: async (...squares) => {
        for (const at of squares) await square(at).click();
      },
      label: (at) => square(at).getAttribute('aria-label'),
      press: (label) =>
        page
          .locator('button')
          .filter({ hasText: new RegExp(`^\\s*${label}\\s*$`) })
          .first()
          .click(),
      start: (title) => page.getByLabel(`Start ${title}`).click(),
      reads: (text) => page.getByText(text).first().waitFor(),
    };
  };
}

inBrowser('the match page', () => {
  it('plays the naval battle in two pages, through a save, a restart of the server and a resume', async () => {
    const server = await serve(['naval', '--seed', '1']);
    const tab = await tabs(server);
    const ann = await tab('Ann');
    await ann.reads('You have no saved game. Start a new game.');
    await ann.start('Naval battle');
    await ann.reads('Waiting for an opponent to join.');
    const bob = await tab('<img src=x>');
    await bob.press('Join');
    await ann.reads('You are Red, against <img src=x>.');
    await bob.reads('It is not your turn: Ann is to move.');
    expect([await ann.label('b11'), await bob.label('b11')]).toEqual([
      expect.stringContaining('RedCruiser1'),
      'b11, fog',
    ]);
    expect(await bob.page.locator('[aria-label=Orders] button:enabled').count()).toBe(0);

    await ann.click('c19');
    await ann.press('Immerses a mine.*');
    await ann.click('c20');
    await ann.reads('RedSweeper2 has immersed a mine at c20.');
    await bob.reads('It is your turn.');
    await bob.press('Save');
    await ann.reads('<img src=x> saved the game.');

    await server.kill();
    await ann.reads('The connection is lost.');
    await server.restart();
    await bob.page.reload();
    await bob.press('Resume');
    await bob.reads('Waiting for Ann to join.');
    await ann.press('Join');
    await bob.reads('It is your turn.');
    await eventually(() => ann.label('c20')).toContain('mine');
    expect(await bob.label('c20')).toBe('c20, fog');

    await bob.press('BlueCruiser1');
    await bob.press('Fires the gun.*');
    await bob.click('v11');
    await ann.reads('A gun lands at v11, and does no harm.');
    await ann.press('Resign');
    await ann.press('Yes, resign');
    await bob.reads('You won (Resignation).');
    const [download] = await Promise.all([bob.page.waitForEvent('download'), bob.press('Download')]);
    expect(restore(JSON.parse(readFileSync(await download.path(), 'utf8'))).history).toHaveLength(3);
  });

  it('plays against the terminal client, through a reload and a restart, and then again', async () => {
    const server = await serve(['chess']);
    const bob = terminal([server.url.href, '--name', 'Bob']);
    await bob.type('new chess', 'Waiting');
    const ann = await (await tabs(server))('Ann');
    await ann.press('Join');
    await bob.type('wait\nf3', 'White: f3');
    await ann.reads('It is your turn.');
    await ann.click('d8', 'd6');
    await ann.reads('QueenMove');
    await ann.page.reload();
    await ann.click('e7', 'e5');
    await bob.until('Black: e5');

    await server.kill();
    await bob.until('The connection is lost.');
    await bob.type('g4');
    await server.restart();
    await eventually(() => ann.label('g4')).toContain('white pawn');
    await ann.click('d8', 'h4');
    await bob.until('Ann won (Checkmate).');
    await ann.press('Play again');
    await bob.until('Ann wants to play again.');
    await bob.type('again', 'you are Black');
    await ann.reads('You are White');
  });

  it('finishes a hand of Hearts in three pages and a bot, across a restart, before a spectator', async () => {
    const server = await serve(['hearts', '--seed', '1']);
    const tab = await tabs(server);
    const ann = await tab('Ann');
    await ann.page.getByLabel('Your side in Hearts').selectOption('South');
    await ann.start('Hearts');
    await ann.page.getByLabel('Seat a bot as West').click();
    const link = await ann.page.getByLabel('Invitation link').inputValue();
    const bob = await tab('Bob', link);
    await bob.reads('Waiting for 1 more player to join.');
    const pages = { North: bob, East: await tab('Cy', link), South: ann };
    await ann.reads('You are South, against Bob, Cy and West bot.');
    const sam = await tab('Sam', link);
    await sam.reads('You are watching');
    const file = () => server.saveOf(new URL(link).hash.split('=')[1]);
    const cards = ({ page }) => page.locator('.fan .spot.playable');
    const movesBy = (player) => file().moves.filter(({ events }) => events[0].sender === player).length;
    const choose = async (tab, ...places) => {
      for (const place of places) await cards(tab).nth(place).click();
    };

    // They pass in any order, and another's passing leaves a choice that is half made as it is.
    await choose(pages.North, 0, 1);
    for (const player of ['South', 'East', 'North']) {
      await choose(pages[player], ...(player === 'North' ? [2] : [0, 1, 2]));
      await pages[player].press('Confirm');
      await eventually(() => movesBy(player)).toBe(3);
    }
    await eventually(() => movesBy('West')).toBeGreaterThanOrEqual(3);
    const game = restore({ ...file(), moves: file().moves.slice(0, 12) });
    for (let count = 12; count < 64; count++) {
      if (count === 30) await server.restart();
      const { turn } = game;
      if (pages[turn]) {
        const card = game.moves()[0].events[0].args.object;
        await pages[turn].page.getByRole('button', { name: `${card}, legal move` }).click();
      }
      await eventually(() => file().moves.length).toBeGreaterThan(count);
      game.replay(file().moves[count]);
    }
    const scores = ['North', 'East', 'South', 'West'].map((player) => game.get(player, 'score'));
    expect([26, 78]).toContain(scores.reduce((sum, score) => sum + score));
    for (const { page } of [ann, sam])
      await eventually(() => page.locator('[data-seat=West] .plate').innerText()).toMatch(
        new RegExp(`score ${scores[3]}$`),
      );
    const faces = ({ page }) => page.locator('.fan .face:not(.back)').count();
    expect([await faces(ann), await faces(sam), await sam.page.locator('.fan .back').count()]).toEqual([
      13, 0, 52,
    ]);
  }, 600_000);

  it('takes the bids of Goofspiel in either order, and shows neither until both are made', async () => {
    const tab = await tabs(await serve(['goofspiel', '--seed', '1']));
    const ann = await tab('Ann');
    await ann.start('Goofspiel');
    const bob = await tab('Bob');
    await bob.press('Join');
    const bid = ({ page }, card) => page.getByRole('button', { name: `${card}, legal move` }).click();
    await bid(bob, 'BobCard2');
    await ann.page.getByRole('group', { name: "Bob's stake, 1 card" }).waitFor();
    expect(await ann.page.getByLabel('BobCard2').count()).toBe(0);
    await bid(ann, 'AnnCard1');
    for (let value = 2; value <= 13; value++) {
      const bids = [() => bid(ann, `AnnCard${value}`), () => bid(bob, `BobCard${(value % 13) + 1}`)];
      for (const make of value % 2 === 0 ? bids : bids.toReversed()) await make();
    }
    await bob.reads('You won');
    await ann.reads('Bob won');
  });

  it('shows clocks and offers, looks back while the game goes on, and leaves by Back', async () => {
    const server = await serve(['chess']);
    const ann = await (await tabs(server))('Ann');
    await ann.page.getByLabel('Clock').selectOption({ label: '30+0' });
    await ann.start('Chess');
    const bob = await server.player('Bob');
    await bob.until(() => bob.lobby.open.length);
    await bob.ask({ type: 'join', match: bob.lobby.open[0].id });
    expect(await ann.page.getByRole('timer', { name: "Black's clock" }).innerText()).toBe('30:00');
    await ann.click('e2', 'e4');
    await bob.until(() => bob.scene.moves.length);
    await ann.page.getByLabel('First position').click();
    await ann.reads('This is an earlier position.');
    await bob.play('e5');
    await ann.page.getByRole('link', { name: 'e5' }).waitFor();
    expect([await ann.label('e4'), await ann.label('e5')]).toEqual(['e4, empty', 'e5, empty']);
    await ann.press('Back to the game');
    await eventually(() => ann.label('e5')).toBe('e5, black pawn');

    await ann.page.goBack();
    await ann.reads('Your games in progress');
    await ann.page.goForward();
    await ann.reads('You are White');
    await bob.ask({ type: 'offer', what: 'draw' });
    await ann.reads('Bob offers a draw.');
    await ann.press('Accept');
    await ann.reads('A draw (Agreement).');
  });

  it('keeps the key that it had when another is typed', async () => {
    const { page, press, reads } = await (await tabs(await serve(['tic-tac-toe'])))('Ann');
    const key = () => page.locator('details code').textContent();
    await reads('You have no saved game.');
    const first = await key();
    const mistyped = (first.startsWith('A') ? 'B' : 'A') + first.slice(1);
    await press('Change name');
    await page.getByLabel('Your name').fill('Ann');
    await page.getByText('I have games from another browser').click();
    await page.getByLabel('Your key').fill(mistyped);
    await press('Enter');
    await reads('Both are kept');
    await page.reload();
    await eventually(key).toBe(mistyped);
    await press('Change name');
    await reads(`with the key ${mistyped.slice(0, 4)}`);
    await press('Go on as Ann');
    await eventually(key).toBe(first);
  });

  it('leaves a save that the workbench opens', async () => {
    const server = await serve(['tic-tac-toe']);
    const players = await server.pair('tic-tac-toe');
    await playAll(players, ['X marks b2', 'O marks a1']);
    const { page, button, moves } = await open(['tic-tac-toe']);
    await button('Export and import').click();
    await page.getByLabel('File to import').setInputFiles(server.fileOf(players[0].match!.id));
    await button('Import').click();
    await eventually(moves).toEqual(['X marks b2', 'O marks a1']);
  });
});
