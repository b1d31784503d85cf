import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { restore } from '../../index.ts';
import { unpack } from '../../protocols/offers.ts';
import { caughtUp, notations, playAll, serve, sharedServer } from './match-server.ts';

const TRIO = join(import.meta.dirname, 'trio.lsc');
const server = sharedServer(['chess', 'tic-tac-toe', 'naval', '--also', TRIO]);

const fine = async (asking) => expect(await asking).toEqual({});
const codeOf = async (asking) => (await asking).error?.code;
const turnOf = (client) => client.until(() => client.scene?.moves.length || client.scene?.view.result);

async function seated(at, names, terms = {}) {
  const clients = await Promise.all(names.map((name) => at.player(name)));
  await fine(clients[0].ask({ type: 'start', game: 'trio', ...terms }));
  for (const client of clients.slice(1)) await fine(client.ask({ type: 'join', match: clients[0].match.id }));
  await Promise.all(clients.map(caughtUp));
  return clients;
}

async function watching({ match }) {
  const spectator = await server.player('Sam');
  await fine(spectator.ask({ type: 'watch', match: match.id }));
  return spectator;
}

describe('a match for three', () => {
  it('begins when every seat is taken, each by its choice, and moves round for the next', async () => {
    const [ann] = await seated(server, ['Ann'], { side: 'green' });
    const [bob, cy] = [await server.player('Bob'), await server.player('Cy')];
    const match = ann.match.id;
    expect(bob.lobby.open.find(({ id }) => id === match).free).toEqual(['Red', 'Blue']);
    expect((await bob.ask({ type: 'join', match, side: 'Green' })).error.message).toContain(
      'Choose from Red, Blue',
    );
    await fine(bob.ask({ type: 'join', match, side: 'Blue' }));
    expect([bob.match.phase, bob.match.free, bob.scene]).toEqual(['waiting', ['Red'], undefined]);
    await fine(cy.ask({ type: 'join', match }));
    for (const client of [cy, ann, bob]) await fine(client.play(`${client.match.you} adds 3`));
    expect(bob.scene.view.result.winner).toBe('Blue');
    for (const client of [ann, bob, cy]) await fine(client.ask({ type: 'again' }));
    expect([ann, bob, cy].map(({ match: { you } }) => you)).toEqual(['Red', 'Green', 'Blue']);
  });

  it('frees the seat of someone who leaves before the start, and is cancelled by its starter', async () => {
    const [ann, bob] = await seated(server, ['Ann', 'Bob']);
    const match = ann.match.id;
    await bob.leave();
    await caughtUp(ann);
    expect(ann.match.free).toEqual(['Green', 'Blue']);
    await bob.ask({ type: 'join', match });
    await ann.leave();
    await bob.until(() => !bob.match);
    expect([bob.parting, server.files().includes(`${match}.json`)]).toEqual([
      'Ann has cancelled the game.',
      false,
    ]);
  });

  it('goes on with a bot for whoever resigns, until one is left', async () => {
    const [ann, bob, cy] = await seated(server, ['Ann', 'Bob', 'Cy']);
    await fine(ann.ask({ type: 'resign' }));
    expect([ann.match, ann.parting]).toEqual([undefined, 'You have resigned. A bot plays on in your seat.']);
    await turnOf(bob);
    expect(await codeOf(ann.ask({ type: 'join', match: bob.match.id }))).toBe('unknown');
    await fine(cy.ask({ type: 'resign' }));
    expect(cy.scene.view.result).toEqual({ winner: 'Green', rule: 'Resignation' });
  });

  it('is played with bots to its end, through a save and a restart', async () => {
    const own = await serve([TRIO]);
    const [ann] = await seated(own, ['Ann'], { side: 'Blue' });
    const match = ann.match.id;
    await fine(ann.ask({ type: 'bot', side: 'Red' }));
    expect(ann.match.free).toEqual(['Green']);
    await fine(ann.ask({ type: 'bot' }));
    expect(await codeOf(ann.ask({ type: 'offer', what: 'draw' }))).toBe('not-now');
    await ann.ask({ type: 'save' });
    await fine(ann.ask({ type: 'join', match }));
    await own.restart();
    for (await turnOf(ann); !ann.scene.view.result; await turnOf(ann)) await fine(ann.play('Blue adds 1'));
    expect(restore(own.saveOf(match)).result).toEqual(ann.scene.view.result);
    expect(own.stderr()).not.toContain(match);
  });
});

