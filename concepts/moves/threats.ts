import { PIECE_OWNER } from '../../charts/model/model.ts';
import { and, isTrue, MOVER, not, property } from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { THREATENS } from './game-moves.ts';
import { names } from './formulas.ts';
import { type Deed } from './deed.ts';
import { Doing } from './doing.ts';
import type { Draft } from './draft.ts';
import type { Whole } from './clauses.ts';

import { isGeneral, kindsOf, moverOf, MOVING } from './movement.ts';

/** A ban on a way of going is part of how a piece moves, so the piece does not threaten that way either. */
export function narrowThreats(
  draft: Draft,
  permission: Whole,
  describe: (doing: Doing, geometric: Deed) => void,
): void {
  const { deed, attacks } = permission;
  const verb = draft.moves.verbs.find(({ from }) => from);
  const cases = draft.moves.context.signatures.get(THREATENS)?.[0].definition.cases;
  const isOfWay =
    isGeneral(permission) &&
    deed.adjuncts.some(({ gaits }) => gaits) &&
    deed.acts.every(({ verb: act, object }) => !object || act.takes[0] === 'mover');
  if (attacks === 'still' || !(isOfWay || attacks) || !verb || !cases) return;
  const doing = new Doing(draft.scope(MOVER, permission.circumstances), verb);
  const { from, to } = doing;
  const acts = deed.acts.filter(({ verb: act }) => MOVING.includes(act.name));
  describe(doing, { ...deed, acts, piece: deed.piece });
  if (!from || !to || !isTrue(doing.outcome))
    throw draft
      .scope()
      .refusal(deed.at, 'depends on what the move leads to, so it cannot say what a piece attacks.');
  for (const stride of draft.moves.strides)
    if (kindsOf(draft, moverOf(deed)).includes(stride.kind)) stride.direct();
  const kinds = kindsOf(draft, moverOf(deed));
  for (const each of cases) {
    if (!kinds.some((kind) => names(each.where, kind))) continue;
    const [, piece, square] = each.parameters;
    each.where = and(
      each.where,
      not(
        substitution([
          [from, piece],
          [to, square],
          [MOVER, property(piece, PIECE_OWNER)],
        ]).formula(doing.before),
      ),
    );
  }
}
