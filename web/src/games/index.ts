/** What the shell asks of a game's folder, which only draws and collects clicks. It holds no rules. */
import type { ComponentType } from "preact";
import type { Player, Preview } from "../api.gen.ts";
import type { Draft } from "../library/draft.ts";
import type { KeptItems } from "../library/moving_in.ts";
import type { Item } from "../library/types.gen.ts";

export type Cue<Data = unknown> = { id: string; data: Data };
export type Offer<Data = unknown> = { order: string; label: string; data: Data };

export type TableProps<View, OptionData = unknown, CueData = unknown> = {
  view: View;
  /** Whose view it is; null for a spectator. */
  seat: string | null;
  players: Record<string, Player>;
  waiting: string[];
  /** The names of this seat's standing orders that are on. */
  standing?: string[];
  /** Empty unless this seat must decide. The shell shows those with a label as buttons. */
  options: Offer<OptionData>[];
  /** Changes with each new decision: the moment to clear a selection. */
  decision: string | null;
  /** The latest cues, oldest first. Each is to be animated once, when its id first appears. */
  cues: Cue<CueData>[];
  play: (order: string) => Promise<boolean>;
  /**
   * The order is text, or data for the game's `Screen` on the server to spell. If it would be refused, the
   * shell says why and links the rule, unless asked `quietly`.
   */
  preview: (order: string | object, quietly?: boolean) => Promise<Preview | undefined>;
};

/** Edits a position for "what if" by placing pieces and cards. */
export type EditorProps<View> = {
  /** The referee's view of the position so far, with nothing hidden. */
  view: View;
  /** Whatever the game's `list_stock` gives for each seat. */
  stock: Record<string, unknown>;
  /** The host opens the position and `view` becomes the result, or the player is told why it cannot be. */
  onChange: (position: unknown) => void;
};

/**
 * What a game's index.tsx exports. The game declares its own view, option and cue types, which are generated
 * from the server's. To the shell they are `unknown`: it passes them on and cannot look inside.
 */
export type Drawing = {
  Table: ComponentType<TableProps<unknown>>;
  Editor?: ComponentType<EditorProps<unknown>>;
};

const drawings = import.meta.glob<Drawing>("./*/index.tsx");
const toolNames = import.meta.glob<string>("./*/tool_name.ts", { eager: true, import: "toolName" });
const covers = import.meta.glob<string>("./*/cover.svg", { eager: true, import: "default" });

export const drawingOf = (game: string): Promise<Drawing> =>
  (drawings[`./${game}/index.tsx`] ?? (() => import("./plain.tsx")))();
export const coverOf = (game: string): string | undefined => covers[`./${game}/cover.svg`];

/** A game may have an editor for the library, such as one for maps: tool.tsx, named in tool_name.ts. */
const tools = import.meta.glob<{
  Tool: ComponentType<{ draft: Draft }>;
  /** For whoever opens a shared link. */
  Preview: ComponentType<{ item: Item }>;
  /** The text of a new one. */
  blank: (game: string) => Promise<string>;
}>("./*/tool.tsx");
export const toolOf = (game: string) => tools[`./${game}/tool.tsx`]?.();
export const toolNameOf = (game: string): string | undefined => toolNames[`./${game}/tool_name.ts`];

const keptItems = import.meta.glob<KeptItems>("./*/kept.ts", { eager: true, import: "keptItems" });
export const keptItemsOf = (game: string) => keptItems[`./${game}/kept.ts`];
