/** Whether the link that this browser keeps for a table is worth keeping. */
import { call, type Problem } from "../api.ts";
import type { TableReport } from "../api.gen.ts";
import { tokenFor } from "../memory.ts";
import { names } from "../words.ts";

export const takesPart = ({ seats, slow }: TableReport) => seats.length > 0 || Boolean(slow?.you);

export const placeName = ({ seats, slow }: TableReport) => slow?.you?.name || names(seats);

export const samePlace = (one: TableReport, other: TableReport) =>
  placeName(one) === placeName(other) && String(one.seats) === String(other.seats);

/** The report for this browser's stored link, or null if that is a spectator's or has been cancelled. */
export async function heldPlace(table: string) {
  try {
    const report = await call<TableReport>(`tables/${table}`, tokenFor(table));
    return takesPart(report) ? report : null;
  } catch (problem) {
    if ((problem as Problem).status === 401) return null;
    throw problem;
  }
}
