import type { Element } from '../model/chart.ts';
import { allOf, anyOf, denied, different, same, type Claim, type Operand } from '../checks/claims.ts';
import { alters, fits, happening, movesPieces, type Happening } from '../checks/happenings.ts';
import type { Viewpoint } from '../checks/meaning.ts';
import type { Test } from '../checks/segments.ts';
import { heldIn, unknownState, type State, type Write } from '../checks/states.ts';
import type { Subject } from '../checks/subject.ts';
import { HISTORY } from '../model/meanings.ts';
import { PIECE_KIND, PIECE_OWNER, TURN, WORD, type Value } from '../model/model.ts';
import {
  CAPTURE,
  exists,
  MOVE,
  MOVER,
  PLACE,
  type Formula,
  type Message,
  type Variable,
} from '../model/query.ts';
import { freeVariables } from '../model/walk.ts';

/** What other rules may do while the sender's copy is alive. */
export interface Drift {
  /** The properties that they may write. */
  properties: string[];
  /** The values that they may give to a piece's own property, unless those cannot be listed. */
  valuesOf: (property: string) => Value[] | undefined;
}

/** Prohibitions see an event before its effect, and listeners after. */
export type Moment = 'before' | 'after';

/** One message meeting one pattern, with unknown values. It gathers what must be true for them to meet. */
export class Encounter {
  /** What the sender's side takes for granted. */
  readonly given: Claim[] = [];
  private readonly subject: Subject;
  private readonly drift: Drift;
  private readonly origin: State;
  private readonly before: State;
  private readonly carried: string[];
  /** The sender's variables, as they stand when it sends. */
  private readonly own: Viewpoint;
  private readonly event: Happening;

  constructor(subject: Subject, message: Message, drift: Drift, reassigned?: ReadonlySet<number>) {
    this.subject = subject;
    this.drift = drift;
    this.carried = subject.model.properties.flatMap(({ id, carried }) => (carried ? id : []));
    this.origin = unknownState(this.freshId());
    this.before = this.drifted();
    const own = (this.own = { variable: this.variables(new Map(), reassigned), state: this.before });
    this.event = happening(subject, message, own.state, (term) => subject.meaning.operand(term, own));
    // A step down by 1 is a step up by -1.
    if (message.property !== undefined) this.event.roles.delete('by');
  }

  /** The sender's own test of the message, which is made just before it comes. */
  offeredIf({ binds, where }: Message): void {
    this.given.push(this.holds(binds, where, this.own));
  }

  /** The tests on the way to the message. Others may have acted since each, and a piece may be on another Square. */
  passed(last: Test | undefined): void {
    const mayMove = this.drift.properties.includes(PIECE_KIND);
    for (let test = last; test; test = test.outer) {
      const state = this.drifted();
      const earlier = this.variables(new Map());
      const variable = (each: Variable): Operand =>
        (each.piece && mayMove ? earlier : this.own.variable)(each);
      this.given.push(this.subject.meaning.claim(test.where, { variable, state }));
      for (const piece of freeVariables(test.where).filter(({ piece }) => piece))
        this.given.push(this.isSamePiece(variable(piece), state, this.own.variable(piece)));
    }
  }

  /** That the event fits a pattern at one moment, and that `then` holds of what it has bound. */
  matches(pattern: Message, moment: Moment, then: (view: Viewpoint) => Claim = () => true): Claim {
    const { event, state, effect } = moment === 'before' ? this.coming() : this.done();
    const bound = new Map<number, Operand>();
    const sender = event.roles.get('sender');
    if (sender && pattern.sender?.kind === 'variable' && pattern.sender.id === MOVER.id)
      bound.set(MOVER.id, sender);
    const view = { variable: this.variables(bound), state };
    return allOf(
      effect,
      fits(this.subject, event, pattern, bound, view),
      alters(event, pattern),
      this.holds(pattern.binds, pattern.where, view),
      then(view),
    );
  }

  /** That a copy which has just opened gets past its tests, to anything else. */
  acts(block: Element[], view: Viewpoint): Claim {
    const branches: Claim[] = [];
    const rest = [...block];
    let element = rest.shift();
    for (; element?.kind === 'if'; element = rest.shift()) {
      const { binds, where, body, otherwise } = element;
      const fails = denied(this.subject.meaning.claim(exists(binds, where), view));
      branches.push(
        allOf(this.holds(binds, where, view), this.acts(body, view)),
        allOf(fails, this.acts(otherwise, view)),
      );
    }
    if (element?.kind === 'condition' && element.temperature === 'cold')
      branches.push(allOf(this.holds(element.binds, element.where, view), this.acts(rest, view)));
    else if ((element?.kind === 'each' || element?.kind === 'every') && rest.length === 0)
      branches.push(this.holds([element.variable], element.where, view));
    else if (element) return true;
    return anyOf(...branches);
  }

