import type { RawBuilder } from "kysely";

export function triage(): RawBuilder<unknown>[] {
  return [];
}
