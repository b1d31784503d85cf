import type { Fact } from '../charts/model/model.ts';
import { amendmentOf } from '../runtime/game/amendment.ts';
import type { Played } from '../runtime/game/events.ts';
import type { Game } from '../runtime/game/game.ts';
import { PlayoutError } from '../runtime/machine/playout-error.ts';
import type { Program } from './program.ts';

type State = Game['state'];

/** The values of `wanted` that a game has otherwise. Settings, and what only one of the two keeps, are left out. */
export function factsToMatch(wanted: State, { state, model }: Pick<Game, 'state' | 'model'>): Fact[] {
  const settings = new Set(model.properties.flatMap(({ name, setting }) => (setting ? name : [])));
  return factsOf(wanted).filter(({ object, property, value }) => {
    const present = valueIn(state, object, property);
    return present !== undefined && present !== value && !settings.has(property);
  });
}

/**
 * A new game that stands where `game` does, and goes on under other rules. Each earlier move is played again, and where
 * the new rules refuse it or make something else of it, an amendment puts the position right. So the game saves, reopens
 * and goes back like any other. Throws a `PlayoutError` if the new rules have no place for one of its positions.
 */
export function carryOver(game: Game, program: Program): Game {
  const { position, seed, secret, judges, moves } = game.save();
  const past = game.rehearsal();
  const next = program.start({ position, seed, secret, judges, drivesDevices: false });
  const amend = (facts: Fact[], refused?: Played): void => {
    if (facts.length === 0 && !refused) return;
    const outcome = next.replay({ events: [amendmentOf(facts, refused)], choices: [] });
    if (!outcome.ok)
      throw new PlayoutError(`The game so far does not fit the new rules. ${outcome.refusal.message}`);
  };
  const keeps = (name: string): boolean => next.model.properties.some((each) => each.name === name);
  const [opening, fresh] = [past.state, next.state];
  amend(factsToMatch(opening, next));
  for (const [index, played] of game.history.entries()) {
    const [before, text] = [past.state, played.isMove ? past.notate(played) : played.text];
    past.replay(moves[index]);
    const isRefused = !next.replay(moves[index]).ok || (next.pending.length > 0 && next.undo());
    const [wanted, { state, model }] = [past.state, next];
    // What has happened to an object that is gone is not passed over: the amendment refuses it.
    const homeless = factsOf(wanted).filter(
      ({ object, property, value }) =>
        !Object.hasOwn(state, object) && keeps(property) && value !== valueIn(before, object, property),
    );
    amend(
      [...factsToMatch(wanted, { state, model }), ...homeless],
      isRefused ? { ...played, text } : undefined,
    );
  }
  // What only the new rules keep starts now, unless a piece carries it.
  const isNew = ({ object, property }: Fact): boolean =>
    valueIn(opening, object, property) === undefined &&
    !next.model.properties.some(({ name, carried }) => carried && name === property);
  amend(factsToMatch(fresh, next).filter(isNew));
  next.drivesDevices = game.drivesDevices;
  return next;
}

function factsOf(state: State): Fact[] {
  return Object.entries(state).flatMap(([object, values]) =>
    Object.entries(values).map(([property, value]) => ({ object, property, value })),
  );
}

function valueIn(state: State, object: string, property: string): Fact['value'] | undefined {
  return Object.hasOwn(state, object) && Object.hasOwn(state[object], property)
    ? state[object][property]
    : undefined;
}
