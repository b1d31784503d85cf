import {
  elementsOf,
  usesOf,
  type Game,
  type LiveCopy,
  type Span,
  type Superstep,
  type Uses,
} from '../../../index.ts';
import type { GameContext } from '../queries.ts';
import { gameBefore } from './game-before.ts';

/** A place where a copy stood during a superstep. */
export interface Stop extends Pick<LiveCopy, 'element' | 'bindings'> {
  fate: 'passed' | 'stopped by this test' | 'finished';
}

/** What one chart did in the last superstep. */
export interface Run {
  /** The events from outside, in English. */
  cause: string;
  /** Whether the chart is the offer that allowed them. */
  isOffered: boolean;
  stops: Stop[];
  sent: string[];
  truncated: boolean;
}

export interface Life {
  copies: LiveCopy[];
  /** None before the first event. */
  run: Run | null;
}

function keyOf({ element, bindings }: Pick<LiveCopy, 'element' | 'bindings'>): string {
  return JSON.stringify([element, bindings]);
}

function lastSuperstep(game: Game): (Superstep & { cause: string }) | undefined {
  const moves = game.savedMoves;
  const last = moves.at(-1);
  return (
    last && { ...gameBefore(game, moves.length - 1).inspect(last.events, last.choices), cause: last.text }
  );
}

/** An offer sends nothing, so no trace names it. */
export function lastOffer({ game }: GameContext): string | null {
  return lastSuperstep(game)?.offer ?? null;
}

export function lifeOf({ program, game }: GameContext, name: string): Life {
  const isOwn = ({ rule }: { rule: string | null }): boolean => rule === name;
  const copies = game.copies.filter(isOwn);
  const last = lastSuperstep(game);
  if (!last) return { copies, run: null };
  const { cause, steps, offer, truncated } = last;
  const stops = new Map<string, Stop>();
  const note = ({ element, bindings }: LiveCopy, fate: Stop['fate']): void =>
    void stops.set(keyOf({ element, bindings }), { element, bindings, fate });
  const { length } = program.charts.filter((chart) => chart.name === name).flatMap(elementsOf);
  for (const step of steps) {
    for (const copy of step.ended.filter(isOwn))
      note(copy, copy.element === length ? 'finished' : 'stopped by this test');
    for (const copy of step.copies.filter(isOwn)) note(copy, 'passed');
  }
  for (const copy of copies) stops.delete(keyOf(copy));
  const sent = steps.flatMap(({ happened }) => happened.filter(isOwn).map(({ text }) => text));
  return { copies, run: { cause, isOffered: offer === name, stops: [...stops.values()], sent, truncated } };
}

export function uses({ program }: GameContext, sentence: Pick<Span, 'file' | 'start' | 'end'>): Uses[] {
  return usesOf(program.analysis, sentence);
}