  private holds(binds: Variable[], where: Formula, view: Viewpoint): Claim {
    const pieces = binds.filter(({ piece }) => piece).map(view.variable);
    return allOf(
      ...pieces.map((square) => this.isOccupied(square, view.state)),
      this.subject.meaning.claim(where, view),
    );
  }

  private coming(): { event: Happening; state: State; effect: Claim } {
    const { event, before } = this;
    const { verb, property } = event.message;
    const roles = new Map(event.roles);
    const square = roles.get(verb === MOVE ? 'from' : 'sender');
    if (square) roles.set('sender', square);
    // A message with no piece to act on is passed over.
    const isOnPiece = verb === MOVE || verb === CAPTURE || this.carried.includes(property ?? '');
    const effect = !square || !isOnPiece || this.isOccupied(square, before);
    return { event: { ...event, roles }, state: before, effect };
  }

  private done(): { event: Happening; state: State; effect: Claim } {
    const { subject, before, carried } = this;
    const { message } = this.event;
    const roles = new Map(this.event.roles);
    const unknown = (properties: string[]): Write[] => properties.map((property) => ({ property }));
    const writes = movesPieces(message) ? unknown(subject.analysis.writtenBy(message)) : this.event.writes;
    // A move out of turn takes the turn, and a piece that becomes nothing loses its owner.
    const further = unknown([HISTORY, TURN, ...(message.property === PIECE_KIND ? [PIECE_OWNER] : [])]);
    const state = { id: this.freshId(), writes: [...writes, ...further], happened: true, previous: before };
    const was = this.coming();
    const is = (square: Operand | undefined, property: string, value: Operand | undefined): Claim =>
      !square || !value || same(this.held(state, property, square), value);
    const effects = [was.effect];
    const source = was.event.roles.get('sender');
    if (message.verb === PLACE)
      effects.push(
        is(roles.get('on'), PIECE_KIND, roles.get('object')),
        is(roles.get('on'), PIECE_OWNER, roles.get('for')),
      );
    else if (movesPieces(message) && source) {
      // A captured piece lies beside the board.
      if (message.verb === CAPTURE) roles.set('sender', subject.meaning.operands.fresh(source.type));
      effects.push(...carried.map((id) => is(roles.get('sender'), id, this.held(before, id, source))));
    }
    return { event: { ...this.event, roles }, state, effect: allOf(...effects) };
  }

  /** A piece keeps each property unless a rule sets it, or it is captured. */
  private isSamePiece(then: Operand, state: State, now: Operand): Claim {
    const { operands } = this.subject.meaning;
    const kept = this.carried.map((id) => {
      const held = this.held(this.before, id, now);
      const others = this.drift.valuesOf(id)?.map((value) => same(held, operands.constant(value)));
      return !others || anyOf(same(held, this.held(state, id, then)), ...others);
    });
    return anyOf(denied(this.isOccupied(now, this.before)), allOf(...kept));
  }

  private isOccupied(square: Operand, state: State): Claim {
    return different(this.held(state, PIECE_KIND, square), this.subject.meaning.operands.constant(null));
  }

  private held(state: State, property: string, owner: Operand): Operand {
    return heldIn(state, property, owner, this.subject.meaning.operands);
  }

  /** Gives each variable an operand of its own when it is first asked for. One that is reassigned gets one each time. */
  private variables(bound: Map<number, Operand>, reassigned?: ReadonlySet<number>): Viewpoint['variable'] {
    const { operands } = this.subject.meaning;
    return ({ id, type }) => {
      const operand =
        bound.get(id) ?? (id === MOVER.id ? operands.player(this.freshId()) : operands.fresh(type));
      if (!reassigned?.has(id)) bound.set(id, operand);
      return operand;
    };
  }

  /** A state that agrees with the others of this encounter only in what cannot have been written. */
  private drifted(): State {
    const writes = [HISTORY, ...this.drift.properties].map((property) => ({ property }));
    return { id: this.freshId(), writes, happened: true, previous: this.origin };
  }

  private freshId(): string {
    return `#${this.subject.meaning.operands.fresh(WORD).id}`;
  }
}
