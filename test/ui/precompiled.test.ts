import { expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';
import { fromPrecompiled, languageFor, precompile } from '../../internal.ts';
import { GameSession } from '../../ui/game-session.ts';
import { featured } from '../support/featured.ts';

const noReader = () => expect.fail('The reader was needed.');

it.each([...featured])('plays %s from its charts as from its text, with no reader', (_, listing) => {
  const { sources, notation, host, questions } = listing;
  const options = { notation, host };
  const { program } = fromPrecompiled(precompile(sources, options, questions), sources, options, noReader);
  const read = compile(sources, options).program;
  expect(program.saved).toEqual(read.saved);
  expect(program.test()).toEqual(read.test());
  const [fromCharts, fromText] = [program, read].map((each) => {
    const game = each.start({
      seed: 1,
      position: notation?.writePosition ? read.start().position : undefined,
    });
    for (let ply = 0, moves; ply < 8 && (moves = game.moves()).length > 0; ply++)
      game.play(moves[(ply * 7) % moves.length]);
    const session = new GameSession(game);
    session.close();
    return [game.position, session.snapshot.history, session.snapshot.view];
  });
  expect(fromCharts).toEqual(fromText);
});

it('has read all that chess asks about a mate and a skipped square', () => {
  const { sources, notation, questions } = bundled.get('chess');
  const options = { notation };
  const game = fromPrecompiled(
    precompile(sources, options, questions),
    sources,
    options,
    noReader,
  ).program.start();
  for (const move of ['f3', 'e5', 'g4']) game.play(move);
  expect(game.position).toContain(' b KQkq - ');
  expect(game.moves().map((move) => game.notate(move))).toContain('Qh4#');
});

it('turns to the reader for other English, and leaves other rules to it', () => {
  const { sources } = bundled.get('tic-tac-toe');
  const packed = precompile(sources, {});
  const game = fromPrecompiled(packed, sources, {}, () => languageFor(sources, {})).program.start();
  expect(game.play('X marks a1').ok).toBe(true);
  const edited = sources.map(({ file, text }) => ({ file, text: `${text} ` }));
  expect(fromPrecompiled(packed, edited, {}, noReader)).toBeUndefined();
  expect(fromPrecompiled(packed, sources, { without: ['Win'] }, noReader)).toBeUndefined();
  expect(precompile([{ file: 'rules.lsc', text: 'when then' }], {})).toBeUndefined();
});
