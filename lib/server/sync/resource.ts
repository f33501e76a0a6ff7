import type { Db } from "@/lib/db/engines";
import type { ListDefinition, RecordKey } from "@/lib/model/list";
import type { AccountUpstream } from "@/lib/server/connections/upstreams";
import type { Collection } from "@/lib/upstream/incidents/collection";
import type { WireRecord } from "@/lib/upstream/incidents/list-answer";
import type { Members } from "@/lib/upstream/lenient";

export interface Standing {
  id: string;
  createdAt: number;
  /** It will not change any more, so it need not be read once the upstream stops listing it. */
  settled: boolean;
}

/** A kind of record that the mirror keeps. The poll and the full pass take any of these. */
export interface MirroredResource<Item = unknown> {
  list: ListDefinition;
  pollEveryMs: number;
  passEveryMs: number;
  collection(upstream: AccountUpstream): Collection;
  /** Reads a record that the list no longer reaches. */
  readOne?: (upstream: AccountUpstream, id: string) => Promise<WireRecord>;
  toItem(key: RecordKey, raw: Members): Item;
  save(trx: Db, account: string, items: readonly Item[]): Promise<void>;
  remove(trx: Db, account: string, ids: string[]): Promise<void>;
  standings(db: Db, account: string, ids: string[]): Promise<Standing[]>;
}

/** Every write to one account's part of a mirror holds this lock. */
export function mirrorLock({ list }: MirroredResource, account: string): string {
  return `mirror:${list.name}:${account}`;
}

export function jobName({ list }: MirroredResource, part: "poll" | "pass"): string {
  return `${list.name}.${part}`;
}
