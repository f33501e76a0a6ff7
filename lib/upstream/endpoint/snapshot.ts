// Patches and software come as a row for each device and entry, with no id and in no known order.
// A million such rows are kept as a catalogue of the entries, and a short list for each device.
import { z } from "zod";
import type { Holder } from "@/lib/model/patch";
import { formatCount } from "@/lib/model/words";
import { text, type Members } from "@/lib/upstream/lenient";
import type { PageAnswer, PassSummary, WireRecord } from "@/lib/upstream/pages";
import * as codes from "./codes";
import type { EndpointList } from "./paging";

/** How to take one kind of row apart. */
export interface SnapshotShape {
  /** The members that describe the entry, and are the same on every device. */
  entryMembers: readonly string[];
  /** Undefined if the row does not say which entry it is about. */
  identity: (row: Members) => string | undefined;
  /** Makes an id of an identity that cannot serve as one. */
  shorten?: (identity: string) => string;
  /** What a device's own list keeps of the row, after the entry's id. */
  ownValues: (row: Members, entry: Members) => unknown[];
}

export type SnapshotRecord<Entry, Row> = { entry: Entry } | { holder: Holder; rows: Row[] };

const [ENTRY, DEVICE] = ["entry:", "device:"];
const holderMembers = ["host_name", "device_type", "platform_id"];

function pick(row: Members, names: readonly string[]): Members {
  return Object.fromEntries(names.map((name) => [name, row[name] ?? null]));
}

const ownRows = z.array(z.tuple([z.string()], z.unknown()));
type OwnRows = z.infer<typeof ownRows>;

/** Of two rows about one entry, the later counts. */
function distinct(rows: OwnRows): OwnRows {
  const byEntry = new Map(rows.map((row) => [row[0], row]));
  return [...byEntry.values()].sort(([one], [other]) => (one < other ? -1 : 1));
}

/** A device keeps the rows that a snapshot which stopped short may not have reached. */
export function withHeldRows(held: Members, raw: Members): Members {
  if (raw.rows === undefined) return raw;
  return { ...raw, rows: distinct([...ownRows.parse(held.rows), ...ownRows.parse(raw.rows)]) };
}

class Snapshot {
  private readonly entries = new Map<string, WireRecord>();
  private readonly devices = new Map<string, { members: Members; rows: OwnRows }>();

  constructor(private readonly shape: SnapshotShape) {}

  /** False if the row cannot be read. */
  add({ id: deviceId, raw }: WireRecord): boolean {
    const { identity: identityOf, shorten = String, entryMembers } = this.shape;
    const identity = identityOf(raw);
    if (identity === undefined) return false;
    const entry = this.entries.get(identity) ?? {
      id: shorten(identity),
      raw: pick(raw, entryMembers),
    };
    const device = this.devices.get(deviceId) ?? { members: pick(raw, holderMembers), rows: [] };
    this.entries.set(identity, entry);
    this.devices.set(deviceId, device);
    device.rows.push([entry.id, ...this.shape.ownValues(raw, entry.raw)]);
    return true;
  }

  /** Entries come first. Rows are in a fixed order, so that a device that is unchanged looks it. */
  records(): WireRecord[] {
    const entries = [...this.entries.values()].map(({ id, raw }) => ({ id: ENTRY + id, raw }));
    const devices = Array.from(this.devices, ([id, { members, rows }]) => ({
      id: DEVICE + id,
      raw: { ...members, rows: distinct(rows) },
    }));
    // In the order of their ids, the database appends to its indexes and need not scatter.
    return [...entries, ...devices.sort((one, other) => (one.id < other.id ? -1 : 1))];
  }
}

export async function readSnapshot(
  list: EndpointList,
  shape: SnapshotShape,
): Promise<PassSummary & PageAnswer> {
  const snapshot = new Snapshot(shape);
  const pagesSeen = new Set<string>();
  let [read, unreadable] = [0, 0];
  const ending = (shortfall: string | null): PassSummary & PageAnswer => {
    const records = snapshot.records();
    return {
      records,
      ids: new Set(records.map(({ id }) => id)),
      unreadable,
      shortfall,
      calls: pagesSeen.size,
      partial: shortfall !== null,
    };
  };
  for (;;) {
    const page = await list.page({ $skip: read });
    const size = page.records.length + page.unreadable;
    const ends = JSON.stringify([page.records[0], page.records.at(-1)]);
    if (size > 0 && pagesSeen.has(ends)) return ending("it gave the same page twice");
    pagesSeen.add(ends);
    unreadable += page.unreadable + page.records.filter((row) => !snapshot.add(row)).length;
    read += size;
    if (page.total === null ? size === 0 : read >= page.total) return ending(null);
    if (size === 0) {
      return ending(`it counts ${formatCount(page.total ?? 0)} and gave ${formatCount(read)}`);
    }
  }
}

const wireHolder = z.object({
  host_name: text,
  device_type: codes.deviceType,
  platform_id: codes.platform,
});

/** Reads one of the records that `readSnapshot` made. */
export function readSnapshotRecord<Entry, Row>(
  account: string,
  { id, raw }: WireRecord,
  readEntry: (id: string, raw: Members) => Entry,
  row: z.ZodType<Row>,
): SnapshotRecord<Entry, Row> {
  if (id.startsWith(ENTRY)) return { entry: readEntry(id.slice(ENTRY.length), raw) };
  const deviceId = id.slice(DEVICE.length);
  const { host_name, device_type: type, platform_id: platform } = wireHolder.parse(raw);
  const holder = { account, deviceId, hostName: host_name ?? deviceId, type, platform };
  return { holder, rows: z.array(row).parse(raw.rows) };
}

export function splitSnapshotIds(ids: readonly string[]): { entries: string[]; devices: string[] } {
  const after = (prefix: string): string[] =>
    ids.filter((id) => id.startsWith(prefix)).map((id) => id.slice(prefix.length));
  return { entries: after(ENTRY), devices: after(DEVICE) };
}
