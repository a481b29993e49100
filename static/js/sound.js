// Card sounds, synthesised on the spot.
import { isOn } from "./preferences.js";

let audio;

function tone(pitch, start, length, volume = 0.12) {
  const source = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
  fade(source, source, start, length, volume);
}

function rustle(pitch, start, length, volume = 0.5) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.forEach((_, i) => (samples[i] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch });
  fade(source, source.connect(filter), start, length, volume);
}

function fade(source, output, start, length, volume) {
  const at = audio.currentTime + start;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(volume, at);
  level.gain.exponentialRampToValueAtTime(0.001, at + length);
  output.connect(level).connect(audio.destination);
  source.start(at);
  source.stop(at + length);
}

const SOUNDS = {
  card: () => (rustle(2400, 0, 0.09), tone(170, 0.02, 0.07)),
  pass: () => [0, 0.11].forEach((at) => tone(135, at, 0.08, 0.3)), // a knock on the table
  deal: () => [0, 1, 2, 3, 4, 5].forEach((n) => rustle(3000, n * 0.06, 0.06, 0.3)),
  turn: () => [660, 880].forEach((pitch, n) => tone(pitch, 0.2 + n * 0.1, 0.25, 0.07)),
  won: () => [523, 659, 784, 1047].forEach((pitch, n) => tone(pitch, 0.2 + n * 0.12, 0.4)),
  over: () => [523, 392].forEach((pitch, n) => tone(pitch, 0.2 + n * 0.16, 0.35)),
};

function awake() {
  if (!isOn("sound")) return false;
  audio ??= new AudioContext();
  audio.resume();
  return true;
}

export function sound(name) {
  // Sounds queued while the browser keeps the page silent would all burst out later.
  if (!awake()) return;
  if (audio.state === "running" || navigator.userActivation?.isActive) return SOUNDS[name]();
  // A new page's audio takes a moment to start, where it is allowed to at all.
  const askedAt = Date.now();
  audio.resume().then(() => Date.now() - askedAt < 500 && SOUNDS[name]());
}

// Phones let a page start its audio only during a tap.
document.addEventListener("click", awake);
