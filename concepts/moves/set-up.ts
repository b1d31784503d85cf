import { placesOf } from '../../charts/model/board.ts';
import { PIECE_KIND, PIECE_OWNER, TURN, type Value } from '../../charts/model/model.ts';
import { constant, type Formula, type Term } from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import type { Described, Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { bindPiece, bindPlace, isPlural, itemsOf } from './deed.ts';
import type { Draft, Law } from './draft.ts';
import { type Player } from './players.ts';

/** Changes to how a game is set up, and to who starts. They are worked out as the rules are read. */

interface Man {
  kind: Value;
  owner: Value;
}

/** The pieces at the start, by Square. */
class Start {
  readonly men = new Map<string, Man>();
  readonly squares: string[];
  private readonly draft: Draft;

  constructor(draft: Draft) {
    const { builder } = draft.moves.context;
    this.draft = draft;
    this.squares = builder.squares(draft.scope().span([0, 1])).objects;
    for (const { object, property, value } of builder.model.setup) {
      const role =
        property === PIECE_KIND
          ? 'kind'
          : property === (builder.vocabulary.mark ?? PIECE_OWNER)
            ? 'owner'
            : undefined;
      if (role) this.men.set(object, { kind: null, owner: null, ...this.men.get(object), [role]: value });
    }
  }

  /** The Squares of which something is said, as one player would say it. */
  where(
    owner: string,
    at: Range,
    say: (scope: Scope, square: Term, box: Parameters<typeof bindPlace>[3]) => void,
  ): string[] {
    const scope = this.draft.scope(constant(owner));
    const square = scope.variable('the Square', scope.builder.squares().name);
    const test = scope.test((box) => say(scope, square, box));
    const { board, players } = scope.builder.model;
    const places_ = board ? placesOf(board) : [];
    const valueOf = (term: Term, on: string): Value => {
      if (term.kind === 'constant') return term.value;
      if (term === square) return on;
      if (term.kind === 'property' && [PIECE_KIND, PIECE_OWNER].includes(term.property))
        return (
          this.men.get(String(valueOf(term.owner, on)))?.[term.property === PIECE_KIND ? 'kind' : 'owner'] ??
          null
        );
      if (term.kind !== 'measure')
        throw scope.refusal(at, 'cannot be worked out before the game. Name the squares, or draw a diagram.');
      const [first, second] = term.args.map((arg) => valueOf(arg, on));
      if (term.measure === 'opponent') return players[(players.indexOf(String(first)) + 1) % players.length];
      const [column, row] = places_[this.squares.indexOf(String(first))];
      return term.measure === 'column'
        ? column + 1
        : term.measure === 'rank' && second !== players[0]
          ? (board?.rows ?? 0) - row
          : row + 1;
    };
    const holds = (formula: Formula, on: string): boolean => {
      if (formula.kind === 'and') return formula.parts.every((part) => holds(part, on));
      if (formula.kind === 'or') return formula.parts.some((part) => holds(part, on));
      if (formula.kind === 'not') return !holds(formula.part, on);
      if (formula.kind === 'region')
        return scope.builder.regions.get(formula.region)?.squares.includes(on) === true;
      if (formula.kind === 'light')
        return places_[this.squares.indexOf(on)].reduce((column, row) => column + row) % 2 === 1;
      if (formula.kind !== 'compare' || !['=', '<='].includes(formula.comparison))
        throw scope.refusal(at, 'cannot be worked out before the game. Name the squares, or draw a diagram.');
      const [left, right] = [formula.left, formula.right].map((term) => valueOf(term, on));
      return formula.comparison === '=' ? left === right : Number(left) <= Number(right);
    };
    return this.squares.filter((each) => holds(test, each));
  }

  /** A player's pieces that fit. There must be some, and as many as is said. */
  holding(owners: string[], phrase: Phrase): string[] {
    return itemsOf(phrase).flatMap((item) => {
      const scope = this.draft.scope();
      if (item.kind !== 'described') throw scope.refusal(item.at, 'is no kind of piece.');
      const isEach =
        item.possessor?.kind === 'described'
          ? item.possessor.determiner === 'every'
          : item.possessor?.kind === 'pronoun' && item.possessor.word === 'it';
      const general: Described = {
        ...item,
        amount: undefined,
        total: undefined,
        determiner: 'any',
        ...(isEach && { possessor: undefined }),
      };
      const found = owners.map((owner) =>
        this.where(owner, item.at, (own, square, box) => bindPiece(own, square, general, box)).filter(
          (each) => this.men.get(each)?.owner === owner,
        ),
      );
      const isOne = item.determiner === 'a' || (item.determiner !== 'every' && !isPlural(scope, item));
      const wanted = item.amount?.value.kind === 'literal' ? item.amount.value.value : isOne ? 1 : undefined;
      if (found.flat().length === 0)
        scope.refuse(item.at, 'names nothing that is on the board at the start.', 'mismatch');
      if (wanted !== undefined && found.some(({ length }) => length > 0 && length !== wanted))
        scope.refuse(item.at, 'does not say which. Name the square, as in "the rook on a1".', 'ambiguous');
      return found.flat();
    });
  }

  save(): void {
    const { model, vocabulary } = this.draft.moves.context.builder;
    const owner = vocabulary.mark ?? PIECE_OWNER;
    const facts = [...this.men].flatMap(([object, man]) => [
      ...(vocabulary.mark ? [] : [{ object, property: PIECE_KIND, value: man.kind }]),
      { object, property: owner, value: man.owner },
    ]);
    const others = model.setup.filter(
      ({ object, property }) =>
        property !== PIECE_KIND &&
        property !== owner &&
        (this.men.has(object) || !property.startsWith('piece.')),
    );
    model.setup = [...others, ...facts];
  }
}

export function changing(
  who: Player | undefined,
  change: (start: Start, owners: string[], scope: Scope) => void,
): Law | undefined {
  if (who && who.sort !== 'any' && who.sort !== 'named') return undefined;
  const enact = (draft: Draft): void => {
    const start = new Start(draft);
    change(start, who?.name ? [who.name] : draft.moves.context.builder.model.players, draft.scope());
    start.save();
    draft.setsUp = true;
  };
  return { phase: 'offer', enact };
}

function kindIn(scope: Scope, phrase: Phrase): Value {
  const { pieces: kinds } = scope.builder.model;
  const named =
    phrase.kind === 'described' && phrase.nouns.length === 1 && phrase.modifiers.length === 0
      ? phrase.nouns[0]
      : undefined;
  if (named?.sort === 'kind') return named.name;
  if (!named || kinds.length > 1) throw scope.refusal(phrase.at, 'does not say which kind of piece.');
  return kinds[0]?.name ?? null;
}

export function place(start: Start, owners: string[], scope: Scope, [what, where]: [Phrase, Phrase]): void {
  const colour =
    what.kind === 'described'
      ? (what.adjectives.find((word) => scope.builder.model.players.includes(word)) ??
        (what.possessor?.kind === 'name'
          ? scope.builder.spelling(what.possessor.words.join(' '))
          : undefined))
      : undefined;
  if (
    what.kind === 'described' &&
    (what.determiner === 'no' || what.adjectives.some((word) => word !== colour && word !== 'occupied'))
  )
    scope.refuse(what.at, 'says more than whose piece it is, and of what kind.');
  const taken = new Set<string>();
  for (const owner of colour ? [colour] : owners) {
    const squares = start.where(owner, where.at, (own, square, box) => bindPlace(own, square, where, box));
    const count =
      what.kind === 'described' && what.amount?.value.kind === 'literal'
        ? what.amount.value.value
        : undefined;
    if (squares.length === 0 || (count !== undefined && count !== squares.length))
      scope.refuse(
        where.at,
        `is ${squares.length} squares here, which does not fit "${scope.span(what.at).text}".`,
        'mismatch',
      );
    if (squares.some((each) => taken.has(each)))
      scope.refuse(
        where.at,
        'would be the same squares for both players. Say whose pieces they are.',
        'ambiguous',
      );
    if (squares.length > 1 && where.kind === 'described' && where.determiner === 'a')
      scope.refuse(where.at, 'does not say which.', 'ambiguous');
    for (const square of squares)
      start.men.set(taken.add(square) && square, { kind: kindIn(scope, what), owner });
  }
}

export function replace(old: Phrase, fresh: Phrase): Parameters<typeof changing>[1] {
  return (start, owners, scope) => {
    for (const square of start.holding(owners, old))
      start.men.set(square, { owner: start.men.get(square)?.owner ?? null, kind: kindIn(scope, fresh) });
  };
}

export function remove(old: Phrase): Parameters<typeof changing>[1] {
  return (start, owners) => start.holding(owners, old).forEach((square) => start.men.delete(square));
}

export function swap(both: Phrase): Parameters<typeof changing>[1] {
  return (start, owners, scope) => {
    const items = itemsOf(both);
    if (items.length !== 2) scope.refuse(both.at, 'is not two kinds of piece.');
    const [one, other] = items.map((item) => start.holding(owners, item));
    const kinds = [one, other].map(([square]) => start.men.get(square)?.kind ?? null);
    if (one.length !== other.length) scope.refuse(both.at, 'are not as many as each other.', 'mismatch');
    for (const [index, squares] of [other, one].entries())
      for (const square of squares)
        start.men.set(square, { owner: start.men.get(square)?.owner ?? null, kind: kinds[index] });
  };
}

/** Pieces start elsewhere. All leave before any arrives, so two kinds can take each other's places. */
export function relocate(moves: [what: Phrase, where: Phrase | number][]): Parameters<typeof changing>[1] {
  return (start, owners, scope) => {
    const { players, board } = scope.builder.model;
    const width = board?.columns ?? 0;
    const arrivals = owners.flatMap((owner) =>
      moves.flatMap(([what, where]) => {
        const isFirst = owner === players[0];
        const isOwnHalf = (square: string): boolean =>
          start.squares.indexOf(square) < start.squares.length / 2 === isFirst;
        const from = start.holding(owners, what).filter((square) => start.men.get(square)?.owner === owner);
        const all =
          typeof where === 'number'
            ? from.flatMap(
                (square) =>
                  start.squares[start.squares.indexOf(square) + where * (isFirst ? width : -width)] ?? [],
              )
            : start.where(owner, where.at, (own, square, box) => bindPlace(own, square, where, box));
        const to = all.length > from.length ? all.filter(isOwnHalf) : all;
        if (from.length > 0 && to.length !== from.length)
          scope.refuse(what.at, `are ${from.length}, for ${to.length} squares.`, 'mismatch');
        return from.map((square, index) => ({
          square,
          to: to[index],
          man: start.men.get(square),
          at: what.at,
        }));
      }),
    );
    for (const { square } of arrivals) start.men.delete(square);
    for (const { to, man, at } of arrivals) {
      if (start.men.has(to))
        scope.refuse(
          at,
          `would stand on ${to}, where another piece starts. Say where that one goes.`,
          'mismatch',
        );
      if (man) start.men.set(to, man);
    }
  };
}

export function starter(who: Player, isSecond: boolean): Law | undefined {
  const { name } = who;
  if (!name) return undefined;
  const enact = (draft: Draft): void => {
    const { builder } = draft.moves.context;
    const { players } = builder.model;
    builder.property(TURN).initial = players.at(players.indexOf(name) - Number(isSecond)) ?? name;
    draft.setsUp = true;
  };
  return { phase: 'offer', enact };
}

/** "There is no komi" makes a setting nought. One that has a range may have shaped the board by now. */
export function setting(name: string, value: number, at: Range): Law {
  const enact = (draft: Draft): void => {
    const found = draft.moves.context.builder.unownedProperty(name);
    if (!found?.setting || typeof found.initial !== 'number' || found.range)
      throw draft.scope().refusal(at, 'is not a setting that a rule can change.');
    found.initial = value;
    draft.setsUp = true;
  };
  return { phase: 'offer', enact };
}
