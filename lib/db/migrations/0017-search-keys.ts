// The keys are worked out by copies of the application's rules, so that those are free to change.
import ipaddr from "ipaddr.js";
import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "@/lib/db/engine/database";

interface Step {
  execute: (db: Db) => Promise<unknown>;
}

function naturalOrder(key: string): string {
  const padded = key.replace(/\d+/g, (number) => number.padStart(8, "0"));
  return Array.from(padded).slice(0, 300).join("");
}

function readAddress(text: string): ipaddr.IPv4 | ipaddr.IPv6 | null {
  const bare = text
    .replace(/^(?:([\d.]+):\d{1,5}|\[([^\]]+)\](?::\d{1,5})?)$/, "$1$2")
    .replace(/%\w+$/, "");
  const isDecimal = /^\d{1,3}(\.\d{1,3}){3}$/.test(bare);
  const address = isDecimal ? bare.split(".").map(Number).join(".") : bare;
  return (isDecimal ? ipaddr.IPv4 : ipaddr.IPv6).isValid(address) ? ipaddr.process(address) : null;
}

const canonical = (text: string): string => readAddress(text)?.toString() ?? text;

function addressOrder(text: string): string {
  const bytes = readAddress(text)?.toByteArray();
  return bytes ? (bytes.length === 4 ? "4" : "6") + Buffer.from(bytes).toString("hex") : "";
}

/** Runs statements while the table `derived` maps each `source` that the query gives to its `value`. */
function withDerived(
  text: RawBuilder<unknown>,
  sources: RawBuilder<{ source: string }>,
  derive: (source: string) => string,
  statements: Step[],
): Step {
  const execute = async (db: Db): Promise<void> => {
    const { rows } = await sources.execute(db);
    await sql`create temporary table derived (source ${text} primary key, value ${text})`.execute(
      db,
    );
    for (let start = 0; start < rows.length; start += 500) {
      const pairs = rows
        .slice(start, start + 500)
        .map(({ source }) => sql`(${source}, ${derive(source)})`);
      await sql`insert into derived values ${sql.join(pairs)}`.execute(db);
    }
    for (const statement of statements) await statement.execute(db);
    await sql`drop table derived`.execute(db);
  };
  return { execute };
}

const unmanagedDevice = z.object({ ipAddress: z.string().nullable() });

async function copyUnmanagedAddresses(db: Db): Promise<void> {
  const { rows } = await sql<{ account: string; id: string; item: string }>`
    select account, id, item from "unmanagedDevices"`.execute(db);
  for (const { account, id, item } of rows) {
    const address = unmanagedDevice.parse(JSON.parse(item)).ipAddress ?? "";
    await sql`update "unmanagedDevices" set "addressKey" = ${address.toLowerCase().slice(0, 300)}
      where account = ${account} and id = ${id}`.execute(db);
  }
}

/** A blocked address is its own id. Of two spellings of one, the plain one stays. */
async function respellBlocks(db: Db): Promise<void> {
  const { rows } = await sql<{ account: string; id: string; item: string }>`
    select account, id, item from "blockedAddresses"`.execute(db);
  for (const { account, id, item } of rows) {
    const plain = canonical(id);
    if (plain === id) continue;
    const block = JSON.stringify({ ...z.looseObject({}).parse(JSON.parse(item)), id: plain });
    const row = sql`account = ${account} and id = ${id}`;
    await sql`update "blockedAddresses"
      set id = ${plain}, item = ${block}, "searchText" = "searchText" || ${`\n${plain}`}
      where ${row} and not exists (
        select 1 from "blockedAddresses" where account = ${account} and id = ${plain})`.execute(db);
    await sql`delete from "blockedAddresses" where ${row}`.execute(db);
    await sql`update "operationTargets" set subject = ${`block:${plain}`}
      where account = ${account} and subject = ${`block:${id}`}`.execute(db);
  }
}

const action = z.object({ parameters: z.record(z.string(), z.unknown()).default({}) });
const operationOptions = action.extend({
  hashes: z.array(z.string()).default([]),
  steps: z.array(z.object({ options: action })).default([]),
  incidentAccount: z.string().default(""),
  incidentId: z.string().nullish(),
});

