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

/** One fault must not hide the verdicts on the others. */
export function guarded(name: string, check: () => Verdict[]): Verdict[] {
  try {
    return check();
  } catch (error) {
    return [{ name, passed: false, detail: String(error) }];
  }
}
