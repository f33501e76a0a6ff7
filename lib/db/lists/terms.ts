// Fields of which a record may have several values, such as hosts and users.
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { addressOrder, canonicalAddress } from "@/lib/model/address";
import type { RecordKey } from "@/lib/model/lists/list";
import { termsInText } from "@/lib/model/watchlists/terms";

type Term = Tables["incidentTerms"];

/** `ws-1.corp.example` is also found as `ws-1`, and `CORP\ana` or `ana@corp.example` as `ana`. */
const shortForms: Record<string, RegExp> = {
  host: /^(?![\d.]+$)([^. ]+)\./,
  user: /(?:^|[\\@])([^\\@]+)(?:@|$)/,
};

/** Each address is stored in one spelling, and as a `network` term, which sorts as addresses do. */
export function termsOf(
  { account, id }: RecordKey,
  fields: Record<string, readonly string[]>,
): Term[] {
  const { address = [] } = fields;
  const all = {
    ...fields,
    address: address.map(canonicalAddress),
    network: address.map(addressOrder),
  };
  return Object.entries(all).flatMap(([field, labels]) => {
    // A short form has no label, which keeps it out of the facets.
    const terms = new Map([
      ...labels.map((label) => [keyOf(shortForms[field]?.exec(keyOf(label))?.[1]), null] as const),
      ...labels.map((label) => [keyOf(label), label] as const),
    ]);
    terms.delete("");
    return Array.from(terms, ([value, label]) => ({ account, id, field, value, label }));
  });
}

/** For sweeps and watchlists. They have no label, since no facet shows them. */
export function namedTermsOf(
  { account, id }: RecordKey,
  ...text: Parameters<typeof termsInText>
): Term[] {
  return Object.entries(termsInText(...text)).flatMap(([field, values]) =>
    values.map((value) => ({ account, id, field, value, label: null })),
  );
}

export async function replaceTerms(
  db: Db,
  table: "incidentTerms" | "deviceTerms" | "eventTerms",
  { account, ids }: { account: string; ids: string[] },
  terms: Term[],
): Promise<void> {
  await db.deleteFrom(table).where("account", "=", account).where("id", "in", ids).execute();
  await insertAll(db, table, terms);
}