async function indexOperations(db: Db): Promise<void> {
  const { rows } = await sql<{ account: string; id: string; options: string }>`
    select account, id, options from operations where kind in ('action', 'contain')`.execute(db);
  for (const { account, id, options } of rows) {
    const stored = operationOptions.parse(JSON.parse(options));
    const ofIncident = await sql<{ value: string }>`select value from "incidentTerms"
      where account = ${stored.incidentAccount} and id = ${stored.incidentId ?? ""}
        and field = 'hash'`.execute(db);
    const values = [stored, ...stored.steps.map((step) => step.options)]
      .flatMap(({ parameters }) => Object.values(parameters))
      .concat(
        stored.hashes,
        ofIncident.rows.map(({ value }) => value),
      )
      .flatMap((value) => (typeof value === "string" ? value.toLowerCase() : []));
    await sql`update operations set "searchText" = "searchText" || ${["", ...values].join("\n")}
      where id = ${id}`.execute(db);
    for (const value of values) {
      const isHash = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/.test(value);
      if (!isHash && !readAddress(value)) continue;
      await sql`insert into "operationTerms" (account, id, field, value, label)
        values (${account}, ${id}, ${isHash ? "hash" : "address"}, ${value}, ${value})
        on conflict do nothing`.execute(db);
    }
  }
}

/** Only the names of an operation's first hundred targets were searched. */
async function indexLaterTargets(db: Db): Promise<void> {
  const { rows } = await sql<{ id: string; labels: string }>`
    select "operationId" as id, string_agg(lower(label), ${"\n"}) as labels from "operationTargets"
    where position >= 100 group by "operationId"`.execute(db);
  for (const { id, labels } of rows) {
    await sql`update operations set "searchText" = "searchText" || ${`\n${labels}`}
      where id = ${id}`.execute(db);
  }
}

