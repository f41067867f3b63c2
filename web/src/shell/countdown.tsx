/** Time that runs down on the screen. */
import { useEffect, useState } from "preact/hooks";

/** Seconds since 1970, afresh each second. */
export function useNow() {
  const [now, setNow] = useState(Date.now() / 1000);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now() / 1000), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function Countdown({ to }: { to: number }) {
  const rest = Math.max(0, Math.round(to - useNow()));
  return (
    <span role="timer" aria-live="off" style={{ fontVariantNumeric: "tabular-nums" }}>
      {Math.floor(rest / 60)}:{String(rest % 60).padStart(2, "0")}
    </span>
  );
}
