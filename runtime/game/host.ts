import type { HostedVerb, Value } from '../../charts/model/model.ts';
import { decodeEvent } from './event-text.ts';
import type { Machine } from '../machine.ts';
import type { Objects } from './objects.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { FORBIDDEN, HOST_FAILED, type Steps } from '../machine/scheduler.ts';

/** A property, as "Square.type" or "board.state". */
type PropertyPath = `${string}.${string}`;
type NameIn<Path> = Path extends `${string}.${infer Name}` ? Name : never;

/** What a host method is given. It keeps no state of its own, so that rollback and undo take back all that it did. */
export interface HostCall<
  Read extends PropertyPath = PropertyPath,
  Written extends PropertyPath = PropertyPath,
> {
  sender: string;
  /** By role: `object` for the direct object, else the preposition. */
  args: Record<string, Value>;
  get(object: string, property: NameIn<Read>): Value;
  /** A write like any other: it can be forbidden, and rules hear it. */
  set(object: string, property: NameIn<Written>, value: Value): void;
  /** The names of the objects of a class. */
  objects(className: string): string[];
}

export interface HostMethod<
  Read extends PropertyPath = PropertyPath,
  Written extends PropertyPath = PropertyPath,
> {
  reads?: readonly Read[];
  writes?: readonly Written[];
  run(call: HostCall<Read, Written>): void;
}

/** Host methods by verb. */
export type Host = Readonly<Record<string, HostMethod>>;

/** Types a host method, so that `get` and `set` take only the properties that it declares. */
export function hostMethod<
  const Read extends PropertyPath = never,
  const Written extends PropertyPath = never,
>(method: HostMethod<Read, Written>): HostMethod {
  return method;
}

/** A method that writes nothing is there for what it does outside the game. */
export function drivesDevice({ writes }: HostedVerb): boolean {
  return writes.length === 0;
}

/** Runs the host method of an event. Gives the message of what it threw, if it did. */
export function callHost(
  machine: Machine,
  objects: Objects,
  host: Host,
  signatureId: number,
  fire: Steps['fire'],
  args: number[],
  isLive: boolean,
): string | undefined {
  const { layout, list, scheduler, prepared, code } = machine;
  const signature = prepared.signatures.all[signatureId];
  const index = layout.model.hosted.findIndex(({ verb }) => verb === signature.verb);
  if (!isLive && drivesDevice(layout.model.hosted[index])) return undefined;
  const [name, method] = Object.entries(host)[index];
  const declared = (access: 'reads' | 'writes', object: string, property: string) => {
    const found = objects.locate(object, property);
    if (layout.model.hosted[index][access].includes(found.property.id)) return found;
    throw new PlayoutError(`it ${access} ${found.property.id}, which is not among its "${access}"`);
  };
  const event = decodeEvent(objects, signature, args);
  const call: HostCall = {
    sender: event.sender ?? '',
    args: event.args,
    get(object, property) {
      const found = declared('reads', object, property);
      return objects.decode(machine.read(found.property.id, found.id), found.property.type);
    },
    set(object, property, value) {
      const found = declared('writes', object, property);
      const write = prepared.signatures.of({ verb: '#set', property: found.property.id, args: [] });
      const at = list.push(write?.id ?? 0, [found.id, objects.checked(found.property, value)]);
      const site = code.blocked(list.events, at);
      if (site === 0) fire(list.events, at);
      else scheduler.fail(FORBIDDEN, site);
      list.top = at;
    },
    objects(className) {
      if (!layout.hasClass(className)) throw new PlayoutError(`there is no class "${className}"`);
      return objects.members(layout.extent(className)).map((id) => objects.name(id));
    },
  };
  try {
    const returned: unknown = method.run(call);
    if (returned instanceof Promise) {
      returned.catch(() => {});
      throw new PlayoutError('it is asynchronous, but must finish within the step');
    }
    return undefined;
  } catch (error) {
    scheduler.fail(HOST_FAILED, scheduler.sendingSite());
    return `the host method ${name} failed: ${error instanceof Error ? error.message : String(error)}`;
  }
}
