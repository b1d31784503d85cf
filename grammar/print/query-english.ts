import type { Specification } from '../../charts/model/chart.ts';
import { isLabel } from '../../charts/model/closed-words.ts';
import { KIND, NUMBER, OVER, type ObjectClass, type Value } from '../../charts/model/model.ts';
import { nameKey } from '../../charts/model/names.ts';
import {
  isTrue,
  MOVER,
  START,
  TELL,
  type Formula,
  type FormulaOf,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { includes } from '../../charts/model/walk.ts';
import { actionText, valueText, withArticle } from '../../charts/model/wording.ts';
import { singular } from '../text/inflection.ts';
import type { ClauseSaying, English, Saying } from '../words.ts';

export type Auxiliary =
  '' | 'must' | 'may' | 'cannot' | 'does not' | 'must eventually' | 'must never' | 'can' | 'could otherwise';

const COMPARISONS = {
  '=': 'is',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is greater than',
  '>=': 'is at least',
};
const WRITES: Record<string, string> = {
  '#change': 'changes',
  '#increase': 'increases',
  '#decrease': 'decreases',
};

/** The verb after an auxiliary. */
function conjugated(verb: string, auxiliary: Auxiliary): string {
  if (auxiliary === '') return verb;
  const [first, ...rest] = verb.split(' ');
  const base = /_|\p{Ll}\p{Lu}/u.test(first) ? first : singular(first.replace(/(?<=^[dg]o)es$/, ''));
  return [auxiliary, base, ...rest].join(' ');
}

function passive(participle: string, auxiliary: Auxiliary): string {
  return `${auxiliary === '' ? 'is' : auxiliary === 'does not' ? 'is not' : `${auxiliary} be`} ${participle}`;
}

function isOver({ left, right }: FormulaOf<'compare'>): boolean {
  return (
    left.kind === 'property' && left.property === OVER && right.kind === 'constant' && right.value === true
  );
}

const classesByObject = new WeakMap<Specification, Map<string, ObjectClass>>();

function classByObjectIn(specification: Specification): Map<string, ObjectClass> {
  const found =
    classesByObject.get(specification) ??
    new Map(specification.model.classes.flatMap((of) => of.objects.map((name) => [nameKey(name), of])));
  classesByObject.set(specification, found);
  return found;
}

/** Terms, tests and messages of one sentence in plain, fully bracketed English, with a label for every variable. */
export class QueryEnglish implements Saying {
  private readonly english: English;
  private readonly specification: Specification;
  private readonly classByObject: ReadonlyMap<string, ObjectClass>;
  private readonly labels = new Map<number, string>();
  private readonly taken = new Set<string>();
  /** Until a player is introduced, a definition's "the player" is the mover, and need not be named. */
  private hasOtherPlayer = false;

  constructor(specification: Specification, english: English) {
    this.specification = specification;
    this.english = english;
    this.classByObject = classByObjectIn(specification);
  }

  label(variable: Variable): string {
    let label = this.labels.get(variable.id);
    const isFree = (name: string): boolean =>
      !this.taken.has(nameKey(name)) &&
      !this.classByObject.has(nameKey(name)) &&
      !this.specification.model.words.some((word) => nameKey(word) === nameKey(name));
    const initial = (/\p{L}/u.exec(variable.name.replace(/^the /, ''))?.[0] ?? 'X').toUpperCase();
    if (label === undefined && isLabel(variable.name) && variable.name !== 'a' && isFree(variable.name))
      label = variable.name;
    for (let count = 1; label === undefined; count++) {
      if (isFree(`${initial}${count}`)) label = `${initial}${count}`;
    }
    this.taken.add(nameKey(label));
    this.labels.set(variable.id, label);
    return label;
  }

  /** "Square S", "piece P", "number N". */
  noun(variable: Variable): string {
    const { piece, type } = variable;
    this.hasOtherPlayer ||= type === MOVER.type;
    return `${piece ? 'piece' : type === NUMBER ? 'number' : type.startsWith('#') ? 'value' : type} ${this.label(variable)}`;
  }

  /** A variable with what it must satisfy. */
  described(variable: Variable, where: Formula): string {
    const noun = this.noun(variable);
    return isTrue(where) ? noun : `${noun} such that (${this.scoped(where)})`;
  }

  /** A test whose variables stay in scope after it. */
  binding(variables: Variable[], where: Formula): string {
    const introductions = variables.map((variable) => `there is ${withArticle(this.noun(variable))}`);
    return [...introductions, ...(isTrue(where) && variables.length > 0 ? [] : [this.formula(where)])].join(
      ' and ',
    );
  }

  /** A test that has a scope of its own already, and so needs no words for one. */
  scoped(formula: Formula): string {
    return formula.kind === 'exists' ? this.binding(formula.variables, formula.where) : this.formula(formula);
  }

  term(term: Term, introducing: Variable[] = []): string {
    switch (term.kind) {
      case 'variable':
        if (!includes(introducing, term)) return term.id === MOVER.id ? 'the mover' : this.label(term);
        introducing.splice(
          introducing.findIndex(({ id }) => id === term.id),
          1,
        );
        return `any ${this.noun(term)}`;
      case 'constant':
        return this.value(term.value);
      case 'property':
        return this.part(
          term.owner,
          this.specification.model.properties.find(({ id }) => id === term.property)?.name ?? '',
          introducing,
        );
      case 'arithmetic':
        return `(${this.term(term.left, introducing)} ${term.operator} ${this.term(term.right, introducing)})`;
      case 'quantity': {
        const words = this.specification.definitions.find(({ id }) => id === term.definition)?.words ?? [];
        const [name, args] = [words[1], term.args.slice(1)];
        if (args.length > 1)
          return `(${words.map((word) => (word === '_' ? this.term(args.splice(0, 1)[0]) : word)).join(' ')})`;
        return term.args.length > 1 ? this.part(term.args[1], name, introducing) : `the ${name}`;
      }
      case 'measure':
        return this.english.measures[term.measure]?.(this, term.args) ?? term.measure;
      case 'whether':
        return `(whether ${this.scoped(term.where)})`;
      case 'total': {
        const summed = this.term(term.of).replace(/^.*'s /, '');
        return `(the total ${summed} of ${this.described(term.variable, term.where)})`;
      }
      default:
        return `(${{ count: 'the number of', first: 'the', pick: 'a random' }[term.kind]} ${this.described(term.variable, term.where)})`;
    }
  }

  private value(value: Value): string {
    const of = typeof value === 'string' ? this.classByObject.get(nameKey(value)) : undefined;
    // "A queen" could be a piece on the board, and a bare word a property.
    if (typeof value === 'string' && (!of || of.name === KIND)) return `"${value}"`;
    return valueText(value, of && { ...of, indefinite: false, lone: of.lone || !of.declared });
  }

  part(owner: Term, name: string, introducing: Variable[] = []): string {
    const text = this.term(owner, introducing);
    return text.endsWith(')') ? `(the ${name} of ${text})` : `${text}'s ${name}`;
  }

  formula(formula: Formula): string {
    const term = (part: Term): string => this.term(part);
    switch (formula.kind) {
      case 'and':
        return formula.parts
          .map((part) => (part.kind === 'or' ? `(${this.formula(part)})` : this.formula(part)))
          .join(' and ');
      case 'or':
        return `(${formula.parts.map((part) => `(${this.scoped(part)})`).join(' or ')})`;
      case 'not':
        if (formula.part.kind === 'compare' && formula.part.comparison === '=')
          return isOver(formula.part)
            ? 'the game is not over'
            : `${term(formula.part.left)} is not ${term(formula.part.right)}`;
        return `it is not the case that (${this.scoped(formula.part)})`;
      case 'exists':
        return `it is the case that (${this.scoped(formula)})`;
      case 'compare':
        return isOver(formula)
          ? 'the game is over'
          : `${term(formula.left)} ${COMPARISONS[formula.comparison]} ${term(formula.right)}`;
      case 'defined': {
        const [player, ...args] = formula.args;
        const words = this.specification.definitions.find(({ id }) => id === formula.definition)?.words ?? [];
        const said = words.map((word) => (word === '_' ? term(args.splice(0, 1)[0]) : word)).join(' ');
        const isPlain = player.kind === 'variable' && player.id === MOVER.id && !this.hasOtherPlayer;
        return isPlain ? said : `${said} as seen by ${term(player)}`;
      }
      case 'range':
        return `${term(formula.value)} is a whole number from ${term(formula.low)} to ${term(formula.high)}`;
      case 'legal': {
        const { move, player, otherwise, after } = formula;
        if (!move) return `${term(player)} has a legal move`;
        const asked = this.message({ ...move, sender: player }, otherwise ? 'could otherwise' : 'can');
        return `(${asked}${after ? ` so that (${this.scoped(after)})` : ''})`;
      }
      default:
        // Each concept's English is kept under the kind that it is for.
        // oxlint-disable-next-line typescript/no-unsafe-type-assertion
        return this.english.relations[formula.kind]?.(this, formula as never) ?? formula.kind;
    }
  }

  /** With `isSent`, a message that a chart sends; otherwise a pattern. */
  message(message: Message, auxiliary: Auxiliary, isSent = false): string {
    const introducing = [...message.binds];
    const said = this.clause(message, auxiliary, isSent, introducing);
    return isTrue(message.where) && introducing.length === 0
      ? said
      : `${said} where (${this.binding(introducing, message.where)})`;
  }

  private clause(message: Message, auxiliary: Auxiliary, isSent: boolean, introducing: Variable[]): string {
    const { verb, property, sender, args } = message;
    const subjectText = (subject: string | Term | undefined): string => {
      const who =
        subject ??
        (property !== undefined && sender ? { kind: 'property', owner: sender, property } : sender);
      return typeof who === 'object' ? this.term(who, introducing) : (who ?? 'someone');
    };
    const roles = (order = args.map(({ role }) => role)): [string, string][] =>
      order
        .flatMap((role) => args.filter((arg) => arg.role === role))
        .map(({ role, term }) => [role, this.term(term, introducing)]);
    const say: ClauseSaying = {
      message,
      active: (word, subject) =>
        `${subjectText(subject)} ${actionText(conjugated(word, auxiliary), roles())}`,
      passive: (word, subject, order) =>
        [subjectText(subject), passive(word, auxiliary), ...roles(order).flat()].join(' '),
    };
    if (verb.startsWith(TELL))
      return `${subjectText(undefined)} ${actionText(verb, roles()).replace('is told', passive('told', auxiliary))}`;
    if (verb === '#set') return isSent ? say.active('changes') : say.passive('set');
    if (verb === START) return 'the game starts';
    return this.english.verbs[verb]?.(say) ?? say.active(WRITES[verb] ?? verb);
  }
}
