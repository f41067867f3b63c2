/** The pack's numbers as tables, with those that have no source marked. */
import type { ValueTable } from "../api.gen.ts";

const LONG = 15;

export function HouseValues({ tables }: { tables: ValueTable[] }) {
  return (
    <section class="values">
      <h2>House values</h2>
      <p>
        <mark>Marked*</mark>{" "}
        values are our own, since the printed ones are lost or unavailable. The others have a source.
      </p>
      {tables.map(({ title, note, columns, rows }) => (
        <details key={title} open={rows.length <= LONG}>
          <summary>{title}</summary>
          {note && <p class="small">{note}</p>}
          <div role="region" aria-label={title} tabIndex={0}>
            <table>
              <thead>
                <tr>
                  <td />
                  {columns.map((column) => <th key={column} scope="col">{column}</th>)}
                </tr>
              </thead>
              <tbody>
                {rows.map(({ name, cells }) => (
                  <tr key={name}>
                    <th scope="row">{name}</th>
                    {cells.map((cell, n) => (
                      <td key={n}>{cell?.house ? <mark>{cell.text}*</mark> : cell?.text}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </details>
      ))}
    </section>
  );
}
