import type { Db, Transaction } from "@/lib/db/engine/database";
import type { DoubtedList, ListDefinition, RecordKey } from "@/lib/model/lists/list";
import { DAY } from "@/lib/model/time/time";
import type { AccountUpstream } from "@/lib/server/core/accounts/upstreams";
import type { Collection } from "@/lib/upstream/incidents/collection";
import type { Fields } from "@/lib/upstream/lenient";
import type { PageConsumer, PassSummary, WireRecord } from "@/lib/upstream/pages";

/** How long closed incidents and events stay in the mirror. */
export const RETENTION_PERIOD = 400 * DAY;

export interface RecordState {
  id: string;
  createdAt: number;
  /** It will not change any more, so it stays as it is once the upstream stops listing it. */
  settled: boolean;
}

/** For records that the upstream lists newest first, and only so far back. */
export interface Feed {
  pollEveryMs: number;
  collection: (upstream: AccountUpstream) => Collection;
  /** If a provider can poll all its accounts in one list. */
  managed?: {
    collection: (upstream: AccountUpstream) => Collection;
    /** Whether a new record moves its account to the front of the other reads. */
    isUrgent: (record: WireRecord) => boolean;
  };
  /** Whether retention would prune it. The upstream may still list it, and it must not come back. */
  isExpired?: (raw: Fields, before: number) => boolean;
  /** Reads a record that is too old for the list to return. */
  readOne?: (upstream: AccountUpstream, id: string) => Promise<WireRecord>;
  recordStates: (db: Db, account: string, ids: string[]) => Promise<RecordState[]>;
}

/** Comes with items that the vendor has just sent, as opposed to ones derived again. */
export interface Arrival<Item> {
  /** By id, those that were stored, as they were. */
  earlier: ReadonlyMap<string, Item>;
  now: number;
}

/** A kind of record that the mirror keeps. The shared sync job runs any such definition. */
export interface MirroredResource<Item = unknown> {
  name: string;
  noun: ListDefinition["noun"];
  /** The names of the lists and dashboards that show it. */
  lists: readonly string[];
  passEveryMs: number;
  /** Its first read is long, so it lets those of the other resources end first. */
  comesLast?: true;
  /** Read early in an account that has a new critical incident: a responder will need it next. */
  readAhead?: true;
  /** How many complete passes without a record, an interval apart, remove it. The default is two. */
  goneAfter?: number;
  /** Whether `remove` only marks a record as gone, so that its last reading must be kept. */
  keepsGone?: true;
  /**
   * When a pass counts as dropping suspiciously many records, and the list on which an admin can
   * accept it.
   */
  doubts?: { list: DoubtedList; when: "empty" | "halved" };
  /** Permanent gaps in the stored history, according to the last pass's memory. */
  holes?: (memory: unknown, now: number) => { reason: string; before: number }[];
  /** Says what a pass that was cut off has left out. */
  cutOffReason?: (memory: unknown, readAt: number) => string;
  readAll: (
    upstream: AccountUpstream,
    take: PageConsumer,
    pass: { now: number; memory: unknown },
  ) => Promise<PassSummary>;
  /** With a feed, readings are merged. Without one, each is the whole record and replaces it. */
  feed?: Feed;
  /** Fills in a record from a partial response with what the stored copy has. */
  complete?: (stored: Fields, partial: Fields) => Fields;
  toItem(key: RecordKey, raw: Fields): Item;
  save(
    trx: Transaction,
    account: string,
    items: readonly Item[],
    readAt: number,
    arrival?: Arrival<Item>,
  ): Promise<void>;
  remove(trx: Transaction, account: string, ids: string[], now: number): Promise<void>;
}

/** For a resource that has a list to itself. */
export function shownIn(
  { name, noun }: ListDefinition,
  ...dashboards: string[]
): Pick<MirroredResource, "name" | "noun" | "lists"> {
  return { name, noun, lists: [name, ...dashboards] };
}

/** Every write to an account's mirror holds this one lock, because its resources join each other. */
export function mirrorLock(account: string): string {
  return `mirror:${account}`;
}

export type Part = "poll" | "pass";

export function partsOf({ feed }: MirroredResource): Part[] {
  return feed ? ["poll", "pass"] : ["pass"];
}

/** The base interval, before the call budget lengthens it. */
export function intervalOf({ feed, passEveryMs }: MirroredResource, part: Part): number {
  return part === "poll" && feed ? feed.pollEveryMs : passEveryMs;
}

/** Only the incident service has feeds, and all its lists are. */
export function serviceOf({ feed }: MirroredResource): "incidents" | "endpoint" {
  return feed ? "incidents" : "endpoint";
}

export function jobName({ name }: MirroredResource, part: Part): string {
  return `${name}.${part}`;
}
