import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compile, LanguageService } from '../../../index.ts';
import { runs } from '../../support/fuzz.ts';
import { BOARD, OVEN } from './marked.ts';

const RULES = `# Play\r\nMark: when the player marks any Square S, // a note\r\n  S's mark changes to the player and the turn passes.
Shy: the player can't mark a Square that guards b2. for example, X marks a1.\nThe game starts from this diagram:\n x . o\n`;
const slip = fc.record({
  at: fc.nat(),
  cut: fc.nat(30),
  put: fc.constantFrom('', ' ', '\n', '"', "'s", ':', '#', '//', '(', '.', ' the ', ' if ', '😀', '\ufeff'),
});

it('answers at any place of a text that is being edited, with the diagnostics of compile', () => {
  const check = fc.property(
    fc.constantFrom(BOARD + RULES, OVEN + RULES, RULES),
    fc.array(slip, { maxLength: 4 }),
    (whole, slips) => {
      const text = slips.reduce(
        (old, { at, cut, put }) => old.slice(0, at % old.length) + put + old.slice((at % old.length) + cut),
        whole,
      );
      const file = 'rules.lsc';
      const service = new LanguageService([{ file, text }]);
      expect(service.compiled.diagnostics).toEqual(compile(text).diagnostics);
      expect(service.readings().map(({ reading }) => reading.at(-1))).toEqual(
        service.sentences(file).map(() => expect.any(String)),
      );
      const roles = service.roles(file);
      for (const [index, span] of roles.entries()) {
        expect(text.slice(span.start, span.end)).toMatch(/^\S.*$/);
        expect(span.start).toBeGreaterThanOrEqual(roles[index - 1]?.end ?? 0);
      }
      for (let offset = text.length; offset >= 0; offset -= 11) {
        expect(service.complete(file, offset).start).toBeLessThanOrEqual(offset);
        expect(service.hover(file, offset)?.start ?? 0).toBeLessThanOrEqual(offset);
        for (const span of service.definition(file, offset))
          expect(text.slice(span.start, span.end)).toBe(span.text);
      }
    },
  );
  fc.assert(check, runs(60));
});

it('completes the first word of a file that starts with a blank line', () => {
  const { suggestions } = new LanguageService([{ file: 'a', text: '\nwh' }]).complete('a', 3);
  expect(suggestions.map(({ text }) => text)).toContain('when');
});
