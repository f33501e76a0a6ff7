import type { RawBuilder } from "kysely";

export function isolations(): RawBuilder<unknown>[] {
  return [];
}
