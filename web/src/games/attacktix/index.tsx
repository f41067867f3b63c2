/** Attacktix at the table: simulated in 3D, or beside real toys. */
import type { TableProps } from "../index.ts";
import { Field } from "./field.tsx";
import type { Cued } from "./animator.ts";
import { Toys } from "./toys.tsx";
import type { Handle, View } from "./types.gen.ts";
import "./table.css";

export { Editor } from "./editor.tsx";

export type Props = TableProps<View, Handle | null, Cued>;

export function Table(props: Props) {
  const { toys, ...layout } = props.view.layout!;
  return toys
    ? <Toys {...props} />
    : <Field key={`${layout.size} ${layout.mode} ${layout.seats} ${layout.case}`} {...props} />;
}
