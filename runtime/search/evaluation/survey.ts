import { actsInMoves } from '../../../charts/analysis/slice.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import { PLAYER } from '../../../charts/model/model.ts';
import { MOVER, type Definition } from '../../../charts/model/query.ts';
import type { Engine } from '../../game/engine.ts';
import type { Explorer } from '../explorer.ts';
import { progressOf, type Progress } from './goal.ts';
import { Ground } from './ground.ts';
import { visitRandomGames } from './random-games.ts';
import { compileReach, type Reach } from './reach.ts';

/** The dearer questions are asked of one position in so many. */
const STRIDE = 8;
/** Moves are cheap to count if that takes no more trials than this, and there are no more of them. */
const CHEAP = { trials: 3, moves: 200 };

/** How often something was so, and how often not. */
class Votes {
  yes = 0;
  no = 0;

  add(isSo: boolean): void {
    this[isSo ? 'yes' : 'no']++;
  }

  get isUnanimous(): boolean {
    return this.yes > 0 && this.no === 0;
  }
}

function slotTypes({ cases }: Definition): string {
  return String(cases[0].parameters.slice(1).map(({ type }) => type));
}

/** What kind of game this is, found by watching random play. No rule is known by its name or its words. */
export class Survey {
  readonly ground: Ground;
  /** Whether a move can draw on chance. */
  readonly hasChance: boolean;
  /** The most pieces that stood on the board, and by kind the most that one player had. */
  fullest = 1;
  readonly crowds: number[];
  /** A kind of which each player always has just one, as a king, or -1. */
  readonly loneKind: number;
  /** Whether moves go from one Square to another. */
  travels = false;
  readonly reach: Reach | undefined;
  /** A state that a player may be put in and never stays in, as check. */
  readonly isAlarmed: (player: number) => boolean;
  /** By the signature of a move's last event: 1 if it always takes or changes a piece, as a jump or a promotion does. */
  private readonly sharp: Uint8Array;
  /** Whether there are such moves, or ones that land on a piece. */
  hasSharp = false;
  /** Whether a player who has such a move never has any other. */
  readonly forcesSharp: boolean;
  /** Whether the players' numbers of moves differ, and are cheap to count. */
  readonly countsMoves: boolean;
  /** Whether it is played with piles and not with pieces, and its properties are all of its state: no rule waits between moves. */
  readonly isDealt: boolean;
  /** The way to a goal, if the rules state one that can be come near to. */
  readonly progress: Progress | undefined;
  /** Whether any of the random games was won. */
  isEverWon = false;
  /** The mean number of legal moves, and of moves in a game. */
  readonly branching: number;
  readonly length: number;

