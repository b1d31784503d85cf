import type { ModelBuilder } from '../declare/model-builder.ts';
import type { Sentence } from '../text/sentences.ts';
import { MODEL_PARTS, type ModelPart, type Wording } from './model-english.ts';

/** One of the model's lists as it was last seen. */
interface Seen {
  items?: readonly unknown[];
  stamps: unknown[];
}

/** What each declaration added to the model or changed in it, found by looking before and after it is applied. */
export class Contributions {
  private readonly seen = MODEL_PARTS.map((): Seen => ({ stamps: [] }));
  private readonly bySentence = new Map<Sentence, Map<ModelPart, Map<number, unknown>>>();

  readonly watch = (sentence: Sentence, builder: ModelBuilder, apply: () => void): void => {
    this.look(builder);
    apply();
    const changes = this.bySentence.get(sentence) ?? new Map<ModelPart, Map<number, unknown>>();
    this.bySentence.set(sentence, changes);
    this.look(builder, (part, index, item) =>
      changes.set(part, (changes.get(part) ?? new Map<number, unknown>()).set(index, item)),
    );
  };

  /** What a sentence declares, as far as no later one has replaced it. */
  said(sentence: Sentence, wording: Wording): string[] {
    return MODEL_PARTS.flatMap((part) => {
      const now = part.items(wording.builder);
      const changed = [...(this.bySentence.get(sentence)?.get(part) ?? [])];
      const added = changed.map(([, item]) => item);
      const kept =
        added.length > 0 && part.standing
          ? part.standing(added, now)
          : added.filter((item, at) => now[changed[at][0]] === item);
      return kept.length > 0 ? part.say(kept, wording) : [];
    });
  }

  private look(
    builder: ModelBuilder,
    changed?: (part: ModelPart, index: number, item: unknown) => void,
  ): void {
    for (const [at, part] of MODEL_PARTS.entries()) {
      const [seen, items] = [this.seen[at], part.items(builder)];
      const { stamps } = seen;
      const hasOnlyGrown = items === seen.items && !part.stamp;
      for (let index = hasOnlyGrown ? stamps.length : 0; index < items.length; index++) {
        const stamp = part.stamp ? part.stamp(items[index]) : items[index];
        if (stamp !== stamps[index]) changed?.(part, index, items[index]);
        stamps[index] = stamp;
      }
      stamps.length = items.length;
      seen.items = items;
    }
  }
}
