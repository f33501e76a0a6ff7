import { sql, type Expression } from "kysely";
import { fromJson } from "@/lib/db/engine/columns";
import { jsonRows, type Db } from "@/lib/db/engine/database";
import { Searcher } from "@/lib/db/engine/searcher";
import { countsOf } from "@/lib/db/lists/counts";
import type { ListSource } from "@/lib/db/lists/source";
import { listedAmong } from "@/lib/db/exploited/flaws";
import { exploitationOf } from "@/lib/model/exploited/exploited";
import { patchFacts } from "@/lib/model/patches/patch";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import {
  fixTitleOf,
  fixList,
  whyInWords,
  withoutProtection,
  type Fix,
  type FixSeverity,
} from "@/lib/model/risk/fix";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { quote } from "@/lib/model/search/tokens";
import type { Caller } from "@/lib/threads/time-limit";
import { severitiesByRank } from "./fix-parts";

/** The columns that are searched or sorted by. */
const textColumns = [
  "account",
  "id",
  "kind",
  "severity",
  "exploited",
  "ransomware",
  "searchText",
] as const;
const numberColumns = [
  "threat",
  "rank",
  "weighty",
  "devices",
  "servers",
  "protectedDevices",
] as const;

interface Row
  extends
    Record<(typeof textColumns)[number], string>,
    Record<(typeof numberColumns)[number], number> {
  kind: Fix["kind"];
  severity: FixSeverity;
  /** A patch's facts, or a factor's name. */
  item: string;
  /** Its exploited CVEs that are not accepted, once for each account, with spaces between. */
  flaws: string | null;
  /** One a line, as is `settledIn`. */
  accounts: string;
  /** The accounts whose devices it leaves out, as those that have accepted it. */
  settledIn: string | null;
}

export interface FixView {
  /** What `fixParts` gave. */
  parts: Expression<unknown>;
  /** The accounts that were asked for, if not all that the person reaches. */
  chosen: AccountScope;
  /** How a search names an account. */
  nameOf: (account: string) => string;
  /** The revisions that follow its sources. */
  follows: readonly string[];
}

const severity = sql`case rank ${sql.join(
  severitiesByRank.map((word, rank) => sql`when ${sql.lit(rank)} then ${sql.lit(word)}`),
  sql` `,
)} end`;

const threatOf = (least: number): Expression<unknown> => sql`case
  when threat >= ${sql.lit(least)} then 'true'
  when kind = 'factor' or exists (select 1 from "exploitedList") then 'false' else 'unknown' end`;

function rowsOf({ parts, chosen }: FixView, byAccount: boolean): Expression<unknown> {
  const due = sql`filter (where due = 1)`;
  const sums = ["devices", "weighty", "servers", "protectedDevices"].map(
    (column) => sql`cast(sum(${sql.ref(column)}) ${due} as integer) as ${sql.ref(column)}`,
  );
  const account = byAccount ? sql`account` : sql`cast(${soleAccount(chosen) ?? ""} as text)`;
  return sql`(
    select *, ${severity} as severity, ${threatOf(1)} as exploited, ${threatOf(2)} as ransomware from (
      select ${account} as account, id, kind, min(item) as item, min("searchText") as "searchText",
        max(threat) ${due} as threat, max(rank) ${due} as rank, ${sql.join(sums)},
        string_agg(flaws, ' ') ${due} as flaws,
        string_agg(account, ${"\n"}) filter (where due = 1 and devices > 0) as accounts,
        string_agg(account, ${"\n"}) filter (where due = 0) as "settledIn"
      from ${parts} as part group by id, kind ${byAccount ? sql`, account` : sql``}
    ) as merged where devices > 0)`;
}

type Subject = Pick<Fix, "value" | "name" | "title" | "cves"> & Fix["deviceSearch"];

function subjectOf({ kind, item }: Row): Subject {
  if (kind === "factor") {
    const q = item === "noProtection" ? withoutProtection : `factor:${item}`;
    const name = wordsFor(item).label;
    return { value: item, name, title: fixTitleOf(item), cves: [], path: "/devices", q };
  }
  const { patchId, name, cves } = fromJson(patchFacts, item);
  const q = `patch:${quote(patchId)}`;
  return { value: patchId, name, title: `Install ${name}`, cves, path: "/patches/by-device", q };
}

