import { useMemo, useSyncExternalStore } from "react";
import type { z } from "zod";
import { useMe } from "./me";
import { readStored, storedKeys, watchStored, writeStored } from "./storage";

export function parseJson(text: string | null): unknown {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

const prefixOf = (email: string): string => `parapet:${email}:`;

/** The keys that survive a sign-out. Everything else is a draft, and may contain customer data. */
const preferences = /^(?:columns:|notices$)/;

function draftKeys(email: string): string[] {
  const prefix = prefixOf(email);
  return storedKeys().filter(
    (key) => key.startsWith(prefix) && !preferences.test(key.slice(prefix.length)),
  );
}

/** A form whose edits were all undone leaves a draft with only empty values. */
function isEmpty(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).every(isEmpty);
  return value === undefined || value === null || value === "";
}

export function countDrafts(email: string): number {
  return draftKeys(email).filter((key) => !isEmpty(parseJson(readStored(key)))).length;
}

export function discardDrafts(email: string): void {
  for (const key of draftKeys(email)) writeStored(key, null);
  try {
    sessionStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

/** A value that this browser remembers for the person signed in. Setting null forgets it. */
export function useStored<Value>(
  name: string,
  schema: z.ZodCatch<z.ZodType<Value>>,
): [Value, (value: Value | null) => void] {
  const key = prefixOf(useMe().email) + name;
  const text = useSyncExternalStore(
    watchStored,
    () => readStored(key),
    () => null,
  );
  return [
    useMemo(() => schema.parse(parseJson(text)), [schema, text]),
    (value) => writeStored(key, value === null ? null : JSON.stringify(value)),
  ];
}
