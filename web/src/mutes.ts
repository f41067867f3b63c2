/** Those whom the player has muted: their names by id. */
import { computed, effect, signal } from "@preact/signals";
import { call } from "./api.ts";
import { ensurePlayer, me } from "./player.ts";

export const muted = signal<Record<string, string>>({});

const keep = (answer: Record<string, string>) => void (muted.value = answer);
const player = computed(() => me.value?.id);
effect(() => void (player.value && call<Record<string, string>>("me/mutes").then(keep, () => {})));

export async function setMuted(id: string, wanted: boolean) {
  await ensurePlayer();
  keep(await call("me/mutes", undefined, { player: id, muted: wanted }));
}
