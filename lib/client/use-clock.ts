import { useSyncExternalStore } from "react";
import { SECOND } from "@/lib/model/time/time";

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;
let now = Date.now();

function tick(): void {
  now = Date.now();
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  if (listeners.size === 0) {
    now = Date.now();
    timer = setInterval(tick, SECOND);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

/** A value computed from the current time. The component re-renders only when the value changes. */
export function useClock<Value extends string | number | boolean>(
  read: (now: number) => Value,
): Value {
  const snapshot = (): Value => read(now);
  return useSyncExternalStore(subscribe, snapshot, snapshot);
}
