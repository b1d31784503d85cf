import type { Scene } from '../protocols/session.ts';
import { stepsIn } from './score-sheet.ts';
import { Shelf } from './workbench/shelf.ts';

/** The board's sounds, which are off until they are asked for. They are made here, so there is nothing to fetch. */

/** Each note is a pitch in hertz, and when it starts and how long it lasts in seconds. */
const SOUNDS = {
  move: [[230, 0, 0.07]],
  capture: [
    [330, 0, 0.05],
    [170, 0.05, 0.1],
  ],
  end: [
    [392, 0, 0.2],
    [494, 0.13, 0.2],
    [587, 0.26, 0.45],
  ],
};

export type Sound = keyof typeof SOUNDS;

const preference = new Shelf<boolean>('preference', 'sound');
let audio: AudioContext | undefined;

export function isSoundOn(): boolean {
  return preference.get('') === true;
}

export function switchSound(): void {
  preference.put('', !isSoundOn());
  playSound('move');
}

/** Only a step forward is heard. */
export function soundOf(before: Scene, after: Scene): Sound | undefined {
  // A view that is uncovered has a history all at once.
  if (before.lookers && before.seat === null) return undefined;
  if (after.view.result && !before.view.result) return 'end';
  if (stepsIn(after) <= stepsIn(before)) return undefined;
  return after.view.captures.length > before.view.captures.length ? 'capture' : 'move';
}

export function playSound(sound: Sound | undefined): void {
  if (!sound || !isSoundOn()) return;
  const context = (audio ??= new AudioContext());
  // A browser lets no page sound before it has been touched, and would save the notes up.
  if (context.state === 'suspended' && !navigator.userActivation.hasBeenActive) return;
  void context.resume();
  for (const [frequency, after, seconds] of SOUNDS[sound]) {
    const start = context.currentTime + after;
    const [tone, volume] = [
      new OscillatorNode(context, { type: 'triangle', frequency }),
      new GainNode(context),
    ];
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
