/** What is wrong with a map or figure, as the host last found it. */
import { sentence } from "../words.ts";
import type { Finding, Reading } from "./types.gen.ts";

type Props = { reading?: Reading; finder?: (at: string) => (() => void) | undefined };

/** `finder` gives a way to show the piece that a finding is about, if there is one. */
export function Findings({ reading, finder }: Props) {
  const line = ({ message, at }: Finding, isProblem: boolean) => {
    const find = at ? finder?.(at) : undefined;
    return (
      <p key={message} class={isProblem ? "alert" : "notice"} role={isProblem ? "alert" : "status"}>
        {sentence(message)} {find && <button type="button" onClick={find}>Show me</button>}
      </p>
    );
  };
  return (
    <>
      {reading?.problems.map((finding) => line(finding, true))}
      {reading?.warnings.map((finding) => line(finding, false))}
    </>
  );
}
