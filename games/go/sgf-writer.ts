import { PlayoutError, type Game, type Played } from '../../index.ts';
import { AMEND, amendedFacts, BY_RECORD } from '../../internal.ts';
import { sharedWith, type Origin } from '../records/origin.ts';
import { settingsOf } from '../records/rulebook.ts';
import { wrapped } from '../records/text.ts';
import { squaresOf } from '../squares.ts';
import { DEAD, hasProperty, leadOf, leadText, ruleSetOf } from './counting.ts';
import { pointOf } from './notation.ts';
import { mainLines, type MainLine, type SgfNode } from './sgf-syntax.ts';
import { readSgf, sgfPoint, type GoRecord } from './sgf.ts';

const COLOURS = ['Black', 'White'];
/** The moves by which players settle the dead stones. SGF gives only what came of them. */
const SETTLING = new Set(['marks', 'accepts']);

/** A node of the main line, and the variations that are played in its place. */
interface Place {
  node: SgfNode;
  others: string[];
}

function nodeOf(properties: Record<string, string[]>): SgfNode {
  return new Map(Object.entries(properties).filter(([, values]) => values.length > 0));
}

function hasAny({ node }: Place, ...properties: string[]): boolean {
  return properties.some((property) => node.has(property));
}

function pointsOf(game: Game, test: (square: string) => boolean): string[] {
  return squaresOf(game.model)
    .filter(test)
    .map((square) => sgfPoint(square, game.model.board?.rows ?? 0));
}

function hasDead(game: Game): boolean {
  return hasProperty(game.model, DEAD) && squaresOf(game.model).some((square) => game.get(square, DEAD));
}

function resultOf(game: Game): string[] {
  const { result, history } = game;
  if (!result) return [];
  if (!('winner' in result)) return ['0'];
  if (history.at(-1)?.events[0].verb === 'resigns') return [`${result.winner[0]}+R`];
  const [counted, winner] = [leadText(leadOf(game) ?? 0), `${result.winner[0]}+`];
  return [counted.startsWith(winner) && (result.rule !== BY_RECORD || hasDead(game)) ? counted : winner];
}

function rootOf(game: Game): SgfNode {
  const start = game.rehearsal();
  const [AB, AW] = COLOURS.map((colour) =>
    pointsOf(start, (square) => start.get(square, 'owner') === colour),
  );
  const isWhiteFirst = start.turn === 'White';
  const HA = isWhiteFirst && AB.length > 1 && AW.length === 0 ? [String(AB.length)] : [];
  return nodeOf({ HA, AB, AW, PL: isWhiteFirst ? ['W'] : [] });
}

function nodesOf(game: Game, from: number): SgfNode[] {
  const size = game.model.board?.rows ?? 0;
  const isStone = (played: Played): boolean => played.isMove && !SETTLING.has(played.events[0].verb);
  let last = game.history.slice(0, from).findLast(isStone)?.events[0].sender;
  return game.history.slice(from).flatMap((played) => {
    const [event] = played.events;
    if (event.verb === AMEND) {
      const owners = amendedFacts(event).filter(({ property }) => property === 'owner');
      const [AB, AW, AE] = [...COLOURS, null].map((colour) =>
        owners.filter(({ value }) => value === colour).map(({ object }) => sgfPoint(object, size)),
      );
      return owners.length > 0 ? [nodeOf({ AE, AB, AW })] : [];
    }
    if (!isStone(played)) return [];
    const point = pointOf(played);
    if (point === undefined) throw new PlayoutError(`SGF has no way to write "${played.text}".`);
    const colour = String(event.sender)[0];
    const again = event.sender === last ? [nodeOf({ PL: [colour] })] : [];
    last = event.sender;
    return [...again, nodeOf({ [colour]: [point === null ? '' : sgfPoint(point, size)] })];
  });
}

/** Territory is the only way in which SGF can say that a stone is dead. */
function territoryOf(game: Game): SgfNode {
  if (!hasDead(game)) return new Map();
  const [TB, TW] = COLOURS.map((colour) =>
    pointsOf(game, (square) =>
      game.get(square, DEAD)
        ? game.get(square, 'owner') !== colour
        : game.holds(`${square} is enclosed by ${colour}`),
    ),
  );
  return nodeOf({ TB, TW });
}

/** Gives each move a node that has no other move, no set-up stones, and is not the root. */
function placesOf({ nodes, forks }: MainLine): Place[] {
  return nodes.flatMap((node, index) => {
    const moves = [...node].flatMap(([name, values]) =>
      name === 'B' || name === 'W' ? values.map((value) => nodeOf({ [name]: [value] })) : [],
    );
    const isMixed = index === 0 || moves.length > 1 || ['AB', 'AW', 'AE'].some((name) => node.has(name));
    const rest = new Map([...node].filter(([name]) => name !== 'B' && name !== 'W'));
    const parts = isMixed ? [rest, ...moves] : [node];
    return parts.map((part, at) => ({ node: part, others: at === 0 ? (forks.get(index) ?? []) : [] }));
  });
}

