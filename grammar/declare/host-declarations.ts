import { NOWHERE } from '../../charts/model/diagnostic.ts';
import { unknownName } from '../text/mistake.ts';
import type { ModelBuilder } from './model-builder.ts';

/** What each host method reads and writes, by verb. A property is named as "Square.type" or "board.state". */
export type HostDeclarations = Readonly<
  Record<string, { reads?: readonly string[]; writes?: readonly string[] }>
>;

/** The verbs are needed before the rules are read, and the properties can be checked only after. */
export function declareHost(
  builder: ModelBuilder,
  host: HostDeclarations,
  stage: 'verbs' | 'properties',
): void {
  for (const [written, { reads = [], writes = [] }] of Object.entries(host)) {
    const verb = builder.vocabulary.addVerb(written, true);
    builder.declaredVerbs.add(verb);
    if (stage === 'verbs') continue;
    const idOf = (name: string): string => {
      const [holder, part = ''] = name.split('.');
      const noun = builder.vocabulary.nouns.get(holder);
      const className = noun && noun.sort !== 'class' ? builder.model.board?.class : noun?.name;
      const owner = className ? builder.classNamed(className) : builder.classOf(holder);
      const found =
        owner &&
        (builder.propertyOf(owner.name, part) ??
          (owner.declared || !part ? undefined : builder.addProperty(owner, part, NOWHERE)));
      if (found) return found.id;
      const known = builder.model.properties.map(({ id }) => id);
      throw unknownName(
        NOWHERE,
        name,
        `The host method ${written} uses "${name}", which the rules do not have.`,
        known,
        'Declare it in a rule file.',
      );
    };
    builder.model.hosted.push({ verb, reads: reads.map(idOf), writes: writes.map(idOf) });
  }
}
