import { conflicts } from './conflict.ts';
import { triggerCycles } from './cycle.ts';
import { duplicateRules } from './duplicate-rule.ts';
import { impossibleValues } from './impossible-value.ts';
import { leaks } from './leak.ts';
import { neverSet } from './never-set.ts';
import { races } from './race.ts';
import type { Finding } from './report.ts';
import { similarNames } from './similar-name.ts';
import { Subject } from './subject.ts';
import { unknownIcons } from './unknown-icon.ts';
import { unreachableRules } from './unreachable-rule.ts';
import { rangesOf } from './values.ts';
import { diagnostic, WARNING_CODES, type Diagnostic, type WarningCode } from '../model/diagnostic.ts';
import type { Analysis } from '../analysis/footprint.ts';

/** A check stops after this many warnings, and its last one says so. */
export const WARNINGS_PER_CODE = 50;

function warnings(code: WarningCode, findings: Iterable<Finding>): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const { span, message, ...details } of findings) {
    if (found.length === WARNINGS_PER_CODE) {
      found[found.length - 1].message += ' More warnings of this kind are left out until these are mended.';
      break;
    }
    found.push(diagnostic(code, span, message, details));
  }
  return found;
}

/** The warnings about a program that has no errors, in the order of its files and lines. */
export function check(analysis: Analysis): Diagnostic[] {
  const { charts, model } = analysis.specification;
  const subject = new Subject(analysis);
  const ranges = rangesOf(subject);
  const findings: Partial<Record<WarningCode, Iterable<Finding>>> = {
    race: races(subject),
    cycle: triggerCycles(subject),
    conflict: conflicts(subject),
    leak: leaks(analysis),
    'duplicate-rule': duplicateRules(charts),
    'unreachable-rule': unreachableRules(subject),
    'impossible-value': impossibleValues(subject, ranges),
    'never-set': neverSet(subject, ranges),
    'similar-name': similarNames(model, subject.mentions),
    'unknown-icon': unknownIcons(model.looks),
  };
  const files = [...new Set(charts.map(({ span }) => span.file))];
  return WARNING_CODES.flatMap((code) => warnings(code, findings[code] ?? [])).sort(
    (one, other) => files.indexOf(one.file) - files.indexOf(other.file) || one.start - other.start,
  );
}
