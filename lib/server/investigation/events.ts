import { eventsNamed } from "@/lib/db/events/named-events";
import { syncStateOf } from "@/lib/db/sync/sync-states";
import type { IncidentContext } from "@/lib/model/investigation/incident-context";
import type { MissingData } from "@/lib/model/lists/list";
import { formatDate } from "@/lib/model/time/time-format";
import type { Context } from "@/lib/server/core/context";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { ownMemory } from "@/lib/server/core/sync/full-pass";
import { RETENTION_PERIOD } from "@/lib/server/core/sync/resource";
import { eventMemory, mirroredEvents } from "@/lib/server/events/mirror";

/** The vendor gives only a week of events, so an older incident may predate all that are stored. */
export async function missingHistory(
  { db, now }: Context,
  account: string,
  time: number,
): Promise<MissingData[]> {
  const pass = await syncStateOf(db, { account, resource: mirroredEvents.name, part: "pass" });
  const { since } = eventMemory.parse(ownMemory(pass));
  const start = Math.max(since ?? 0, now() - RETENTION_PERIOD);
  if (time >= start) return [];
  return [{ account, reason: `Parapet holds no events from before ${formatDate(start, "UTC")}.` }];
}

export async function namedEventsOf(
  context: Context,
  account: string,
  ids: readonly string[],
): Promise<IncidentContext["namedEvents"]> {
  const { asOf, incomplete } = await mirrorCoverage(context, [mirroredEvents], account);
  const items = await eventsNamed(context.db, account, ids);
  const found = new Set(items.map(({ eventId }) => eventId.toLowerCase()));
  return { asOf, incomplete, items, unmatched: ids.filter((id) => !found.has(id.toLowerCase())) };
}
