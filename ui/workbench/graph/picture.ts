import type { Box, Point, Relation } from '../../../index.ts';
import type { Drawing, Highlight } from './queries.ts';

/** What can be clicked or focused: a node, or a cluster, which that collapses or expands. */
export interface Target {
  kind: 'node' | 'cluster';
  name: string;
  box: Box;
  element: SVGElement;
}

const SPOKEN: Record<Relation, string> = {
  selected: 'selected',
  upstream: 'the selected chart depends on it',
  downstream: 'depends on the selected chart',
  both: 'it and the selected chart depend on each other',
};

/** A drawing in the page. Selecting and flashing change only the classes of the elements concerned. */
export class Picture {
  readonly drawing: Drawing;
  private readonly root: HTMLElement;
  private readonly targets = new Map<Element, Target>();
  private readonly nodes = new Map<string, SVGElement>();
  private readonly folded = new Map<string, SVGElement>();
  private readonly wires: Element[];
  private shown: Highlight | null = null;
  private fired: SVGElement[] = [];
  private found: SVGElement[] = [];
  private tabStop: SVGElement | undefined;

  constructor(root: HTMLElement, drawing: Drawing) {
    this.root = root;
    this.drawing = drawing;
    // The drawing's own code has escaped every name and sentence in it.
    root.innerHTML = drawing.svg;
    root.classList.remove('has-selection');
    this.wires = [...root.querySelectorAll('[data-bundle]')];
    for (const element of root.querySelectorAll<SVGElement>('.node')) this.addNode(element);
    for (const element of root.querySelectorAll<SVGElement>('.cluster')) this.addCluster(element);
    this.setTabStop(this.nodes.values().next().value);
  }

  targetAt(element: EventTarget | null): Target | undefined {
    const found = element instanceof Element && element.closest('[role=button]');
    return found ? this.targets.get(found) : undefined;
  }

  /** The same node or cluster as in an earlier picture. */
  counterpart({ kind, name }: Pick<Target, 'kind' | 'name'>): Target | undefined {
    return [...this.targets.values()].find((each) => each.kind === kind && each.name === name);
  }

  /** The nearest target in a direction. One straight ahead is preferred to one off to the side. */
  nextFrom({ box: from }: Target, direction: Point): Target | undefined {
    let [best, least]: [Target | undefined, number] = [undefined, Infinity];
    for (const target of this.targets.values()) {
      const [x, y] = [target.box.x - from.x, target.box.y - from.y];
      const [ahead, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y + y * direction.x)];
      if (ahead > 0 && ahead + 2 * aside < least) [best, least] = [target, ahead + 2 * aside];
    }
    return best;
  }

  /** The graph is one stop for the Tab key. */
  setTabStop(element: SVGElement | undefined): void {
    if (!element) return;
    this.tabStop?.setAttribute('tabindex', '-1');
    (this.tabStop = element).setAttribute('tabindex', '0');
  }

  highlight(highlight: Highlight | null): void {
    this.apply(this.shown, false);
    this.apply((this.shown = highlight), true);
    this.root.classList.toggle('has-selection', highlight !== null);
    if (!highlight) return;
    // Lit wires go on top of those that share their tracks.
    const firstNode = this.root.querySelector('.node');
    for (const index of highlight.wires) firstNode?.before(this.wires[index]);
    this.setTabStop(this.nodes.get(highlight.centre));
  }

  markFired(names: readonly string[]): void {
    this.fired = this.mark('fired', this.fired, names);
  }

  /** Where motion is unwelcome, their mark is enough. */
  flash(): void {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    for (const element of this.fired)
      element
        .querySelector('.body')
        ?.animate([{ fill: 'var(--playout-fired)', strokeWidth: 4, offset: 0 }], 900);
  }

  markFound(names: readonly string[]): void {
    this.found = this.mark('found', this.found, names);
  }

  private mark(className: string, before: SVGElement[], names: readonly string[]): SVGElement[] {
    const marked = names.flatMap(
      (name) => this.nodes.get(name) ?? this.folded.get(this.drawing.clusterOf.get(name) ?? '') ?? [],
    );
    for (const element of before) element.classList.remove(className);
    for (const element of marked) element.classList.add(className);
    return [...new Set(marked)];
  }

  private apply(highlight: Highlight | null, isOn: boolean): void {
    for (const index of highlight?.wires ?? []) this.wires[index].classList.toggle('lit', isOn);
    for (const [name, relation] of highlight?.relations ?? []) {
      const element = this.nodes.get(name);
      element?.classList.toggle(relation, isOn);
      element?.setAttribute('aria-description', isOn ? SPOKEN[relation] : '');
    }
  }

  private addNode(element: SVGElement): void {
    const { name = '' } = element.dataset;
    const node = this.drawing.nodes.get(name);
    if (!node) return;
    const { box, cluster, kind } = node;
    this.nodes.set(name, element);
    if (kind !== 'folded') return this.add({ kind: 'node', name, box, element }, name);
    this.folded.set(cluster, element);
    this.add({ kind: 'cluster', name: cluster, box, element }, `Expand ${cluster}`);
  }

  private addCluster(group: SVGElement): void {
    const { cluster: name = '' } = group.dataset;
    const [box, element] = [this.drawing.clusters.get(name), group.querySelector('text')];
    if (!box || !element || this.folded.has(name)) return;
    element.firstElementChild?.prepend('▾ ');
    this.add({ kind: 'cluster', name, box: { ...box, width: 120, height: 20 }, element }, `Collapse ${name}`);
  }

  private add(target: Target, label: string): void {
    this.targets.set(target.element, target);
    Object.assign(target.element, { role: 'button', ariaLabel: label, tabIndex: -1 });
  }
}
