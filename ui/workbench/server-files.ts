import {
  CHANGES_URL,
  FILES_URL,
  PROGRAM_URL,
  type Conflict,
  type Creation,
  type OpenedProgram,
  type OpenedSource,
  type OpeningFailure,
  type Saved,
  type Saving,
} from '../../protocols/opened-program.ts';

/** The page's calls to `playout open`. A failure throws a sentence to show. */

async function call<Answer>(url: string, method = 'GET', body?: Saving | Creation): Promise<Answer> {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(url, {
    method,
    cache: 'no-store',
    ...(body && { headers, body: JSON.stringify(body) }),
  }).catch((cause: unknown) => {
    throw new Error('The server does not answer. Is "playout open" still running?', { cause });
  });
  if (response.status === 404 && url === PROGRAM_URL) return null as Answer;
  const answer: Answer & Partial<OpeningFailure> = await response.json().catch((cause: unknown) => {
    throw new Error('This page is not being served by "playout open".', { cause });
  });
  if (answer?.error !== undefined) throw new Error(answer.error);
  return answer;
}

/** Null on a static site. */
export function fetchProgram(): Promise<OpenedProgram | null> {
  return call(PROGRAM_URL);
}

export function putFile(id: string, saving: Saving): Promise<Saved | Conflict> {
  return call(`${FILES_URL}/${id}`, 'PUT', saving);
}

export function postFile(creation: Creation): Promise<OpenedSource> {
  return call(FILES_URL, 'POST', creation);
}

/** A browser allows few connections to one host, so a hidden tab gives up its own. */
export function watchFiles(changed: () => void, signal: AbortSignal): void {
  let stream: EventSource | undefined;
  const connect = (): void => {
    stream?.close();
    if (document.hidden || signal.aborted) return;
    stream = new EventSource(CHANGES_URL);
    stream.addEventListener('message', changed);
  };
  document.addEventListener('visibilitychange', connect, { signal });
  signal.addEventListener('abort', connect);
  connect();
}