/** Only the first 20,000 characters of each of an incident's texts were searched. */
async function indexLongIncidents(db: Db): Promise<void> {
  const incidents = sql`from "mirrorRecords" where resource = 'incidents'`;
  const long = await sql<{ account: string; id: string }>`
    select account, id ${incidents} and length(raw) > 20000`.execute(db);
  for (const { account, id } of long.rows) {
    const key = sql`account = ${account} and id = ${id}`;
    const { rows } = await sql<{ raw: string }>`select raw ${incidents} and ${key}`.execute(db);
    const tails: string[] = [];
    JSON.parse(rows[0]?.raw ?? "null", (_name, value: unknown) => {
      if (typeof value === "string" && value.length > 20_000) tails.push(value.slice(18_000));
      return value;
    });
    const words = tails
      .flatMap((tail) =>
        tail
          .toLowerCase()
          .replaceAll("[.]", ".")
          .split(/[\s"'<>|]+/),
      )
      .flatMap((word) => (word.length > 2_000 ? word.split(/[^\w.:-]+/) : word))
      .filter((word) => word.length <= 2_000 && /\d|[.:\]]\w/.test(word));
    await sql`update incidents set "searchText" = "searchText" || ${["", ...new Set(words)].join("\n")}
      where ${key}`.execute(db);
  }
}

/** Whether a value that was taken as plain text would be refused without quotes. */
function needsQuotes(field: string, value: string): boolean {
  if (/^(version|score|threatscore|occurrences|devices|patches|critical)$/.test(field))
    return false;
  if (/^["“”]|^(none|me|)$/i.test(value)) return false;
  if (/^[<=>]/.test(value)) return true;
  const [address = ""] = value.replace(/[[\]]/g, "").split("/");
  const isHash = /^[\da-f]{4,}$/i.test(value);
  const isAddress = readAddress(address) !== null;
  const isUnderstood = new Map([
    ["hash", isHash],
    ["address", isAddress],
    ["ip", isAddress],
    ["indicator", isHash || isAddress],
  ]).get(field);
  return isUnderstood === false && !value.includes("*");
}

const quoted = `["“”](?:[^"“”]|"")*["“”]`;
const anyValue = `${quoted}|[^\\s,()&]+`;
const term = new RegExp(`${quoted}|(?<=^|[\\s(&])(-*)([a-z]+):((?:${anyValue}|,)+)`, "gi");

/** So that a stored search is still understood, and as it was. */
function respellSearch(q: string): string {
  return q.replace(term, (whole, sign: string, field: string | undefined, values: string) => {
    if (field === undefined || /^[\\/]/.test(values)) return whole;
    const respelled = values
      .replace(/(?<!,),+$/, "")
      .replace(new RegExp(anyValue, "g"), (value) =>
        needsQuotes(field.toLowerCase(), value) ? `"${value.replaceAll('"', '""')}"` : value,
      );
    return `${sign}${field}:${respelled}`;
  });
}

const searchSettings = z.looseObject({ q: z.string().nullish() });

async function respellSearches(db: Db): Promise<void> {
  for (const table of [sql.table("views"), sql.table("schedules")]) {
    const { rows } = await sql<{ id: string; settings: string }>`
      select id, settings from ${table}`.execute(db);
    for (const { id, settings } of rows) {
      const stored = searchSettings.parse(JSON.parse(settings));
      const q = stored.q && respellSearch(stored.q);
      if (q === stored.q) continue;
      await sql`update ${table} set settings = ${JSON.stringify({ ...stored, q })}
        where id = ${id}`.execute(db);
    }
  }
}

export function searchKeys(text: RawBuilder<unknown>): Step[] {
  const add = (table: string, column: string): Step =>
    sql`alter table ${sql.table(table)} add column ${sql.ref(column)} ${text} not null default ''`;
  const fill = (name: string, to: string, from: string, derive: (from: string) => string): Step => {
    const [table, column] = [sql.table(name), sql.ref(to)];
    return withDerived(
      text,
      sql`select distinct ${sql.ref(from)} as source from ${table}`,
      derive,
      [
        sql`update ${table} set ${column} = value from derived
        where source = ${sql.ref(from)} and ${column} <> value`,
      ],
    );
  };
  const addressTerms = (name: string): Step[] => {
    const table = sql.table(name);
    const addresses = sql<{ source: string }>`
      select distinct value as source from ${table} where field = 'address'`;
    const insert = (field: string): Step => sql`
      insert into ${table} (account, id, field, value, label)
      select account, id, ${sql.lit(field)}, derived.value, derived.value
      from ${table} as term join derived on source = term.value
      where field = 'address' and derived.value not in ('', source) on conflict do nothing`;
    return [
      withDerived(text, addresses, addressOrder, [insert("network")]),
      withDerived(text, addresses, canonical, [
        insert("address"),
        sql`delete from ${table} where field = 'address'
          and value in (select source from derived where source <> derived.value)`,
      ]),
    ];
  };
  const withHosts = ["devices", "unmanagedDevices", "incidents", "events", "unpatchedDevices"];
  const holder = sql`"deviceId", "deviceKey", "hostName", "hostKey", "hostOrder", type, platform`;
  return [
    ...[...withHosts, "patchNeeds", "programCopies"].flatMap((table) => [
      add(table, "hostOrder"),
      fill(table, "hostOrder", "hostKey", naturalOrder),
    ]),
    sql`create index "devicesInHostOrder" on devices ("hostOrder", account, id)`,
    add("unmanagedDevices", "discovererOrder"),
    fill("unmanagedDevices", "discovererOrder", "discovererKey", naturalOrder),
    sql`drop view "missingPatches"`,
    sql`create view "missingPatches" as
      select patches.account, "patchId" || '.' || "deviceId" as id, "patchKey" || '.' || "deviceKey" as "idKey",
        patches.id as "patchId", ${holder}, availability, "patchKey", "nameKey", criticality, rank, released,
        "releasedKey", program, "programKey", vendor, "vendorKey", restart, manual, system,
        "searchText", item
      from "patchNeeds" as need
      join patches on patches.account = need.account and patches.id = need."patchId"`,
    sql`drop view installations`,
    sql`create view installations as
      select programs.account, "programId" || '.' || "deviceId" as id, "programId" || '.' || "deviceKey" as "idKey",
        programs.id as "programId", ${holder}, installed, coalesce(installed, 0) as "installedKey", "sizeBytes",
        name, "nameKey", version, "versionKey", "versionOrder", publisher, "publisherKey", "isPatch",
        "searchText"
      from "programCopies" as copy
      join programs on programs.account = copy.account and programs.id = copy."programId"`,

    add("unmanagedDevices", "addressKey"),
    { execute: copyUnmanagedAddresses },
    ...["unmanagedDevices", "actions", "audit", "blockedAddresses"].map((table) =>
      add(table, "addressOrder"),
    ),
    ...["devices", "unmanagedDevices", "actions", "audit"].flatMap((table) => [
      fill(table, "addressKey", "addressKey", canonical),
      fill(table, "addressOrder", "addressKey", addressOrder),
    ]),
    { execute: respellBlocks },
    fill("blockedAddresses", "addressOrder", "id", addressOrder),
    { execute: indexOperations },
    ...["incidentTerms", "eventTerms", "operationTerms"].flatMap(addressTerms),
    { execute: indexLaterTargets },
    { execute: indexLongIncidents },
    { execute: respellSearches },
  ];
}
