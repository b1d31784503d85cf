import type { ToWorker } from '../../protocols/session.ts';
import { answering } from './answers.ts';

/** The worker in which rules are compiled and played, so that the page never waits for them. */

const receive = answering((messages) => self.postMessage(messages, {}));
self.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => receive(data));
