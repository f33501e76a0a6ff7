import type { RawBuilder } from "kysely";

export function absences(): RawBuilder<unknown>[] {
  return [];
}
