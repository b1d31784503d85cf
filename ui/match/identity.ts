import type { Identity } from '../../protocols/match/client.ts';
import { Shelf } from '../workbench/shelf.ts';

/** The browser keeps every token that a name has had. A tab keeps its own, so that two tabs can play each other. */

const NAME = 'playout name';
const TOKEN = 'playout token';
const identities = new Shelf<Identity>('player', 'matches');

/** By name, and each name's first token before its others. */
export function knownIdentities(): Identity[] {
  return identities
    .entries()
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, identity]) => identity);
}

/** With the first token that the name had. */
export function identityOf(name: string): Identity {
  return identities.get(name) ?? { name };
}

/** Who this tab was before it was reloaded. */
export function tabIdentity(): Identity | undefined {
  try {
    const name = sessionStorage.getItem(NAME);
    return name === null ? undefined : { name, token: sessionStorage.getItem(TOKEN) ?? undefined };
  } catch {
    return undefined;
  }
}

/** A server takes any token of the right shape, so a new one may be a slip, and is kept beside the first. */
export function remember(identity: Identity): void {
  const { name, token = '' } = identity;
  const first = identityOf(name).token ?? token;
  identities.put(first === token ? name : `${name}\n${token}`, identity);
  inTab((storage) => {
    storage.setItem(NAME, name);
    storage.setItem(TOKEN, token);
  });
}

/** The tokens stay in the browser. */
export function leaveTab(): void {
  inTab((storage) => [NAME, TOKEN].forEach((key) => storage.removeItem(key)));
}

function inTab(change: (storage: Storage) => void): void {
  try {
    change(sessionStorage);
  } catch {
    // With storage switched off, the seats last as long as the page.
  }
}
