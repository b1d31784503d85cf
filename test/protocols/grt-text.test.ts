import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PlayoutError } from '../../index.ts';
import { differenceOf } from '../../protocols/grt/difference.ts';
import {
  LONGEST_MESSAGE,
  MessageReader,
  REPLIES,
  REQUESTS,
  writeMessage,
} from '../../protocols/grt/messages.ts';
import { readSuite, writeExchange } from '../../protocols/grt/suite.ts';
import { runs } from '../support/fuzz.ts';

const SEEDED = runs(300);

function read(shapes, ...pieces) {
  const reader = new MessageReader(shapes);
  return pieces.flatMap((piece) => [...reader.read(piece)]).map((one) => one.message ?? one);
}

const element = fc.string({
  unit: fc.constantFrom(...'|%a7C25 \n\r\t#<>+é\u00a0\u2028\ufeff'.split('')),
  maxLength: 4,
});
const elements = fc.array(element, { maxLength: 3 });
const vector = fc.nat(3).chain((size) =>
  fc.record({
    code: fc.constant('Vect_response'),
    prequel: elements,
    size: fc.constant(size),
    cells: fc.array(element, { minLength: size * size, maxLength: size * size }),
    postquel: elements,
  }),
);
const refusal = fc.record({ code: fc.constant('Error'), reason: element });
const exchange = fc.oneof(
  fc.record({ request: fc.record({ code: fc.constant('Vect_demand'), key: element }), reply: vector }),
  fc.record({
    request: fc.record({ code: fc.constant('Action_board'), action: element, position: element }),
    reply: fc.oneof(refusal, fc.constant({ code: 'Action_done' })),
  }),
  fc.record({
    request: fc.constant({ code: 'Action_list' }),
    reply: fc.record({ code: fc.constant('Action_list'), names: elements }),
  }),
);
const scraps = fc
  .array(
    fc.constantFrom(
      ...REPLIES.keys(),
      ...REQUESTS.keys(),
      '|',
      '||||',
      '1|',
      '0|',
      '%',
      '%ff',
      '\n',
      '> ',
      '\n< ',
      ' ',
      '#',
    ),
  )
  .map((parts) => parts.join(''));

describe('messages', () => {
  test('a vector has its prequel, its square and its postquel', () => {
    expect(read(REPLIES, 'Vect_response|2|1|2|a|b|+|X|O|+|c||||||')).toEqual([
      { code: 'Vect_response', prequel: ['a', 'b'], size: 2, cells: ['+', 'X', 'O', '+'], postquel: ['c'] },
    ]);
  });

  test('bars, percent signs and empty elements are escaped, and nothing else', () => {
    expect(writeMessage({ code: 'Action_list', names: ['a|b', '50%', '', 'é x'] })).toBe(
      'Action_list|a%7Cb|50%25|%|é x||||||',
    );
    expect(writeMessage({ code: 'Action_list', names: [] })).toBe('Action_list||||||');
  });

  test('any replies are read back, however they are cut and spaced', () => {
    const check = fc.property(fc.array(exchange), fc.integer({ min: 1, max: 9 }), (exchanges, step) => {
      const replies = exchanges.map(({ reply }) => reply);
      const text = `\ufeff${replies.map(writeMessage).join('\r\n ')}`;
      expect(read(REPLIES, ...(text.match(new RegExp(`[^]{1,${step}}`, 'g')) ?? []))).toEqual(replies);
    });
    fc.assert(check, SEEDED);
  });

  test.each(
    [
      ['Hello|a||||', /"Hello" is none of/],
      ['Hello|a|b||||||', /"Hello" is none of/],
      ['Action||||', /"Action" is none of/],
      ['Vect_demand||||', /wrong number of elements. Its form is Vect_demand\|KEY\|\|\|\|/],
      ['Action_board|pass|||||', /wrong number of elements/],
      ['Action_board||4||||', /2 bars in a row/],
      ['|||', /a bar where a message should start/],
      [`Vect_demand|${'x'.repeat(LONGEST_MESSAGE)}||||`, /over the limit/],
    ].map(([text, reason]) => [text.slice(0, 24), text, reason]),
  )('%s is one error, and the next request is read', (_, text, reason) => {
    const found = read(REQUESTS, text, 'Action_list||||');
    expect(found).toEqual([expect.stringMatching(reason), { code: 'Action_list' }]);
  });

  test('a vector must have what it announces', () => {
    expect(read(REPLIES, 'Vect_response|1|0|2|+|+|+|+||||||Vect_response|0|0|x||||||')).toEqual([
      'Vect_response announces 1 + 2 × 2 + 0 elements, and has 4.',
      'Vect_response has "x" where a size should be.',
    ]);
  });

  test('after any text, a message that is ended brings the reader back in step', () => {
    const check = fc.property(scraps, (text) => {
      expect(read(REQUESTS, text, 'x||||Action_list||||').at(-1)).toEqual({ code: 'Action_list' });
    });
    fc.assert(check, SEEDED);
  });
});

