import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecordFile } from '../cli/read-record.ts';
import { Replayer, writeRecord, type Replayed } from '../games/index.ts';
import type { Game, Move, Program } from '../index.ts';
import { bundledProgram } from '../bench/programs.ts';
import { verdict, type Verdict } from './verdict.ts';

/** The published PGN and SGF files, against their expected results. */

function rowsOf(path: string): Record<string, string>[] {
  const [headings, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(headings.map((heading, column) => [heading, row[column]])));
}

/** The first game of a text, with its history. */
function opened(program: Program, text: string): Game {
  const { game, replayed } = new Replayer(program, text).open(1);
  if (!game || replayed.error !== null) throw new Error(replayed.error ?? '');
  return game;
}

export function pgnRecords(sharedDir: string): Verdict[] {
  const chess = bundledProgram('chess');
  const textOf = (file: string): string => readRecordFile(join(sharedDir, 'data', 'pgn', file));
  const replayAll = (text: string) => [...new Replayer(chess, text).replayAll()];
  const rows = rowsOf(join(sharedDir, 'data', 'pgn', 'expected.tsv'));
  const good = [...new Set(rows.map(({ file }) => file))].flatMap((file) => {
    const games = replayAll(textOf(file));
    const expected = rows.filter((row) => row.file === file);
    const [again] = replayAll(writeRecord(opened(chess, textOf(file)), 'pgn'));
    return [
      verdict(`${file}: its games`, games.length, expected.length),
      verdict(`${file}: its first game, written and read back`, again.position, expected[0].final_fen),
      ...expected.map(({ game, plies, final_fen: position }) => {
        const found = games.at(Number(game) - 1);
        const wanted = [Number(plies), position, null];
        return verdict(`${file}, game ${game}`, [found?.plies, found?.position, found?.error], wanted);
      }),
    ];
  });
  const bad = Object.entries({ 'chesslib/err.pgn': '46...Kg2', 'chesslib/z0.pgn': '29...Z0' }).map(
    ([file, move]) => {
      const detail = replayAll(textOf(file))[0].error ?? 'no error';
      return { name: file, passed: detail.startsWith('Game 1 ') && detail.includes(move), detail };
    },
  );
  return [...good, ...bad];
}

function stonesOf(game: Game, player: string): number {
  return Object.values(game.state).filter(({ owner }) => owner === player).length;
}

function countsOf(game: Game): Record<string, string> {
  const start = game.again();
  const played = game.history.filter(({ isMove }) => isMove).map(({ events: [event] }) => event);
  const lost = (player: string): number =>
    stonesOf(start, player) +
    played.filter(({ sender, squares }) => sender === player && squares.length > 0).length -
    stonesOf(game, player);
  const counts = {
    size: game.model.board?.rows,
    setup_stones: stonesOf(start, 'Black') + stonesOf(start, 'White'),
    moves: played.length,
    passes: played.filter(({ verb }) => verb === 'passes').length,
    captured_by_black: lost('White'),
    captured_by_white: lost('Black'),
    black_stones: stonesOf(game, 'Black'),
    white_stones: stonesOf(game, 'White'),
  };
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, String(count)]));
}

export function sgfRecords(sharedDir: string): Verdict[] {
  const [go, simpleKo] = [[], ['Superko']].map((without) => bundledProgram('go', { without }));
  const folder = join(sharedDir, 'data', 'sgf');
  const counts = rowsOf(join(folder, 'expected.tsv')).flatMap((row) => {
    const text = readRecordFile(join(folder, row.file));
    const game = opened(go, text);
    const found = countsOf(game);
    const [first, again] = [text, writeRecord(game, 'sgf')].map(
      (each) => [...new Replayer(go, each).replayAll()][0],
    );
    const endOf = ({ plies, position, result, error }: Replayed): unknown => [plies, position, result, error];
    const winner = game.result && 'winner' in game.result ? game.result.winner[0] : undefined;
    return [
      verdict(row.file, found, Object.fromEntries(Object.keys(found).map((name) => [name, row[name]]))),
      verdict(`${row.file}: written and read back`, endOf(again), [
        Number(row.moves),
        first.position,
        game.result,
        null,
      ]),
      ...(/^[BW]\+/.test(row.RE)
        ? [
            verdict(
              `${row.file}: its result`,
              [winner, first.result, again.recorded],
              [row.RE[0], game.result, row.RE],
            ),
          ]
        : []),
    ];
  });
  const superko = rowsOf(join(folder, 'superko.tsv')).map((row) => {
    const text = readRecordFile(join(folder, row.file));
    const [strict, lax] = [go, simpleKo].map((program) => opened(program, text));
    // The record's result has ended both games.
    for (const game of [strict, lax]) game.undo();
    // The table is for rules with no suicide, though these records name Tromp and Taylor's.
    const stands = (move: Move): boolean =>
      move.events[0].squares.every((square) => lax.preview(move, () => lax.get(square, 'kind')));
    const forbidden = lax.moves().filter((move) => stands(move) && strict.explain(move) !== null);
    const points = forbidden.map((move) => lax.notate(move).toUpperCase()).join(' ') || '-';
    const wanted = [row.to_move, row.legal_under_simple_ko_but_not_positional_superko];
    return verdict(`${row.file}: what only superko forbids`, [strict.turn?.[0], points], wanted);
  });
  return [...counts, ...superko];
}
