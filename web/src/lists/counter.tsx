/** How many copies a list has. Its buttons keep the keyboard's focus when they can do no more. */
type Props = { count: number; labels: [string, string]; tabIndex?: number; add: (by: number) => void };

export function Counter({ count, labels: [fewer, more], tabIndex, add }: Props) {
  return (
    <span class="counter" data-repeats>
      <button
        type="button"
        aria-label={fewer}
        aria-disabled={!count}
        tabIndex={tabIndex}
        onClick={() => count && add(-1)}
      >
        −
      </button>
      <b class={count ? "" : "muted"}>{count}</b>
      <button type="button" aria-label={more} tabIndex={tabIndex} onClick={() => add(1)}>+</button>
    </span>
  );
}
