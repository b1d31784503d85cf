import type { Model } from '../index.ts';
import type { Attempts, Forecast } from '../protocols/forecast.ts';
import type { Session } from '../protocols/session.ts';
import { exampleOf, questionsOf, type Draft } from './orders.ts';

/** The forecasts for one turn. Each is asked for when an order that lacks only its last answer is first drawn. */
export class Forecasts {
  private readonly known = new Map<string, Forecast | undefined>();
  private readonly model: Model;
  private readonly session: Session | undefined;
  private readonly arrived: () => void;

  constructor(model: Model, session: Session | undefined, arrived: () => void) {
    this.model = model;
    this.session = session;
    this.arrived = arrived;
  }

  of(draft: Draft): Forecast | undefined {
    const [question, ...later] = questionsOf(this.model, draft);
    if (!question || later.length > 0) return undefined;
    const { verb, args } = exampleOf(draft);
    const { [question.role]: _, ...given } = args;
    const attempts: Attempts = { verb, args: given, role: question.role };
    const key = JSON.stringify(attempts);
    if (!this.known.has(key)) {
      this.known.set(key, undefined);
      void this.session?.forecast?.(attempts).then((found) => {
        this.known.set(key, found);
        if (found) this.arrived();
      });
    }
    return this.known.get(key);
  }
}
