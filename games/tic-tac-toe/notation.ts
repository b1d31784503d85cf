import { PlayoutError, type Fact, type Game, type Model, type Notation } from '../../index.ts';
import { ranksOf, readSquare } from '../squares.ts';

const BLANK = 'B';

function readLetters(text: string, model: Model): Fact[] {
  const squares = ranksOf(model).flat();
  const [first, second] = model.players;
  const letters = Array.from(
    text
      .replace(/\s/g, '')
      .replace(/^\[(.*)\]$/, '$1')
      .toUpperCase(),
  );
  const stray = letters.find((letter) => ![first, second, BLANK].includes(letter));
  if (stray !== undefined || letters.length !== squares.length) {
    throw new PlayoutError(
      `A position is ${squares.length} letters, top row first, each ${first}, ${second} or ${BLANK} for blank. This one has ${stray === undefined ? letters.length : JSON.stringify(stray)}.`,
    );
  }
  const [firsts, seconds] = [first, second].map((mark) => letters.filter((letter) => letter === mark).length);
  return [
    { object: 'game', property: 'turn', value: firsts === seconds ? first : second },
    ...squares
      .map((object, index) => ({ object, property: 'mark', value: letters[index] }))
      .filter(({ value }) => value !== BLANK),
  ];
}

/** The marks must alternate. A player who has a line would have ended the game, so cannot be the one to move. */
function checkLetters(game: Game): void {
  const [first, second] = game.model.players;
  const marks = ranksOf(game.model).flatMap((rank) => rank.map((square) => game.get(square, 'mark')));
  const [firsts, seconds] = [first, second].map((player) => marks.filter((mark) => mark === player).length);
  if (firsts !== seconds && firsts !== seconds + 1) {
    throw new PlayoutError(
      `No game reaches ${firsts} ${first} and ${seconds} ${second}: ${first} starts, and the players take turns.`,
    );
  }
  if (game.holds('there is a line of 3 Squares whose mark is the player'))
    throw new PlayoutError(`No game reaches this position: play went on after ${game.turn} had won.`);
}

/** A position is a letter for each Square, by row from the top. A move is the name of a Square. */
export const ticTacToeNotation: Notation<Game> = {
  readPosition: readLetters,
  checkPosition: checkLetters,
  writePosition: (game) =>
    ranksOf(game.model)
      .flat()
      .map((square) => game.get(square, 'mark') ?? BLANK)
      .join(''),
  readMove: ({ model }, text) =>
    /^[a-z]\d+$/i.test(text) ? [{ verb: 'marks', args: { object: readSquare(model, text) } }] : undefined,
};
