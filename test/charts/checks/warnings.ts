import { compile, isError, type CompileOptions, type Diagnostic } from '../../../index.ts';

/** The warnings of one code about rules that must have no errors. */
export function warnings(code: Diagnostic['code'], rules: string, options?: CompileOptions): Diagnostic[] {
  const { diagnostics } = compile(rules, options);
  const error = diagnostics.find(isError);
  if (error) throw new Error(`${error.line}:${error.column} ${error.message}`);
  return diagnostics.filter((found) => found.code === code);
}

/** For each warning, the rules that it names. */
export function named(code: Diagnostic['code'], rules: string, options?: CompileOptions): string[] {
  return warnings(code, rules, options).map((found) => found.rules.toSorted().join(' '));
}

export function fixed(rules: string, { fixes: [{ start, end, text }] }: Diagnostic): string {
  return rules.slice(0, start) + text + rules.slice(end);
}
