import { useMemo, useSyncExternalStore } from "react";
import type { z } from "zod";
import { useMe } from "./me";
import { readStored, watchStored, writeStored } from "./storage";

function parseJson(text: string | null): unknown {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A value that this browser remembers for the person signed in. Setting null forgets it. */
export function useStored<Value>(
  name: string,
  schema: z.ZodCatch<z.ZodType<Value>>,
): [Value, (value: Value | null) => void] {
  const key = `parapet:${useMe().email}:${name}`;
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
