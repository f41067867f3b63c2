export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");
export const names = (seats: string[]) => new Intl.ListFormat("en").format(seats.map(capital));

/** Never rounds a mere likelihood into a certainty. */
export function percent(share: number) {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}
