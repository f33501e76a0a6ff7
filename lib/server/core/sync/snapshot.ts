import type { z } from "zod";
import type { Transaction } from "@/lib/db/engine/database";
import type { DoubtedList, ListDefinition } from "@/lib/model/lists/list";
import type { Holding } from "@/lib/model/patches/patch";
import type { EndpointClient } from "@/lib/upstream/endpoint/client";
import type { EndpointList } from "@/lib/upstream/endpoint/paging";
import {
  readSnapshot,
  readSnapshotRecord,
  splitSnapshotIds,
  withStoredRows,
  type SnapshotRecord,
  type SnapshotShape,
} from "@/lib/upstream/endpoint/snapshot";
import type { Fields } from "@/lib/upstream/lenient";
import { shownIn, type MirroredResource } from "./resource";

type Write<Value> = (trx: Transaction, account: string, values: Value[]) => Promise<void>;

interface Snapshot<Entry, Row> {
  list: ListDefinition;
  doubtedAs: DoubtedList;
  passEveryMs: number;
  from: (endpoint: EndpointClient) => EndpointList;
  shape: SnapshotShape;
  entries: { read: (id: string, raw: Fields) => Entry; save: Write<Entry>; remove: Write<string> };
  holdings: { row: z.ZodType<Row>; save: Write<Holding<Row>>; remove: Write<string> };
}

/** A list with no ids, which is read in full before it replaces the stored data. */
export function mirroredSnapshot<Entry, Row>(
  snapshot: Snapshot<Entry, Row>,
): MirroredResource<SnapshotRecord<Entry, Row>> {
  const { list, doubtedAs, passEveryMs, from, shape, entries, holdings } = snapshot;
  return {
    ...shownIn(list),
    passEveryMs,
    comesLast: true,
    goneAfter: 1,
    doubts: { list: doubtedAs, when: "empty" },
    readAll: ({ endpoint }, take) => readSnapshot(from(endpoint), shape, take),
    complete: withStoredRows,
    toItem: ({ account, id }, raw) =>
      readSnapshotRecord(account, { id, raw }, entries.read, holdings.row),
    async save(trx, account, records) {
      const catalogue = records.flatMap((record) => ("entry" in record ? [record.entry] : []));
      await entries.save(trx, account, catalogue);
      await holdings.save(
        trx,
        account,
        records.filter((record) => "holder" in record),
      );
    },
    async remove(trx, account, ids) {
      const gone = splitSnapshotIds(ids);
      await holdings.remove(trx, account, gone.devices);
      await entries.remove(trx, account, gone.entries);
    },
  };
}
