import "./stats.css";

export { Editor } from "./editor.tsx";
export { Table } from "./table.tsx";
