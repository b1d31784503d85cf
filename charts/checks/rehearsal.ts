import { WORD } from '../model/model.ts';
import { MOVER, SENDER, WIN, type Message, type Variable } from '../model/query.ts';
import { allOf, deferred, different, type Claim, type Operand } from './claims.ts';
import { alters, consequencesOf, fits, happening, type Happening } from './happenings.ts';
import type { Viewpoint } from './meaning.ts';
import { sentBy, type Pause, type Segment, type Act, type Test } from './segments.ts';
import { unknownState, type State } from './states.ts';
import type { Subject } from './subject.ts';

/** When rules other than those that are opened may change the store. */
type Company = 'never' | 'in pauses' | 'at every step';

/** How far a run has got. Things at different stages never compete. */
interface Stage {
  seconds: number;
  turns: number;
  pauses: string;
}

/** One step of a rehearsal, or the event from outside that begins it. It comes after all its ancestors. */
export interface Moment {
  parent?: Moment;
  copy?: Copy;
  step?: Act;
  event?: Happening;
  /** The store just after it. */
  state: State;
  /** What must hold for it to come. */
  condition: Claim;
  mover: Operand;
  stage: Stage;
  /** The last pause on the way to it. */
  paused?: Moment;
}

/** One run through a segment. */
export interface Copy {
  segment: Segment;
  opener: Moment;
  /** What must hold for it to start. */
  condition: Claim;
  variable: (variable: Variable) => Operand;
  moments: Map<Act, Moment>;
  claims: Map<Test, Claim>;
}

export function stageKey({ stage }: Pick<Moment, 'stage'>): string {
  return `${stage.seconds}s ${stage.turns}${stage.pauses}`;
}

export function momentAfter(copy: Copy, step: Act | undefined): Moment {
  return (step && copy.moments.get(step)) ?? copy.opener;
}

/** Plays rules through with unknown values, taking every branch and noting what each takes for granted. */
export class Rehearsal {
  readonly subject: Subject;
  private readonly company: Company;
  private readonly id: string;

  constructor(subject: Subject, company: Company) {
    this.subject = subject;
    this.company = company;
    this.id = this.freshId();
  }

  /** Any event that fits a pattern, in any state. */
  begin(pattern: Message | undefined): Moment {
    const { operands } = this.subject.meaning;
    const mover = operands.player('mover');
    const before = unknownState('before');
    const event =
      pattern &&
      happening(this.subject, pattern, before, (term) => {
        if (term.kind === 'constant') return operands.constant(term.value);
        if (term.kind !== 'variable') return operands.fresh(WORD);
        return term.id === MOVER.id ? mover : operands.present(term.type);
      });
    const state = this.written(before, event, true);
    return { event, state, condition: true, mover, stage: { seconds: 0, turns: 0, pauses: '' } };
  }

  /** The copies that a moment starts, among the segments that are wanted. */
  *follow(moment: Moment, isWanted: (segment: Segment) => boolean): Generator<Copy> {
    if (!moment.event) return;
    const { subject } = this;
    const implied = consequencesOf(subject, moment.event, moment.state.previous);
    for (const event of [moment.event, ...implied])
      for (const segment of subject.listeners(event.message)) {
        const copy = isWanted(segment) && this.open(segment, moment, event);
        if (copy) yield copy;
      }
  }

  /** Runs a segment from an event, unless the event cannot start it. `given` may settle its variables. */
  open(
    segment: Segment,
    opener: Moment,
    event = opener.event,
    given?: (variable: Variable) => Operand | undefined,
  ): Copy | undefined {
    const { operands } = this.subject.meaning;
    const bound = new Map([
      [MOVER.id, segment.role === 'resumes' ? operands.player('earlier mover') : opener.mover],
    ]);
    const variable = (wanted: Variable): Operand => {
      const { id, type } = wanted;
      const operand = bound.get(id) ?? given?.(wanted) ?? operands.fresh(type);
      if (!segment.reassigned.has(id)) bound.set(id, operand);
      return operand;
    };
    const { start } = segment;
    const matches =
      !start ||
      !event ||
      allOf(fits(this.subject, event, start, bound, { variable, state: opener.state }), alters(event, start));
    if (matches === false) return undefined;
    const condition = allOf(matches, event?.premise ?? true, opener.condition);
    const copy: Copy = { segment, opener, condition, variable, moments: new Map(), claims: new Map() };
    let parent = opener;
    for (const step of segment.steps) copy.moments.set(step, (parent = this.take(copy, step, parent)));
    return copy;
  }

