import { quoted } from '../../games/records/text.ts';
import {
  elementsOf,
  nameKey,
  PlayoutError,
  type Game,
  type Program,
  type Refusal,
  type StartOptions,
} from '../../index.ts';
import { Actions, OWN_ACTIONS, type Action } from './actions.ts';
import { keysOf, squareOf } from './keys.ts';
import type { Reply, Request, Vector } from './messages.ts';

/** An exact name wins. Otherwise letter case and spaces do not count. */
function nameLike(wanted: string, names: string[]): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => nameKey(name) === nameKey(wanted));
}

function hasTimers({ charts }: Program): boolean {
  return charts
    .flatMap(elementsOf)
    .some((element) => 'seconds' in element || (element.kind === 'forbid' && element.until?.kind === 'time'));
}

/** Any program as the board side of GRT. */
export class GrtBoard {
  private readonly actions: Actions;
  private readonly ownActions: string[];
  private readonly square: (string | undefined)[];
  private game: Game;
  private keys: Map<string, () => Vector>;
  /** The first clicks of an event that takes several Squares. */
  private held: { action: string; squares: string[] } | undefined;

  constructor(program: Program, options: StartOptions) {
    this.game = program.start(options);
    this.keys = keysOf(this.game);
    this.square = squareOf(this.game.view()).names;
    this.actions = new Actions(program);
    this.ownActions = OWN_ACTIONS.filter((name) => name !== 'wait' || hasTimers(program));
  }

  answer(request: Request): Reply {
    try {
      switch (request.code) {
        case 'VectKey_list':
          return { code: 'VectKey_list', names: [...this.keys.keys()] };
        case 'Action_list':
          return { code: 'Action_list', names: [...new Set([...this.ruleNames(), ...this.ownActions])] };
        case 'Vect_demand':
          return { code: 'Vect_response', ...this.vector(request.key) };
        case 'Action_board':
          this.act(request.action, request.position);
          return { code: 'Action_done' };
      }
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      return { code: 'Error', reason: error.message };
    }
  }

  private allActions(): Action[] {
    return [...this.actions.stated, ...this.actions.legal(this.game).map(({ action }) => action)];
  }

  private ruleNames(): string[] {
    return this.allActions().map(({ name }) => name);
  }

  private vector(key: string): Vector {
    const names = [...this.keys.keys()];
    const read = this.keys.get(nameLike(key, names) ?? key);
    if (!read) throw new PlayoutError(`There is no key ${quoted(key)}. The keys are: ${names.join(', ')}.`);
    return read();
  }

  private act(name: string, position: string): void {
    const { held, game } = this;
    this.held = undefined;
    switch (nameLike(name, this.ownActions)) {
      case 'undo':
        if (!held && !game.undo()) throw new PlayoutError('There is nothing to undo.');
        return;
      case 'reset':
        this.game = game.again({ seed: game.seed });
        this.keys = keysOf(this.game);
        return;
      case 'wait': {
        if (game.nextDeadline === null) throw new PlayoutError('No rule is waiting for the clock.');
        const outcome = game.elapse(game.nextDeadline);
        if (!outcome.ok) throw new PlayoutError(outcome.refusal.message);
        return;
      }
      default: {
        const actions = this.called(name);
        this.click(actions, held?.action === actions[0].name ? held.squares : [], position);
      }
    }
  }

  /** Several rules may offer a verb, each with its own number of Squares. */
  private called(wanted: string): Action[] {
    const among = (actions: Action[]): Action[] => {
      const name = nameLike(
        wanted,
        actions.map(({ name }) => name),
      );
      const alike = actions.filter((action) => action.name === name);
      return [...new Map(alike.map((action) => [action.roles.join(), action])).values()];
    };
    const stated = among(this.actions.stated);
    const found = stated.length > 0 ? stated : among(this.allActions());
    if (found.length === 0) throw new PlayoutError(`There is no action ${quoted(wanted)} now.`);
    return found;
  }

  private click(actions: Action[], earlier: string[], position: string): void {
    const takesSquares = actions.some(({ roles }) => roles.length > 0);
    const squares = takesSquares ? [...earlier, this.squareAt(position)] : [];
    const [{ name }] = actions;
    let refusal: Refusal | undefined;
    const play = (count: number): boolean =>
      actions.some(({ event, roles }) => {
        if (roles.length !== count) return false;
        const args = { ...event.args, ...Object.fromEntries(roles.map((role, at) => [role, squares[at]])) };
        const outcome = this.game.play({ ...event, args });
        if (!outcome.ok) refusal ??= outcome.refusal;
        return outcome.ok;
      });
    if (play(squares.length)) return;
    if (actions.some(({ roles }) => roles.length > squares.length) && this.mayGoOn(name, squares))
      this.held = { action: name, squares };
    else if (!takesSquares || !play(0))
      throw new PlayoutError(refusal?.message ?? `No "${name}" starts with ${squares.join(', ')} now.`);
  }

  /** A player's own piece can be picked up even if it cannot move, so that a rule gets to say why. */
  private mayGoOn(name: string, clicked: string[]): boolean {
    const { game } = this;
    const token = game.view().board?.squares.find((square) => square.name === clicked[0])?.token;
    if (clicked.length === 1 && token?.owner === game.turn) return true;
    return this.actions
      .legal(game)
      .some(({ action, squares }) => action.name === name && clicked.every((one, at) => one === squares[at]));
  }

  private squareAt(position: string): string {
    const found = /^\s*\d+\s*$/.test(position)
      ? this.square[Number(position)]
      : nameLike(
          position,
          this.square.filter((name) => name !== undefined),
        );
    if (found === undefined) throw new PlayoutError(`There is no square at ${quoted(position)}.`);
    return found;
  }
}
