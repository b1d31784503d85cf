import type { Chart } from '../model/chart.ts';
import { isBuiltIn } from '../model/messages.ts';
import { GAME, KIND, SYSTEM, USER, type Model, type ObjectClass } from '../model/model.ts';
import { argument, constant, DIRECT, MOVER, type Message, type Term, type Variable } from '../model/query.ts';
import { valueText } from '../model/wording.ts';
import {
  elementsOf,
  freeVariables,
  messagesOf,
  messageTerms,
  queriesOf,
  queryKey,
  visit,
  type Query,
} from '../model/walk.ts';
import { oneLine } from './text.ts';

export interface Lifeline {
  name: string;
  /** Stands for whichever object binds it. */
  symbolic: boolean;
  /** The id of the variable that it draws. */
  variable?: number;
}

/** The objects that take part in a chart, in the order in which they first do. */
export class Lifelines {
  readonly all: Lifeline[] = [];
  private readonly columns = new Map<string, number>();
  private readonly namesakes = new Map<string, number>();
  private readonly classOf = new Map<string, ObjectClass>();
  private readonly model: Model;

  constructor(chart: Chart, model: Model) {
    this.model = model;
    for (const each of model.classes) for (const object of each.objects) this.classOf.set(object, each);
    for (const element of elementsOf(chart)) {
      for (const message of messagesOf(element)) for (const term of this.partiesTo(message)) this.add(term);
      const bound = [
        ...('binds' in element ? element.binds : []),
        ...('variable' in element ? [element.variable] : []),
      ];
      for (const variable of bound) if (this.isObject(variable)) this.add(variable);
      // Every use of a definition is given the player, so only the words tell whether a test is about one.
      if (
        'where' in element &&
        freeVariables(element.where).some(({ id }) => id === MOVER.id) &&
        /\bplayer\b/i.test(element.span.text)
      )
        this.add(MOVER);
      for (const query of queriesOf(element)) for (const owner of ownersIn(query)) this.add(owner);
    }
    if (this.all.length === 0) this.add(this.system);
  }

  /** The columns of a message's sender, of its receiver, and of the other objects in it. */
  endsOf(message: Message): { from: number; to: number; others: number[] } {
    const [sender, ...objects] = this.partiesTo(message);
    const named = [DIRECT, 'to']
      .map((role) => argument(message, role))
      .find((term) => term && objects.includes(term));
    const [from, to] = [sender, named ?? objects.at(-1) ?? sender].map((term) => this.add(term));
    return {
      from,
      to,
      others: objects.map((term) => this.add(term)).filter((at) => at !== from && at !== to),
    };
  }

  /** The columns that some queries speak of. */
  spokenOf(queries: Query[], binds: Variable[] = []): number[] {
    const terms = [...binds, ...queries.flatMap((query) => [...freeVariables(query), ...ownersIn(query)])];
    return terms.flatMap((term) => this.columns.get(keyOf(term)) ?? []);
  }

  private get system(): Term {
    return constant(this.model.players.length > 0 ? GAME : SYSTEM);
  }

  private partiesTo(message: Message): Term[] {
    const sender = message.sender ?? (isBuiltIn(message) ? this.system : constant(USER));
    if (message.property !== undefined) return [sender];
    return [sender, ...messageTerms({ ...message, sender: undefined }).filter((term) => this.isObject(term))];
  }

  private isObject(term: Term): boolean {
    let type: string | undefined;
    if (term.kind === 'constant') type = this.classOf.get(String(term.value))?.name;
    if (term.kind === 'variable') type = term.type;
    if (term.kind === 'first' || term.kind === 'pick') type = term.variable.type;
    return type !== undefined && type !== KIND && !type.startsWith('#');
  }

  private add(term: Term): number {
    const key = keyOf(term);
    const column = this.columns.get(key) ?? this.all.length;
    if (column === this.all.length) {
      this.columns.set(key, column);
      const variable = term.kind === 'variable' ? { variable: term.id } : {};
      const name = this.nameOf(term);
      const count = (this.namesakes.get(name) ?? 0) + 1;
      this.namesakes.set(name, count);
      this.all.push({
        name: count > 1 ? `${name} (${count})` : name,
        symbolic: term.kind !== 'constant',
        ...variable,
      });
    }
    return column;
  }

  private nameOf(term: Term): string {
    if (term.kind === 'constant') {
      const isBuiltInObject = [USER, GAME, SYSTEM].includes(String(term.value));
      return isBuiltInObject
        ? `the ${term.value}`
        : valueText(term.value, this.classOf.get(String(term.value)));
    }
    if (term.kind === 'variable')
      return term.id === MOVER.id || term.name.startsWith('the ')
        ? term.name
        : `${term.name}: ${term.piece ? 'piece' : term.type}`;
    if (term.kind === 'property')
      return term.span ? oneLine(term.span.text) : term.property.replace('.', ' ');
    if (term.kind === 'quantity') return `the ${term.definition.replace(/(?: of)? _|^the /g, '')}`;
    if (term.kind === 'measure') return `the ${term.measure}`;
    return 'variable' in term ? this.nameOf(term.variable) : 'a value';
  }
}

function keyOf(term: Term): string {
  return term.kind === 'variable' ? String(term.id) : queryKey(term);
}

/** The named objects whose properties a query reads. */
function ownersIn(query: Query): Term[] {
  const owners: Term[] = [];
  visit(query, (part) => {
    if (part.kind === 'property' && part.owner.kind === 'constant') owners.push(part.owner);
  });
  return owners;
}
