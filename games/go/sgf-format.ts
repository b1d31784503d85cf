import type { Explorer, Fact, Game, Model, Program } from '../../index.ts';
import {
  titleOf,
  type Count,
  type RecordedGame,
  type RecordedStep,
  type RecordFormat,
  type Stated,
} from '../records/format.ts';
import { quoted } from '../records/text.ts';
import { squaresOf } from '../squares.ts';
import { countOf, deadIn, FREE_HANDICAP, hasProperty, RULE_SET, ruleSetOf } from './counting.ts';
import { goNotation, parseMove } from './notation.ts';
import { writeSgf } from './sgf-writer.ts';
import { freeHandicapOf, hasFixedHandicap, readSgf, type Colour, type GoRecord, type Stones } from './sgf.ts';

const COLOURS: Colour[] = ['Black', 'White'];

/** The position that a record starts from, in the general form, unless that is the empty board with Black to play. */
export function startOf(
  { setUp, toPlay }: Pick<GoRecord, 'setUp' | 'toPlay'>,
  freeHandicap = 0,
): string | undefined {
  if (setUp.size === 0 && toPlay === 'Black' && freeHandicap === 0) return undefined;
  const stones = [...setUp].map(([square, colour]) => `${square}=${colour}:stone`);
  const handicap = freeHandicap > 0 ? [`game."${FREE_HANDICAP}"=${freeHandicap}`] : [];
  return [`game.turn=${toPlay}`, ...handicap, ...stones].join(' ');
}

export function changeOf(stones: Stones, turn?: Colour): { facts: Fact[] } {
  const facts: Fact[] = [...stones].flatMap(([object, colour]) => [
    { object, property: 'kind', value: colour && 'stone' },
    { object, property: 'owner', value: colour },
  ]);
  return { facts: turn ? [...facts, { object: 'game', property: 'turn', value: turn }] : facts };
}

/** "B+4.5", "W+R", "0", and the same in words. */
function statedBy(written = ''): Stated | undefined {
  const text = written.trim();
  if (text === '' || text === '?') return undefined;
  if (/^(?:0|draw|jigo|tie)$/i.test(text)) return { text, winner: null, margin: 0 };
  const [, colour, how] =
    /^(b|w|black|white)\s*(?:\+|wins?\b|won\b|$)\s*(?:by |on )?(.*)$/is.exec(text) ?? [];
  if (!colour) return { text };
  const [winner, loser] = /^b/i.test(colour) ? COLOURS : COLOURS.toReversed();
  const margin = /^(?:\d+(?:[.,]\d+)?|[.,]\d+)/.exec(how)?.[0].replace(',', '.');
  return {
    text,
    winner,
    margin: margin === undefined ? undefined : Number(margin),
    action: /^r/i.test(how) ? `${loser} resigns` : undefined,
  };
}

function stepsOf({ handicap, setUp, moves, edits, turns }: GoRecord): RecordedStep[] {
  // Some servers give a handicap as so many moves by Black in a row.
  const firstWhite = moves.findIndex(({ player }) => player === 'White');
  const free =
    handicap > 1 && setUp.size === 0 ? Math.min(handicap, firstWhite < 0 ? moves.length : firstWhite) : 0;
  const before = (ply: number, player = turns.get(ply)): RecordedStep[] => {
    const movesAgain =
      ply > 0 && player === moves[ply - 1].player && (ply < free || turns.get(ply) === player);
    return movesAgain || edits.has(ply) ? [changeOf(edits.get(ply) ?? new Map(), player)] : [];
  };
  return [
    ...moves.flatMap(({ player, square }, ply) => [
      ...before(ply, player),
      `${player[0]} ${square ?? 'pass'}`,
    ]),
    ...before(moves.length),
  ];
}

function recorded(record: GoRecord, model: Model): RecordedGame {
  const { line, text, tags, size, komi, ruleSet, handicap, edits, territory, error } = record;
  const isFixed = hasFixedHandicap(record);
  const stated = statedBy(tags.RE);
  const remarks = [
    ...record.remarks,
    ...[...edits.keys()].map((ply) => `Stones are set up after ply ${ply}, so play starts afresh there.`),
  ];
  if (stated && stated.winner === undefined && !/^void$/i.test(stated.text))
    remarks.push(`The result ${quoted(stated.text)} cannot be read. It is kept as it is written.`);
  const free = hasProperty(model, FREE_HANDICAP) ? freeHandicapOf(record) : 0;
  return {
    line,
    text,
    title: titleOf(tags.PB, tags.PW),
    settings: {
      size,
      ...(komi !== undefined && { komi }),
      ...(ruleSet !== undefined && { [RULE_SET]: ruleSet }),
      handicap: isFixed ? handicap : 0,
    },
    position: isFixed ? undefined : startOf(record, (ruleSet ?? ruleSetOf(model)) === 'basic' ? 0 : free),
    steps: stepsOf(record),
    stated,
    territory,
    remarks,
    error,
  };
}

function* read(text: string, model: Model): Generator<RecordedGame> {
  for (const record of readSgf(text)) yield recorded(record, model);
}

function count(
  program: Program,
  game: Game,
  { steps, stated, territory = new Map() }: RecordedGame,
): Count | undefined {
  const passes = steps.slice(-2).filter((step) => typeof step === 'string' && step.endsWith('pass'));
  if (passes.length < 2 && territory.size === 0 && stated?.margin === undefined) return undefined;
  const found = countOf(program, game, deadIn(game, territory));
  return found && { ...found, decides: passes.length === 2 && found.facts.length > 0 };
}

function playQuickly(model: Model, explorer: Explorer, text: string): boolean {
  const { player, square } = parseMove(text) ?? {};
  const point = square === undefined ? -1 : squaresOf(model).indexOf(square);
  if (player !== model.players[explorer.turn - 1] || (square !== undefined && point < 0)) return false;
  const isPlayed = explorer.list(point) === 1 && explorer.play(0);
  explorer.unlist();
  return isPlayed;
}

function fits({ board, players, pieces }: Model): boolean {
  const isSquare = board !== undefined && board.rows === board.columns;
  return isSquare && players.join() === COLOURS.join() && pieces.some(({ name }) => name === 'stone');
}

export const sgfFormat: RecordFormat = {
  name: 'sgf',
  title: 'SGF',
  extension: '.sgf',
  notation: goNotation,
  ruleSettings: [RULE_SET],
  fits,
  read,
  write: writeSgf,
  count,
  nameMove: (_, ply, text) => `move ${ply + 1}, ${text},`,
  playQuickly,
};
