import { readFileSync, statSync } from 'node:fs';
import { recordText } from '../games/records/bytes.ts';
import { checkRecordSize } from '../games/records/limits.ts';
import { reading } from '../server/rule-files.ts';

export function readRecordFile(path: string): string {
  checkRecordSize(reading(path, () => statSync(path)).size);
  return reading(path, () => recordText(readFileSync(path)));
}
