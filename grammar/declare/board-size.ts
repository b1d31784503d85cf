import { CARDINALS } from '../../charts/model/closed-words.ts';
import { form, oneOf, optional, token, wordings } from '../parse/readings.ts';
import { number } from '../parse/words.ts';

/** "The game is played on a 6 by 6 board." */

type Size = Partial<Record<'columns' | 'rows', number>>;

const joined = token(({ word }): Size | undefined => {
  const [columns, rows] = word
    .split(/-by-|(?<=\d)x/)
    .map((each) => (CARDINALS.includes(each) ? CARDINALS.indexOf(each) : Number(each)));
  return columns > 0 && rows > 0 ? { columns, rows } : undefined;
});
const LINES = optional(wordings({ 'lines|squares|points|cells': 0 }));
const bothSides = oneOf<Size>(
  joined,
  form`${number} ${LINES} [-] by|x [-] ${number} ${LINES}`(([columns, , rows]) => ({ columns, rows })),
);
const oneSide = oneOf<Size>(
  form`[only|just] ${number} ${wordings({ 'columns|files [wide]': 'columns', '[squares|cells] wide': 'columns', 'rows|ranks [high|tall|deep]': 'rows', '[squares|cells] high|tall': 'rows' })} ${optional(form`[,] instead of ${number}`(() => 0))}`(
    ([count, side]) => ({ [side]: count }),
  ),
);
const size = oneOf<Size>(
  bothSides,
  oneSide,
  form`${oneSide} and|by ${oneSide}`(([one, other]) => ({ ...one, ...other })),
);
const BOARD = wordings({ '[smaller|larger|bigger] board|grid': 0 });

/** An add-on can change the size of the board and nothing else of it. */
export const resizing = oneOf<Size>(
  form`${wordings({ 'the game is played': 0, '[we] play': 0, 'we are playing': 0, use: 0 })} [on] a|an ${oneOf(
    form`${bothSides} ${BOARD}`(([found]) => found),
    form`${BOARD} [of|with|,] ${size}`(([, found]) => found),
  )} ${optional(form`instead of ${oneOf<unknown>(number, bothSides)}`(() => 0))}`(([, found]) => found),
  form`the board|grid ${wordings({ 'is|has|measures': 0, 'is widened|narrowed|reduced|enlarged|extended|shortened to': 0 })} ${size}`(
    ([, found]) => found,
  ),
  form`${wordings({ 'each|every column holds [only|just]': 0, 'no column may|can hold more than': 0 })} ${number} ${token(({ type }) => type === 'word' || undefined)}`(
    ([, rows]) => ({ rows }),
  ),
);
