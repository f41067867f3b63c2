import "./stats.css";

export { Builder } from "./builder.tsx";
export { Editor } from "./editor.tsx";
export { Table } from "./table.tsx";
