import { append } from '../../charts/model/names.ts';
import { stem } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';
import type { Wording } from '../words.ts';

/** One headword of a wording that is part of the language itself. */
export interface BuiltIn extends Pick<Wording, 'role' | 'needs'> {
  wording: string;
  meaning: string;
}

function entries(role: Wording['role'], table: Record<string, string>): Wording[] {
  return Object.entries(table).map(([says, means]) => ({ says, means, role }));
}

/** The words that belong to no concept. */
export const CORE_WORDINGS: Wording[] = [
  ...entries('keyword', {
    'when|whenever': 'Opens the events and tests that set a rule off. They run to the first comma or "then".',
    'if|only if|provided that': 'Opens a test. Its branch runs to the end of the sentence or to a semicolon.',
    unless: 'Opens a test that must be false.',
    'otherwise|else': 'What happens when the nearest "if" fails.',
    and: 'Joins steps, which happen in order, or tests, which must all hold.',
    or: 'Joins alternatives. Beside "and", a comma or brackets must group them.',
    'then|and then': 'What comes next.',
    not: 'Denies what follows.',
    may: 'Offers an event. After "when", sends a message unless it is blocked, or lets a player add to the move.',
    'cannot|may not|must not|can never': 'Forbids an event. In a test, says that it is not legal.',
    'must|shall|will': 'An obligation. If "must be" is not so, the whole event is refused.',
    eventually: 'The message waits until nothing blocks it.',
    until: 'Ends a prohibition at an event, a test or a time.',
    within: 'After "if", a timeout; after "must", a deadline. On a board, at most so many steps away.',
    'as long as|while': 'Repeats its steps for as long as the test holds.',
    'for each': 'Runs its steps for one match after another.',
    'for every': 'Gives each match a live copy of its own.',
    'instead of': "Replaces another rule's request.",
    'in any order': 'Leaves the order of these events open.',
    'after that': 'Waits for everything that has been set off so far.',
    'in the end': 'Waits until just before the turn passes.',
    'at any time': 'The event needs no turn, and is not counted among the legal moves.',
    'for example': 'A scenario that must be possible. "playout test" runs it.',
    'because of': 'Names the rule that must refuse the event.',
    'initially|at the start': 'Gives a starting value.',
    'where|such that': 'Narrows what comes before it by a test.',
    'other than|except': 'Leaves that one out.',
    whether: 'The truth of a test, as a value.',
    'is a setting': 'A value chosen before the game starts. No rule can change it.',
    'does not apply': 'Leaves out a rule or a section.',
  }),
  ...entries('verb', {
    changes: 'Writes a property. After "when", waits for it to take a new value.',
    'is set': 'Writes a property. After "when", waits for any write, even of the same value.',
    'becomes|turns on|turns off': 'Changes the state of an object, or what a piece is.',
    'no longer': 'Makes an adjective false.',
    'increases|decreases': 'Steps a number, by 1 unless it says.',
    assigned: 'Keeps a value under a name for the rest of the sentence.',
    elapse: 'Waits for the clock.',
  }),
  ...entries('value', {
    nothing: 'No value: what a property holds until it is set.',
    'true|false': 'A truth value.',
  }),
  ...entries('defined', {
    'the number of': 'How many things match.',
    'the highest|the lowest|the most|the fewest': 'Ahead of all the rest. In a tie, nobody has it.',
    'the total': 'The sum of a property over the things that match.',
  }),
];

/** Verbs are matched in any form, and so are the few tests that are verbs or plurals. */
function inflects({ role, wording }: BuiltIn): boolean {
  return role === 'verb' || /^\w+s$/.test(wording);
}

function wordsOf({ wording }: BuiltIn): string[] {
  return wording.replace('cannot', 'can not').split(' ');
}

export class Glossary {
  private readonly byFirstStem = new Map<string, BuiltIn[]>();

  constructor(wordings: readonly Wording[]) {
    const all = [...CORE_WORDINGS, ...wordings].flatMap(({ says, means, role, needs }) =>
      says
        .split('|')
        .map((wording): BuiltIn => ({ wording, role, needs, meaning: means.replaceAll('`', '"') })),
    );
    for (const entry of all.sort((one, other) => wordsOf(other).length - wordsOf(one).length))
      append(this.byFirstStem, stem(wordsOf(entry)[0]), entry);
  }

  /** Each built-in wording that starts at a token, the longest first. */
  at(tokens: readonly Token[], at: number): { end: number; entry: BuiltIn }[] {
    return (this.byFirstStem.get(tokens[at].stem) ?? []).flatMap((entry) => {
      const words = wordsOf(entry);
      const fits = words.every((word, index) =>
        inflects(entry) ? tokens[at + index]?.stem === stem(word) : tokens[at + index]?.word === word,
      );
      return fits ? [{ end: at + words.length, entry }] : [];
    });
  }
}
