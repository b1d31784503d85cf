import { positionAspects } from '../../../charts/analysis/footprint.ts';
import { GAME, TURN, type Fact, type Model } from '../../../charts/model/model.ts';
import { constant, property } from '../../../charts/model/query.ts';
import { Game } from '../../game/game.ts';
import { readPosition } from '../../game/position-text.ts';
import type { Table } from '../../game/table.ts';
import type { BitWriter } from '../states/bits.ts';
import type { Coverage, SearchOptions } from '../states/coverage.ts';
import { ABSENT, KeySet } from '../states/key-set.ts';
import { Memory } from '../states/memory.ts';
import { Search } from '../states/search.ts';
import type { Origin } from '../states/starts.ts';
import type { Trace } from '../states/trace.ts';
import { positionKeys } from './position-keys.ts';

/** Whether some run does what was asked, and a shortest that does. Null says that a bound came first. */
export interface Reach extends Coverage, Trace {
  reachable: boolean | null;
}

export function reachOf(coverage: Coverage, trace: Trace | undefined): Reach {
  const reachable = trace ? true : coverage.complete ? false : null;
  return { reachable, ...(trace ?? { trace: [], replay: { moves: [] } }), ...coverage };
}

/** The positions that are written in one form, and for each key of theirs the questions that ask for it. */
interface Form {
  keyNow: () => BitWriter;
  keys: KeySet;
  askers: number[][];
}

/**
 * Looks for positions in one search. One in the general form must agree in every property, but for the turn if it
 * leaves that out. One in a game's notation must agree in the turn and in what the game says makes two positions the same.
 */
export class PositionSearch extends Search<Reach[]> {
  private readonly forms = new Map<boolean, Form>();
  private readonly reached: number[];
  private missing: number;

  constructor(
    origin: Origin,
    positions: readonly string[],
    readNotation: ((text: string, model: Model) => Fact[]) | undefined,
    options: SearchOptions,
  ) {
    super(origin, options);
    const table = Game.tableOf(origin.start(0));
    this.reached = positions.map(() => ABSENT);
    this.missing = positions.length;
    for (const [index, text] of positions.entries()) {
      const read = text.includes('=') ? undefined : readNotation;
      table.aside(() =>
        this.ask(
          table,
          index,
          read?.(text, this.machine.layout.model) ?? readPosition(table.objects, text),
          !!read,
        ),
      );
    }
  }

  override discoveries(): string[] {
    return this.reached.flatMap((id, index) => (id === ABSENT ? [] : [String(index)]));
  }

  protected found(id: number): void {
    for (const { keyNow, keys, askers } of this.forms.values()) {
      for (const index of askers[keys.find(keyNow())] ?? []) {
        if (this.reached[index] !== ABSENT) continue;
        this.reached[index] = id;
        if (--this.missing === 0) this.stop('answered');
      }
    }
  }

  protected answer(coverage: Coverage): Reach[] {
    return this.reached.map((id) => reachOf(coverage, id === ABSENT ? undefined : this.trace(id)));
  }

  private ask(table: Table, index: number, facts: Fact[], isNotated: boolean): void {
    const { machine, objects } = table;
    const { layout } = machine;
    const { keyNow, keys, askers } = this.formOf(table, isNotated);
    const add = (): void => void (askers[keys.add(keyNow())] ??= []).push(index);
    objects.blank();
    if (layout.model.players.length > 0) machine.write(TURN, layout.idOf(GAME), 0);
    for (const fact of facts) objects.put(fact);
    if (machine.turn !== 0 || layout.model.players.length === 0) return add();
    for (const player of layout.model.players) {
      machine.write(TURN, layout.idOf(GAME), layout.idOf(player));
      add();
    }
  }

  private formOf(table: Table, isNotated: boolean): Form {
    let form = this.forms.get(isNotated);
    if (!form) {
      const { model } = this.machine.layout;
      const turn = model.players.length > 0 ? [{ term: property(constant(GAME), TURN) }] : [];
      const aspects = [...turn, ...positionAspects(isNotated ? model : { ...model, position: [] })];
      form = { keyNow: positionKeys(table, aspects), keys: new KeySet(new Memory()), askers: [] };
      this.forms.set(isNotated, form);
    }
    return form;
  }
}
