export { PlayoutBoard } from './board.ts';
