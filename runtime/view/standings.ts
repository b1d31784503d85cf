import {
  GAME,
  NUMBER,
  OVER,
  PARTNER,
  PLAYER,
  queriesShown,
  TURN,
  WINNER,
  WON,
  type Value,
} from '../../charts/model/model.ts';
import { pileSort } from '../../charts/model/piles.ts';
import { MOVER, SHARE, WIN, type Term, type Variable } from '../../charts/model/query.ts';
import { elementsOf, freeVariables, includes, queriesOf, visit } from '../../charts/model/walk.ts';
import type { Result } from '../game/events.ts';
import type { Machine } from '../machine.ts';
import { thingClasses, type Glance } from './things.ts';

/** A value that players keep an eye on, and that no display shows. */
export interface Standing {
  /** A player, or null for the game as a whole. */
  of: string | null;
  label: string;
  value: Value;
  /** The rules compare the players by it, to find the winner. */
  isScore?: true;
}

const BUILT_IN = [TURN, WINNER, OVER, WON, PARTNER];

/** How the name ends of a count that is kept for a sentence such as "a player who gives check for the third time wins". */
const TALLY = /-count$/;

interface Score {
  rule: string;
  term: Term;
  evaluate: (player: number) => number;
}

export class Standings {
  private readonly machine: Machine;
  private readonly displayed: Set<string>;
  private readonly scores: Score[] = [];
  /** The properties that a rule reads before it names a winner. */
  private readonly deciding = new Set<string>();

  constructor(machine: Machine) {
    const { analysis } = machine.prepared;
    const { looks, players } = machine.layout.model;
    this.machine = machine;
    this.displayed = new Set(
      looks.displays.flatMap(queriesShown).flatMap((query) => [...analysis.reading(query).reads]),
    );
    if (looks.displays.some(({ label }) => players.some((player) => label.includes(player)))) return;
    // "The player with the most Boxes wins" compares one term for two players.
    for (const { chart, sends, reads } of analysis.footprints) {
      if (!sends.some(({ verb }) => verb === WIN || verb === SHARE)) continue;
      for (const id of reads) this.deciding.add(id);
      for (const query of elementsOf(chart).flatMap(queriesOf))
        visit(query, (part) => {
          if (part.kind !== 'compare' || part.comparison === '=' || part.left.kind !== part.right.kind)
            return;
          const free = freeVariables(part.right).filter(({ id }) => id !== MOVER.id);
          const hasRival = free.some((each) => !includes(freeVariables(part.left), each));
          if (hasRival && free.every(({ type }) => type === PLAYER))
            this.addScore(chart.name, part.right, free);
        });
    }
  }

  of(glance: Glance, result: Result | null): Standing[] {
    const { layout } = this.machine;
    const { players, classes, board, hides, figures } = layout.model;
    const things = thingClasses(layout.model);
    // Beside a board, most values are the rules' own bookkeeping. A number that starts above 0 is a supply, and a tally that wins is a race.
    const kept = (type: string) =>
      glance
        .changing(type)
        .filter(
          ({ id, declared, setting }) =>
            declared && !setting && !BUILT_IN.includes(id) && !this.displayed.has(id),
        )
        .filter(({ id, type: holds, initial }) =>
          board || things.length === 0
            ? board &&
              holds === NUMBER &&
              (Number(initial) > 0 || (TALLY.test(id) && this.deciding.has(id))) &&
              figures.length === 0
            : !pileSort(layout.model, holds),
        );
    const score = this.scores.find(({ rule }) => rule === result?.rule) ?? this.scores.at(0);
    const scored = score?.term.kind === 'property' ? score.term.property : undefined;
    const values = (type: string, name: string, of: string | null, prefix = ''): Standing[] =>
      kept(type).flatMap(({ id, name: written }) => {
        const label = TALLY.test(written) ? written.replace(TALLY, '').replaceAll('-', ' ') : written;
        const value = glance.read(id, name) ?? false;
        return value === false
          ? []
          : {
              of,
              label: prefix && /^(?:number|state)$/.test(label) ? prefix.trim() : prefix + label,
              value,
              ...(id === scored && { isScore: true }),
            };
      });
    const isWorkedOut =
      score && !kept(PLAYER).some(({ id }) => id === scored) && (!hides || result?.rule === score.rule);
    const lone = board ? [] : classes.filter((each) => each.lone && !things.includes(each.name));
    return [
      ...players.flatMap((of): Standing[] => {
        const id = layout.idOf(of);
        const own = values(PLAYER, of, of);
        return isWorkedOut
          ? [{ of, label: this.labelOf(score.term), value: score.evaluate(id), isScore: true }, ...own]
          : own;
      }),
      ...lone.flatMap(({ name, objects }) => values(name, objects[0], null, name === GAME ? '' : `${name} `)),
    ];
  }

  /** A definition is also given the player who asks, and here that is the same one. */
  private addScore(rule: string, term: Term, players: Variable[]): void {
    const query = this.machine.compileQuery<number>(players, ({ code }) => code.term(term));
    this.scores.push({ rule, term, evaluate: (player) => query(player, ...players.map(() => player)) });
  }

  private labelOf(term: Term): string {
    const { layout, prepared } = this.machine;
    if (term.kind === 'property') return layout.property(term.property).name;
    const definition = prepared.analysis.specification.definitions.find(
      ({ id }) => term.kind === 'quantity' && id === term.definition,
    );
    return definition?.words.filter((word) => !/^(?:_|'s|the|of)$/.test(word)).join(' ') ?? 'score';
  }
}
