/** A reminder of each keyword, and the rule that has the whole of it. */
import type { Face } from "./types.gen.ts";

const REMINDERS: Record<string, [rule: string, reminder: string]> = {
  "flight": ["CR-38", "It can attack a protected character."],
  "range": ["CR-36", "It can attack from the support row."],
  "reinforcement": ["CR-46", "No breakthrough gets past it."],
  "concealed": ["CR-54", "It enters the hidden area, where it cannot be attacked."],
  "concealed optional": ["VL-08", "You choose whether it enters the hidden area."],
  "loyalty": ["CR-50", "To recruit it, you need a character of its team."],
  "loyalty reveal": ["VL-12", "To recruit it, control or reveal a character of its team."],
  "dual loyalty": ["VL-11", "To recruit it, you need both its teams in play."],
  "evasion": ["CR-52", "You may stun it yourself, and it then recovers this turn."],
  "invulnerability": ["VL-07", "Its stun costs you no endurance."],
  "reservist": ["VL-14", "It can be recruited from your resource row."],
  "cosmic": ["CR-51", "It enters with a cosmic counter, and loses that when stunned."],
  "cosmic surge": ["VL-22", "It gets a cosmic counter as each recovery phase starts."],
  "energize": ["VL-32", "It readies whenever it defends."],
  "hunter": ["VL-33", "As it enters, you mark an opposing character as hunted."],
  "press": ["VL-20", "Recruiting it makes your next character this turn cheaper."],
  "shift": ["VL-29", "You can pay for it over several turns, while it waits outside play."],
  "substitute": ["VL-24", "It can take the place of a ready character that costs as much or more."],
  "terraform": ["VL-21", "It can take the place of a face-down resource."],
  "transferable": ["VL-06", "It can change wearers as your formation step starts."],
  "leader": ["VL-15", "Its power is about the characters next to it."],
  "ally": ["VL-16", "Its power triggers when one of your characters is powered up."],
  "vengeance": ["VL-18", "Its power triggers when it is stunned."],
  "backup": ["VL-19", "Its power is for the build phase."],
  "insanity": ["VL-25", "It works only in a deck with no two cards alike."],
  "rally": ["VL-28", "Reveal your top card, and take it if it fits."],
  "crossover": ["VL-35", "Your characters of any of those teams are on all of them."],
  "willpower": ["VL-10", "A number that other cards ask for. It is 0 while stunned."],
  "boost": ["CR-49", "Pay more as you play it, for more."],
  "ongoing": ["CR-24", "It goes on working while it is face up in your resource row."],
  "activate": ["CR-29", "Exhaust it to use the power."],
  "unique": ["CR-26", "You can have only one of this name in play."],
  "non unique": ["CR-26", "You can have several of this name in play."],
};
/** These are explained wherever a card's text uses them. */
const IN_TEXT = /\b(activate|rally|crossover|insanity|boost|reinforcement|leader|ally|vengeance|backup)\b/gi;

/** `had` are the keywords that the card has now. "boost 2" stands for "boost" too. */
export function remindersFor({ text }: Face, had: string[]) {
  const words = [...new Set([...had, ...(text.match(IN_TEXT) ?? []).map((word) => word.toLowerCase())])];
  return words.filter((word) => !words.some((longer) => longer.startsWith(`${word} `))).flatMap((word) => {
    const found = REMINDERS[word.replace(/ \d+$/, "")];
    return found ? [{ word, rule: found[0], reminder: found[1] }] : [];
  });
}
