import type { Span } from '../../charts/model/diagnostic.ts';
import { nameKey } from '../../charts/model/names.ts';
import { thirdPerson } from '../text/inflection.ts';
import type { Lexicon } from './lexicon.ts';
import { mentionsIn } from './mentions.ts';
import { originsOf } from './origins.ts';

/** Half a word is often read as a new name or verb. This tells the names that exist only for that reason. */
export function accidentsAt(
  lexicon: Lexicon,
  cursor: Pick<Span, 'file' | 'start'>,
): (name: string) => boolean {
  const sentence = lexicon.sentencesOf(cursor.file).findLast(({ tokens }) => tokens[0].start <= cursor.start);
  const typed = sentence?.tokens.find(({ start }) => start === cursor.start);
  if (!sentence || !typed) return () => false;
  const index = sentence.tokens.indexOf(typed);
  const mention = mentionsIn(lexicon, sentence).find(({ at }) => at[0] <= index && index < at[1]);
  const [origin] = mention ? originsOf(lexicon, mention.meaning, sentence) : [];
  const isFirstUse = origin?.file === cursor.file && origin.start <= typed.start && typed.end <= origin.end;
  const isUsedAgain = (): boolean =>
    lexicon.read.sentences.some(({ tokens }) =>
      tokens.some((token) => token !== typed && token.stem === typed.stem),
    );
  if (!isFirstUse || isUsedAgain()) return () => false;
  const forms = [typed.key, thirdPerson(typed.key)];
  return (name) => name.split(' ').some((word) => forms.includes(nameKey(word)));
}
