import type { Dialect } from "@/lib/model/connections/dialect";
import { incidentStatus } from "@/lib/model/incidents/incident";
import { dialects } from "@/lib/upstream/dialects";

/** A status that Parapet does not know keeps the upstream's word. */
export function readStatus(word: string): string {
  const lower = word.trim().toLowerCase();
  return lower === "read" ? "viewed" : (incidentStatus.safeParse(lower).data ?? word);
}

export function statusToSend(status: string, dialect: Dialect): string {
  return status === "viewed" ? dialects[dialect].viewedStatus : status;
}
