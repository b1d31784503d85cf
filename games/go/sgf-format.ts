import { PlayoutError, type Explorer, type Fact, type Game, type Model } from '../../index.ts';
import { titleOf, type RecordedGame, type RecordedStep, type RecordFormat } from '../records/format.ts';
import { settingsOf } from '../records/rulebook.ts';
import { wrapped } from '../records/text.ts';
import { squaresOf } from '../squares.ts';
import { goNotation, parseMove, pointOf } from './notation.ts';
import { hasFixedHandicap, readSgf, sgfPoint, type Colour, type GoRecord, type Stones } from './sgf.ts';

const COLOURS: Colour[] = ['Black', 'White'];

/** The position that a record starts from, in the general form, unless that is the empty board with Black to play. */
export function startOf({ setUp, toPlay }: Pick<GoRecord, 'setUp' | 'toPlay'>): string | undefined {
  if (setUp.size === 0 && toPlay === 'Black') return undefined;
  return [`game.turn=${toPlay}`, ...[...setUp].map(([square, colour]) => `${square}=${colour}:stone`)].join(
    ' ',
  );
}

function change(stones: Stones, turn: Colour | undefined): RecordedStep {
  const facts: Fact[] = [...stones].flatMap(([object, colour]) => [
    { object, property: 'kind', value: colour && 'stone' },
    { object, property: 'owner', value: colour },
  ]);
  return { facts: turn ? [...facts, { object: 'game', property: 'turn', value: turn }] : facts };
}

function recorded(record: GoRecord): RecordedGame {
  const { line, tags, size, komi, handicap, setUp, moves, edits, error } = record;
  const lacksStones = handicap > 1 && setUp.size === 0;
  const isFixed = hasFixedHandicap(record);
  // Some servers give a handicap as so many moves by Black in a row.
  const firstWhite = moves.findIndex(({ player }) => player === 'White');
  const free = lacksStones ? Math.min(handicap, firstWhite < 0 ? moves.length : firstWhite) : 0;
  const steps = moves.flatMap(({ player, square }, ply) => {
    const stones = edits.get(ply) ?? (ply > 0 && ply < free ? new Map() : undefined);
    return [...(stones ? [change(stones, player)] : []), `${player[0]} ${square ?? 'pass'}`];
  });
  const last = edits.get(moves.length);
  return {
    line,
    title: titleOf(tags.PB, tags.PW),
    settings: { size, ...(komi !== undefined && { komi }), handicap: isFixed ? handicap : 0 },
    position: isFixed ? undefined : startOf(record),
    steps: last ? [...steps, change(last, undefined)] : steps,
    remarks: [...edits.keys()].map(
      (ply) => `Stones are set up after ply ${ply}, so play starts afresh there.`,
    ),
    error,
  };
}

function* read(text: string): Generator<RecordedGame> {
  for (const record of readSgf(text)) yield recorded(record);
}

function playQuickly(model: Model, explorer: Explorer, text: string): boolean {
  const { player, square } = parseMove(text) ?? {};
  const point = square === undefined ? -1 : squaresOf(model).indexOf(square);
  if (player !== model.players[explorer.turn - 1] || (square !== undefined && point < 0)) return false;
  const isPlayed = explorer.list(point) === 1 && explorer.play(0);
  explorer.unlist();
  return isPlayed;
}

function resultOf(game: Game): string {
  const { result, history } = game;
  if (!result) return '';
  if (!('winner' in result)) return 'RE[0]';
  const lead = Math.abs(Number(game.value("Black's score")) - Number(game.value("White's score")));
  return `RE[${result.winner[0]}+${history.at(-1)?.isMove === false ? 'R' : lead}]`;
}

function setUpOf(start: Game, size: number): string[] {
  const [black, white] = COLOURS.map((colour) =>
    squaresOf(start.model)
      .filter((square) => start.get(square, 'owner') === colour)
      .map((square, index) => `${index === 0 ? `A${colour[0]}` : ''}[${sgfPoint(square, size)}]`),
  );
  if (start.turn !== 'White') return [...black, ...white];
  const isHandicap = black.length > 1 && white.length === 0;
  return [isHandicap ? `HA[${black.length}]` : '', ...black, ...white, 'PL[W]'];
}

function write(game: Game): string {
  const size = game.model.board?.rows ?? 0;
  const { komi } = settingsOf(game.model);
  const root = [
    `(;GM[1]FF[4]CA[UTF-8]SZ[${size}]`,
    typeof komi === 'number' ? `KM[${komi}]` : '',
    resultOf(game),
    ...setUpOf(game.rehearsal(), size),
  ];
  const moves = game.history
    .filter(({ isMove }) => isMove)
    .map((move) => {
      const point = pointOf(move);
      if (point === undefined) throw new PlayoutError(`SGF has no way to write "${move.text}".`);
      return `;${move.events[0].sender?.[0]}[${point === null ? '' : sgfPoint(point, size)}]`;
    });
  return `${wrapped(root, '')}\n${wrapped([...moves, ')'], '')}\n`;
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
  fits,
  read,
  write,
  nameMove: (_, ply, text) => `move ${ply + 1}, ${text},`,
  playQuickly,
};
