// Patches and software come as one row per device and entry, with no id and in no known order. A
// million such rows are stored as a catalogue of entries, plus a short list for each device.
import { z } from "zod";
import type { Holding } from "@/lib/model/patches/patch";
import { formatCount } from "@/lib/model/text/words";
import { text, textOf, type Fields } from "@/lib/upstream/lenient";
import {
  shareOf,
  type PageResponse,
  type PageConsumer,
  type PassSummary,
  type WireRecord,
} from "@/lib/upstream/pages";
import * as codes from "./codes";
import type { EndpointList } from "./paging";

/** How to take one kind of row apart. */
export interface SnapshotShape {
  /** The fields that describe the entry, and are the same on every device. */
  entryFields: readonly string[];
  /** The fields that describe the device, beyond its name, type and platform. */
  deviceFields?: readonly string[];
  /** Undefined if the row does not say which entry it is about. */
  identity: (row: Fields) => string | undefined;
  /** Makes an id of an identity that cannot serve as one. */
  shorten?: (identity: string) => string;
  /** What a device's own list keeps of the row, after the entry's id. */
  ownValues: (row: Fields, entry: Fields) => unknown[];
}

export type SnapshotRecord<Entry, Row> = { entry: Entry } | Holding<Row>;

const [ENTRY, DEVICE] = ["entry:", "device:"];
const holderFields = ["host_name", "device_type", "platform_id"];

function pick(row: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, row[name] ?? null]));
}

const ownRows = z.array(z.tuple([z.string()], z.unknown()));
type OwnRows = z.infer<typeof ownRows>;

/** If two rows are for the same entry, the later one wins. */
function distinct(rows: OwnRows): OwnRows {
  const byEntry = new Map(rows.map((row) => [row[0], row]));
  return [...byEntry.values()].sort(([one], [other]) => (one < other ? -1 : 1));
}

/**
 * After an incomplete snapshot, a device keeps its stored rows, which the snapshot may not have
 * reached.
 */
export function withStoredRows(stored: Fields, raw: Fields): Fields {
  if (raw.rows === undefined) return raw;
  return { ...raw, rows: distinct([...ownRows.parse(stored.rows), ...ownRows.parse(raw.rows)]) };
}

class Snapshot {
  private readonly entries = new Map<string, WireRecord>();
  /**
   * A device's rows are buffered as JSON, one string per page, which takes a fifth of the memory of
   * arrays.
   */
  private readonly devices = new Map<string, { fields: Fields; pieces: string[] }>();

  constructor(private readonly shape: SnapshotShape) {}

  get size(): number {
    return this.entries.size + this.devices.size;
  }

  /** Returns how many of the rows cannot be read. */
  add(rows: readonly WireRecord[]): number {
    const byDevice = new Map<string, OwnRows>();
    let unreadable = 0;
    for (const { id, raw } of rows) {
      const entry = this.entryOf(raw);
      if (!entry) {
        unreadable += 1;
        continue;
      }
      if (!this.devices.has(id)) {
        const names = [...holderFields, ...(this.shape.deviceFields ?? [])];
        this.devices.set(id, { fields: pick(raw, names), pieces: [] });
      }
      const own = byDevice.get(id) ?? [];
      byDevice.set(id, own);
      own.push([entry.id, ...this.shape.ownValues(raw, entry.raw)]);
    }
    for (const [id, own] of byDevice) this.devices.get(id)?.pieces.push(JSON.stringify(own));
    return unreadable;
  }

  /** Entries come first. Rows are sorted, so that an unchanged device gives an identical record. */
  *records(): Generator<WireRecord> {
    for (const { id, raw } of this.entries.values()) yield { id: ENTRY + id, raw };
    // Sorted by host, so that the database appends to each entry's rows instead of inserting at
    // random.
    const devices = Array.from(this.devices, ([id, device]) => ({
      id,
      host: textOf(device.fields.host_name)?.toLowerCase() ?? id,
      ...device,
    })).sort((one, other) => (one.host < other.host ? -1 : 1));
    for (const { id, fields, pieces } of devices) {
      const rows = pieces.flatMap((piece) => ownRows.parse(JSON.parse(piece)));
      yield { id: DEVICE + id, raw: { ...fields, rows: distinct(rows) } };
    }
  }

