import type { Chart, Element, MessageElement, Specification } from '../../charts/model/chart.ts';
import { isTrue, type Definition, type DefinitionCase, type Term } from '../../charts/model/query.ts';
import { withArticle } from '../../charts/model/wording.ts';
import { includes } from '../../charts/model/walk.ts';
import type { English } from '../words.ts';
import { QueryEnglish, type Auxiliary } from './query-english.ts';

/**
 * A chart as a sentence that reads back as the same chart, given the same declarations and definitions.
 * It is made from the chart alone, so it shows how the author's words were understood.
 */
export function chartEnglish(chart: Chart, specification: Specification, english: English): string {
  return `${new ChartEnglish(new QueryEnglish(specification, english)).sentence(chart)}.`;
}

/** One case of a definition, without its full stop. */
export function definitionEnglish(
  of: Definition,
  { parameters, where, value }: DefinitionCase,
  words: QueryEnglish,
): string {
  const slots = parameters.slice(1).map((each) => withArticle(words.noun(each)));
  const head = of.words.map((word) => (word === '_' ? slots.shift() : word)).join(' ');
  return `${head}${value ? ` is ${words.term(value)}` : ''}${isTrue(where) ? '' : ` if ${words.scoped(where)}`}`;
}

function isOne(count: Term): boolean {
  return count.kind === 'constant' && count.value === 1;
}

class ChartEnglish {
  private readonly words: QueryEnglish;

  constructor(words: QueryEnglish) {
    this.words = words;
  }

  sentence({ kind, outOfTurn, prechart, main, position }: Chart): string {
    const [first] = main;
    if (kind === 'universal')
      return `when ${prechart.map((element) => this.trigger(element)).join(' and ')}, ${this.steps(main)}`;
    if (kind === 'example') {
      const steps = this.steps(main, true);
      return `for example, ${position === undefined ? '' : `from the position "${position}", `}${steps}`;
    }
    return first.kind === 'message'
      ? `${this.words.message(first.message, 'may')}${kind === 'action' ? ' at any time' : outOfTurn ? ' in or out of turn' : ''}`
      : this.steps(main);
  }

  private trigger(element: Element): string {
    const { words } = this;
    if (element.kind === 'unordered') {
      const parts = element.parts.map(({ message }) => words.message(message, ''));
      return element.needs === 'one' ? parts.join(' or ') : `${parts.join(' and ')} in any order`;
    }
    if (element.kind !== 'condition')
      return element.kind === 'message' ? words.message(element.message, '') : this.step(element, false);
    const { every = [], binds, where } = element;
    const universal = every.map((variable) => `every ${words.noun(variable)} exists`);
    const others = binds.filter((variable) => !includes(every, variable));
    return [
      ...universal,
      ...(isTrue(where) && others.length === 0 ? [] : [`(${words.binding(others, where)})`]),
    ].join(' and ');
  }

  /** A semicolon ends every branch and loop before it; only an "if" that stands beside another follows a comma. */
  private steps(block: Element[], isExample = false): string {
    const said = block.map((element, index) => {
      const text = this.step(element, isExample);
      const joint =
        element.kind === 'if' && element.together ? ', ' : block[index - 1]?.kind === 'barrier' ? ' ' : '; ';
      return index === 0 ? text : joint + text;
    });
    return block.length === 0
      ? 'nothing happens'
      : said.join('') + (block.at(-1)?.kind === 'barrier' ? ' nothing happens' : '');
  }

  private arrow({ message, mode, temperature, eventually }: MessageElement, hasDeadline = false): string {
    let auxiliary: Auxiliary = temperature === 'hot' ? 'must' : mode === 'owed' ? 'may' : '';
    if (mode === 'executed' && !hasDeadline) auxiliary = temperature === 'hot' ? '' : 'may';
    return this.words.message(message, eventually ? 'must eventually' : auxiliary, mode === 'executed');
  }

  private seconds(count: Term): string {
    return `${this.words.term(count)} second${isOne(count) ? '' : 's'}`;
  }

  private elapsing(count: Term): string {
    return `${this.seconds(count)} elapse${isOne(count) ? 's' : ''}`;
  }

  private step(element: Element, isExample: boolean): string {
    const { words } = this;
    const block = (elements: Element[]): string => `(${this.steps(elements, isExample)})`;
    const branches = (body: Element[], otherwise: Element[]): string =>
      `, ${block(body)}${otherwise.length > 0 ? ` otherwise ${block(otherwise)}` : ''}`;
    switch (element.kind) {
      case 'message':
        return isExample ? words.message(element.message, '', true) : this.arrow(element);
      case 'unordered':
        return `(in any order, ${element.parts.map((part) => this.arrow(part)).join(', ')})`;
      case 'condition':
        return `it must be the case that (${words.scoped(element.where)})`;
      case 'assign': {
        const value = words.term(element.value);
        return `${words.label(element.variable)} is assigned ${value}`;
      }
      case 'if':
        return `if ${words.binding(element.binds, element.where)}${branches(element.body, element.otherwise)}`;
      case 'while': {
        const tests = isTrue(element.where) ? [] : [`(${words.scoped(element.where)})`];
        return `as long as ${[...tests, ...element.breakers.map((message) => words.message(message, 'does not'))].join(' and ')}, ${block(element.body)}`;
      }
      case 'repeat':
        return `repeat ${words.term(element.times)} times, ${block(element.body)}`;
      case 'each':
      case 'every':
        return `for ${element.kind} ${words.described(element.variable, element.where)}, ${block(element.body)}`;
      case 'delay':
        return this.elapsing(element.seconds);
      case 'deadline': {
        const { arrow, body, late } = element;
        const timed = `${this.arrow(arrow, true)} within ${this.seconds(element.seconds)}`;
        return arrow.temperature === 'hot' ? timed : `if ${timed}${branches(body, late)}`;
      }
      case 'barrier':
        return element.until === 'end' ? 'in the end' : 'after that';
      case 'instead':
        return `instead of ${words.message(element.message, '')}, ${block(element.body)}`;
      case 'forbid': {
        const { until, refusedBy } = element;
        const said = words.message(element.message, 'cannot', isExample);
        if (refusedBy !== undefined) return `${said} because of "${refusedBy}"`;
        if (until?.kind === 'time') return `${said} until ${this.elapsing(until.seconds)}`;
        return until
          ? `${said} until ${until.kind === 'event' ? words.message(until.message, '') : `(${words.scoped(until.where)})`}`
          : said;
      }
    }
  }
}
