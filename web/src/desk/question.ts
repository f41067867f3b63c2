/** The question in the search box is kept in the address, so that Back, a reload and a link all have it. */
import { useEffect, useState } from "preact/hooks";

const inAddress = () => new URLSearchParams(location.hash.split("/")[3]).get("q") ?? "";

/** `part` is what the address names when the box is empty. */
export function useQuestion(game: string, part = "") {
  const [words, setWords] = useState(inAddress);
  useEffect(() => {
    const read = () => setWords(inAddress());
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  function ask(q: string) {
    setWords(q);
    const end = q ? `?${new URLSearchParams({ q })}` : part;
    history.replaceState(null, "", `#/rules/${game}${end && `/${end}`}`);
  }
  return [words, ask] as const;
}
