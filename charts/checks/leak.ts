import type { Chart, Element } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import { isOffer, type Analysis, type Footprint } from '../analysis/footprint.ts';
import { isStep } from '../model/messages.ts';
import { isTrue, MOVER, property, type Message, type Term, type Variable } from '../model/query.ts';
import { guardingSlice, type Slice } from '../analysis/slice.ts';
import { substitution, withPieces } from '../model/unfold.ts';
import {
  arrowsOf,
  bindsOf,
  blocksOf,
  elementsOf,
  freeVariables,
  messagesOf,
  messageQueries,
  queriesOf,
  type Query,
} from '../model/walk.ts';
import { propertyName, type Finding } from './report.ts';
import { firstOf, Secrecy, type Outlook } from './secrecy.ts';

/** A secret, in words, and where it is read. */
interface Leak {
  secret: string;
  span: Span;
}

const ADVICE =
  'Let the player see it ("A player sees …"), or offer every attempt and let a "when" rule say what comes of it.';

/** A player is given their legal moves, so whatever decides those must be something that they see. */
export function* leaks(analysis: Analysis): Generator<Finding> {
  if (!analysis.specification.model.hides) return;
  const finder = new LeakFinder(analysis);
  for (const footprint of analysis.footprints) {
    const found = finder.leakIn(footprint);
    if (!found) continue;
    const { name } = footprint.chart;
    const message = `Through ${name}, what a player may play depends on ${found.secret}, which they may not see. Their list of moves would give it away. ${ADVICE}`;
    yield { span: found.span, message, rules: [name] };
  }
}

class LeakFinder {
  private readonly secrecy: Secrecy;
  private readonly slice: Slice;
  private readonly offers: Message[];
  private readonly ranged: Set<string>;
  private readonly showsMoves: boolean;

  constructor(analysis: Analysis) {
    const { sights, properties } = analysis.specification.model;
    this.secrecy = new Secrecy(analysis);
    this.slice = guardingSlice(analysis);
    this.offers = analysis.footprints.flatMap(({ chart, sends }) => (isOffer(chart) ? sends : []));
    this.ranged = new Set(properties.flatMap(({ id, range }) => (range ? id : [])));
    const ofMoves = sights.filter(({ of }) => !of);
    this.showsMoves = ofMoves.some(({ where }) => isTrue(where)) && !ofMoves.some(({ denies }) => denies);
  }

  leakIn({ chart, sends, forbids }: Footprint): Leak | undefined {
    const start: Outlook = { viewer: MOVER, known: [] };
    if (isOffer(chart)) return this.inMessage(sends[0], { ...start, viewer: sends[0].sender ?? MOVER });
    if (chart.kind === 'prohibition' && this.offers.some(({ verb }) => verb === forbids[0].verb))
      return firstOf(this.offered(forbids[0], start), (outlook) => this.inMessage(forbids[0], outlook));
    if (!this.slice.charts.has(chart)) return undefined;
    const [trigger] = elementsOf(chart).flatMap(messagesOf);
    const matters = elementsOf(chart).findLast((element) => this.matters(element));
    const elements = new Set(
      elementsOf(chart).slice(0, matters ? elementsOf(chart).indexOf(matters) + 1 : 0),
    );
    const outlooks = this.offered(trigger, start);
    return firstOf(outlooks.length > 0 ? outlooks : [{ ...start, early: [] }], (outlook) =>
      this.inBlock(chart, [...chart.prechart, ...chart.main], outlook, elements),
    );
  }

  private matters(element: Element): boolean {
    return (
      element.kind === 'forbid' ||
      element.kind === 'instead' ||
      (element.kind === 'condition' && element.temperature === 'hot') ||
      arrowsOf(element).some(({ mode, message }) => mode === 'owed' || this.slice.sends.has(message))
    );
  }

  /** For each offer of a move, what it has made sure of. */
  private offered(move: Message, outlook: Outlook): Outlook[] {
    return this.offers
      .filter(({ verb }) => verb === move.verb)
      .map((offer) => {
        const known = this.secrecy.opened(this.said(offer, move).where);
        return { ...outlook, known: [...outlook.known, ...known] };
      });
  }

