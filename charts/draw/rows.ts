import type { Chart, Element, MessageElement, Temperature } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import { topicText } from './topics.ts';
import type { Model } from '../model/model.ts';
import { START, type Message, type Variable } from '../model/query.ts';
import { blocksOf, elementsOf, flatten, queriesOf, type Query } from '../model/walk.ts';
import type { Lifelines } from './lifelines.ts';
import { oneLine } from './text.ts';

/** What a row draws: its element's index in `elementsOf(chart)`, and that stretch of the file. */
export interface Origin {
  element: number;
  start: number;
  end: number;
}

export interface ArrowStyle {
  temperature: Temperature;
  mode: MessageElement['mode'];
  /** Crossed out: forbidden, or replaced. */
  crossed?: boolean;
}

export interface SignStyle {
  sign: 'condition' | 'assignment' | 'delay' | 'barrier';
  temperature?: Temperature;
}

export interface Compartment {
  title: string;
  rows: Row[];
}

/** A chart from top to bottom, before anything has a size. */
export type Row = { origin: Origin } & (
  | ({ kind: 'arrow'; words: string; from: number; to: number; others: number[] } & ArrowStyle)
  | ({ kind: 'sign'; words: string; columns: number[] } & SignStyle)
  | { kind: 'frame'; of: Element['kind']; compartments: Compartment[] }
);

const JOINING_WORDS =
  /^(?:[\s,;.]|(?:and|then|otherwise|else)\b)+|(?:[\s,;.]|\b(?:and|then|otherwise|else))+$/gi;

/** The first words of a stretch that belong to none of its parts: the guard of an "if", say. */
function ownPart(whole: Span, parts: Span[]): { words: string; start: number; end: number } {
  let from = whole.start;
  for (const { start, end } of [
    ...parts.toSorted((one, other) => one.start - other.start),
    { start: whole.end, end: 0 },
  ]) {
    const gap = whole.text.slice(from - whole.start, Math.max(from, start) - whole.start);
    const words = oneLine(gap).replace(JOINING_WORDS, '');
    const [first, last] = [words.split(' ')[0], words.slice(words.lastIndexOf(' ') + 1)];
    if (words)
      return { words, start: from + gap.indexOf(first), end: from + gap.lastIndexOf(last) + last.length };
    from = Math.max(from, end);
  }
  return { words: '', start: whole.start, end: whole.end };
}

function ownWords(whole: Span, parts: Span[]): string {
  return ownPart(whole, parts).words;
}

/** The rows of a chart's two parts. */
export function rowsOf(chart: Chart, model: Model, lifelines: Lifelines): { prechart: Row[]; main: Row[] } {
  const elements = elementsOf(chart);
  const indexes = new Map(elements.map((element, index) => [element, index]));
  // "When the door is open" waits for a change that no words name: it borrows those of the test.
  const [first, second] = elements;
  const isUnspoken =
    chart.prechart.length > 0 && second?.span.start < first.span.end && second.span.end > first.span.start;
  const block = (body: Element[]): Row[] => body.flatMap(rowsFor);

  function rowsFor(element: Element): Row[] {
    const originAt = ({ start, end }: Pick<Span, 'start' | 'end'>): Origin => ({
      element: indexes.get(element) ?? 0,
      start,
      end,
    });
    const origin = originAt(element.span);
    const inner = flatten(blocksOf(element).flat()).map(({ span }) => span);
    const arrow = (message: Message, { mode, temperature, crossed }: ArrowStyle): Row => {
      const unspoken = `${topicText(message, model)}${message.verb === START ? '' : ' changes'}`;
      const words = isUnspoken && element === first ? unspoken : oneLine(message.span.text);
      const ends = lifelines.endsOf(message);
      return { kind: 'arrow', origin: originAt(message.span), words, ...ends, mode, temperature, crossed };
    };
    const sign = (
      style: SignStyle,
      words = oneLine(element.span.text),
      queries: Query[] = queriesOf(element),
    ): Row[] => {
      const binds: Variable[] =
        'binds' in element ? element.binds : 'variable' in element ? [element.variable] : [];
      return words
        ? [{ kind: 'sign', origin, words, columns: lifelines.spokenOf(queries, binds), ...style }]
        : [];
    };
    const guard = (parts = inner): Row[] => {
      const { words, ...place } = ownPart(element.span, parts);
      const rows = sign({ sign: 'condition', temperature: 'cold' }, words);
      return rows.map((row) => ({ ...row, origin: originAt(place) }));
    };
    const frame = (title: string, rows: Row[], ...more: Compartment[]): Row[] => {
      const compartments = [{ title, rows }, ...more.filter((each) => each.rows.length > 0)];
      return [{ kind: 'frame', origin, of: element.kind, compartments }];
    };
    const listened: ArrowStyle = { mode: 'monitored', temperature: 'cold' };

    switch (element.kind) {
      case 'message':
        return [arrow(element.message, element), ...guard([element.message.span])];
      case 'unordered':
        return frame(
          element.needs === 'all' ? 'in any order' : 'any one of',
          element.parts.map((part) => arrow(part.message, part)),
        );
      case 'condition':
        return sign({ sign: 'condition', temperature: element.temperature });
      case 'assign':
        return sign({ sign: 'assignment' });
      case 'delay':
        return sign({ sign: 'delay' });
      case 'barrier':
        return sign({ sign: 'barrier' }, element.until === 'settled' ? 'after that' : 'in the end');
      case 'if':
        return frame(
          element.together ? 'if, tested with the one above' : 'if',
          [...guard(), ...block(element.body)],
          {
            title: 'otherwise',
            rows: block(element.otherwise),
          },
        );
      case 'while':
        return frame('loop', [...guard(), ...block(element.body)], {
          title: 'and, at every moment, only as long as',
          rows: element.breakers.map((message) => arrow(message, { ...listened, crossed: true })),
        });
      case 'repeat':
        return frame(`loop: ${ownWords(element.span, inner)}`, block(element.body));
      case 'each':
      case 'every': {
        const words =
          ownWords(element.span, inner) ||
          `for ${element.kind} ${element.variable.name.replace(/^the /, '')}`;
        return frame(
          `${words} (${element.kind === 'each' ? 'one after another' : 'a copy for each'})`,
          block(element.body),
        );
      }
      case 'deadline':
        return frame(
          'deadline',
          [arrow(element.arrow.message, element.arrow)],
          { title: 'if it comes in time', rows: block(element.body) },
          { title: 'if it does not come in time', rows: block(element.late) },
        );
      case 'instead':
        return frame(
          'instead of',
          [arrow(element.message, { mode: 'executed', temperature: 'cold', crossed: true })],
          {
            title: 'this happens',
            rows: block(element.body),
          },
        );
      case 'forbid': {
        const { message, until } = element;
        const forbidden = arrow(message, { mode: 'monitored', temperature: 'hot', crossed: true });
        if (!until)
          return frame(chart.kind === 'example' ? 'refused' : 'forbidden', [
            forbidden,
            ...guard([message.span]),
          ]);
        const ending = ownWords(element.span, [message.span]).replace(/^until /i, '');
        const rows =
          until.kind === 'event'
            ? [arrow(until.message, listened)]
            : until.kind === 'time'
              ? sign({ sign: 'delay' }, ending)
              : sign({ sign: 'condition', temperature: 'cold' }, ending, [until.where]);
        return frame('forbidden', [forbidden], { title: 'until', rows });
      }
    }
  }
  return { prechart: block(chart.prechart), main: block(chart.main) };
}