  constructor(engine: Engine) {
    const { machine } = engine;
    const { layout, prepared, list } = machine;
    const ground = (this.ground = new Ground(machine));
    this.hasChance = prepared.analysis.footprints.some((each) => each.reads.has(CHANCE) && actsInMoves(each));
    this.progress = progressOf(engine, ground);
    this.crowds = ground.kinds.map(() => 0);
    const tests = ground.plainDefinitions.filter(({ type }) => type === undefined);
    const square = (prepared.planner.sets && layout.index && layout.board?.class) ?? '';
    const reaches = tests
      .filter((each) => slotTypes(each) === String([square, square]))
      .map((each) => ({ reach: compileReach(machine, each, square), votes: new Votes() }));
    const alarms = tests
      .filter((each) => slotTypes(each) === PLAYER)
      .map(({ id }) => ({
        holds: machine.compileQuery<boolean>([], ({ code }) =>
          code.test({ kind: 'defined', definition: id, args: [MOVER, MOVER] }),
        ),
        votes: new Votes(),
      }));
    const lone = ground.kinds.map(() => new Votes());
    const sharp = prepared.signatures.all.map(() => new Votes());
    const lasting = prepared.lowered.charts.filter((chart) => chart.lasting);
    const verbsOffered: number[][] = [];
    const counted = { positions: 0, moves: 0, counts: 0, trials: 0, differ: 0, waits: false };

    const games = visitRandomGames(engine, (explorer, count, next) => {
      const [mover, at, before] = [explorer.turn, explorer.entry(next), this.census()];
      this.fullest = Math.max(this.fullest, ground.countPieces());
      for (const [kind, counts] of before.entries()) {
        this.crowds[kind] = Math.max(this.crowds[kind], ...counts.slice(1));
        lone[kind].add(counts.slice(1).every((each) => each === 1));
      }
      counted.moves += count;
      counted.waits ||=
        machine.pauses.current !== undefined ||
        lasting.some((chart) => machine.copies.listed(chart).length > 0);
      if (counted.positions++ % STRIDE === 0 && !machine.pauses.current) {
        for (const { reach, votes } of reaches) this.tryReach(reach, votes);
        const { trials, moves } = this.countOther(explorer);
        counted.counts++;
        counted.trials += trials;
        counted.differ += Number(moves !== count);
      }
      verbsOffered.push([
        ...new Set(Array.from({ length: count }, (_, n) => list.events[explorer.entry(n)])),
      ]);
      this.travels ||= ground.on(ground.from(at)) !== 0;
      const raised = alarms.map(({ holds }) => holds(mover));
      const landsOnPiece = ground.from(at) !== 0 && ground.on(ground.to(at)) !== 0;
      const pieces = ground.countPieces();
      explorer.play(next);
      this.isEverWon ||= explorer.winners !== 0;
      if (landsOnPiece) this.hasSharp = true;
      else
        sharp[list.events[at]].add(
          ground.countPieces() <= pieces && String(this.census()) !== String(before),
        );
      if (explorer.turn === mover || explorer.isOver) return;
      for (const [index, { holds, votes }] of alarms.entries())
        if (holds(mover)) votes.add(false);
        else if (raised[index]) votes.add(true);
    });

    this.loneKind = lone.findIndex(({ isUnanimous }) => isUnanimous);
    this.reach = reaches.find(({ votes }) => votes.isUnanimous)?.reach;
    this.isAlarmed = alarms.find(({ votes }) => votes.isUnanimous)?.holds ?? (() => false);
    this.sharp = Uint8Array.from(sharp, ({ isUnanimous }) => Number(isUnanimous));
    const withSharp = verbsOffered.filter((verbs) => verbs.some((verb) => this.sharp[verb]));
    this.hasSharp ||= withSharp.length > 0;
    this.forcesSharp = withSharp.length > 0 && withSharp.flat().every((verb) => this.sharp[verb]);
    const { piles, figures } = layout.model;
    this.isDealt = piles !== undefined && ground.squares === 0 && figures.length === 0 && !counted.waits;
    this.branching = counted.moves / Math.max(1, counted.positions);
    this.length = counted.positions / games;
    this.countsMoves =
      counted.differ > 0 && counted.trials <= CHEAP.trials * counted.counts && this.branching <= CHEAP.moves;
  }

  /** Whether a listed move takes or changes a piece, as far as can be told without playing it. */
  isSharp(at: number): boolean {
    const { ground } = this;
    return (
      this.sharp[ground.machine.list.events[at] | 0] === 1 ||
      (ground.on(ground.to(at)) !== 0 && ground.from(at) !== 0)
    );
  }

  /** By kind and by owner: how many pieces there are. */
  private census(): number[][] {
    const { ground } = this;
    const counts = ground.kinds.map(() => Array.from({ length: ground.players + 1 }, () => 0));
    for (let place = 0; place < ground.squares; place++) {
      const held = ground.on(ground.firstSquare + place);
      if (held !== 0) counts[ground.kindOf[held]][ground.ownerOf[held]]++;
    }
    return counts;
  }

  /** A reach is a piece's: it never starts from an empty Square. */
  private tryReach(reach: Reach, votes: Votes): void {
    const { ground } = this;
    for (let place = 0; place < ground.squares && votes.no === 0; place++) {
      const held = ground.on(ground.firstSquare + place);
      reach.gather(ground.ownerOf[held] || 1, ground.firstSquare + place);
      if (reach.found.some((word) => word !== 0)) votes.add(held !== 0);
    }
  }

  /** The moves that the next player would have here, and the trials that counting them takes. */
  private countOther(explorer: Explorer): { moves: number; trials: number } {
    const { machine, turnCell, players } = this.ground;
    const [mark, before] = [explorer.mark(), machine.store.rollbacks];
    machine.store.set(turnCell, (machine.turn % players) + 1);
    const moves = machine.moves.count();
    const trials = machine.store.rollbacks - before;
    explorer.rollback(mark);
    return { moves, trials };
  }
}
