/**
 * Sound, made in code. A game names its sounds once, each as a few tones, and plays them by name:
 *
 *     const playSound = sounds({
 *       laser: [{ wave: "sawtooth", hertz: [1400, 200], seconds: 0.15 }],
 *       blast: [{ wave: "noise", hertz: [900, 60], seconds: 0.6 }, { hertz: [90, 30], seconds: 0.4 }],
 *     });
 *     useNewCues(props.cues, (cue) => playSound(cue.wreck ? "blast" : "laser"));
 *
 * Nothing sounds while muted, in a hidden tab, or before the first tap. The shell draws the mute button.
 */
import { signal } from "@preact/signals";
import { kept } from "../memory.ts";
import { Icon } from "./icon.tsx";

export type Tone = {
  /** A sine unless given. For noise, `hertz` is the pitch above which it is cut off. */
  wave?: "sine" | "square" | "sawtooth" | "triangle" | "noise";
  /** One pitch, or a slide from one to another. */
  hertz: number | [number, number];
  seconds: number;
  /** Seconds after the sound begins. */
  after?: number;
  /** From 0 to 1. */
  volume?: number;
};

const MASTER_VOLUME = 0.25, ATTACK_SECONDS = 0.005, SILENT = 0.0001;
const remembered = kept("muted", false);
const muted = signal(remembered.get());
let context: AudioContext | undefined, noise: AudioBuffer | undefined;

function whiteNoise(audio: AudioContext) {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => samples[index] = Math.random() * 2 - 1);
  return buffer;
}

function start(audio: AudioContext, { wave = "sine", hertz, seconds, after = 0, volume = 0.5 }: Tone) {
  const begins = audio.currentTime + after, ends = begins + seconds, [from, to = from] = [hertz].flat();
  const source = wave === "noise"
    ? new AudioBufferSourceNode(audio, { buffer: noise ??= whiteNoise(audio), loop: true })
    : new OscillatorNode(audio, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : source.connect(new BiquadFilterNode(audio));
  const { frequency } = pitched as OscillatorNode | BiquadFilterNode;
  const envelope = new GainNode(audio, { gain: 0 });
  frequency.setValueAtTime(from, begins).exponentialRampToValueAtTime(to, ends);
  envelope.gain.setValueAtTime(0, begins)
    .linearRampToValueAtTime(volume * MASTER_VOLUME, begins + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENT, ends);
  pitched.connect(envelope).connect(audio.destination);
  source.start(begins);
  source.stop(ends);
}

/** Gives the function that plays one of these sounds, now or after so many seconds. */
export function sounds<Name extends string>(named: Record<Name, Tone[]>) {
  return (name: Name, after = 0) => {
    if (muted.peek() || document.hidden || !navigator.userActivation?.hasBeenActive) return;
    context ??= new AudioContext();
    context.resume();
    for (const tone of named[name]) start(context, { ...tone, after: after + (tone.after ?? 0) });
  };
}

export function MuteButton() {
  function toggle() {
    remembered.set(muted.value = !muted.value);
    if (muted.value) context?.close();
    context = undefined;
  }
  return (
    <button
      type="button"
      class="icon"
      aria-label="Mute"
      title="Mute"
      aria-pressed={muted.value}
      onClick={toggle}
    >
      <Icon name={muted.value ? "muted" : "sound"} />
    </button>
  );
}