describe('an invitation', () => {
  it('is in no lobby, and can be taken up while its sender is away', async () => {
    const ann = await server.player('Ann');
    await ann.ask({ type: 'start', game: 'chess', isPrivate: true, side: 'Black' });
    const match = ann.match.id;
    const bob = await server.player('Bob');
    expect(bob.heard.join()).not.toContain(match);
    ann.close();
    await fine(bob.ask({ type: 'join', match }));
    const again = await server.player('Ann', ann.identity.token);
    await fine(again.ask({ type: 'join', match }));
    await playAll([bob, again], ['e4', 'e5']);
  });
});

describe("a match's chance", () => {
  it('comes from a secret of its own, which is in its save and is sent to nobody', async () => {
    const [red, blue] = await server.pair('naval');
    const save = server.saveOf(red.match.id);
    const reefs = ({ board }) =>
      board.squares.filter(({ token }) => token?.shows === 'reef').map(({ name }) => name);
    expect(reefs(restore(save).view())).toEqual(reefs(red.scene.view));
    expect(reefs(restore({ ...save, secret: undefined }).view())).not.toEqual(reefs(red.scene.view));
    expect([...red.heard, ...blue.heard].join()).not.toContain(save.secret);
  });
});

describe('a bot', () => {
  it('gives orders in a game that hides things', async () => {
    const ann = await server.player('Ann');
    await ann.ask({ type: 'start', game: 'naval', side: 'Blue' });
    await ann.ask({ type: 'bot' });
    await turnOf(ann);
    expect(notations(ann)).toEqual(['Red moves']);
  });

  it('lets a move be taken back, with its own answer', async () => {
    const ann = await server.player('Ann');
    await ann.ask({ type: 'start', game: 'tic-tac-toe' });
    await ann.ask({ type: 'bot' });
    for (const square of ['b2', 'a1']) {
      await fine(ann.play(`X marks ${square}`));
      await turnOf(ann);
      await fine(ann.ask({ type: 'offer', what: 'take-back' }));
      expect([notations(ann), unpack(ann.scene.moves).length]).toEqual([[], 9]);
    }
  });
});

describe('a spectator', () => {
  it('follows a game, looks back through it, and can do nothing to it', async () => {
    const [ann, bob] = await server.pair('chess');
    await playAll([ann, bob], ['e4']);
    const sam = await watching(ann);
    await playAll([bob, ann], ['e5']);
    sam.drop();
    await sam.until(() => sam.status === 'reconnecting');
    await sam.until(() => sam.status === 'online');
    await playAll([ann, bob], ['Nf3']);
    await caughtUp(sam);
    expect([sam.match.you, notations(sam), sam.scene.moves, ann.match.watchers]).toEqual([
      null,
      ['e4', 'e5', 'Nf3'],
      [],
      1,
    ]);
    expect((await sam.ask({ type: 'recall', length: 1 })).recalled.view.lastMove).toEqual(['e2', 'e4']);
    for (const request of [
      { type: 'resign' },
      { type: 'save' },
      { type: 'bot' },
      { type: 'offer', what: 'draw' },
    ])
      expect((await sam.ask(request)).error.message).toBe('You are only watching.');
    expect(await codeOf(sam.play('Nc6'))).toBe('not-now');
    await fine(sam.leave());
    await playAll([bob, ann], ['Nc6']);
  });

  it('sees the reefs and the bases of the naval battle, and no ship, order or message', async () => {
    const [red, blue] = await server.pair('naval');
    const sam = await watching(red);
    await fine(red.play({ verb: 'immerses', args: { object: 'mine', with: 'RedSweeper2', on: 'c20' } }));
    await caughtUp(sam);
    const { board, messages, displays } = sam.scene.view;
    expect(new Set(board.squares.flatMap(({ token }) => token?.shows ?? []))).toEqual(
      new Set(['reef', 'base']),
    );
    expect([notations(sam), messages, displays]).toEqual([
      ['Red moves'],
      [],
      [{ label: 'Turns taken', value: 1 }],
    ]);
    expect(blue.match.watchers).toBe(1);
  });
});

