import { hostMethod, type Host, type HostCall } from '../../index.ts';
import { chessAt, copyPosition, POSITION, startChess, type PositionPath } from './referee.ts';

const WORTHS = [
  'board.pawn worth',
  'board.knight worth',
  'board.bishop worth',
  'board.rook worth',
  'board.queen worth',
] as const;
const POINTS = ['board.whitePoint', 'board.blackPoint'] as const;
const KINGS = ['board.WtekingPosition', 'board.BlkkingPosition'] as const;

/** Where the piece on a Square may go: nowhere, if it is the other side's turn. */
function targetsOf(call: HostCall<PositionPath | 'board.state', never>, source: string): string[] {
  return chessAt(call, String(call.get('board', 'state')))
    .moves()
    .filter(({ events }) => events[0].args.from === source)
    .map(({ events }) => String(events[0].args.to));
}

function highlight(call: HostCall<'Square.highlighted', 'Square.highlighted'>, squares: string[]): void {
  for (const square of call.objects('Square')) {
    const isLit = squares.includes(square);
    if (isLit !== (call.get(square, 'highlighted') === true)) call.set(square, 'highlighted', isLit);
  }
}

/** Chess knows which piece stands there, so one method serves for every kind. */
const setPossibleSquares = hostMethod({
  reads: [...POSITION, 'board.state', 'Square.highlighted'],
  writes: ['Square.highlighted'],
  run: (call) => highlight(call, targetsOf(call, call.sender)),
});

const movePiece = hostMethod({
  reads: [...POSITION, ...POINTS, ...WORTHS, 'board.source'],
  writes: [...POSITION, ...POINTS],
  run(call) {
    const from = String(call.get('board', 'source'));
    const side = String(call.get(from, 'type'));
    const game = chessAt(call, side);
    const outcome = game.play({ verb: 'moves', args: { from, to: call.sender } });
    if (!outcome.ok) throw new Error(outcome.refusal.message);
    // Two clicks cannot name a piece.
    if (outcome.status === 'paused') game.play({ verb: 'chooses', args: { object: 'queen' } });
    copyPosition(call, game);
    const points = side === 'white' ? 'whitePoint' : 'blackPoint';
    for (const { shows } of game.view().captures) {
      const worth = call.get('board', `${shows as 'pawn'} worth`);
      call.set('board', points, Number(call.get('board', points)) + Number(worth));
    }
  },
});

/** The sender is the Square moved to. Its piece says who moved, whether or not the turn has changed yet. */
const checkForMate = hostMethod({
  reads: POSITION,
  writes: ['board.verdict'],
  run(call) {
    const game = chessAt(call, call.get(call.sender, 'type') === 'white' ? 'black' : 'white');
    const [ending, goingOn] = game.holds('the player is in check')
      ? ['checkmate', 'check']
      : ['stalemate', null];
    call.set('board', 'verdict', game.result ? ending : goingOn);
  },
});

const loadNewGame = hostMethod({
  reads: POSITION,
  writes: [...POSITION, ...KINGS, 'Square.position'],
  run(call) {
    copyPosition(call, startChess());
    for (const square of call.objects('Square')) {
      call.set(square, 'position', square);
      if (call.get(square, 'piecename') === 'king')
        call.set(
          'board',
          call.get(square, 'type') === 'white' ? 'WtekingPosition' : 'BlkkingPosition',
          square,
        );
    }
  },
});

/** It clears the displays too: if White was to move already, no change of state tells the rules to. */
const reset = hostMethod({
  reads: ['Square.highlighted'],
  writes: [
    ...POINTS,
    'Square.highlighted',
    'board.state',
    'board.sourcetargetValue',
    'board.source',
    'board.verdict',
    'board.message',
    'WteScore.text',
    'BlkScore.text',
    'NextTurndisplay.text',
  ],
  run(call) {
    highlight(call, []);
    for (const property of ['whitePoint', 'blackPoint', 'sourcetargetValue'] as const)
      call.set('board', property, 0);
    for (const property of ['source', 'verdict', 'message'] as const) call.set('board', property, null);
    for (const display of ['WteScore', 'BlkScore']) call.set(display, 'text', 0);
    call.set('board', 'state', 'white');
    call.set('NextTurndisplay', 'text', 'white');
  },
});

export const clickChessHost: Host = {
  selectSource: hostMethod({
    writes: ['board.source', 'board.message'],
    run(call) {
      call.set('board', 'source', call.sender);
      call.set('board', 'message', null);
    },
  }),
  showMessage: hostMethod({
    writes: ['board.message'],
    run: (call) => call.set('board', 'message', 'wrong turn'),
  }),
  checkPossibility: hostMethod({
    reads: [...POSITION, 'board.state', 'board.source', 'Square.highlighted'],
    writes: ['Square.possibility', 'Square.highlighted'],
    run(call) {
      const targets = targetsOf(call, String(call.get('board', 'source')));
      call.set(call.sender, 'possibility', targets.includes(call.sender));
      highlight(call, []);
    },
  }),
  MovePiece: movePiece,
  check_CheckMate: checkForMate,
  setPossibleSquares,
  setPossiblePawnSquares: setPossibleSquares,
  setPossibleKnightSquares: setPossibleSquares,
  setPossibleBishopSquares: setPossibleSquares,
  setPossibleRookSquares: setPossibleSquares,
  setPossibleQueenSquares: setPossibleSquares,
  setPossibleKingSquares: setPossibleSquares,
  loadnewgame: loadNewGame,
  reset,
};
