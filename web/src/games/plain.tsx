/** The table for a game that has no drawing of its own: its view as nested tables, and every option. */
import type { TableProps } from "./index.ts";

function Data({ value }: { value: unknown }) {
  if (typeof value !== "object" || value === null) return <>{String(value ?? "")}</>;
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return <>{value.join(", ")}</>;
  return (
    <table>
      <tbody>
        {Object.entries(value).map(([key, item]) => (
          <tr key={key}>
            <th scope="row">{key}</th>
            <td>
              <Data value={item} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Table({ view, options, play }: TableProps<unknown>) {
  return (
    <div class="page narrow">
      <Data value={view} />
      <div class="row">
        {options.filter((option) => !option.label).map(({ order }) => (
          <button
            type="button"
            key={order}
            onClick={() => play(order)}
          >
            {order}
          </button>
        ))}
      </div>
    </div>
  );
}
