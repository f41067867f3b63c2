/** Each team gets a steady colour from its name. */
export const teamHue = (team: string) =>
  [...team].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
