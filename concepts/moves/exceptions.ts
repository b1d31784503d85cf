import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import { and, argument, conjuncts, MOVE, MOVER, or } from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import { spanOf } from '../../grammar/text/sentences.ts';
import { lastSquare } from '../history/tallies.ts';
import { goes } from '../pieces/gaits.ts';
import { bindPiece, bindPlace, type Deed } from './deed.ts';
import type { Draft } from './draft.ts';
import { awaited, mentions, rivalOf } from './formulas.ts';
import { sentBy, triggersOf } from './move-verbs.ts';

/** Sentences that change what an earlier rule does. */

interface Exception {
  deed: Deed;
  circumstances: unknown[];
  isStillLegal?: boolean;
}

/** "Discs on the edge are never flipped": the move is made, and they stay as they are. */
export function spare(draft: Draft, { deed, circumstances, isStillLegal }: Exception): void {
  const span = spanOf(draft.sentence);
  const scope = draft.scope(rivalOf(MOVER));
  const other = deed.adjuncts.find(({ gaits }) => !gaits);
  if (other ?? circumstances.length > 0)
    throw scope.refusal(
      other?.at ?? deed.at,
      'says more than which pieces are spared, and in which directions.',
    );
  if (!isStillLegal && !draft.sentence.tokens.some(({ word }) => word === 'must'))
    throw new Mistake(
      'ambiguous',
      span,
      'Is a move that would flip only those still legal? Add ", but the move is still legal", or ", and a move must flip at least one disc".',
    );
  const piece = scope.variable('the piece', scope.builder.squares().name);
  const where = scope.test((box) => {
    const [{ object }] = deed.acts;
    if (object) bindPiece(scope, piece, object, box);
    for (const { gaits = [] } of deed.adjuncts)
      box.conditions.push(or(...gaits.map((gait) => goes(gait, lastSquare(scope, MOVER), piece, MOVER))));
  });
  const message = {
    verb: '#set',
    property: PIECE_OWNER,
    sender: piece,
    args: [],
    binds: [piece],
    where,
    span,
  };
  draft.add({ kind: 'exception', prechart: [], main: [{ kind: 'instead', message, body: [], span }] });
}

/** "Pawns promote on their seventh rank" takes the place of the rank in the rule that promotes them. */
export function promoteElsewhere(draft: Draft, { deed, circumstances }: Exception): void {
  const scope = draft.scope();
  const [{ phrase, at }] = deed.adjuncts;
  const old = draft.earlier.filter(
    (chart) =>
      triggersOf(chart)[0]?.verb === MOVE && sentBy(chart).some(({ property }) => property === PIECE_KIND),
  );
  if (old.length === 0 || !phrase || circumstances.length > 0)
    throw scope.refusal(at, 'can only move a rule that promotes to other squares.');
  for (const chart of old) {
    const [trigger] = triggersOf(chart);
    const [target, square] = [
      argument(trigger, 'to'),
      scope.variable('the Square', scope.builder.squares().name),
    ];
    const kept = conjuncts(trigger.where).filter(
      (part) => !mentions(scope.context, part, (each) => each === target),
    );
    const there = substitution([[square, target ?? square]]).formula(
      scope.test((box) => bindPlace(scope, square, phrase, box)),
    );
    draft.addBefore(chart, {
      kind: chart.kind,
      prechart: [awaited({ ...trigger, where: and(...kept, there) })],
      main: chart.main,
    });
    draft.remove(chart);
  }
}
