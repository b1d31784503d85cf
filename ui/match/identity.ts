import type { Identity } from '../../protocols/match/client.ts';
import { Shelf } from '../workbench/drafts.ts';

/** The browser keeps a token for each name. A tab keeps its own name, so that two tabs can play each other. */

const NAME = 'playout name';
const identities = new Shelf<Identity>('player', 'matches', () => {});

export function knownNames(): string[] {
  return identities
    .all()
    .map(({ name }) => name)
    .sort();
}

export function identityOf(name: string): Identity {
  return identities.all().find((known) => known.name === name) ?? { name };
}

/** The name that this tab had before it was reloaded. */
export function tabName(): string | null {
  try {
    return sessionStorage.getItem(NAME);
  } catch {
    return null;
  }
}

/** With no identity, the tab forgets its name. The token stays. */
export function remember(identity?: Identity): void {
  if (identity) identities.put(identity.name, identity);
  try {
    if (identity) sessionStorage.setItem(NAME, identity.name);
    else sessionStorage.removeItem(NAME);
  } catch {
    // With storage switched off, the seats last as long as the page.
  }
}
