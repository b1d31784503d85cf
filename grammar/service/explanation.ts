import { KIND, TRUTH, WORD, type ObjectClass, type Property } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import { arrowsOf, elementsOf } from '../../charts/model/walk.ts';
import { valueText, withArticle } from '../../charts/model/wording.ts';
import type { Chart } from '../../charts/model/chart.ts';
import { spanOf } from '../text/sentences.ts';
import { describeType } from '../declare/types.ts';
import type { Lexicon, Meaning } from './lexicon.ts';
import type { SentenceReading } from './read-back.ts';
import { valuesGivenTo, writtenVerb } from './uses.ts';

/** What there is to say of a word or a rule. All of it is plain text. */
export interface Explanation {
  title: string;
  /** What sort of thing it is, such as "inferred property of the oven". */
  sort: string;
  notes: string[];
  /** Whole sentences of the language. */
  quotes: string[];
}

const MOST_LISTED = 12;

function some(names: readonly string[], conjunction?: string): string {
  const rest = names.length - MOST_LISTED;
  return listed(rest > 1 ? [...names.slice(0, MOST_LISTED), `${rest} more`] : names, conjunction);
}

function note(heading: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${heading}: ${some(names)}.`] : [];
}

function provenance(found: { declared: boolean } | undefined): string {
  return found?.declared ? 'declared' : 'inferred';
}

function holder(of: ObjectClass | undefined): string {
  return of?.lone ? `the ${of.objects[0]}` : withArticle(of?.name ?? 'thing');
}

export function explainReading({ name, kind, reading, inferred }: SentenceReading): Explanation {
  if (kind === 'unread' || kind === 'unused')
    return { title: name, sort: kind, notes: [reading], quotes: [] };
  const quotes = [reading, ...(inferred.length > 0 ? [`Inferred: ${inferred.join(' ')}`] : [])];
  return { title: name, sort: kind, notes: ['It is understood as:'], quotes };
}

function explainProperty(
  lexicon: Lexicon,
  { name, owner, type, values, initial, ...rest }: Property,
): Explanation {
  const of = rest.carried ? 'a piece' : holder(lexicon.read.context.builder.classNamed(owner));
  const start = initial ?? (type === TRUTH ? false : undefined);
  return {
    title: name,
    sort: rest.setting ? 'setting' : `${provenance(rest)} property of ${of}`,
    notes: [
      `It is ${values ? some(values, 'or') : describeType(type)}${start === undefined ? '' : `, initially ${valueText(start)}`}.`,
      ...note(
        'Values in the rules',
        type === WORD && !values ? valuesGivenTo(lexicon, rest.id).map((each) => valueText(each)) : [],
      ),
    ],
    quotes: [],
  };
}

function verbNotes({ read }: Lexicon, verb: string): string[] {
  const { charts } = read.specification;
  const isOffer = ({ kind }: Chart): boolean => kind === 'offer' || kind === 'action';
  const having = (mode: string, among: Chart[]): string[] =>
    among
      .filter((chart) =>
        elementsOf(chart)
          .flatMap(arrowsOf)
          .some((arrow) => writtenVerb(arrow.message) === verb && (mode === '' || arrow.mode === mode)),
      )
      .map(({ name }) => name);
  const rules = charts.filter((chart) => !isOffer(chart));
  return [
    ...note('Offered by', having('', charts.filter(isOffer))),
    ...note('Sent by', having('executed', rules)),
    ...note('Awaited by', [...having('monitored', rules), ...having('owed', rules)]),
  ];
}

export function explain(lexicon: Lexicon, meaning: Meaning): Explanation[] {
  const { builder } = lexicon.read.context;
  const { model } = lexicon;
  const one = (title: string, sort: string, notes: string[] = [], quotes: string[] = []): Explanation[] => [
    { title, sort, notes, quotes },
  ];
  const propertiesOf = (name = ''): string[] =>
    note(
      'Properties',
      builder.propertiesOf(name).map((each) => each.name),
    );
  switch (meaning.sort) {
    case 'class': {
      const { name, sort } = meaning.noun;
      const kinds = model.pieces.map((each) => each.name);
      if (sort === 'piece') return one(name, 'any kind of piece', note('Kinds', kinds));
      if (sort === 'kind')
        return one(name, 'kind of piece', [
          `A piece also stands for the ${model.board?.class} that holds it.`,
        ]);
      const found = builder.classNamed(name);
      return one(name, `${provenance(found)} class`, [
        ...note('Objects', found?.objects ?? []),
        ...propertiesOf(name),
      ]);
    }
    case 'object': {
      const found = builder.classOf(meaning.name);
      const sort = found && !found.lone && found.name !== KIND ? found.name : 'object';
      return one(meaning.name, `${provenance(found)} ${sort}`, propertiesOf(found?.name));
    }
    case 'region':
      return one(meaning.name, 'region', note('It covers', builder.regions.get(meaning.name)?.squares ?? []));
    case 'property':
      return meaning.properties.slice(0, MOST_LISTED).map((each) => explainProperty(lexicon, each));
    case 'value': {
      const holders = model.properties.filter(({ values }) => values?.includes(meaning.name));
      const names = holders.map(({ name, owner }) => `${holder(builder.classNamed(owner))}'s ${name}`);
      return one(meaning.name, `${provenance(holders[0])} value`, note('A value of', names));
    }
    case 'verb': {
      const sort = model.hosted.some(({ verb }) => verb === meaning.name)
        ? 'verb, carried out by a host method'
        : 'verb';
      return one(meaning.name, sort, verbNotes(lexicon, meaning.name));
    }
    case 'defined':
      return meaning.definitions.flatMap(({ words, type, cases }) =>
        one(
          words.join(' ').replaceAll('_', '…'),
          type === undefined ? 'definition' : `quantity: ${describeType(type)}`,
          cases.length > MOST_LISTED ? [`The first ${MOST_LISTED} of its ${cases.length} sentences:`] : [],
          cases.slice(0, MOST_LISTED).map(({ span }) => `${span.text.replace(/\s+/g, ' ')}.`),
        ),
      );
    case 'lifeline':
      return one(meaning.name, 'lifeline', [
        `It stands for ${withArticle(meaning.noun?.name ?? 'value')}, in this sentence only.`,
      ]);
    case 'label':
      return one(
        meaning.sentence.label ?? '',
        'label',
        [],
        [`${spanOf(meaning.sentence).text.replace(/\s+/g, ' ')}.`],
      );
    case 'built-in':
      return one(meaning.entry.wording, 'built in', [meaning.entry.meaning]);
    case 'literal':
      return [];
  }
}
