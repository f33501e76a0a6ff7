import { z } from "zod";
import type { getDeviceTimeline } from "@/lib/api/investigation";
import type { Input } from "@/lib/api/route";
import {
  eventEntries,
  incidentEntries,
  operationEntries,
  type PositionedEntry,
  type TimelineRange,
} from "@/lib/db/investigation/device-timeline";
import type { Device } from "@/lib/model/devices/device";
import {
  timelineKind,
  type DeviceTimeline,
  type TimelineKind,
} from "@/lib/model/investigation/device-timeline";
import type { RecordKey } from "@/lib/model/lists/list";
import { can, canAccess, type Permission } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import type { MirroredResource } from "@/lib/server/core/sync/resource";
import { storedDevice } from "@/lib/server/devices/detail";
import { lists } from "./lists";

interface Source {
  permission: Permission;
  /** Absent for Parapet's own records, which are never stale. */
  resource?: MirroredResource;
  read: (context: Context, device: Device, stretch: TimelineRange) => Promise<PositionedEntry[]>;
}

const sources: Record<TimelineKind, Source> = {
  incident: { ...lists.incidents, read: ({ db }, ...rest) => incidentEntries(db, ...rest) },
  event: { ...lists.events, read: ({ db }, ...rest) => eventEntries(db, ...rest) },
  operation: {
    permission: "operations:read",
    read: ({ db, actor }, device, stretch) =>
      operationEntries(db, actor.scope, device, "operation", stretch),
  },
  scan: {
    permission: "tasks:read",
    read: ({ db, actor }, device, stretch) =>
      operationEntries(db, actor.scope, device, "scan", stretch),
  },
};

/** The last entry given: its time, its kind and its id. The three make the order total. */
const place = z.tuple([z.int(), timelineKind, z.string().regex(/^[^\0]*$/)]);
type Place = z.infer<typeof place>;

function cursorAfter({ time, entry }: PositionedEntry): string {
  return Buffer.from(JSON.stringify([time, entry.kind, entry.id])).toString("base64url");
}

function placeOf(cursor: string): Place {
  try {
    return place.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw invalid("cursor", "is not one that this timeline gave");
  }
}

/** At the cursor's exact time, earlier kinds have been returned in full and later kinds not at all. */
function beyond([time, last, id]: Place, kind: TimelineKind): TimelineRange["before"] {
  const turn = timelineKind.options.indexOf(kind) - timelineKind.options.indexOf(last);
  return { time, id: turn === 0 ? id : "", all: turn > 0 };
}

export async function timelineOfDevice(
  context: Context,
  key: RecordKey,
  { kind: only, limit, cursor }: Input<typeof getDeviceTimeline>["query"],
): Promise<DeviceTimeline> {
  const after = cursor === undefined ? undefined : placeOf(cursor);
  const device = await storedDevice(context, key);
  const withheld = timelineKind.options.filter(
    (kind) => !can(context.actor, sources[kind].permission),
  );
  const kinds = timelineKind.options.filter(
    (kind) => (only ?? kind) === kind && !withheld.includes(kind),
  );

  const found: PositionedEntry[] = [];
  const incomplete: DeviceTimeline["incomplete"] = [];
  for (const kind of kinds) {
    const { resource, read } = sources[kind];
    const coverage = resource && (await mirrorCoverage(context, [resource], key.account));
    incomplete.push(...(coverage?.incomplete ?? []).map((missing) => ({ ...missing, kind })));
    // What is left of a service that was switched off is in no list, and so is not here.
    if (coverage && !canAccess(coverage.scope, key.account)) continue;
    const stretch = { before: after && beyond(after, kind), limit: limit + 1 };
    found.push(...(await read(context, device, stretch)));
  }

  // The sort is stable, so entries of one moment stay in the order of their kinds and ids.
  const page = found.sort((one, other) => other.time - one.time).slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return {
    items: page.map(({ entry }) => entry),
    nextCursor: last ? cursorAfter(last) : null,
    withheld,
    incomplete,
  };
}
