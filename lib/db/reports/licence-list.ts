// Licences have no table: an account has a few, in one figure of the mirror.
import { sql } from "kysely";
import { flagKey, keyOf } from "@/lib/db/engine/columns";
import { jsonRows, type Db } from "@/lib/db/engine/database";
import type { ListSource } from "@/lib/db/lists/source";
import { licenceList, type ListedLicence } from "@/lib/model/reports/licence-list";

/** `names` has each account's name, by its id. */
export function licenceSource(
  db: Db,
  licences: readonly ListedLicence[],
  names: ReadonlyMap<string, string>,
): ListSource<ListedLicence> {
  const nameOf = ({ account }: ListedLicence): string => names.get(account) ?? account;
  const texts: Record<string, (one: ListedLicence) => string> = {
    account: ({ account }) => account,
    accountKey: (one) => keyOf(nameOf(one)),
    id: ({ id }) => id,
    state: ({ state }) => state,
    product: ({ product }) => product ?? "",
    productKey: ({ product }) => keyOf(product),
    ending: ({ ending }) => flagKey(ending),
    overused: ({ overused }) => flagKey(overused),
    searchText: (one) => keyOf(`${nameOf(one)} ${one.product ?? ""}`),
  };
  const numbers: Record<string, (one: ListedLicence, index: number) => number> = {
    place: (_one, index) => index,
    // What is not known goes last, whichever way the dates are sorted.
    endFirst: ({ nextEnd }) => (nextEnd ? Date.parse(nextEnd) : Number.MAX_SAFE_INTEGER),
    endLast: ({ nextEnd }) => (nextEnd ? Date.parse(nextEnd) : Number.MIN_SAFE_INTEGER),
    assigned: ({ assigned }) => assigned ?? -1,
    unassigned: ({ unassigned }) => unassigned ?? -1,
    devicesWithout: ({ devicesWithout }) => devicesWithout ?? -1,
  };
  const columns = { ...texts, ...numbers };
  const cells = licences.map((one, index) =>
    Object.values(columns).map((cell) => String(cell(one, index))),
  );
  const typed = [
    ...Object.keys(texts).map((name) => sql.ref(name)),
    ...Object.keys(numbers).map(
      (name) => sql`cast(${sql.ref(name)} as bigint) as ${sql.ref(name)}`,
    ),
  ];
  const byName = ["accountKey", "string"] as const;
  return {
    list: licenceList,
    table: "devices",
    rows: () =>
      sql`(select ${sql.join(typed)} from (${jsonRows(db, Object.keys(columns), cells)}) as licence)`,
    fields: {
      account: { column: "account" },
      product: { column: "productKey", label: "product" },
      state: { column: "state" },
      ending: { column: "ending" },
      overused: { column: "overused" },
      id: { column: "id" },
    },
    sorts: {
      nextEnd: [["endFirst", "number"], byName],
      account: [byName],
      product: [["productKey", "string"], byName],
      assigned: [["assigned", "number"]],
      unassigned: [["unassigned", "number"]],
      devicesWithout: [["devicesWithout", "number"]],
    },
    descendingSorts: { nextEnd: [["endLast", "number"], byName] },
    toItems: (rows: { place: number }[]) => rows.flatMap(({ place }) => licences[place] ?? []),
  };
}
