import { NUMBER, TRUTH } from '../model/model.ts';
import { append } from '../model/names.ts';
import { rulesIn, type Mention } from './mentions.ts';
import { propertyName, quoted, shortList, type Finding } from './report.ts';
import type { Subject } from './subject.ts';
import type { Range } from './values.ts';

/** Properties that are read, though nothing gives them a value. */
export function* neverSet(
  { model, mentions: { queries } }: Subject,
  ranges: Map<string, Range>,
): Generator<Finding> {
  const reads = new Map<string, Mention<unknown>[]>();
  for (const mention of queries)
    if (mention.part.kind === 'property' && !ranges.get(mention.part.property)?.isGiven)
      append(reads, mention.part.property, mention);
  for (const property of model.properties) {
    const mentions = reads.get(property.id);
    if (!mentions) continue;
    const rules = rulesIn(mentions);
    const stuck = property.type === NUMBER ? '0' : property.type === TRUTH ? 'false' : 'nothing';
    const where = rules.length > 0 ? shortList(rules) : quoted(mentions[0].span);
    const message =
      `Nothing sets ${propertyName(property)}, so it is always ${stuck} in ${where}. ` +
      'Give it a starting value ("Initially … is …"), add a rule that changes it, or check its spelling.';
    yield { span: mentions[0].span, message, rules };
  }
}
