import { describe, expect, it } from 'vitest';
import { BOARD, coloured, marked, OVEN } from './marked.ts';

describe('roles', () => {
  it('tells objects, properties, values and verbs apart', () => {
    expect(coloured(OVEN, 'when hall flashes, the oven mode changes to grill.')).toBe(
      'keyword(when) object(hall) verb(flashes), the object(oven) property(mode) verb(changes) to value(grill).',
    );
  });

  it('knows one word as a verb in one place and a property in another', () => {
    expect(coloured(BOARD, "the player cannot mark a Square S if S's mark is X.")).toBe(
      "the class(player) keyword(cannot) verb(mark) a class(Square) lifeline(S) keyword(if) lifeline(S)'s property(mark) is object(X).",
    );
  });

  it('keeps those roles while the sentence is broken', () => {
    expect(coloured(BOARD, 'the player may mark mark the Square mark if if')).toContain(
      'keyword(may) verb(mark) property(mark) the class(Square) property(mark) keyword(if)',
    );
  });

  it('colours defined wordings and built-in ones whole', () => {
    expect(coloured(BOARD, 'A Square is hot if it is under threat and it is next to b2.')).toBe(
      'A class(Square) is defined(hot) keyword(if) it is defined(under threat) keyword(and) it is defined(next to) object(b2).',
    );
  });

  it('finds labels, sections and comments, also inside a sentence and with CRLF', () => {
    expect(
      coloured('# Bells // loud\r\nRing it: when the user knocks, // why: noise\r\n  the bell rings.'),
    ).toBe(
      'section(# Bells) comment(// loud)\r\nlabel(Ring it:) keyword(when) the object(user) verb(knocks), comment(// why: noise)\r\n  the object(bell) verb(rings).',
    );
  });

  it('takes no comment from quoted text', () => {
    expect(coloured(OVEN, 'The status adds "a // b".')).toBe('The status adds value("a // b").');
  });

  it('finds the verb of a passive', () => {
    expect(coloured('when the lock button is pressed, the bell rings.')).toContain(
      'object(lock button) is verb(pressed)',
    );
  });
});

describe('the outline', () => {
  it('places each sentence with its label, and says what it became', () => {
    const text =
      'A Lamp can be lit.\n// Note.\nRing: when the user knocks,\n  the bell rings. A Lamp is dim if it is not lit.';
    const { service, file } = marked(`${text}|`);
    expect(
      service
        .sentences(file)
        .map(({ start, end, rule, definition }) => [text.slice(start, end), rule, definition?.caseIndex]),
    ).toEqual([
      ['A Lamp can be lit.', undefined, undefined],
      ['Ring: when the user knocks,\n  the bell rings.', 'Ring', undefined],
      ['A Lamp is dim if it is not lit.', undefined, 0],
    ]);
  });
});
