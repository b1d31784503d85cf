import { fromCallback, type AnyEventObject, type CallbackActorLogic } from 'xstate';
import type { Outcome, Refusal, Result, TraceEntry } from '../runtime/events.ts';
import type { Game, StartOptions } from '../runtime/game.ts';
import type { PlayInput } from '../runtime/inputs.ts';
import type { Program } from './program.ts';
import { RealTime } from './real-time.ts';

type Command =
  | { type: 'playout.play'; input: PlayInput }
  | { type: 'playout.choose'; index: number }
  | { type: 'playout.undo' }
  | { type: 'playout.redo' };

/** What a program's actor takes. Any other event is played by its type: `{ type: 'the user presses go' }`. */
export type ActorInput = Command | { type: string };

/**
 * What it sends to its parent, and emits. Each message of a rule has its English as its type, so that a machine
 * can say `on: { 'the bell rings': … }`. `playout.settled` comes last, after each superstep.
 */
export type ActorOutput =
  | { type: string; message: TraceEntry }
  | { type: 'playout.refused'; refusal: Refusal }
  | { type: 'playout.over'; result: Result }
  | { type: 'playout.settled'; game: Game };

function isCommand(event: AnyEventObject): event is Command {
  return /^playout\.(?:play|choose|undo|redo)$/.test(event.type);
}

/** A program as XState actor logic, to `invoke` or `spawn`. Its input is that of `start`, and its time is real. */
export function fromProgram(
  program: Program,
): CallbackActorLogic<ActorInput, StartOptions | undefined, ActorOutput> {
  return fromCallback<ActorInput, StartOptions | undefined, ActorOutput>(
    ({ input, receive, sendBack, emit }) => {
      const game = program.start(input);
      /** How much of a paused move's trace has been told: it comes again, whole, when the move goes on. */
      let told = 0;
      const tell = (event: ActorOutput): void => {
        emit(event);
        sendBack(event);
      };
      const report = (outcome: Outcome): void => {
        if (!outcome.ok) return tell({ type: 'playout.refused', refusal: outcome.refusal });
        const trace = outcome.status === 'choosing' ? [] : outcome.trace.slice(told);
        if (outcome.status !== 'choosing') told = outcome.status === 'paused' ? outcome.trace.length : 0;
        time.schedule();
        for (const message of trace) if (message.rule !== null) tell({ type: message.text, message });
        if (game.result && trace.length > 0) tell({ type: 'playout.over', result: game.result });
        tell({ type: 'playout.settled', game });
      };
      const time = new RealTime(game, report);
      const take = (event: ActorInput): Outcome => {
        if (!isCommand(event)) return game.play(event.type);
        if (event.type === 'playout.play') return game.play(event.input);
        if (event.type === 'playout.choose') return game.choose(event.index);
        if (event.type === 'playout.undo') game.undo();
        else game.redo();
        return { ok: true, status: 'played', trace: [] };
      };
      receive((event) => {
        if (!/^playout\.(?:un|re)do$/.test(event.type)) time.catchUp();
        report(take(event));
      });
      report({ ok: true, status: 'played', trace: game.startTrace });
      return () => time.stop();
    },
  );
}
