import type { Chart, Element, MessageElement, Specification } from '../../charts/model/chart.ts';
import { isTrue, type Definition, type DefinitionCase, type Term } from '../../charts/model/query.ts';
import { withArticle } from '../../charts/model/wording.ts';
import { includes } from '../../charts/model/walk.ts';
import type { English } from '../words.ts';
import { QueryEnglish, type Auxiliary } from './query-english.ts';
import { isStanding } from '../../charts/model/watching.ts';

/**
 * A chart as a sentence that reads back as the same chart, given the same declarations and definitions.
 * It is made from the chart alone, so it shows how the author's words were understood.
 */
export function chartEnglish(chart: Chart, specification: Specification, english: English): string {
  const words = new ChartEnglish(new QueryEnglish(specification, english), chart.watch !== undefined);
  return `${chart.watch ? `it is ${STANCES[chart.watch]} that ` : ''}${words.sentence(chart)}.`;
}

/** What a chart that has nothing but a "when" part waits for. */
export function triggerEnglish({ prechart }: Chart, words: QueryEnglish): string {
  return new ChartEnglish(words, true).triggers(prechart, ' and then ');
}

const STANCES = { requirement: 'required', assumption: 'assumed', claim: 'claimed' };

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
  private readonly watches: boolean;

  constructor(words: QueryEnglish, watches: boolean) {
    this.words = words;
    this.watches = watches;
  }

  triggers(prechart: Element[], joint = ' and '): string {
    return prechart.map((element) => this.trigger(element)).join(joint);
  }

  sentence(chart: Chart): string {
    const { kind, outOfTurn, prechart, main, position } = chart;
    const [first] = main;
    if (isStanding(chart)) return this.steps(main);
    if (kind === 'universal') {
      const isMoment =
        this.watches && first?.kind === 'condition' && first.where.kind === 'not' && isTrue(first.where.part);
      return isMoment
        ? `it is never the case that ${this.triggers(prechart, ' and then ')}`
        : `when ${this.triggers(prechart)}, ${this.steps(main)}`;
    }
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
        element.kind === 'if' && element.together
          ? ', '
          : block[index - 1]?.kind === 'barrier'
            ? ' '
            : this.watches && !block[index - 1]?.aside
              ? '; then '
              : '; ';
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
        return element.needs === 'one'
          ? element.parts.map((part) => this.arrow(part)).join(' or ')
          : `(in any order, ${element.parts.map((part) => this.arrow(part)).join(', ')})`;
      case 'condition': {
        const { whenever, eventually, seconds } = element;
        const guard = whenever && !isTrue(whenever) ? `if ${words.scoped(whenever)}, ` : '';
        const how = `${whenever && !guard ? 'always ' : ''}${eventually ? 'eventually ' : ''}`;
        const test = `${guard}it must ${how}be the case that (${words.scoped(element.where)})`;
        return seconds ? `${test} within ${this.seconds(seconds)}` : test;
      }
      case 'assign': {
        const value = words.term(element.value);
        return `${words.label(element.variable)} is assigned ${value}`;
      }
      case 'if':
        return `if ${words.binding(element.binds, element.where)}${branches(element.body, element.otherwise)}`;
      case 'while': {
        if (this.watches && isTrue(element.where) && element.breakers.length === 0)
          return this.steps(element.body).replaceAll(' must ', ' must always ');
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
        return element.until === 'settled' ? 'after that' : 'in the end';
      case 'instead':
        return `instead of ${words.message(element.message, '')}, ${block(element.body)}`;
      case 'forbid': {
        const { until, refusedBy } = element;
        const said = words.message(
          element.message,
          this.watches && !until ? 'must never' : 'cannot',
          isExample,
        );
        if (refusedBy !== undefined) return `${said} because of "${refusedBy}"`;
        if (until?.kind === 'time') return `${said} until ${this.elapsing(until.seconds)}`;
        return until
          ? `${said} until ${until.kind === 'event' ? words.message(until.message, '') : `(${words.scoped(until.where)})`}`
          : said;
      }
    }
  }
}
