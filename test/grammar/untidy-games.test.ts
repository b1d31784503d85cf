import { describe, expect, it } from 'vitest';
import { errorsOf, programOf, run } from '../support/programs.ts';

const CLEAN = `The board is a grid of 4 by 4 Squares.
The directions are north, east, south and west.
The players are Zoé and Łukasz.
The pieces are écueil and mine.

The game starts from this diagram:
    . . é .
    . . . .
    . . . M
    É . . .

The Ships are listed in this table:
    name       owner   length  place  heading  motto        débit
    Belle-Île  Zoé     2       a2     east     "très vite"  -1
    Żubr       Łukasz  3       a3     east     "stoi"       2.5

A Ship is made of as many Parts as its length.

Offer: the player may hail any of their Ships.
Héler: when the player hails a Ship S,
       everyone is told "[S] at [S's place] says [S's motto], [S's débit]." and the turn passes.
`;

const EVENTS = ['Zoé hails Belle-Île', 'Łukasz hails Żubr'];
const OUTCOME = [
  'game.turn=zoé a1=zoé:écueil d2=zoé:mine c4=łukasz:écueil',
  'belle-île at a2 says très vite, -1.',
  'żubr at a3 says stoi, 2.5.',
];

function outcomeOf(rules, events = EVENTS) {
  const game = programOf(rules).start();
  for (const event of events) expect(game.play(event), event).toMatchObject({ ok: true });
  const told = game.view(game.turn!).messages.map(({ text }) => text);
  return [game.position, ...told].map((text) => text.toLowerCase());
}

const inTable = (change) => (text) => text.replace(/^ +(?:name|Belle|Żubr).*/gm, change);
const replacing = (old, put) => (text) => text.replaceAll(old, put);

describe('a diagram, a table and told text as people save and type them', () => {
  it.each([
    ['no change', (text) => text],
    ['a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['tabs', replacing(/ +/g, '\t')],
    ['no-break spaces', replacing(' ', '\u00a0')],
    ['curly quotes', (text) => text.replace(/"([^"]*)"/g, '“$1”').replaceAll("'", '’')],
    ['decomposed accents', (text) => text.normalize('NFD')],
    ['capitals outside the diagram', replacing(/\S{2,}/g, (word) => word.toUpperCase())],
    ['no indentation', replacing(/^ {4}(?! )/gm, '')],
    ['no blank lines', replacing('\n\n', '\n')],
    ['a blank line after each line', replacing('\n', '\n\n')],
    ['comments between rows', replacing(/^(?= +(?:Żubr|É))/gm, '// The last row.\n')],
    ['a full stop after the table', replacing('2.5', '2.5.')],
    ['a line under the headings', replacing('débit\n', 'débit\n    ---- ===\n')],
    ['commas between entries', inTable((row) => row.replace(/(?<=\S) {2,}/g, ', '))],
    ['an en dash for minus', replacing('-1', '–1')],
    ['a no-break hyphen', replacing('Belle-', 'Belle\u2011')],
    ['soft hyphens and marks of direction', replacing(/(lis|Zo|Ships |\bS(?='))/g, '$1\u00ad\u200e')],
  ])('read the same with %s', (_, change) => {
    expect(outcomeOf(change(CLEAN))).toEqual(OUTCOME);
  });

  it.each([
    ['|', inTable((row) => `| ${row} |`)],
    ['«', replacing('"très vite"', '«très vite»')],
    ['%', replacing('2.5', '25%')],
  ])('name the sign %s that spoils a table', (sign, change) => {
    expect(errorsOf(change(CLEAN))[0]).toMatchObject({
      text: sign,
      message: expect.stringContaining('cannot stand here'),
    });
  });

  it('report a spoilt table before a figure that needs it', () => {
    const rules = CLEAN.replace('The Ships', 'A Ship is made of as many Parts as its length.\n$&');
    const once = rules.replace(/\nA Ship is made.*\n\n/, '').replace('2.5', '2 5');
    expect(errorsOf(once)[0].message).toContain('has 8 entries');
  });

  it('do not take the sentence after an unindented table for a row', () => {
    const rules = 'The Cards are in this table:\nname cost\nace 1\nInitially ace costs.';
    expect(errorsOf(rules)).toMatchObject([{ line: 4, message: expect.not.stringContaining('entries') }]);
  });
});

it.each(['Красный', '紅', 'أحمر', 'लाल', '빨강', 'Οδυσσεύς', 'Straße', 'Işık', 'İz', 'می\u200cرو'])(
  'a player named %s is known in capitals, in small letters and decomposed',
  (name) => {
    const program = programOf(CLEAN.replaceAll('Zoé', name));
    for (const typed of [name.toUpperCase(), name.toLocaleLowerCase('tr'), name.normalize('NFD')]) {
      const game = program.start({ position: `game.turn=${typed}` });
      expect([game.turn, game.play(`${typed} hails Belle-Île`).ok]).toEqual([name, true]);
    }
  },
);

it.each([
  ['level1', 'level11'],
  ['高', '高高'],
])('the words %s and %s are not forms of one word', (one, other) => {
  const rules = `The oven has a heat, which is a number. The oven is ${one} if its heat is 1.
    The oven is ${other} if its heat is 0. When the user taps, if the oven is ${one}, the bell rings.`;
  expect(run(rules, 'the user taps')).toEqual([]);
});
