import type { Dice } from './dice.ts';

/** What a program is made of. */
export interface Traits {
  /** None for a device. */
  players: string[];
  board?: { shape: 'grid' | 'hexagons' | 'ring' | 'track'; squares: string[] };
  chance: boolean;
  hidden: boolean;
  time: boolean;
  replies: boolean;
  legality: boolean;
}

/** The names that a sentence has introduced so far. */
export interface Scope {
  numbers: string[];
  cards: string[];
  squares: string[];
  pieces: string[];
  /** In an offer, a prohibition or a sight, where nothing may be drawn. */
  isQuiet?: boolean;
}

export const emptyScope = (): Scope => ({ numbers: [], cards: [], squares: [], pieces: [] });

/** Values, tests, triggers and steps over one small vocabulary, so that any two sentences are likely to meet. */
export class Phrases {
  private readonly dice: Dice;
  private readonly traits: Traits;
  private readonly isGame: boolean;
  private labels = 0;

  constructor(dice: Dice, traits: Traits) {
    this.dice = dice;
    this.traits = traits;
    this.isGame = traits.players.length > 0;
  }

  private pick(...options: Parameters<Dice['pick']>): string {
    return this.dice.pick(...options);
  }

  /** Introduces a name into one of a scope's lists. */
  label(list: string[], letter: string): string {
    list.push(`${letter}${++this.labels + 10}`);
    return list.at(-1)!;
  }

  small(): string {
    return this.pick('0', '1', '1', '2', '2', '3');
  }

  player(): string {
    return this.pick(
      'the player',
      'the player',
      'the player',
      'the opponent',
      'the opponent',
      this.dice.of(this.traits.players),
    );
  }

  card({ cards }: Scope): string {
    return this.pick('Ace', 'Jack', ...cards, ...cards, ...cards);
  }

  square({ squares }: Scope): string {
    return this.pick(this.dice.of(this.traits.board!.squares), ...squares, ...squares, ...squares);
  }

  kind(): string {
    return this.pick('man', 'man', 'king');
  }

  /** A number that can be written. */
  counter(scope: Scope): string {
    return this.pick(
      'the pot',
      'the pot',
      'the tally',
      () => `${this.card(scope)}'s worth`,
      this.isGame && (() => `${this.player()}'s score`),
      this.isGame && "the player's score",
      this.traits.hidden && (() => `${this.player()}'s secret`),
      ...scope.pieces.flatMap((piece) => [`${piece}'s level`, `${piece}'s level`]),
    );
  }

  number(scope: Scope): string {
    const { board } = this.traits;
    return this.pick(
      () => this.small(),
      () => this.small(),
      () => this.counter(scope),
      () => this.counter(scope),
      ...scope.numbers,
      ...scope.numbers,
      () =>
        this.pick(
          'the number of lit Cards',
          'the total worth of lit Cards',
          'the bonus',
          () => `(${this.counter(scope)} ${this.pick('plus', 'minus', 'times')} ${this.small()})`,
          () => `((${this.counter(scope)} plus 1) modulo 3)`,
          () => `(2 divided by ${this.counter(scope)})`,
          board && "the number of the player's pieces",
          board && (() => `the distance from ${this.square(scope)} to ${this.square(scope)}`),
          board?.shape === 'grid' && (() => `${this.square(scope)}'s ${this.pick('row', 'column', 'rank')}`),
        ),
    );
  }

  /** Where one Square lies from another. */
  relation(from: string): string {
    const isFlat = ['ring', 'track'].includes(this.traits.board!.shape);
    return `${this.pick(
      'next to',
      'next to',
      'in front of',
      'behind',
      'two steps forward from',
      'in sight of',
      'within 2 steps of',
      !isFlat &&
        (() => this.pick('orthogonally next to', 'diagonally in front of', 'beside', 'above', 'left of')),
      !isFlat &&
        (() =>
          this.pick('a leap of 1 by 2 from', 'in line with', 'in the same row as', 'diagonally in sight of')),
      () => this.pick("across the opponent's pieces from", 'connected to', 'somewhere in front of'),
    )} ${from}`;
  }

