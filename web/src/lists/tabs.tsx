/** The builder's tabs. Each controls the element whose id is `id`, a dash and its key. */
type Props<Tab> = { id: string; tabs: [Tab, string][]; tab: Tab; open: (tab: Tab) => void };

export function Tabs<Tab extends string>({ id, tabs, tab, open }: Props<Tab>) {
  function onKeyDown({ key }: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const [next] = tabs.at((tabs.findIndex(([each]) => each === tab) + step) % tabs.length)!;
    open(next);
    document.getElementById(`${id}-${next}-tab`)!.focus();
  }
  return (
    <div class="lb-tabs" role="tablist" data-repeats onKeyDown={onKeyDown}>
      {tabs.map(([key, title]) => (
        <button
          type="button"
          role="tab"
          key={key}
          id={`${id}-${key}-tab`}
          aria-controls={`${id}-${key}`}
          aria-selected={key === tab}
          tabIndex={key === tab ? 0 : -1}
          onClick={() => open(key)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
