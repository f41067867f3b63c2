/** Small pieces that pages and games share. */
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../api.ts";
import icon from "../icon.svg";
import { sentence } from "../words.ts";
import { Navigation } from "./navigation.tsx";
import { guardPress, TapGuard } from "./taps.tsx";

/** The latest answer of `load`, asked again whenever `inputs` change. */
export function useLoaded<T>(load: () => Promise<T> | undefined, inputs: unknown[]) {
  const [state, setState] = useState<[T?, Problem?]>([]);
  useEffect(() => {
    let wanted = true;
    (load() ?? Promise.resolve(undefined)).then(
      (value) => wanted && setState([value]),
      (problem) => wanted && setState([undefined, problem]),
    );
    return () => wanted = false;
  }, inputs);
  return state;
}

/** A component whose script is fetched when it is first shown. */
export function onDemand<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return (props: Props) => {
    const [loaded, problem] = useLoaded(load, []);
    return loaded ? <loaded.default {...props} /> : <Alert problem={problem} />;
  };
}

export function Header({ children }: { children?: ComponentChildren }) {
  return (
    <header class="top">
      <a href="#/" class="brand">
        <img src={icon} alt="" width="26" height="26" /> Tablejudge
      </a>
      {children ?? <Navigation />}
    </header>
  );
}

export function Alert({ problem }: { problem?: Problem | null }) {
  if (problem?.past?.value) {
    return <p class="notice" role="alert">The host could not be reached, but is back. Try again.</p>;
  }
  return problem ? <p class="alert" role="alert">{sentence(problem.message)}</p> : null;
}

const GONE = 410;

export function Failure({ problem }: { problem: Problem }) {
  return (
    <>
      <Header />
      <main class="page narrow">
        {problem.status === GONE ? <h1>This table has been deleted</h1> : (
          <>
            <h1>That did not work</h1>
            <Alert problem={problem} />
          </>
        )}
        <a href="#/">Back to the games</a>
      </main>
    </>
  );
}

/** A page whose data has not come, or cannot. */
export function Pending({ problem }: { problem?: Problem | null }) {
  return problem ? <Failure problem={problem} /> : (
    <>
      <Header />
      <main class="page narrow pending">Waiting for the host…</main>
    </>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current!.showModal(), []);
  function closeFromOutside(event: MouseEvent) {
    if (event.target !== element.current) return;
    guardPress();
    props.onClose();
  }
  return (
    <dialog
      ref={element}
      aria-label={props.title}
      onClose={props.onClose}
      onMouseDown={closeFromOutside}
    >
      <div>
        <header>
          <h2>{props.title}</h2>
          <button type="button" class="quiet" aria-label="Close" onClick={props.onClose}>✕</button>
        </header>
        {props.children}
      </div>
      <TapGuard />
    </dialog>
  );
}

/** Marks a number that is ours and not a printed one. */
export function Origin({ of = "house" }: { of?: string }) {
  const meaning =
    { house: "Our own value: the printed one is lost or unavailable", community: "From fans" }[of];
  return <span class={`origin ${of}`} title={meaning}>{of}</span>;
}

export function FilePicker(
  props: {
    label: string;
    accept?: string;
    multiple?: boolean;
    folder?: boolean;
    primary?: boolean;
    onPick: (files: File[]) => void;
  },
) {
  return (
    <label class={`button file ${props.primary ? "primary" : ""}`}>
      {props.label}
      <input
        type="file"
        accept={props.accept}
        multiple={props.multiple}
        {...props.folder && { webkitdirectory: true }}
        onChange={({ currentTarget: input }) => {
          props.onPick([...input.files!]);
          input.value = "";
        }}
      />
    </label>
  );
}

/** Back and Next, for a replay or an example. */
export function Stepper({ at, last, go }: { at: number; last: number; go: (to: number) => void }) {
  return (
    <div class="row stepper" data-repeats>
      <button type="button" disabled={!at} onClick={() => go(at - 1)}>‹ Back</button>
      <span>Step {at} of {last}</span>
      <button
        type="button"
        class={at < last ? "primary" : ""}
        disabled={at === last}
        onClick={() => go(at + 1)}
      >
        Next ›
      </button>
    </div>
  );
}