  private boardTest(scope: Scope): string {
    const square = this.square(scope);
    return this.pick(
      () =>
        `${square} is ${this.pick('empty', 'occupied', 'light', 'on the edge', 'in the camp', 'guarded')}`,
      () => `${square} holds ${this.pick('a king', 'a man', "the opponent's piece", "the player's piece")}`,
      () => `${square} is ${this.relation(this.square(scope))}`,
      () => `${square} is between ${this.square(scope)} and ${this.square(scope)}`,
      () => `${square} is in a line of 2 of the player's pieces`,
      () => `${this.player()} has ${this.pick('no kings', 'no men', 'at least 2 pieces')}`,
      "the player's king is guarded",
      ...scope.pieces.flatMap((piece) => [`${piece} is fresh`, `${piece} is a king`]),
    );
  }

  test(scope: Scope, depth = 0): string {
    const { board, legality, hidden } = this.traits;
    const compared = (): string =>
      `${this.counter(scope)} is ${this.pick('', 'not ', 'at least ', 'at most ', 'less than ', 'greater than ')}${this.number(scope)}`;
    return this.pick(
      compared,
      compared,
      compared,
      () => `${this.counter(scope)} is ${this.pick('even', 'odd', 'between 1 and 2')}`,
      () => `${this.card(scope)} is ${this.pick('lit', 'not lit', 'dear')}`,
      () => this.pick('no Card is lit', 'every Card is dear', 'the mode is calm', 'the mode is not wild'),
      board && (() => this.boardTest(scope)),
      board && (() => this.boardTest(scope)),
      board && (() => this.boardTest(scope)),
      this.isGame &&
        (() =>
          this.pick(
            () => `it is ${this.dice.of(this.traits.players)}'s turn`,
            () => `${this.card(scope)}'s holder is ${this.player()}`,
            () =>
              this.pick(
                'the game is over',
                'the game is not over',
                'Ann has won',
                'the player has the highest score',
              ),
            hidden && (() => `${this.player()} sees ${this.card(scope)}'s worth`),
          )),
      legality &&
        !scope.isQuiet &&
        (() => this.pick('the player has no legal move', 'the opponent can take', 'the player can wait')),
      depth === 0 && (() => `(${this.test(scope, 1)} ${this.pick('and', 'or')} ${this.test(scope, 1)})`),
    );
  }

  /** An event that comes from outside. */
  input(scope: Scope): string {
    const { board, replies } = this.traits;
    const who = this.isGame ? this.pick('the player', 'the player', 'the player', 'a player') : 'the user';
    const moves = (): string =>
      this.pick(
        'the player moves',
        () =>
          `the player moves a ${this.pick('piece', 'man', 'king')} ${this.label(scope.pieces, 'P')} to a Square ${this.label(scope.squares, 'T')}`,
        () =>
          `the player moves from a Square ${this.label(scope.squares, 'S')} to a Square ${this.label(scope.squares, 'T')}`,
        () => `the player drops on a Square ${this.label(scope.squares, 'T')}`,
      );
    return this.pick(
      `${who} waits`,
      `${who} takes`,
      () => `${who} takes any number ${this.label(scope.numbers, 'N')}`,
      () => `${who} plays any Card ${this.label(scope.cards, 'C')}`,
      () => `${who} ${this.pick('takes 1', 'plays Ace', 'snaps')}`,
      replies && (() => `${who} bids any number ${this.label(scope.numbers, 'N')}`),
      board && moves,
      board && moves,
      board && moves,
    );
  }

