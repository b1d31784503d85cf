import { isLabel } from '../../charts/model/closed-words.ts';
import { USER } from '../../charts/model/model.ts';
import { DIRECT } from '../../charts/model/query.ts';
import { stem } from '../text/inflection.ts';
import type { Action, Happening, Phrase } from './syntax.ts';

const SWITCHING = new Set(['turn', 'switch'].map(stem));
const WRITE_BY_STEM = new Map([
  [stem('set'), { verb: '#set', role: 'to' }],
  [stem('change'), { verb: '#change', role: 'to' }],
  [stem('increase'), { verb: '#increase', role: 'by' }],
  [stem('decrease'), { verb: '#decrease', role: 'by' }],
]);
const STEP_BY_WORDING = new Map([
  [`${stem('add')} ${DIRECT} to`, '#increase'],
  [`${stem('subtract')} ${DIRECT} from`, '#decrease'],
]);
const COLOUR = /^(?:red|green|blue|amber|yellow|orange|white|black|grey|gray)$/i;

export function isPerson(subject: Phrase | undefined): boolean {
  if (subject?.kind === 'described') return subject.nouns[0].name === 'player';
  return subject?.kind === 'name'
    ? subject.words.join(' ').toLowerCase() === USER
    : subject?.kind !== 'part' && !(subject?.kind === 'pronoun' && subject.word === 'it');
}

/**
 * "The controller turns the lamp on" and "the board sets the turn to white" are writes, whoever is said to make
 * them, and "the signal turns red" is one too. What the user or a player does stays an event of their own.
 */
export function asWrite(happening: Happening): Happening {
  const { action, subject } = happening;
  const [first, particle] = action.verb.toLowerCase().split(' ');
  const roles = action.args.map(({ role }) => role).join(' ');
  const target = action.args[0]?.phrase;
  const written = (more: Omit<Action, 'at'>, of: Phrase | undefined = target): Happening => ({
    ...happening,
    subject: of,
    action: { ...more, where: action.where, at: action.at },
  });
  if (SWITCHING.has(stem(first))) {
    const state =
      roles === 'on' && !particle
        ? 'on'
        : roles === DIRECT && /^(?:on|off)$/.test(particle)
          ? particle
          : undefined;
    if (state && isPerson(subject))
      return written({ verb: `${first} ${state}`, args: [{ role: DIRECT, phrase: target }] }, subject);
    const becoming = (phrase: Phrase): Omit<Action, 'at'> => ({
      verb: '#change',
      ofState: true,
      args: [{ role: 'to', phrase }],
    });
    if (state) return written(becoming({ kind: 'name', words: [state], article: false, at: action.at }));
    const isColour =
      roles === DIRECT && target.kind === 'name' && !target.article && COLOUR.test(target.words.join(' '));
    if (isColour && !isPerson(subject)) return written(becoming(target), subject);
  }
  const [amount, store] = action.args.map(({ phrase }) => phrase);
  const step = STEP_BY_WORDING.get(`${stem(first)} ${roles}`);
  const isAmount =
    amount?.kind === 'literal'
      ? typeof amount.value === 'number'
      : amount?.kind === 'name' && isLabel(amount.words.join(' '));
  if (step && isAmount && !particle && !isPerson(subject))
    return written({ verb: step, args: [{ role: 'by', phrase: amount }] }, store);
  const isState =
    subject?.kind === 'name' &&
    subject.words.length > 1 &&
    /^(?:state|mode|status)$/i.test(subject.words[subject.words.length - 1]);
  if (isState && stem(first) === stem('go') && roles === 'to')
    return written({ verb: '#change', args: action.args }, subject);
  const write = particle ? undefined : WRITE_BY_STEM.get(stem(first));
  const fits = write && (roles === `${DIRECT} ${write.role}` || (roles === DIRECT && write.role === 'by'));
  return fits && !isPerson(subject)
    ? written({ verb: write.verb, args: action.args.slice(1), agent: subject })
    : happening;
}
