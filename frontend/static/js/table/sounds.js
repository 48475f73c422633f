/** Quiet sounds, made in the browser, for those who turn them on. */

import { preferences } from "../page/preferences.js";

/** Each note is a pitch in hertz, a start and a length in seconds. */
const TUNES = {
  card: [[190, 0, 0.05]],
  home: [[660, 0, 0.14]],
  refused: [
    [130, 0, 0.09],
    [110, 0.09, 0.12],
  ],
  won: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.3],
    [1047, 0.36, 0.8],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  // A browser allows no sound before the first gesture.
  if (!preferences.sounds || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
