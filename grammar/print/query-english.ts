import type { Specification } from '../../charts/model/chart.ts';
import { isLabel } from '../../charts/model/closed-words.ts';
import { KIND, NUMBER, type ObjectClass, type Value } from '../../charts/model/model.ts';
import { nameKey } from '../../charts/model/names.ts';
import {
  CAPTURE,
  DIRECT,
  DRAW,
  isTrue,
  MOVE,
  MOVER,
  PASS_TURN,
  PLACE,
  START,
  WIN,
  TELL,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { type Direction, type Path } from '../../charts/model/board.ts';
import { includes } from '../../charts/model/walk.ts';
import { actionText, valueText, withArticle } from '../../charts/model/wording.ts';
import { singular } from '../text/inflection.ts';

export type Auxiliary = '' | 'must' | 'may' | 'cannot' | 'does not' | 'must eventually' | 'can';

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

function wayText(direction: Direction): string {
  return direction === 'any' ? 'in any direction' : direction;
}

function pathText(path: Path): string {
  if (path.kind === 'leap') return `a leap of ${path.across} by ${path.along} from`;
  const way = path.direction === 'any' ? '' : `${path.direction} `;
  if (path.kind === 'steps') return `${path.steps} ${path.steps === 1 ? 'step' : 'steps'} ${way}from`;
  return `${way}${path.kind === 'sight' ? 'in sight of' : 'in line with'}`;
}

/** Terms, tests and messages of one sentence in plain, fully bracketed English, with a label for every variable. */
export class QueryEnglish {
  private readonly specification: Specification;
  private readonly classByObject: ReadonlyMap<string, ObjectClass>;
  private readonly labels = new Map<number, string>();
  private readonly taken = new Set<string>();
  /** Until a player is introduced, a definition's "the player" is the mover, and need not be named. */
  private hasOtherPlayer = false;

  constructor(specification: Specification, classByObject: ReadonlyMap<string, ObjectClass>) {
    this.specification = specification;
    this.classByObject = classByObject;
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
        return this.measure(term);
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

  private part(owner: Term, name: string, introducing: Variable[]): string {
    const text = this.term(owner, introducing);
    return text.endsWith(')') ? `(the ${name} of ${text})` : `${text}'s ${name}`;
  }

  private measure({ measure, args }: Term & { kind: 'measure' }): string {
    if (measure === 'occurrences') return 'the number of times the position has occurred';
    if (measure === 'opponent' || measure === 'row' || measure === 'column')
      return this.part(args[0], measure, []);
    const [first, second, third] = args.map((arg) => this.term(arg));
    if (measure === 'advance') return `(the distance from ${first} to ${second} toward ${third})`;
    if (measure === 'turned') return `(${first} turned ${['right', 'round', 'left'][Number(second) - 1]})`;
    if (measure === 'shifted') return `(the place ${third} steps toward ${second} from ${first})`;
    if (measure === 'rank') return `(the rank of ${first} for ${second})`;
    return `(${measure === 'random' ? 'a random number' : 'the distance'} from ${first} to ${second})`;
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
          return `${term(formula.part.left)} is not ${term(formula.part.right)}`;
        return `it is not the case that (${this.scoped(formula.part)})`;
      case 'exists':
        return `it is the case that (${this.scoped(formula)})`;
      case 'compare':
        return `${term(formula.left)} ${COMPARISONS[formula.comparison]} ${term(formula.right)}`;
      case 'defined': {
        const [player, ...args] = formula.args;
        const words = this.specification.definitions.find(({ id }) => id === formula.definition)?.words ?? [];
        const said = words.map((word) => (word === '_' ? term(args.splice(0, 1)[0]) : word)).join(' ');
        const isPlain = player.kind === 'variable' && player.id === MOVER.id && !this.hasOtherPlayer;
        return isPlain ? said : `${said} as seen by ${term(player)}`;
      }
      case 'path':
        return `${term(formula.to)} is ${pathText(formula.path)} ${term(formula.from)}${formula.facing ? ` as seen by ${term(formula.facing)}` : ''}`;
      case 'between':
        return `${term(formula.square)} is between ${term(formula.from)} and ${term(formula.to)}`;
      case 'region':
        return `${term(formula.square)} is in the ${formula.region}`;
      case 'light':
        return `${term(formula.square)} is light`;
      case 'range':
        return `${term(formula.value)} is a whole number from ${term(formula.low)} to ${term(formula.high)}`;
      case 'run':
        return `${term(formula.square)} is in a line of ${term(formula.length)} ${this.described(formula.member, formula.where)}`;
      case 'connected':
        return `${term(formula.to)} is connected ${wayText(formula.direction)} to ${term(formula.from)} through ${this.described(formula.member, formula.where)}`;
      case 'beyond':
        return `${term(formula.to)} is ${wayText(formula.direction)} across ${this.described(formula.member, formula.where)} from ${term(formula.from)}`;
      case 'legal':
        return formula.move
          ? `(${this.message({ ...formula.move, sender: formula.player }, 'can')})`
          : `${term(formula.player)} has a legal move`;
      case 'sees': {
        const { player, object: owner, property } = formula;
        return `${term(player)} sees ${term(property === undefined ? owner : { kind: 'property', owner, property })}`;
      }
      case 'recurs':
        return `the position is the same as ${term(formula.movesAgo)} moves ago`;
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

  private clause(
    { verb, property, sender, args }: Message,
    auxiliary: Auxiliary,
    isSent: boolean,
    introducing: Variable[],
  ): string {
    const direct = verb === PLACE ? args.find(({ role }) => role === DIRECT)?.term : undefined;
    let subject = verb === PLACE ? 'a piece' : 'someone';
    if (property !== undefined && sender)
      subject = this.term({ kind: 'property', owner: sender, property }, introducing);
    else if (sender ?? direct) subject = this.term(sender ?? direct ?? MOVER, introducing);
    const ordered = verb === PLACE ? args.filter(({ role }) => role !== DIRECT).reverse() : args;
    const roles = ordered.map(({ role, term }): [string, string] => [role, this.term(term, introducing)]);
    const active = (word: string, who = subject): string =>
      `${who} ${actionText(conjugated(word, auxiliary), roles)}`;
    const suffered = (word: string, who = subject): string =>
      [who, passive(word, auxiliary), ...roles.flat()].join(' ');
    if (verb.startsWith(TELL))
      return `${subject} ${actionText(verb, roles).replace('is told', passive('told', auxiliary))}`;
    if (verb === '#set') return isSent ? active('changes') : suffered('set');
    if (verb === CAPTURE || verb === PLACE) return suffered(verb === PLACE ? 'placed' : 'captured');
    if (verb === DRAW) return suffered('drawn', 'the game');
    if (verb === PASS_TURN || verb === START)
      return verb === START ? 'the game starts' : active('passes', 'the turn');
    return active(verb === MOVE ? 'moves' : verb === WIN ? 'wins' : (WRITES[verb] ?? verb));
  }
}