  /** An offer's test, of the things that another sentence names in the same roles. */
  private said(offer: Message, move: Message): Message {
    const given = offer.args.flatMap(({ role, term }): [Variable, Term][] => {
      const own = move.args.find((arg) => arg.role === role)?.term;
      return term.kind === 'variable' && own ? [[term, own]] : [];
    });
    const others = offer.binds.filter((variable) => !given.some(([bound]) => bound === variable));
    const where = substitution([[MOVER, move.sender ?? MOVER], ...given]).formula({
      kind: 'exists',
      variables: others,
      where: withPieces(offer.binds, offer.where),
    });
    return { ...move, where };
  }

  private inBlock(chart: Chart, block: Element[], start: Outlook, wanted: Set<Element>): Leak | undefined {
    let outlook = start;
    for (const element of block.filter((each) => wanted.has(each))) {
      const tests = [...messagesOf(element), ...('where' in element ? [element] : [])].map(
        ({ where }) => where,
      );
      const held = tests.flatMap((where) => this.secrecy.opened(withPieces(bindsOf(element), where)));
      const within = { ...outlook, known: [...outlook.known, ...held] };
      const [body = [], otherwise = []] = blocksOf(element);
      const found =
        this.inElement(chart, element, outlook, within) ??
        this.inBlock(chart, body, within, wanted) ??
        this.inBlock(chart, otherwise, outlook, wanted);
      if (found) return found;
      if (body.length === 0 && element.kind !== 'forbid') outlook = within;
      const hasActed =
        element.kind === 'barrier' ||
        [element, ...body, ...otherwise].flatMap(arrowsOf).some(({ mode }) => mode !== 'monitored');
      if (hasActed) outlook = { ...outlook, early: outlook.early ?? outlook.known };
    }
    return undefined;
  }

  private inElement(chart: Chart, element: Element, before: Outlook, within: Outlook): Leak | undefined {
    const { span } = element;
    const [arrow] = arrowsOf(element);
    if (arrow?.mode === 'executed' && !this.slice.sends.has(arrow.message)) return undefined;
    if (element.kind === 'forbid' && element.until && !this.showsMoves)
      return { secret: 'an earlier move', span };
    if (arrow?.mode === 'owed') return this.inReply(chart, arrow.message, before);
    const inner = messagesOf(element).flatMap(messageQueries);
    const own = queriesOf(element).filter((query) => !inner.includes(query));
    return (
      firstOf(messagesOf(element), (message) => this.inMessage(message, before)) ??
      this.among(
        own.map((query) =>
          'where' in element && query === element.where ? withPieces(bindsOf(element), query) : query,
        ),
        within,
        span,
      )
    );
  }

  /** Both the one who asks and the one who owes learn what can be answered. */
  private inReply(chart: Chart, owed: Message, outlook: Outlook): Leak | undefined {
    const forms = [
      owed,
      ...this.offers.filter(({ verb }) => verb === owed.verb).map((offer) => this.said(offer, owed)),
    ];
    const payer = owed.sender ?? MOVER;
    if (payer === MOVER) return firstOf(forms, (form) => this.inMessage(form, outlook));
    const chosen = chart.prechart.flatMap(bindsOf);
    const echoes = elementsOf(chart)
      .filter((each) => !chart.prechart.includes(each))
      .flatMap(queriesOf)
      .flatMap(freeVariables);
    if (!this.showsMoves && echoes.some((variable) => chosen.includes(variable)))
      return { secret: 'the move that they answer', span: owed.span };
    return firstOf([outlook, { viewer: payer, known: [], early: [] }], (each) =>
      firstOf(forms, (form) => this.inMessage(form, each)),
    );
  }

  private inMessage(message: Message, outlook: Outlook): Leak | undefined {
    const { sender, property: id, verb, where, binds, span } = message;
    const test = withPieces(binds, where);
    const readsOld =
      id !== undefined &&
      (isStep(message) ? this.ranged.has(id) || !this.slice.sends.has(message) : verb === '#change');
    const queries = [
      ...messageQueries({ ...message, where: test }),
      ...(readsOld && sender ? [property(sender, id)] : []),
    ];
    return this.among(queries, { ...outlook, known: [...outlook.known, ...this.secrecy.opened(test)] }, span);
  }

  private among(queries: Query[], outlook: Outlook, span: Span): Leak | undefined {
    const secret = firstOf(queries, (query) => this.secrecy.secretIn(query, outlook));
    return secret && { secret: propertyName(secret), span };
  }
}
