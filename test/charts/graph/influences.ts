import fc from 'fast-check';
import { elementsOf } from '../../../charts/model/walk.ts';
import { dependencyGraph } from '../../../index.ts';
import { runExample } from '../../../runtime/game/examples.ts';

/** Watches the engine step by step, and notes which rule influenced which. It uses nothing of the graph's analysis. */
export class Influences {
  /** Each is a list of edges, of which the graph must have one, with the event that showed it. */
  seen = new Map();
  /** Rules that a message started, and whose tests then failed. */
  woken = new Set();

  constructor(program) {
    this.program = program;
    this.charts = new Map(program.charts.map((chart) => [chart.name, chart]));
    this.edges = new Set(
      dependencyGraph(program.analysis).edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`),
    );
  }

  /** What was seen and has no edge. */
  get missing() {
    return [...this.seen]
      .filter(([options]) => !options.split(' | ').some((edge) => this.edges.has(edge)))
      .map(([options, event]) => `${options}, after ${event}`);
  }

  /** The causal and blocking edges that no run has shown, where nothing else could explain the run. */
  get unshown() {
    const shown = [...this.seen.keys()]
      .map((options) => options.split(' | ').filter((edge) => this.edges.has(edge)))
      .filter(({ length }) => length === 1)
      .flat();
    return [...this.edges].filter((edge) => / (causal|blocking) /.test(edge) && !shown.includes(edge));
  }

  /** A game in which all that is played or explained is watched first. */
  start(options) {
    const game = this.program.start({ seed: 1, ...options });
    for (const method of ['play', 'explain']) {
      const plain = game[method].bind(game);
      game[method] = (input) => (this.watch(game, input), plain(input));
    }
    return game;
  }

  playExamples() {
    for (const example of this.program.analysis.specification.examples)
      runExample(example, (options) => this.start(options));
  }

  /** Random legal moves and actions or, in a program that has neither, random `events`. Refused moves are tried too. */
  playAtRandom(seed, plies, events = []) {
    const game = this.start({ seed });
    const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: plies * 40 });
    const any = (items) => items[draws.pop() % items.length];
    const refusalOf = (input) => Object.getPrototypeOf(game).explain.call(game, input)?.kind;
    const squares = game.objects[game.model.board?.class] ?? [];
    for (let ply = 0; ply < plies && !game.result; ply++) {
      const moves = events.length > 0 ? events : game.moves();
      if (moves.length === 0) break;
      const [from] = any(moves).events?.[0].squares ?? [];
      const near = squares.length > 0 ? Array.from({ length: 16 }, () => any(squares)) : [];
      for (const input of near.flatMap((to) => [...game.eventsOn([from ?? to, to]), ...game.eventsOn([to])]))
        if (['forbidden', 'unmet'].includes(refusalOf(input))) this.watch(game, input);
      const move = any(moves);
      if (refusalOf(move) === 'step-limit') break;
      game.play(move);
    }
  }

  watch(game, input) {
    const { steps, offer, refusal, events, truncated } = game.inspect(input);
    if (truncated) return;
    const isTime = events[0]?.verb === '#elapse';
    const note = (...options) => this.seen.set(options.join(' | '), `${events[0]?.text} in ${game.position}`);
    const elementOf = ({ rule, element }) => elementsOf(this.charts.get(rule))[element];
    const isOffer = ['offer', 'action'].includes(this.charts.get(offer)?.kind);
    const outside = [isOffer ? offer : 'user'];
    // A message out of turn is held back by a rule that sends it too, or waits for it.
    const holding = (by, rule) => [
      `${by} blocking ${rule}`,
      `${by} unified ${rule}`,
      `${rule} unified ${by}`,
      `${rule} causal ${by}`,
    ];
    const held = (by, rules) =>
      note(
        ...rules.flatMap((rule) =>
          holding(by, rule).slice(0, this.charts.get(by).kind === 'prohibition' ? 1 : 4),
        ),
      );

    if (isOffer) note(`user causal ${offer}`);
    let before = game.copies;
    let hasBegun = game.pending.length > 0;
    for (const { happened, copies, ended, blocked } of steps) {
      const owing = before.filter((copy) => elementOf(copy)?.mode === 'owed').map(({ rule }) => rule);
      const sender = happened[0]?.rule ?? null;
      const senders = sender !== null ? [sender] : hasBegun && owing.length > 0 ? owing : outside;
      const causes = (rule) => senders.map((each) => `${each} causal ${rule}`);
      if (sender === null && senders === owing) note(...owing.map((rule) => `user causal ${rule}`));
      for (const [rule, chart] of this.charts) {
        if (chart.kind === 'exception' && sender === rule)
          note(...[...this.charts.keys()].map((other) => `${rule} blocking ${other}`));
        if (chart.kind !== 'universal') continue;
        const [was, is] = [before, copies].map((all) => all.filter((copy) => copy.rule === rule));
        const fewer = (test) =>
          is.map(elementOf).filter(test).length < was.map(elementOf).filter(test).length;
        const isWaitOver = fewer((element) => ['delay', 'deadline'].includes(element?.kind));
        if (isWaitOver && isTime) note(`clock causal ${rule}`);
        if (happened.length === 0 || happened[0].verb === '#elapse') continue;
        if (is.length > survivors(chart, was, sender === rule)) note(...causes(rule));
        else if (fewer((element) => element?.mode === 'monitored') && sender !== rule)
          note(...senders.flatMap((each) => holding(rule, each).slice(1)));
        if (was.length === 0 && ended.some((copy) => copy.rule === rule))
          for (const edge of causes(rule)) this.woken.add(edge);
      }
      for (const { by, rule } of blocked) if (by !== rule) held(by, [rule]);
      [before, hasBegun] = [copies, hasBegun || happened.length > 0];
    }
    if (refusal?.kind === 'forbidden')
      held(refusal.rule, [...outside, ...before.filter(() => hasBegun).map(({ rule }) => rule)]);
    if (refusal?.kind === 'unmet' && !isTime && steps.length <= 1 && game.copies.length === 0)
      if (game.pending.length === 0) note(...outside.map((each) => `${each} causal ${refusal.rule}`));
  }
}

/** The most copies of a chart that can be left after a step, unless the step opens one. */
function survivors(chart, copies, isSending) {
  const kinds = elementsOf(chart).map(({ kind }) => kind);
  if (copies.length > 0 && kinds.includes('every')) return Infinity;
  const staysPut =
    kinds.some((kind) => ['while', 'repeat', 'each'].includes(kind)) || kinds.at(-1) === 'unordered';
  const closes = isSending && !staysPut && copies.length === 1 && copies[0].element === kinds.length - 1;
  return closes ? 0 : copies.length;
}
