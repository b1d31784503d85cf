import { boardState, boardStateNode, diceRoll, type BoardStateNode, type DicePip } from 'tsgammon-core';
import { randomBelow, type Ending } from '../sample.ts';

const PIPS: DicePip[] = [1, 2, 3, 4, 5, 6];
const BAR_AND_POINTS = 25;

/** The peer's tree has a branch for each die and Point that the rules allow. */
function playsFrom(node: BoardStateNode): BoardStateNode[] {
  const plays = new Map<number, BoardStateNode>();
  for (let point = 0; point < BAR_AND_POINTS; point++)
    for (const next of [node.majorFirst(point), node.minorFirst(point)])
      if (next.hasValue) plays.set(8 * point + (next.lastMoves().at(-1)?.pip ?? 0), next);
  return [...plays.values()];
}

/** As in the bundled game, each die is played at random, and a roll and a pass count as moves. */
export function tsgammonGame(): Ending {
  let [board, moves] = [boardState(), 0];
  for (let turn = 0, isFirst = randomBelow(2) === 0; ; turn++, isFirst = !isFirst, board = board.revert()) {
    const first = randomBelow(6);
    const second = turn === 0 ? (first + 1 + randomBelow(5)) % 6 : randomBelow(6);
    let node = boardStateNode(board, diceRoll(PIPS[first], PIPS[second]));
    let left = first === second ? 4 : 2;
    for (let plays; (plays = playsFrom(node)).length > 0; left--, moves++)
      node = plays[randomBelow(plays.length)];
    board = node.board;
    moves += Number(turn > 0);
    if (board.eogStatus().isEndOfGame) return { moves, score: Number(isFirst) };
    moves += Number(left > 0);
  }
}
