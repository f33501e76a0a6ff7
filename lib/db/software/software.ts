import { sql } from "kysely";
import { deleteHoldings, holderColumns, holderSql, toHolder } from "@/lib/db/devices/holders";
import { insertAll, upsert } from "@/lib/db/engine/bulk-writes";
import { flagKey, keyOf, naturalOrder } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource } from "@/lib/db/lists/source";
import { wordsInJoined } from "@/lib/db/lists/words";
import type { Tables } from "@/lib/db/tables";
import type { Holding } from "@/lib/model/patches/patch";
import { searchText } from "@/lib/model/search/fold";
import {
  installationList,
  programList,
  type ProgramCopy,
  type ProgramFacts,
} from "@/lib/model/software/software";
import { toIso } from "@/lib/model/time/time";

export function savePrograms(db: Db, account: string, programs: ProgramFacts[]): Promise<void> {
  const rows = programs.map(({ programId, name, version, publisher, isPatch }) => ({
    account,
    id: programId,
    name,
    nameKey: keyOf(name),
    version,
    versionKey: keyOf(version),
    versionOrder: naturalOrder(version),
    publisher,
    publisherKey: keyOf(publisher),
    isPatch: flagKey(isPatch),
    searchText: searchText([`${name} ${version ?? ""}`, publisher]),
  }));
  return upsert(db, "programs", rows);
}

export async function saveProgramCopies(
  db: Db,
  account: string,
  holdings: Holding<ProgramCopy>[],
): Promise<void> {
  const ids = holdings.map(({ holder }) => holder.deviceId);
  await deleteHoldings(db, "programCopies", account, ids);
  const copies = holdings.flatMap(({ holder, rows }) => {
    const columns = holderColumns(holder);
    return rows.map((copy) => ({ ...columns, ...copy }));
  });
  await insertAll(db, "programCopies", copies);
}

function toProgram(programId: string, row: Tables["programs"]): ProgramFacts {
  const { name, version, publisher, isPatch } = row;
  const flag = isPatch === "unknown" ? null : isPatch === "true";
  return { programId, name, version, publisher, isPatch: flag };
}

const programSql = {
  name: { column: "nameKey", label: "name" },
  version: { column: "versionKey", label: "version", order: "versionOrder" },
  publisher: { column: "publisherKey", label: "publisher" },
  patch: { column: "isPatch" },
} as const;

const name = [
  ["nameKey", "string"],
  ["versionOrder", "string"],
] as const;
const host = ["hostOrder", "string"] as const;
const publisher = ["publisherKey", "string"] as const;
const account = ["account", "string"] as const;

export const installationSource = listSource({
  list: installationList,
  table: "installations",
  indexedSorts: ["name"],
  follows: installationList.name,
  words: wordsInJoined("programs", "programId"),
  fields: {
    ...programSql,
    ...holderSql,
    program: { column: "programId" },
    after: { column: "installed" },
    before: { column: "installed" },
    id: { column: "idKey" },
  },
  sorts: {
    name: [...name, host],
    publisher: [publisher, ...name, host],
    hostName: [host, ...name],
    installed: [["installedKey", "number"]],
    account: [account, host],
  },
  toItems: (rows) =>
    rows.map((row) => ({
      id: row.id,
      ...toHolder(row),
      ...toProgram(row.programId, row),
      installed: toIso(row.installed),
      sizeBytes: row.sizeBytes,
    })),
});

export const programSource = listSource({
  list: programList,
  table: "programs",
  indexedSorts: [],
  derived: () => ({
    devices: sql<number>`(select count(*) from "programCopies" as copy
      where copy.account = programs.account and copy."programId" = programs.id)`,
  }),
  fields: {
    ...programSql,
    program: { column: "id" },
    devices: { column: "devices" },
    id: { column: "id" },
  },
  sorts: {
    devices: [["devices", "number"]],
    name,
    publisher: [publisher, ...name],
    account: [account, ...name],
  },
  toItems: (rows) =>
    rows.map((row) => ({
      account: row.account,
      id: row.id,
      ...toProgram(row.id, row),
      devices: row.devices,
    })),
});
