import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { named, PRECEDENCE, type Binary, type Expr } from '../../../runtime/compiler/tree/code.ts';
import { Emitter } from '../../../runtime/compiler/tree/emitter.ts';
import { all, any, binary, choice, unary } from '../../../runtime/compiler/tree/fold.ts';
import { printed } from '../../../runtime/compiler/tree/print.ts';
import { js } from '../../../runtime/compiler/tree/template.ts';
import { programOf } from '../../support/programs.ts';

const [a, b, c] = ['a', 'b', 'c'].map((text) => named(text));

/** The function of a and b that `write` fills, with its text on one line. */
function written(write) {
  const out = new Emitter();
  const name = out.define(named('f'), [a, b], () => write(out));
  const [, body] = /function f\(a, b\) \{ (.*) \} return f;/.exec(out.source(name, []).replace(/\s+/g, ' '))!;
  return { body, run: out.link<(...args: number[]) => number>(name, new Map()) };
}

describe('folding', () => {
  it('works out what is known while compiling', () => {
    expect([js`(${2} + 3) * 4`, js`${1} << 3 === 8`, js`${false} ? ${a} : ${7}`]).toEqual([20, true, 7]);
  });

  it('drops what changes nothing', () => {
    expect([js`${a} + ${0}`, js`${a} * ${1}`, js`${true} && ${a}`, js`${false} || ${a}`]).toEqual([
      a,
      a,
      a,
      a,
    ]);
  });

  it('makes a test once, and none that is already decided', () => {
    expect(printed(all(js`${a} < 3`, true, b, js`${a} < 3`))).toBe('a < 3 && b');
    expect([all(), all(a, false), any(), any(a, true)]).toEqual([true, false, false, true]);
  });

  it('writes no branch that cannot be taken', () => {
    expect(written((out) => out.write`if (${2} > 3) return ${a}; else return ${b};`).body).toBe('return b;');
  });
});

describe('hoisting', () => {
  const summing = (steady) => (out) => {
    out.keepsSteady(steady);
    out.hoisting(
      () =>
        out.write`while (${c} < 10) ${() => out.write`${c} += ${out.hoisted(js`${a} * ${b}`)} + ${out.hoisted(js`${a} * ${b}`)};`}`,
    );
  };

  it('works out once, before a loop, what the loop does not change', () => {
    expect(written(summing([a, b])).body).toBe(
      'let c = 0; const held1 = a * b; while (c < 10) c += held1 + held1;',
    );
  });

  it('leaves in the loop what reads a name that may change', () => {
    expect(written(summing([a])).body).toBe('let c = 0; while (c < 10) c += a * b + a * b;');
  });
});

describe('unrolling', () => {
  it.each([
    [3, false, 3],
    [100, true, 4950],
  ])('of %i turns leaves a loop: %s', (turns, isLoop, sum) => {
    const { body, run } = written((out) => {
      out.counted(c, turns, () => out.write`${a} += ${c};`);
      out.write`return ${a};`;
    });
    expect([body.includes('for ('), run(0)]).toEqual([isLoop, sum]);
  });
});

describe('printing', () => {
  it('brackets only what needs it', () => {
    const texts = [js`(${a} - ${b}) - ${c}`, js`${a} - (${b} - ${c})`, js`(${a} & ${b}) === 0`, js`-(-${a})`];
    expect(texts.map((each) => printed(each))).toEqual([
      'a - b - c',
      'a - (b - c)',
      '(a & b) === 0',
      '-(-a)',
    ]);
  });

  it('keeps, with folding, the value of any expression', () => {
    const operators = Object.keys(PRECEDENCE).filter((each) => PRECEDENCE[each] > 3) as Binary[];
    // Each is made both as a tree and as text with every bracket. The compiler does arithmetic only on numbers.
    const { pair } = fc.letrec<{ pair: [Expr, string] }>((tie) => {
      const part = tie('pair').map(([tree, text]): [Expr, string] => [unary('+', tree), `(+${text})`]);
      const leaf = fc
        .constantFrom<Expr>(a, b, 0, 1, -2, 5)
        .map((each): [Expr, string] => [each, `(${printed(each)})`]);
      const operand = fc.oneof(
        leaf,
        leaf,
        part,
        tie('pair').filter(([tree]) => typeof tree !== 'boolean'),
      );
      return {
        pair: fc.oneof(
          { maxDepth: 4 },
          leaf,
          fc
            .tuple(fc.constantFrom(...operators), operand, operand)
            .map(([operator, left, right]): [Expr, string] => [
              binary(operator, left[0], right[0]),
              `(${left[1]} ${operator} ${right[1]})`,
            ]),
          fc
            .tuple(fc.constantFrom('!', '~', '-'), operand)
            .map(([operator, of]): [Expr, string] => [unary(operator, of[0]), `(${operator}${of[1]})`]),
          fc
            .tuple(operand, operand, operand)
            .map(([test, yes, no]): [Expr, string] => [
              choice(test[0], yes[0], no[0]),
              `(${test[1]} ? ${yes[1]} : ${no[1]})`,
            ]),
        ),
      };
    });
    const valueOf = (text) => Number(runInNewContext(text, { a: 3, b: -7 })) + 0;
    fc.assert(
      fc.property(pair, ([tree, text]) => {
        expect(valueOf(printed(tree))).toBe(valueOf(text));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('text', () => {
  it('cannot be written in a template, as a name or as a string', () => {
    expect(() => js`cells[0]`).toThrow('"cells" is out of place');
    expect(() => js`${a} + 'x'`).toThrow('is out of place');
  });

  it('is handed to code by reference', () => {
    const { body, run } = written((out) => out.write`return ${out.constant('"; stop() //', 'word')};`);
    expect([body, run()]).toEqual(['return word1;', '"; stop() //']);
  });

  it('of an author is nowhere in the code of a program', () => {
    const { code } = programOf(`The players are Zebedee and Zillah. The game has a zone.
      Zap: the player may zoom.
      When the player zooms, the zone changes to "zinc\`); stop(); //" and the player is told "zither".`);
    expect(code).not.toMatch(/zebedee|zillah|zap|zoom|zone|zinc|zither|stop\(|["`]/i);
  });
});
