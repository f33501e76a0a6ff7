// A sweep under way, in this tab's session storage, so that neither a reload nor Back loses it.
import { useSyncExternalStore } from "react";
import { useMe } from "./me";

export const sweepPath = "/watchlists/sweep";

/** Stored apart, so that a tick does not write a long list again. */
type Part = "text" | "found" | "ticks";

const listeners = new Set<() => void>();
/** Holds what storage refused too, as it does a very long advisory. */
const inMemory = new Map<string, string>();

function watch(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function read(key: string): string {
  try {
    if (!inMemory.has(key)) inMemory.set(key, sessionStorage.getItem(key) ?? "");
  } catch {
    // Storage is blocked.
  }
  return inMemory.get(key) ?? "";
}

function write(key: string, text: string): void {
  inMemory.set(key, text);
  try {
    // First, so that a refusal cannot leave an earlier sweep to come back after a reload.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, text);
  } catch {
    // It lasts until the page is reloaded.
  }
  for (const listener of listeners) listener();
}

export function useSweepDraft(part: Part): [string, (text: string) => void] {
  const key = `parapet:${useMe().email}:sweep:${part}`;
  const text = useSyncExternalStore(
    watch,
    () => read(key),
    () => "",
  );
  return [text, (next) => write(key, next)];
}
