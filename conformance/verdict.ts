import { isDeepStrictEqual } from 'node:util';

export interface Verdict {
  name: string;
  passed: boolean;
  detail?: string;
}

export function verdict(name: string, found: unknown, wanted: unknown): Verdict {
  const detail = `${JSON.stringify(found)} instead of ${JSON.stringify(wanted)}`;
  return { name, passed: isDeepStrictEqual(found, wanted), detail };
}
