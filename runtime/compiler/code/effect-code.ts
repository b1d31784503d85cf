import { HISTORY } from '../../../charts/model/meanings.ts';
import { NUMBER, PIECE_KIND, PIECE_OWNER } from '../../../charts/model/model.ts';
import { isPiecePart } from '../../forms/layout.ts';
import type { Signature } from '../../forms/signatures.ts';
import { nameOf, support } from '../names.ts';
import type { Expr, Name } from '../tree/code.ts';
import { all } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import type { Effects } from '../verb-code.ts';
import { blockedFunction } from './blocking-code.ts';
import type { EventCode } from './event-code.ts';
import { putFunction, written } from './put-code.ts';
import type { Unit } from './unit.ts';

/** What the charts of a slice need an event's effect to keep up. */
export interface Needs extends Pick<Effects, 'isRead' | 'isHeard'> {
  /** Whether any copy, and any lasting one, keeps a variable that stands for a piece. */
  hasPieces: boolean;
  hasLastingPieces: boolean;
}

/** What differs between the scheduler's code and a fused superstep. */
export interface Delivery extends Needs, Pick<Effects, 'sendingChart' | 'fail' | 'follow'> {
  /** Refuses the event, which a site forbids. */
  forbid(site: Name): void;
  deliver(signature: Signature, args: Expr[]): void;
  callHost(event: EventCode): void;
}

/** A test that there is something for the message to act on. Without it the message is passed over. */
export function hasSubject(
  { code }: Unit,
  { signature: { property }, verb }: EventCode,
  [first]: Expr[],
): Expr {
  const { layout, places } = code;
  const onPiece = verb?.actsOnPiece ?? (property !== undefined && layout.property(property).carried === true);
  if (onPiece && layout.board) return all(places.isOnBoard(first), places.isOccupied(first));
  return first === undefined || verb?.needsNoSubject === true || js`${first} !== 0`;
}

function effectsOf(unit: Unit, delivery: Delivery): Effects {
  const { out, code, prepared } = unit;
  const { signatures } = prepared;
  return {
    ...delivery,
    code,
    write: (id, owner, value) => out.write`${written(unit, id, owner, value)};`,
    put: (square, holding) =>
      out.write`${putFunction(unit, delivery.isRead(HISTORY))}(${square}, ${holding});`,
    send(verb, args) {
      const signature = signatures.of({ verb, args: [] });
      if (!signature) return;
      const [blocked, site] = [blockedFunction(unit, signature, true), out.fresh('site')];
      if (blocked) out.when(js`(${site} = ${blocked}(${args})) !== 0`, () => delivery.forbid(site));
      delivery.deliver(
        signature,
        args.map((arg) => out.held(arg)),
      );
    },
  };
}

/** Applies an event to the store. It may return early, if the event comes to nothing. */
export function emitEffect(unit: Unit, event: EventCode, delivery: Delivery): void {
  const { out, code } = unit;
  const { layout, places } = code;
  const { signature, verb, names: args } = event;
  const { property } = signature;
  const [old, value] = [event.old, event.value].map((variable) => variable && nameOf(variable));
  const effects = effectsOf(unit, delivery);
  if (verb) verb.effect(effects, { args, old, value });
  else if (property !== undefined && old && value) {
    const { type, range } = layout.property(property);
    const fits = range
      ? js`${support.isInRange}(${value}, ${range})`
      : js`${out.constant(Number.isFinite, 'isFinite')}(${value})`;
    if (type === NUMBER) out.when(js`!${fits}`, () => effects.fail());
    out.when(js`${value} !== ${old}`, () => {
      if (!isPiecePart(property)) return effects.write(property, args[0], value);
      const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((part) =>
        part === property ? value : code.read(part, args[0]),
      );
      effects.put(args[0], js`${kind} && ${places.piece(kind, owner)}`);
    });
  } else if (layout.model.hosted.some((each) => each.verb === signature.verb)) delivery.callHost(event);
}
