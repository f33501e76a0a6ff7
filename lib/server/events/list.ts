import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { devicesNamed, deviceWithKey } from "@/lib/db/devices/devices";
import { fromJson } from "@/lib/db/engine/columns";
import { eventSource } from "@/lib/db/events/events";
import { findRecords, saveRecords } from "@/lib/db/sync/mirror-records";
import { syncStateOf } from "@/lib/db/sync/sync-states";
import type { Device } from "@/lib/model/devices/device";
import type { EventType, SecurityEvent } from "@/lib/model/events/event";
import type { MissingData, RecordKey } from "@/lib/model/lists/list";
import { requiredValues, type Search } from "@/lib/model/search/parse";
import { ageOf } from "@/lib/model/time/time";
import type { ActorContext, Context } from "@/lib/server/core/context";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { LIVE_READ_WITHIN, mirrorCoverage, notMirrored } from "@/lib/server/core/sync/freshness";
import { ownMemory } from "@/lib/server/core/sync/full-pass";
import { saveToMirror } from "@/lib/server/core/sync/store";
import { exportEvents } from "@/lib/upstream/endpoint/events/export";
import { orFailure } from "@/lib/upstream/failure";
import { anyObject, type Fields } from "@/lib/upstream/lenient";
import type { PageConsumer } from "@/lib/upstream/pages";
import { truncatedTypes, eventMemory, mirroredEvents } from "./mirror";

/** Notes when a host's events were last read whole, so that paging through them costs no call. */
const READ_BY_HOST = "eventsByHost";

/** False if even one host has more than the export gives. */
async function readHost(
  context: ActorContext,
  device: Device,
  types: EventType[],
): Promise<boolean> {
  const { db, upstreams, now } = context;
  const { account, hostName } = device;
  const mirrorKey = { account, resource: READ_BY_HOST };
  const raw = JSON.stringify({ types });
  const at = now();
  const [earlier] = await findRecords(db, mirrorKey, [device.id]);
  if (earlier?.raw === raw && ageOf(earlier.readAt, at) < mirroredEvents.passEveryMs) return true;

  const { endpoint } = await upstreams.of(account);
  const request = { days: 7, hostName, withinMs: LIVE_READ_WITHIN } as const;
  const take: PageConsumer = async (ask) => {
    const page = await ask();
    await saveToMirror(db, mirroredEvents, account, { records: page.records, at, source: "page" });
    return page;
  };
  const reads = types.map((type) => exportEvents(endpoint, type, request, take));
  // A type that fails must not cut short the others.
  await Promise.allSettled(reads);
  if ((await Promise.all(reads)).some(({ cutOff }) => cutOff)) return false;
  const unread = { detailReadAt: null, detailCurrent: 0, missingSince: null } as const;
  await saveRecords(db, [{ ...mirrorKey, id: device.id, raw, readAt: at, ...unread }]);
  return true;
}

async function pinnedDevice(
  { db }: ActorContext,
  account: string,
  search: Search,
): Promise<Device | undefined> {
  const [[id], [host]] = [requiredValues(search, "device"), requiredValues(search, "host")];
  if (id !== undefined) return deviceWithKey(db, account, id);
  return host === undefined ? undefined : (await devicesNamed(db, account, host))[0];
}

/**
 * If the search is for one device, fetches its events that the export cut off. Returns what is
 * still missing.
 */
async function fillMissingEvents(
  context: ActorContext,
  missing: MissingData,
  search: Search,
): Promise<MissingData[]> {
  const { account } = missing;
  if (missing.before !== undefined || missing.noAccess) return [missing];
  const device = await pinnedDevice(context, account, search);
  if (!device) return [missing];
  const state = await syncStateOf(context.db, {
    account,
    resource: mirroredEvents.name,
    part: "pass",
  });
  if (state.cause !== "cutOff") return [missing];

  const types = truncatedTypes(eventMemory.parse(ownMemory(state)), state.succeededAt ?? 0);
  const { value: whole, failure } = await orFailure(readHost(context, device, types));
  const instead = whole
    ? ""
    : `Some of this device's events are missing. ${failure ?? "It has more than the vendor gives."}`;
  const reason = [state.trouble, instead].filter(Boolean).join(" ");
  return reason === "" ? [] : [{ account, reason }];
}

/** The time before which the search can match nothing. */
function startOf(search: Search): number {
  if (search.type === "all") return Math.max(0, ...search.of.map(startOf));
  if (search.type !== "field" || search.field !== "after") return 0;
  return Math.min(...search.conditions.map((one) => (one.type === "compare" ? one.value : 0)));
}

export const servedEvents: ServedList<SecurityEvent> = {
  source: eventSource,
  async coverage(context, account, search) {
    const coverage = await mirrorCoverage(context, [mirroredEvents], account);
    const relevant = coverage.incomplete.filter(
      ({ before }) => before === undefined || Date.parse(before) > startOf(search),
    );
    const missingData = await Promise.all(
      relevant.map((missing) => fillMissingEvents(context, missing, search)),
    );
    return { ...coverage, incomplete: missingData.flat() };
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
  const raw = fromJson(anyObject, record.raw);
  const event = mirroredEvents.toItem(key, raw);
  const names = event.deviceId === null && event.hostName !== null ? [event.hostName] : [];
  const [likelyDeviceId = null] = (await deviceIdsByName(db, key.account, names)).values();
  return { ...event, likelyDeviceId, raw };
}
