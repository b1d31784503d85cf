// A GRT board for Go on 9 by 9 over the wgo library. It shares no code with Playout, so each can check the other.
// --no-ko drops the rule against repetition, and --silent leaves actions unanswered.
import wgo from 'wgo';

const SIZE = 9;
const { argv, stdin, stdout } = process;
// wgo's "NONE" means that no position may repeat.
const rules = { ...wgo.CHINESE_RULES, repeating: argv.includes('--no-ko') ? 'ALL' : 'NONE' };
const nameOf = (colour) =>
  colour === wgo.Color.BLACK ? 'Black' : colour === wgo.Color.WHITE ? 'White' : '+';
const list = (...elements) => `${elements.join('|')}||||||`;

let game = new wgo.Game(SIZE, rules);

const ACTIONS = {
  place: (at) => game.play(at % SIZE, Math.floor(at / SIZE)),
  pass: () => game.pass() ?? true,
  undo: () => game.positionStack.length > 1 && game.popPosition(),
  reset: () => (game = new wgo.Game(SIZE, rules)),
};

const KEYS = {
  owner: () => [
    0,
    0,
    SIZE,
    ...Array.from({ length: SIZE * SIZE }, (_, at) =>
      nameOf(game.getStone(at % SIZE, Math.floor(at / SIZE))),
    ),
  ],
  turn: () => [1, 0, 0, nameOf(game.turn)],
};

function answer([code, name, position]) {
  if (code === 'VectKey_list') return list(code, ...Object.keys(KEYS));
  if (code === 'Action_list') return list(code, ...Object.keys(ACTIONS));
  if (code === 'Vect_demand')
    return name in KEYS ? list('Vect_response', ...KEYS[name]()) : 'Error|no key||||';
  const isDone = ACTIONS[name]?.(Number(position));
  if (argv.includes('--silent')) return '';
  return isDone ? 'Action_done||||' : 'Error|illegal||||';
}

let unread = '';
stdin.on('data', (text) => {
  const messages = (unread + String(text)).split('||||');
  unread = messages.pop();
  for (const message of messages) stdout.write(answer(message.split('|')));
});