  private entryOf(row: Fields): WireRecord | undefined {
    const { identity: identityOf, shorten = String, entryFields } = this.shape;
    const identity = identityOf(row);
    if (identity === undefined) return undefined;
    if (!this.entries.has(identity))
      this.entries.set(identity, { id: shorten(identity), raw: pick(row, entryFields) });
    return this.entries.get(identity);
  }
}

/** Of a pass's progress. The rest is the storing. */
const READING_SHARE = 0.5;

async function readRows(
  list: EndpointList,
  snapshot: Snapshot,
  take: PageConsumer,
): Promise<Omit<PassSummary, "ids">> {
  const pagesSeen = new Set<string>();
  let [read, unreadable] = [0, 0];
  for (;;) {
    const query = { $skip: read };
    const { page } = await take(async () => {
      const page = await list.page(query);
      const share = shareOf(query.$skip + page.records.length, page.total);
      return { records: [], page, progress: share && share * READING_SHARE };
    });
    const size = page.records.length + page.unreadable;
    const ends = JSON.stringify([page.records[0], page.records.at(-1)]);
    if (size > 0 && pagesSeen.has(ends))
      return { unreadable, shortfall: "it gave the same page twice" };
    pagesSeen.add(ends);
    unreadable += page.unreadable + snapshot.add(page.records);
    read += size;
    if (page.total === null ? size === 0 : read >= page.total)
      return { unreadable, shortfall: null };
    if (size === 0) {
      const shortfall = `it counts ${formatCount(page.total ?? 0)} and gave ${formatCount(read)}`;
      return { unreadable, shortfall };
    }
  }
}

/** Records are handed over by their rows, since a device may have one or thousands. */
const ROWS_AT_ONCE = 4_000;

/** Hands over no record until the last page has been read. */
export async function readSnapshot(
  list: EndpointList,
  shape: SnapshotShape,
  take: PageConsumer,
): Promise<PassSummary> {
  const snapshot = new Snapshot(shape);
  const summary = await readRows(list, snapshot, take);
  const ids = new Set<string>();
  const ready: WireRecord[] = [];
  let rows = 0;
  const handOver = (): Promise<PageResponse> => {
    rows = 0;
    const progress = READING_SHARE + ((1 - READING_SHARE) * ids.size) / (snapshot.size || 1);
    const partial = summary.shortfall !== null;
    return take(() => Promise.resolve({ records: ready.splice(0), calls: 0, partial, progress }));
  };
  for (const record of snapshot.records()) {
    ids.add(record.id);
    ready.push(record);
    rows += Array.isArray(record.raw.rows) ? record.raw.rows.length : 1;
    if (rows >= ROWS_AT_ONCE) await handOver();
  }
  await handOver();
  return { ...summary, ids };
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
  readEntry: (id: string, raw: Fields) => Entry,
  row: z.ZodType<Row>,
): SnapshotRecord<Entry, Row> {
  if (id.startsWith(ENTRY)) return { entry: readEntry(id.slice(ENTRY.length), raw) };
  const deviceId = id.slice(DEVICE.length);
  const { host_name, device_type: type, platform_id: platform } = wireHolder.parse(raw);
  const holder = { account, deviceId, hostName: host_name ?? deviceId, type, platform };
  const patchManagement = codes.state.parse(raw.patch_management_status);
  return { holder, patchManagement, rows: z.array(row).parse(raw.rows) };
}

export function splitSnapshotIds(ids: readonly string[]): { entries: string[]; devices: string[] } {
  const after = (prefix: string): string[] =>
    ids.filter((id) => id.startsWith(prefix)).map((id) => id.slice(prefix.length));
  return { entries: after(ENTRY), devices: after(DEVICE) };
}
