/** The fields in which a player gives the values of a card that no pack has. They edit a deck line's details. */

const TYPES = ["character", "plot twist", "location", "equipment"];
const FLAGS: Record<string, string[]> = {
  character: ["flight", "range", "loyalty", "concealed", "cosmic", "evasion"],
  "plot twist": ["ongoing"],
  location: ["non unique"],
  equipment: ["unique"],
};

export type Stats = {
  type: string;
  cost: string;
  atk: string;
  def: string;
  team: string;
  keywords: string[];
  rest: string[];
};

export function readStats(details: string): Stats {
  const stats: Stats = { type: "", cost: "", atk: "", def: "", team: "", keywords: [], rest: [] };
  for (const cell of details.split("|").map((cell) => cell.trim()).filter(Boolean)) {
    if (TYPES.includes(cell)) stats.type = cell;
    else if (cell.startsWith("cost ")) stats.cost = cell.slice(5);
    else if (cell.startsWith("team ")) stats.team = cell.slice(5);
    else if (/^\d+\/\d+$/.test(cell)) [stats.atk, stats.def] = cell.split("/");
    else if (/^(text |no text$|manual$)/.test(cell)) stats.rest.push(cell);
    else stats.keywords.push(...cell.split(", "));
  }
  return stats;
}

export function writeStats({ type, cost, atk, def, team, keywords, rest }: Stats) {
  const lines = rest.filter((cell) => cell.trim() !== "text");
  const values = type === "character" && atk && def && `${atk}/${def}`;
  return [type, cost && `cost ${cost}`, values, team && `team ${team}`, keywords.join(", "), ...lines].filter(
    Boolean,
  ).join(" | ");
}

export function StatFields(
  { name, stats, onChange }: { name: string; stats: Stats; onChange: (stats: Stats) => void },
) {
  const character = stats.type === "character";
  const boost = stats.keywords.find((word) => word.startsWith("boost "))?.slice(6) ?? "";
  const setKeyword = (old: string, word: string | false) =>
    onChange({
      ...stats,
      keywords: [...stats.keywords.filter((other) => !other.startsWith(old)), ...word ? [word] : []],
    });
  const number = (label: string, value: string, set: (digits: string) => void) => (
    <label>
      <small aria-hidden="true">{label}</small>
      <input
        inputMode="numeric"
        aria-label={`${label} of ${name}`}
        value={value}
        onInput={(e) => set(e.currentTarget.value.replace(/\D/g, "").slice(0, 2))}
      />
    </label>
  );
  return (
    <div class="vs-stat-fields">
      <select
        aria-label={`Type of ${name}`}
        value={stats.type}
        onChange={(e) => onChange({ ...stats, type: e.currentTarget.value })}
      >
        <option value="">type…</option>
        {TYPES.map((type) => <option key={type}>{type}</option>)}
      </select>
      {number("Cost", stats.cost, (cost) => onChange({ ...stats, cost }))}
      {character && (
        <>
          {number("ATK", stats.atk, (atk) => onChange({ ...stats, atk }))}
          {number("DEF", stats.def, (def) => onChange({ ...stats, def }))}
          <input
            class="wide"
            aria-label={`Team of ${name}`}
            placeholder="Team"
            value={stats.team}
            onInput={(e) => onChange({ ...stats, team: e.currentTarget.value.replaceAll("|", "") })}
          />
          {number("Boost", boost, (size) => setKeyword("boost", size && `boost ${size}`))}
        </>
      )}
      {FLAGS[stats.type]?.map((word) => (
        <label key={word}>
          <input
            type="checkbox"
            checked={stats.keywords.includes(word)}
            onChange={(e) => setKeyword(word, e.currentTarget.checked && word)}
          />{" "}
          {word}
        </label>
      ))}
      {stats.type && (
        <textarea
          aria-label={`Text of ${name}`}
          placeholder="Its text, if you like. The referee runs the lines that it can read."
          value={stats.rest.filter((cell) => cell.startsWith("text ")).map((cell) => cell.slice(5)).join(
            "\n",
          )}
          onInput={({ currentTarget: { value } }) => {
            const lines = value.trim() ? value.replaceAll("|", "").split("\n") : [];
            onChange({ ...stats, rest: lines.map((line) => `text ${line}`) });
          }}
        />
      )}
    </div>
  );
}