async function toFixes(rows: Row[], db: Db, { chosen, nameOf }: FixView): Promise<Fix[]> {
  const flawsOf = ({ flaws }: Row): string[] => [...new Set(flaws?.split(" "))].sort();
  const listedOf = await listedAmong(db, rows.flatMap(flawsOf));
  const named = (accounts: readonly string[]): string =>
    `account:${accounts.map((id) => quote(nameOf(id))).join(",")}`;
  return rows.map((row) => {
    const { id, kind, severity, devices, servers, protectedDevices } = row;
    const { path, q, ...subject } = subjectOf(row);
    const accounts = [...new Set(row.accounts.split("\n"))].sort();
    const listed = kind === "patch" ? listedOf(flawsOf(row)) : [];
    const exploitedCves = listed?.map(({ cve, ransomware }) => ({ cve, ransomware })) ?? null;
    const facts = { severity, exploitedCves, devices, servers, protectedDevices };
    const within =
      chosen === "all"
        ? row.settledIn && `-${named(row.settledIn.split("\n").sort())}`
        : named(accounts);
    return {
      account: row.account || null,
      id,
      kind,
      ...subject,
      why: whyInWords(facts),
      ...facts,
      ...exploitationOf(exploitedCves),
      accounts,
      deviceSearch: { path, q: within ? `${q} ${within}` : q },
    };
  });
}

const numbers = (...columns: string[]): [string, "number"][] =>
  columns.map((column) => [column, "number"]);

const listing = {
  list: fixList,
  table: "patches",
  // The parts hold only the accounts in view.
  visible: () => sql`true`,
  fields: {
    kind: { column: "kind" },
    severity: { column: "severity" },
    exploited: { column: "exploited" },
    ransomware: { column: "ransomware" },
    devices: { column: "devices" },
    servers: { column: "servers" },
    protected: { column: "protectedDevices" },
    id: { column: "id" },
    account: { column: "account" },
  },
  sorts: {
    priority: numbers("threat", "rank", "weighty", "devices"),
    devices: numbers("devices", "threat", "rank"),
  },
} satisfies Partial<ListSource>;

/** Counting is the costly step, so it is done once for each revision, and all searches share it. */
export async function fixSource(
  caller: Caller & { db: Db },
  view: FixView,
): Promise<ListSource<Fix>> {
  const { db } = caller;
  const query = sql<Row>`select * from ${rowsOf(view, false)} as fix`.compile(db);
  const all = await countsOf(db, query, view.follows, new Searcher(db, caller).queued(query));
  const byId = new Map(all.map((row) => [row.id, row]));
  const columns = [...textColumns, ...numberColumns];
  const cells = all.map((row) => columns.map((column) => String(row[column])));
  const typed = [
    ...textColumns.map((column) => sql.ref(column)),
    ...numberColumns.map(
      (column) => sql`cast(${sql.ref(column)} as integer) as ${sql.ref(column)}`,
    ),
  ];
  const memberships = (): Expression<unknown> =>
    jsonRows(
      db,
      ["id", "account"],
      all.flatMap(({ id, accounts }) => accounts.split("\n").map((account) => [id, account])),
    );
  return {
    ...listing,
    rows: () => sql`(select ${sql.join(typed)} from (${jsonRows(db, columns, cells)}) as fix)`,
    fields: {
      ...listing.fields,
      account: {
        column: "account",
        widen: (test) => sql`id in (select id from (${memberships()}) as member where ${test})`,
      },
    },
    toItems: (rows: { id: string }[]) =>
      toFixes(
        rows.flatMap(({ id }) => byId.get(id) ?? []),
        db,
        view,
      ),
  };
}

/** Each fix as it would stand in each of its accounts alone, to count them by account. */
export function fixesByAccount(view: FixView): ListSource<Fix> {
  return {
    ...listing,
    rows: () => rowsOf(view, true),
    follows: view.follows,
    toItems: (rows: Row[], db) => toFixes(rows, db, view),
  };
}
