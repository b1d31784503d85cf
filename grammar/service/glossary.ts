import { append } from '../../charts/model/names.ts';
import { stem } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';

/** A wording that is part of the language itself. */
export interface BuiltIn {
  wording: string;
  role: 'keyword' | 'verb' | 'defined' | 'class' | 'value';
  meaning: string;
  /** It means nothing in a program without a board, or without players. */
  needs?: 'board' | 'players';
}

function entries(role: BuiltIn['role'], table: Record<string, string>, needs?: BuiltIn['needs']): BuiltIn[] {
  return Object.entries(table).flatMap(([wordings, meaning]) =>
    wordings.split('|').map((wording) => ({ wording, role, meaning, needs })),
  );
}

const GLOSSARY: BuiltIn[] = [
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
    'a random': "Drawn by chance, from the game's seed.",
  }),
  ...entries(
    'class',
    {
      opponent: 'The player who comes after "the player".',
      mover: 'Whoever is moving, even after another player is introduced.',
    },
    'players',
  ),
  ...entries(
    'verb',
    {
      'turn passes': 'Ends the move. Until a rule says so, the same player moves again.',
      'wins|loses': "Ends the game. The loser's opponent wins.",
      drawn: 'Ends the game with no winner.',
    },
    'players',
  ),
  ...entries(
    'defined',
    {
      'legal move': 'A move that is offered, and that no rule forbids or refuses.',
      'has won': 'The game is over, and this player is its winner.',
      'position has occurred': 'Counts how often this position has stood, this time included.',
      'as seen by': 'Says whose forward, or which "the player", is meant.',
    },
    'players',
  ),
  ...entries(
    'keyword',
    {
      'is told': 'Gives a player a message. Square brackets in it hold values.',
      sees: 'Says what a player sees. Once any sentence does, all else is hidden.',
      'in or out of turn': 'The move is offered whoever is to move.',
    },
    'players',
  ),
  ...entries(
    'verb',
    {
      'captured|removed': 'Takes a piece off the board.',
      placed: 'Adds a piece to the board, capturing what is there.',
    },
    'board',
  ),
  ...entries(
    'defined',
    {
      'empty|occupied': 'Whether a cell of the board holds a piece.',
      'light|dark': 'The shade of a cell of the board. a1 is dark.',
      'friendly|enemy': "Whether a piece is the player's, or another player's.",
      'holds|contains': 'Tests the piece on a cell of the board.',
      'next to|adjacent to': 'One step away: in any of eight directions, unless one is named.',
      steps: 'Exactly so far, whatever lies between.',
      'in front of|behind|beside|left of|right of': 'One step that way. After "somewhere", any distance.',
      somewhere: 'Any distance that way.',
      'a leap of': 'So far one way and so far the other, in any orientation.',
      'in sight of': 'In a straight line, with no piece between.',
      'in line with': 'In a straight line, whatever lies between.',
      'a line of': 'An unbroken straight line that is at least so long.',
      'connected to': 'Joined by steps over cells that hold the same, or over those named after "through".',
      across: 'In a straight line, with only such cells between, and at least one.',
      'the edge': 'The cells that lack a neighbour.',
      'steps toward': 'So many steps along a declared direction.',
      'turned right|turned left|turned round':
        'The next direction clockwise, the one before, or the opposite one.',
      'the distance': 'The number of steps between two cells. A diagonal step counts as one.',
      orthogonally: 'Along a row or a column.',
      diagonally: 'Along a diagonal.',
      'sideways|horizontally': 'Along a row.',
      vertically: 'Along a column.',
      'forward|backward|ahead': 'From a piece, as its owner faces; from a cell, as the player faces.',
      rank: "A row, counted from a player's own side.",
      'row|column': 'Counted from the bottom left of the board.',
    },
    'board',
  ),
];

/** Verbs are matched in any form, and so are the few tests that are verbs or plurals. */
function inflects({ role, wording }: BuiltIn): boolean {
  return role === 'verb' || /^\w+s$/.test(wording);
}

function wordsOf({ wording }: BuiltIn): string[] {
  return wording.replace('cannot', 'can not').split(' ');
}

const BY_FIRST_STEM = new Map<string, BuiltIn[]>();
for (const entry of GLOSSARY.toSorted((one, other) => wordsOf(other).length - wordsOf(one).length))
  append(BY_FIRST_STEM, stem(wordsOf(entry)[0]), entry);

/** Each built-in wording that starts at a token, the longest first. */
export function builtInsAt(tokens: readonly Token[], at: number): { end: number; entry: BuiltIn }[] {
  return (BY_FIRST_STEM.get(tokens[at].stem) ?? []).flatMap((entry) => {
    const words = wordsOf(entry);
    const fits = words.every((word, index) =>
      inflects(entry) ? tokens[at + index]?.stem === stem(word) : tokens[at + index]?.word === word,
    );
    return fits ? [{ end: at + words.length, entry }] : [];
  });
}