function wordsOf(node: SgfNode): string[] {
  const [first = '', ...rest] = [...node].flatMap(([name, values]) =>
    values.map((value, index) => `${index === 0 ? name : ''}[${value}]`),
  );
  return [`;${first}`, ...rest];
}

function lineText(places: Place[]): string {
  const opening = places.flatMap(({ node, others }) => [
    ...(others.length > 0 ? ['('] : []),
    ...wordsOf(node),
  ]);
  const closing = places.toReversed().flatMap(({ others }) => (others.length > 0 ? [')', ...others] : []));
  return wrapped([...opening, ...closing, ')'], '');
}

/** The record's nodes as far as the game follows them, then the game's own, with what it left as a variation. */
function branched(game: Game, places: Place[], origin: Origin | undefined): Place[] {
  const { entries = 0, moves = 0 } = origin ? sharedWith(game, origin) : {};
  const hasLeftSetUp = moves > 0 && origin?.played.at(entries)?.startsWith(AMEND) === true;
  let seen = 0;
  const cut = places.findIndex((place) =>
    hasAny(place, 'B', 'W')
      ? seen++ === moves
      : seen === moves && hasLeftSetUp && hasAny(place, 'AB', 'AW', 'AE', 'PL'),
  );
  const [kept, left] = cut < 0 ? [places, []] : [places.slice(0, cut), places.slice(cut)];
  const own = nodesOf(game, entries).map((node): Place => ({ node, others: [] }));
  if (left.length > 0) {
    // With no node of the game's own, the variation would be the main line.
    own[0] ??= { node: new Map(), others: [] };
    own[0].others = [`(${lineText([{ ...left[0], others: [] }, ...left.slice(1)])}`, ...left[0].others];
  }
  for (const { node } of kept) for (const name of ['RE', 'TB', 'TW']) node.delete(name);
  const all = [...kept, ...own];
  for (const [name, points] of territoryOf(game)) all[all.length - 1].node.set(name, points);
  return all;
}

/** What the game's settings say, where its record does not already. */
function settingsNode(game: Game, record: GoRecord | undefined, isSame: boolean): SgfNode {
  const { komi } = settingsOf(game.model);
  const ruleSet = ruleSetOf(game.model);
  const isUnsaid = isSame && record?.komi === undefined;
  const isAsWritten = record?.komi === komi && Number(record?.tags.KM) === komi;
  return nodeOf({
    KM: typeof komi === 'number' && !isUnsaid && !isAsWritten ? [String(komi)] : [],
    RU: ruleSet === (record?.ruleSet ?? 'basic') ? [] : [ruleSet === 'New Zealand' ? 'NZ' : ruleSet],
    RE: isSame && record?.tags.RE !== undefined ? [] : resultOf(game),
  });
}

/** With an origin, every property and variation of it is kept. */
export function writeSgf(game: Game, given?: Origin): string {
  const size = game.model.board?.rows ?? 0;
  const [found] = given ? readSgf(given.text) : [];
  const [origin, record] = found?.size === size ? [given, found] : [];
  const [source] = origin ? mainLines(origin.text) : [];
  const isSame = origin !== undefined && sharedWith(game, origin).isSame;
  if (origin && source.error !== undefined && isSame) return `${origin.text.trim()}\n`;
  const recorded = origin ? placesOf(source) : [{ node: rootOf(game), others: [] }];
  const [root, ...places] = isSame ? recorded : branched(game, recorded, origin);
  const settings = settingsNode(game, record, isSame);
  for (const { node } of places) for (const name of [...settings.keys(), 'SZ', 'CA']) node.delete(name);
  const head = nodeOf({ GM: ['1'], FF: ['4'], CA: ['UTF-8'], SZ: [String(size)] });
  const fixed: SgfNode = new Map([...head, ...settings]);
  const node = new Map([...fixed, ...root.node, ...fixed]);
  if (record?.toPlay === 'White' && record.handicap < 2 && !record.turns.has(0)) node.set('PL', ['W']);
  // What follows a fault in the syntax is in no node.
  if (origin && source.error !== undefined) node.set('GC', [origin.text.replace(/[\]\\]/g, '\\$&')]);
  const [first, ...rest] = wordsOf(node);
  return `${wrapped([`(${first}`, ...rest], '')}\n${lineText(places)}\n`;
}