  /** That a test and those before it in its copy all hold. */
  passes(copy: Copy, test: Test | undefined): Claim {
    if (!test) return true;
    let claim = copy.claims.get(test);
    if (claim === undefined) {
      const own = deferred(() => this.subject.meaning.claim(test.where, this.view(copy, test.after)));
      copy.claims.set(test, (claim = allOf(own, this.passes(copy, test.outer))));
    }
    return claim;
  }

  view(copy: Copy, after: Act | undefined): Viewpoint {
    return { variable: copy.variable, state: momentAfter(copy, after).state };
  }

  /** Whether an event fits a pattern that is tested just before it: an offer's, or a prohibition's. */
  covers(pattern: Message, event: Happening, { state, mover }: Pick<Moment, 'state' | 'mover'>): Claim {
    const { meaning } = this.subject;
    const bound = new Map([[MOVER.id, mover]]);
    const variable = ({ id, type }: Variable): Operand => {
      if (!bound.has(id)) bound.set(id, meaning.operands.fresh(type));
      return bound.get(id) ?? mover;
    };
    const view = { variable, state };
    return allOf(fits(this.subject, event, pattern, bound, view), meaning.claim(pattern.where, view));
  }

  written(previous: State, event: Happening | undefined, happened: Claim): State {
    if (!event?.writes.length) return previous;
    return {
      id: this.freshId(),
      writes: event.writes,
      happened,
      previous,
    };
  }

  private take(copy: Copy, step: Act, parent: Moment): Moment {
    const { meaning } = this.subject;
    const earlier = momentAfter(copy, step.after);
    const passes = this.passes(copy, step.test);
    const stage = step.pause ? this.staged(earlier.stage, step.pause) : earlier.stage;
    const isShared = this.company === 'in pauses' && step.pause !== undefined;
    const own = this.company === 'at every step' ? unknownState(this.freshId()) : parent.state;
    const before = isShared ? unknownState(`${this.id} ${stageKey({ stage })}`) : own;
    const message = sentBy(step);
    const view = { variable: copy.variable, state: before };
    const event = message && happening(this.subject, message, before, (term) => meaning.operand(term, view));
    // "The player with the highest score" is nobody in a tie, and then nobody wins.
    const winner = message?.verb === WIN ? event?.roles.get(SENDER) : undefined;
    const happens = allOf(passes, !winner || different(winner, meaning.operands.constant(null)));
    const moment: Moment = {
      parent,
      copy,
      step,
      event,
      state: this.written(before, event, happens),
      condition: allOf(happens, copy.condition),
      mover: earlier.mover,
      stage,
      paused: earlier.paused,
    };
    if (step.pause) moment.paused = moment;
    if (step.pause === 'turn')
      moment.mover = event?.roles.get('to') ?? meaning.operands.opponent(earlier.mover);
    return moment;
  }

  private freshId(): string {
    return String(this.subject.meaning.operands.fresh(WORD).id);
  }

  private staged({ seconds, turns, pauses }: Stage, pause: Pause): Stage {
    if (pause === 'turn') return { seconds, turns: turns + 1, pauses: '' };
    if (pause === 'end') return { seconds, turns, pauses: ' end' };
    if (pause === 'settled')
      return { seconds, turns, pauses: pauses.endsWith('settled') ? pauses : `${pauses} settled` };
    // Each event that is owed comes by itself, and a wait of unknown length ends with no other.
    if (pause === 'owed' || pause.seconds.kind !== 'constant')
      return { seconds, turns, pauses: ` ${this.freshId()}` };
    return { seconds: seconds + Number(pause.seconds.value), turns: 0, pauses: '' };
  }
}