describe('an offer', () => {
  it('of a draw needs everyone, outlasts its own move, and lapses with the move of another', async () => {
    const [ann, bob, cy] = await seated(server, ['Ann', 'Bob', 'Cy']);
    await fine(ann.ask({ type: 'offer', what: 'draw' }));
    await fine(ann.play('Red adds 1'));
    await fine(cy.ask({ type: 'accept', what: 'draw' }));
    expect(cy.match.offer).toEqual({ what: 'draw', by: 'Red', awaited: ['Green'] });
    await fine(bob.play('Green adds 1'));
    expect(await codeOf(bob.ask({ type: 'accept', what: 'draw' }))).toBe('not-now');
    for (const client of [ann, bob, cy]) await fine(client.ask({ type: 'offer', what: 'draw' }));
    expect(cy.scene.view.result).toEqual({ draw: true, rule: 'Agreement' });
  });

  it('of a take-back goes back to before the move of whoever asked, on disk too', async () => {
    const [ann, bob] = await server.pair('chess');
    expect(await codeOf(ann.ask({ type: 'offer', what: 'take-back' }))).toBe('not-now');
    await playAll([ann, bob], ['e4', 'e5', 'Qh5']);
    await fine(bob.ask({ type: 'offer', what: 'take-back' }));
    await fine(bob.ask({ type: 'accept', what: 'take-back' }));
    expect(await codeOf(ann.ask({ type: 'accept', what: 'draw' }))).toBe('not-now');
    expect(notations(bob)).toHaveLength(3);
    await fine(ann.ask({ type: 'accept', what: 'take-back' }));
    await playAll([bob, ann], ['c5']);
    expect([notations(ann), restore(server.saveOf(ann.match.id)).history.length]).toEqual([['e4', 'c5'], 2]);
  });

  it('is not made twice without a move, nor a take-back where things are hidden', async () => {
    const [red, blue] = await server.pair('naval');
    await fine(red.play({ verb: 'passes' }));
    expect([red.match.offers, await codeOf(red.ask({ type: 'offer', what: 'take-back' }))]).toEqual([
      ['draw'],
      'not-now',
    ]);
    await fine(red.ask({ type: 'offer', what: 'draw' }));
    await fine(blue.ask({ type: 'decline', what: 'draw' }));
    expect((await red.ask({ type: 'offer', what: 'draw' })).error.message).toContain('since the last move');
  });
});

describe('a clock', () => {
  it('runs for the player to move, gains with each move, and is kept with a save', async () => {
    const [ann, bob] = await server.pair('chess', {}, { clock: { seconds: 600, increment: 1000 } });
    await playAll([ann, bob], ['e4']);
    expect(ann.match.running).toBe('Black');
    expect(ann.secondsOf('White')).toSatisfy((left) => left > 1500 && left < 1600);
    await ann.ask({ type: 'save' });
    const [white, black] = server.saveOf(bob.heard.join().match(/"match":{"id":"(\w+)"/)[1]).match.seats;
    expect([white.seconds > 1500, black.seconds < 600 && black.seconds > 500]).toEqual([true, true]);
  });

  it('loses the game when it runs out, which a restart does not undo', async () => {
    const own = await serve(['tic-tac-toe']);
    const [ann, bob] = await own.pair('tic-tac-toe', {}, { clock: { seconds: 1 } });
    await bob.until(() => bob.scene.view.result);
    ann.close();
    await own.restart();
    const again = await own.player('Ann', ann.identity.token);
    await fine(again.ask({ type: 'join', match: bob.match.id }));
    expect([again.scene.view.result, again.secondsOf('X')]).toEqual([{ winner: 'O', rule: 'Time' }, 0]);
  });

  it('must hold some time', async () => {
    const ann = await server.player('Ann');
    const { error } = await ann.ask({ type: 'start', game: 'chess', clock: { seconds: 0 } });
    expect(error.message).toContain('from a second to a week');
  });
});
