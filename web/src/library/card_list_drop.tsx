/** A card list that is dropped anywhere on the page goes into the library. */
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../api.ts";
import { Alert } from "../ui/parts.tsx";
import { addFile, loadLibrary, pageOf } from "./items.ts";
import "./card_list_drop.css";

async function keep(files: File[]) {
  const [game] = Object.entries((await loadLibrary()).kinds).find(([, kinds]) => kinds.cards) ?? [];
  if (!game) throw new Problem("no game here has card lists");
  const items = [];
  for (const file of files) items.push(await addFile(game, "cards", file));
  location.hash = items.length === 1 ? pageOf(items[0].id) : "#/library";
}

export function CardListDrop() {
  const [status, setStatus] = useState("");
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    const listening = new AbortController();
    let isReading = false;
    function on(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (!isReading) handle(event);
      }, listening);
    }
    on("dragover", () => setStatus("Drop a card list to add it to your library."));
    on("dragleave", () => setStatus(""));
    on("drop", async ({ dataTransfer }) => {
      const files = [...dataTransfer!.files];
      isReading = true;
      setProblem(undefined);
      setStatus(`Reading ${files.map(({ name }) => name).join(", ")}…`);
      await keep(files).catch(setProblem);
      isReading = false;
      setStatus("");
    });
    return () => listening.abort();
  }, []);
  if (!status && !problem) return null;
  return (
    <div class="card-list-drop">
      {status ? <p role="status">{status}</p> : (
        <>
          <Alert problem={problem} />
          <button type="button" onClick={() => setProblem(undefined)}>Close</button>
        </>
      )}
    </div>
  );
}
