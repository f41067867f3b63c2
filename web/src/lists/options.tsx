/** Away from a table, the player says what kind of game a list is for. */
import { lobby } from "../api.ts";
import type { Offered } from "../api.gen.ts";
import { useLoaded } from "../ui/parts.tsx";
import { SettingField } from "../ui/settings.tsx";

export type Chosen = Record<string, string>;
/** `written` are those that the list's own text sets. */
type Props = {
  game: string;
  offered: Offered;
  options: Chosen;
  written: Chosen;
  choose: (options: Chosen) => void;
};

export function Options({ game, offered: { catalogue, choices }, options, written, choose }: Props) {
  const [{ games = [] } = {}] = useLoaded(() => lobby, []);
  const settings = games.find(({ name }) => name === game)?.settings ?? [];
  return (
    <div class="lb-options">
      {settings.filter(({ name }) => catalogue!.options.includes(name)).map((setting) => {
        const { name } = setting, value = written[name] ?? options[name] ?? setting.default;
        const title = name in written ? `${setting.title}, as the text names it` : setting.title;
        return (
          <fieldset key={name} disabled={name in written}>
            <SettingField
              setting={{ ...setting, title, description: "", choices: choices[name] ?? setting.choices }}
              value={value !== "false" && value}
              set={(value) => choose({ ...options, [name]: String(value) })}
            />
          </fieldset>
        );
      })}
    </div>
  );
}
