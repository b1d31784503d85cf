import verbs from 'english-verbs-irregular/dist/verbs.json' with { type: 'json' };
import type { Plugin } from 'vite';

/** What keeps the workbench's worker small. No other build, and no test of the source, is touched by it. */

type PathTo = (path: string) => string;

/** What the library imports, and the workbench's game in progress never calls. */
const FOR_TOOLS_ONLY = [
  'runtime/compiler/direct/direct-code.ts',
  'runtime/search/smart.ts',
  'runtime/view/inspection.ts',
  'runtime/game/examples.ts',
];

/** As `import defer`, which browsers lack: the names that these modules export are filled in by `loadDeferred`. */
function deferring(modules: string[], at: PathTo): Plugin {
  const STAND_IN = '\0deferred:';
  const unmet = new Set(modules.map(at));
  return {
    name: 'deferring',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (!importer || importer.startsWith(STAND_IN)) return null;
      const { id = '' } = (await this.resolve(source, importer)) ?? {};
      return modules.some((path) => at(path) === id) ? STAND_IN + id : null;
    },
    async load(standIn) {
      if (!standIn.startsWith(STAND_IN)) return null;
      const id = standIn.slice(STAND_IN.length);
      const names = (await this.load({ id })).exports.join(', ');
      unmet.delete(id);
      return `import { deferred } from ${JSON.stringify(at('ui/workbench/deferred.ts'))};
        export let ${names};
        deferred.push(async () => void ({ ${names} } = await import(${JSON.stringify(id)})));`;
    },
    buildEnd(error) {
      if (!error && unmet.size > 0) this.error(`The worker does not import ${[...unmet].join(', ')}.`);
    },
  };
}

/** Chevrotain 11 gives these only arrays, plain objects and functions. Lodash's own bring paths, deep copies and caches. */
const LEAN_LODASH = new Map(
  Object.entries({
    _baseIteratee: '(test) => test',
    assign: 'Object.assign',
    clone: '(all) => (Array.isArray(all) ? [...all] : { ...all })',
    difference: '(all, others) => all.filter((each) => !others.includes(each))',
    has: '(object, key) => Object.hasOwn(object ?? {}, key)',
    isEmpty: '(all) => (all?.length ?? Object.keys(all ?? {}).length) === 0',
    keys: '(object) => Object.keys(object ?? {})',
    pickBy: '(object, test) => Object.fromEntries(Object.entries(object).filter(([, value]) => test(value)))',
    uniq: '(all) => [...new Set(all)]',
  }),
);

/** These find mistakes in our grammar, not in an author's rules. Every other build runs them. */
const GRAMMAR_CHECKS = [
  'Grammar',
  'Lookahead',
  'RuleIsOverridden',
  'NoLeftRecursion',
  'EmptyOrAlternative',
  'AmbiguousAlternationAlternatives',
  'TooManyAlts',
  'SomeNonEmptyLookaheadPath',
];

/** Each form as the letters that its verb loses and those that it gains: "arise;3ose/0n". That halves the gzipped size. */
function packedVerbs(): string {
  const change = (base: string, form: string): string => {
    const shared = `${base}!`.split('').findIndex((letter, index) => letter !== form[index]);
    return `${base.length - shared}${form.slice(shared)}`;
  };
  const packed = Object.entries(verbs).map(([base, pairs]) =>
    [base, ...pairs.map((pair) => pair.map((form) => change(base, form)).join('/'))].join(';'),
  );
  return `export default Object.fromEntries(${JSON.stringify(packed.join())}.split(',').map((line) => {
    const [base, ...pairs] = line.split(';');
    const form = (change) => change.replace(/^\\d+/, (lost) => base.slice(0, base.length - lost));
    return [base, pairs.map((pair) => pair.split('/').map(form))];
  }));`;
}

/** The module that takes the place of a library's, if one does. */
export function leanModule(id: string): string | undefined {
  if (id.endsWith('/english-verbs-irregular/dist/verbs.json')) return packedVerbs();
  if (id.endsWith('/chevrotain/lib/src/parse/grammar/checks.js'))
    return GRAMMAR_CHECKS.map((name) => `export const validate${name} = () => [];`).join('\n');
  const code = LEAN_LODASH.get(/\/lodash-es\/(\w+)\.js$/.exec(id)?.[1] ?? '');
  return code && `export default ${code};`;
}

export function slimming(at: PathTo): Plugin[] {
  const STAND_IN = '\0lean:';
  const lean: Plugin = {
    name: 'lean-libraries',
    enforce: 'pre',
    // Under its own name, the stand-in for a JSON file would be read as JSON.
    async resolveId(source, importer) {
      const { id = '' } = (source.endsWith('.json') && (await this.resolve(source, importer))) || {};
      return leanModule(id) && `${STAND_IN}${id}.js`;
    },
    load: (id) => leanModule(id.startsWith(STAND_IN) ? id.slice(0, -'.js'.length) : id),
  };
  return [deferring(FOR_TOOLS_ONLY, at), lean];
}
