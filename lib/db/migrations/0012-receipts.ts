import type { RawBuilder } from "kysely";

export function receipts(): RawBuilder<unknown>[] {
  return [];
}