  /** An event of the system's. */
  signal(scope: Scope): string {
    const { board } = this.traits;
    const watched = (): string =>
      this.pick(
        'the pot',
        'the tally',
        this.isGame && "any player's score",
        board && "a piece's level",
        "any Card's worth",
      );
    const onBoard = (): string =>
      this.pick(
        () => `a ${this.pick('piece', 'man', 'king')} ${this.label(scope.pieces, 'P')} is captured`,
        () =>
          `a ${this.pick('piece', 'man')} ${this.label(scope.pieces, 'P')} moves to a Square ${this.label(scope.squares, 'T')}`,
        () => `a man is placed on a Square ${this.label(scope.squares, 'T')}`,
      );
    return this.pick(
      'the bell rings',
      'the horn sounds',
      () =>
        `${watched()} ${this.pick('changes', 'increases', 'decreases', 'is set', 'changes to 1', 'reaches 2', 'rises above 1')}`,
      () => `${watched()} ${this.pick('changes', 'reaches 2', 'drops below 1', 'is at least 2')}`,
      () =>
        this.pick(
          'the mode changes',
          'the mode changes to wild',
          () => `any Card ${this.label(scope.cards, 'C')} becomes lit`,
        ),
      this.isGame && 'the turn passes',
      this.isGame &&
        (() =>
          this.pick(
            'the turn passes',
            'a player wins',
            'the game is drawn',
            'the player stops',
            'the game starts',
          )),
      board && onBoard,
      board && onBoard,
    );
  }

  trigger(scope: Scope): string {
    const event = (within = scope): string =>
      this.dice.percent(60) ? this.input(within) : this.signal(within);
    if (this.dice.percent(this.isGame ? 85 : 65)) return event();
    return this.pick(
      () => `${event()} and then ${event()}`,
      () => `${event(emptyScope())} or ${event(emptyScope())}`,
      () => `${event()} and ${this.test(scope, 1)}`,
      () => `${event()} and ${event()} in any order`,
      () => `${this.test(emptyScope(), 1)} and ${this.input(scope)}`,
      !this.isGame && (() => `every Card ${this.label(scope.cards, 'C')} is lit and the user waits`),
      this.traits.time && (() => `${event()} and 2 seconds have elapsed`),
    );
  }

  private boardEffect(scope: Scope): string {
    const piece = (): string =>
      this.pick(`the piece on ${this.square(scope)}`, ...scope.pieces, ...scope.pieces);
    const target = (): string =>
      this.pick(this.square(scope), `the Square ${this.pick('in front of', 'behind')} ${this.square(scope)}`);
    return this.pick(
      () => `${piece()} is captured`,
      () => `${piece()} moves to ${target()}`,
      () => `${piece()} becomes a ${this.kind()}`,
      () => `${this.pick("the player's", "the opponent's")} man is placed on ${target()}`,
      () =>
        `every ${this.pick('man', 'enemy piece')} next to ${this.square(scope)} ${this.pick('is captured', 'becomes a king')}`,
      ...scope.pieces.map(
        (each) => () =>
          this.pick(
            `${each} is no longer fresh`,
            `${each}'s owner changes to the opponent`,
            `${each}'s level increases`,
          ),
      ),
    );
  }

  draw(scope: Scope): string {
    return this.pick(
      () =>
        `${this.counter(scope)} changes to a random number from ${this.pick('0 to 1', '1 to 2', '1 to 3')}`,
      () => `${this.counter(scope)} increases by a random number from 0 to 1`,
      () => `(with a chance of 50 percent ${this.effect(scope)})`,
      'a random Card becomes lit',
      this.traits.board && "the player's man is placed on a random empty Square in the camp",
    );
  }

  reply(scope: Scope): string {
    const who = this.pick('the player', 'the opponent', 'the opponent');
    return `${who} ${this.pick('must', 'must', 'may')} ${this.pick(
      'bid any number from 1 to 2',
      'bid any number from 1 to 2',
      'call heads or tails',
      this.dice.percent(30) && 'play any lit Card',
      ...scope.squares.map((square) => `build on an empty Square next to ${square}`),
    )}`;
  }

  /** One message. */
  effect(scope: Scope): string {
    const { board, hidden } = this.traits;
    const count = (): string =>
      `${this.counter(scope)} ${this.pick(
        'increases',
        'increases',
        'decreases',
        () => `increases by ${this.number(scope)}`,
        () => `changes to ${this.number(scope)}`,
        () => `changes to ${this.small()}`,
      )}`;
    return this.pick(
      count,
      count,
      count,
      () =>
        this.pick(
          'the bell rings',
          'the horn sounds',
          'the bell may ring',
          () => `the panel shows ${this.number(scope)}`,
        ),
      () =>
        this.pick(
          'the bell rings',
          'the horn sounds',
          'the mode changes to wild',
          'the mode changes to calm',
        ),
      () =>
        `${this.pick(this.card(scope), this.card(scope), 'every Card')} ${this.pick('becomes lit', 'is no longer lit')}`,
      board && (() => this.boardEffect(scope)),
      board && (() => this.boardEffect(scope)),
      this.isGame &&
        (() =>
          this.pick(
            () => `the turn passes to ${this.player()}`,
            () => `${this.card(scope)}'s holder changes to ${this.player()}`,
            () => `${this.player()} is told "It is [${hidden ? 'the tally' : this.counter(scope)}]."`,
            () => `(if ${this.test(scope)}, ${this.pick(`${this.player()} wins`, 'the game is drawn')})`,
          )),
    );
  }

