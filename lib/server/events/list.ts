import { fromJson } from "@/lib/db/columns";
import { eventSource } from "@/lib/db/events";
import { findRecords } from "@/lib/db/mirror-records";
import type { SecurityEvent } from "@/lib/model/event";
import type { RecordKey } from "@/lib/model/list";
import type { ServedList } from "@/lib/server/lists/served-list";
import type { Context } from "@/lib/server/setup/context";
import { mirrorReach, notMirrored } from "@/lib/server/sync/freshness";
import { members, type Members } from "@/lib/upstream/lenient";
import { mirroredEvents } from "./mirror";
import { closeGap } from "./own-events";

export const servedEvents: ServedList<SecurityEvent> = {
  source: eventSource,
  async reach(context, account, search) {
    const reach = await mirrorReach(context, [mirroredEvents], account);
    const gaps = await Promise.all(reach.incomplete.map((gap) => closeGap(context, gap, search)));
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
): Promise<SecurityEvent & { raw: Members }> {
  const [record] = await findRecords(db, { account: key.account, resource: mirroredEvents.name }, [
    key.id,
  ]);
  if (!record) throw await notMirrored(db, mirroredEvents, key);
  const raw = fromJson(members, record.raw);
  return { ...mirroredEvents.toItem(key, raw), raw };
}
