import {
  useSyncExternalStore,
  type ComponentProps,
  type ComponentType,
  type ReactNode,
} from "react";
import { pendingRequests } from "@/lib/client/request";

const PAGE_SETTLES_AFTER = 800;

/** On a slow link, what is fetched ahead must not compete with the rows that are still to come. */
function whenPageSettles(then: () => void): void {
  setTimeout(() => {
    const awaited = pendingRequests();
    if (awaited.length === 0) then();
    else void Promise.allSettled(awaited).then(() => setTimeout(then, PAGE_SETTLES_AFTER));
  }, PAGE_SETTLES_AFTER);
}

/** For an input and its stand-in, so that one can replace the other in the middle of a word. */
export const takesOverTyping = {
  autoFocus: true,
  onFocus: ({ currentTarget: input }) =>
    input.setSelectionRange(input.value.length, input.value.length),
} satisfies ComponentProps<"input">;

/**
 * For what nobody sees at first. It is fetched once the page is usable, so that it is there when a
 * key asks for it. `lazy` would wait for that key, and then lose what is typed after it.
 * `StandIn` is drawn if the key comes sooner still. Defer what is in a dialog and never the dialog
 * itself, or the keys that follow would act on the page behind it.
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
  if (typeof window !== "undefined") whenPageSettles(fetchIt);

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
