import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bundled } from '../../games/index.ts';
import { gameBefore } from '../../ui/workbench/chart/game-before.ts';
import { programOf } from '../support/programs.ts';

const program = programOf(bundled.get('chess').sources);

test('the copy stands where the game once stood, whatever was played, undone and looked at', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('play', 'play', 'undo', 'look'), fc.nat()), {
    size: 'medium',
  });
  fc.assert(
    fc.property(steps, (script) => {
      const game = program.start({ seed: 1 });
      const positions = [game.position];
      for (const [what, number] of script) {
        const moves = game.moves();
        if (what === 'play' && moves.length > 0 && game.play(moves[number % moves.length]).ok)
          positions.push(game.position);
        if (what === 'undo' && game.undo()) positions.pop();
        if (what !== 'look') continue;
        const at = number % positions.length;
        expect(gameBefore(game, at).position).toBe(positions[at]);
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});