  timed(scope: Scope, inner: () => string): string {
    const awaited = this.isGame ? 'the bell rings' : 'the user waits';
    return this.pick(
      () => `${this.pick('1 second elapses', '2 seconds elapse')} and ${this.effect(scope)}`,
      () => `(if ${awaited} within 2 seconds, ${inner()}, otherwise ${inner()})`,
      () =>
        `${this.pick('the bell cannot ring', this.isGame ? 'the player cannot wait' : 'the user cannot wait')} for 2 seconds`,
      !this.isGame && 'the user must snap within 3 seconds',
      !this.isGame &&
        (() => `(as long as the user does not snap, 1 second elapses and ${this.effect(scope)})`),
    );
  }

  private control(scope: Scope, depth: number): string {
    const within = (): Scope => structuredClone(scope);
    const inner = (own = within()): string => this.steps(own, depth + 1);
    const branch = (): string => `(if ${this.test(scope)}, ${inner()})`;
    const loop = (own = within()): string =>
      `(for ${this.pick('each', 'every')} ${this.pick(
        () => `${this.pick('lit Card', 'Card')} ${this.label(own.cards, 'C')}`,
        this.traits.board && (() => `king ${this.label(own.pieces, 'P')}`),
      )}, ${inner(own)})`;
    const must = (): string =>
      `${this.counter(scope)} must be ${this.pick('at most 2', 'at most 3', 'at least 1', 'even')}`;
    const who = this.isGame ? 'the player' : 'the user';
    return this.pick(
      branch,
      branch,
      () =>
        `(if ${this.test(scope)}, ${inner()}, ${this.pick('otherwise', () => `if ${this.test(scope)},`)} ${inner()})`,
      () => `after that ${this.effect(scope)}`,
      () => `after that ${branch()}`,
      this.isGame && (() => `in the end ${this.pick(must, () => this.effect(scope))}`),
      () =>
        this.pick(must, () => `it must be the case that (${this.test(scope, 1)} or ${this.test(scope, 1)})`),
      () =>
        this.pick(
          loop,
          loop,
          () => `(2 times, ${inner()})`,
          '(as long as the tally is less than 2, the tally increases)',
        ),
      () =>
        `${this.pick(() => `${this.label([], 'X')}`)} is assigned ${this.number(scope)}`.replace(
          /^X\d+/,
          (name) => (scope.numbers.push(name), name),
        ),
      () =>
        this.pick(
          () =>
            `${this.pick('the bell cannot ring', 'the pot cannot increase', `${who} cannot take`)} until ${this.pick(`${who} waits`, 'the horn sounds', 'the tally is 2')}`,
          'the bell cannot ring',
          'the bell must eventually ring',
          '(the bell rings and the horn sounds in any order)',
          () => `(instead of the bell ringing, ${this.effect(scope)})`,
          !this.isGame && (() => this.pick('the user waits', 'the user must snap')),
        ),
    );
  }

  steps(scope: Scope, depth = 0): string {
    const { chance, time, replies } = this.traits;
    const step = (): string => {
      if (chance && this.dice.percent(15)) return this.draw(scope);
      if (replies && this.dice.percent(18)) return this.reply(scope);
      if (time && depth < 2 && this.dice.percent(20)) return this.timed(scope, () => this.effect(scope));
      return depth < 2 && this.dice.percent(40 - 20 * depth)
        ? this.control(scope, depth)
        : this.effect(scope);
    };
    return this.dice.some(1, depth === 0 ? 3 : 2, step).join(depth === 0 ? ', and ' : ' and ');
  }
}
