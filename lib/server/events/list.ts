import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { fromJson } from "@/lib/db/engine/columns";
import { eventSource } from "@/lib/db/events/events";
import { findRecords } from "@/lib/db/sync/mirror-records";
import type { SecurityEvent } from "@/lib/model/events/event";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Search } from "@/lib/model/search/parse";
import type { Context } from "@/lib/server/core/context";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { mirrorCoverage, notMirrored } from "@/lib/server/core/sync/freshness";
import { members, type Fields } from "@/lib/upstream/lenient";
import { mirroredEvents } from "./mirror";
import { closeGap } from "./own-events";

/** The time before which the search can match nothing. */
function startOf(search: Search): number {
  if (search.type === "all") return Math.max(0, ...search.of.map(startOf));
  if (search.type !== "field" || search.field !== "after") return 0;
  return Math.min(...search.conditions.map((one) => (one.type === "compare" ? one.value : 0)));
}

export const servedEvents: ServedList<SecurityEvent> = {
  source: eventSource,
  async reach(context, account, search) {
    const reach = await mirrorCoverage(context, [mirroredEvents], account);
    const relevant = reach.incomplete.filter(
      ({ before }) => before === undefined || Date.parse(before) > startOf(search),
    );
    const gaps = await Promise.all(relevant.map((gap) => closeGap(context, gap, search)));
    return { ...reach, incomplete: gaps.flat() };
  },
  csv: [
    "account",
    "id",
    "timestamp",
    "type",
    "hostName",
    "deviceId",
    "user",
    "name",
    "path",
    "hash",
    "sha256",
    "addresses",
    "action",
    "ran",
    "reachedData",
    "occurrences",
  ],
  moreCsv: {
    tactics: ({ mitre }) => mitre.flatMap(({ tactic }) => tactic?.id ?? []),
    techniques: ({ mitre }) => mitre.flatMap(({ technique }) => technique?.id ?? []),
  },
};

export async function eventWithRecord(
  { db }: Context,
  key: RecordKey,
): Promise<SecurityEvent & { likelyDeviceId: string | null; raw: Fields }> {
  const [record] = await findRecords(db, { account: key.account, resource: mirroredEvents.name }, [
    key.id,
  ]);
  if (!record) throw await notMirrored(db, mirroredEvents, key);
  const raw = fromJson(members, record.raw);
  const event = mirroredEvents.toItem(key, raw);
  const names = event.deviceId === null && event.hostName !== null ? [event.hostName] : [];
  const [likelyDeviceId = null] = (await deviceIdsByName(db, key.account, names)).values();
  return { ...event, likelyDeviceId, raw };
}
