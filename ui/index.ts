import { PlayoutBoard } from './board.ts';
import { GameSession } from './game-session.ts';

PlayoutBoard.sessionOf = (game) => new GameSession(game);

export { PlayoutBoard };
