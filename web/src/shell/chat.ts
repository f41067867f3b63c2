/** A table's chat rooms, and how much of each has been read on any of the reader's devices. */
import { useEffect, useState } from "preact/hooks";
import { call, poll } from "../api.ts";
import type { ChatRead, Remark } from "../api.gen.ts";
import { muted } from "../mutes.ts";
import type { Connection } from "./connection.ts";

export type Room = keyof ChatRead;

export function useChat(link: Connection, open: Room | null) {
  const path = `tables/${link.id}/chat/read`, report = link.report.value!;
  const [read, setRead] = useState<ChatRead>();
  const all = (room: Room) => link.chat.value.filter(({ team }) => team === (room === "team"));
  const count = open ? all(open).length : 0, spoken = link.chat.value.length > 0;
  useEffect(() => {
    if (spoken) call<ChatRead>(path, link.token).then(setRead, () => setRead({ chat: 0, team: 0 }));
  }, [spoken]);
  useEffect(() => {
    if (!open || !read || count <= read[open]) return;
    setRead({ ...read, [open]: count });
    poll(path, { [open]: count }, link.token).catch(() => {}); // at worst, they are new once more
  }, [open, count, read]);

  const heard = ({ seat }: Remark) => !((report.players[seat]?.id ?? "") in muted.value);
  const own = ({ seat, name }: Remark) => seat === link.seat && (report.slow?.you?.name ?? name) === name;
  return {
    said: (room: Room) => all(room).filter(heard),
    unread: (room: Room) =>
      read && room !== open
        ? all(room).slice(read[room]).filter((line) => heard(line) && !own(line)).length
        : 0,
  };
}
