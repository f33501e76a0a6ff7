import type { RawBuilder } from "kysely";

export function access(): RawBuilder<unknown>[] {
  return [];
}