describe('suites', () => {
  const SUITE = `# A comment
> Action_board|mark|1||||
> Vect_demand|mark||||
< Vect_response|1|0|2|X|
  #|X|
  +|+||||||
  # Another
> Action_board|mark|1||||
< Error|It is taken.||||
`;

  test('a board is written row by row', () => {
    const steps = readSuite(SUITE, 'a.grt');
    expect(steps.map(({ line }) => line)).toEqual([2, 3, 8]);
    expect(steps.map(writeExchange).join('')).toBe(SUITE.replace(/^ *# .*\n/gm, ''));
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['tabs', (text) => text.replace(/^ {2}/gm, '\t').replace(/^([<>]) /gm, '$1\t')],
    ['no-break spaces', (text) => text.replace(/^([<> ]) /gm, '$1\u00a0')],
    ['margins', (text) => text.replace(/^.+$/gm, '   $&  ')],
  ])('a suite with %s is the same suite', (_, change) => {
    expect(readSuite(change(SUITE), 'a.grt')).toEqual(readSuite(SUITE, 'a.grt'));
  });

  test('any exchange is read back', () => {
    const check = fc.property(fc.array(exchange), (exchanges) => {
      expect(readSuite(exchanges.map(writeExchange).join(''), 'a.grt')).toMatchObject(exchanges);
    });
    fc.assert(check, SEEDED);
  });

  test.each([
    ['Action_list||||', /^a.grt:1: .* should start with ">"/],
    ['\n< Action_done||||', /^a.grt:2: This reply has no request/],
    ['> Action_list|\n> Action_list||||', /^a.grt:1: The message is not finished/],
    ['> Action_list||||Action_list||||', /^a.grt:1: There is more after/],
    ['> Action_list||||\n< Action_done||||', /^a.grt:2: Action_done is no answer to Action_list/],
  ])('%j is refused at its line', (text, reason) => {
    expect(() => readSuite(text, 'a.grt')).toThrow(reason);
  });

  test('any text is a suite or a plain error', () => {
    const outcome = (text) => {
      try {
        return Array.isArray(readSuite(`> ${text}`, 'a.grt'));
      } catch (error) {
        return error instanceof PlayoutError;
      }
    };
    fc.assert(fc.property(scraps, outcome), SEEDED);
  });
});

describe('differences', () => {
  const differ = (...texts) => differenceOf(...texts.map((text) => read(REPLIES, text)[0]));

  test('the words of an error, the order of a list and silence are no difference', () => {
    expect(differ('Error|ko||||', 'Error|illegal||||')).toEqual([]);
    expect(differ('Action_list|a|b||||||', 'Action_list|b|a||||||')).toEqual([]);
    expect(differ('Error|ko||||', '')).toEqual([]);
  });

  test('anything else is, and is named', () => {
    expect(differ('Error|ko||||', 'Action_done||||')).toEqual(['expected Error: ko', 'got      Action_done']);
    expect(differ('Action_list|a|b||||||', 'Action_list|c|a||||||')).toEqual(['missing: b', 'extra: c']);
    expect(differ('Vect_response|1|0|1|X|+||||||', 'Vect_response|0|1|0|X||||||')).toEqual([
      'prequel: expected ["X"], got []',
      'postquel: expected [], got ["X"]',
      'expected a square of side 1, got 0',
    ]);
    expect(differ('Vect_response|0|0|2|+|+|X|+||||||', 'Vect_response|0|0|2|+|+|O|+||||||')).toEqual([
      'position 2 (row 2, column 1): expected "X", got "O"',
      ' expected    got',
      ' +  +        +  +',
      '[X] +       [O] +',
    ]);
  });
});
