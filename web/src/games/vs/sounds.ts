import { sounds, type Tone } from "../../ui/sound.tsx";

const notes = (wave: Tone["wave"], ...pitches: number[]) =>
  pitches.map((hertz, at): Tone => ({ wave, hertz, seconds: 0.22, after: at * 0.07, volume: 0.35 }));

export const playSound = sounds({
  card: [{ wave: "noise", hertz: [5000, 900], seconds: 0.09, volume: 0.4 }],
  recruit: [{ hertz: [150, 60], seconds: 0.18 }, ...notes("triangle", 262, 392, 523)],
  effect: notes("sine", 659, 988),
  negated: [{ wave: "sawtooth", hertz: [420, 90], seconds: 0.3, volume: 0.3 }],
  punch: [{ wave: "noise", hertz: [2600, 160], seconds: 0.2, volume: 0.9 }, {
    hertz: [140, 45],
    seconds: 0.22,
  }],
  stun: notes("square", 784, 587, 392).map((tone) => ({ ...tone, volume: 0.14 })),
  breakthrough: [{ wave: "noise", hertz: [1400, 50], seconds: 0.6, volume: 0.9 }, {
    hertz: [90, 28],
    seconds: 0.5,
  }],
  loss: [{ wave: "triangle", hertz: [220, 130], seconds: 0.18 }],
  gain: notes("sine", 523, 659, 784),
});
