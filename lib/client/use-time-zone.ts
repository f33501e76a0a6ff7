import { useMe } from "./me";

/** The zone in which this person reads times; undefined for the browser's own. */
export function useTimeZone(): string | undefined {
  const { timeZone } = useMe().preferences;
  return timeZone === "local" ? undefined : timeZone;
}
