import {
  useSyncExternalStore,
  type ComponentProps,
  type ComponentType,
  type ReactNode,
} from "react";

const PAGE_SETTLES_AFTER = 800;

/** For an input and its stand-in, so that one can replace the other in the middle of a word. */
export const takesOverTyping = {
  autoFocus: true,
  onFocus: ({ currentTarget: input }) =>
    input.setSelectionRange(input.value.length, input.value.length),
} satisfies ComponentProps<"input">;

/**
 * For what nobody sees at first. It is fetched once the page is usable, so that it is there when a
 * key asks for it. `lazy` would wait for that key, and then lose what is typed after it.
 * `StandIn` is drawn if the key comes sooner still.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  StandIn?: ComponentType<Props>,
): (props: Props) => ReactNode {
  let state: { Loaded?: ComponentType<Props>; error?: Error } = {};
  const listeners = new Set<() => void>();
  function fetchIt(): void {
    const settle = (next: typeof state): void => {
      state = next;
      for (const listener of listeners) listener();
    };
    load().then(
      (Loaded) => settle({ Loaded }),
      // A fetch ahead of time that fails is simply made again when the part is needed.
      (cause: unknown) =>
        listeners.size > 0 &&
        settle({ error: new Error("Part of this page could not be loaded.", { cause }) }),
    );
  }
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    if (!state.Loaded) fetchIt();
    return () => {
      listeners.delete(listener);
      // "Try again" must fetch again.
      if (state.error && listeners.size === 0) state = {};
    };
  }
  if (typeof window !== "undefined") setTimeout(fetchIt, PAGE_SETTLES_AFTER);

  const unloaded = state;
  return function Deferred(props: Props): ReactNode {
    const { Loaded, error } = useSyncExternalStore(
      subscribe,
      () => state,
      () => unloaded,
    );
    if (error) throw error;
    const Part = Loaded ?? StandIn;
    return Part ? <Part {...props} /> : null;
  };
}
