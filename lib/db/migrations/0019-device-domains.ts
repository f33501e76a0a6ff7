import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import type { Db } from "@/lib/db/engine/database";

const storedDevice = z.object({ domain: z.string().nullable() });
const noDomain = new Set([".", "workgroup", "azuread", "microsoftaccount"]);

/** Not in SQL: PostgreSQL's JSON functions refuse a document that holds an escaped NUL anywhere. */
async function copyDomains(db: Db): Promise<void> {
  const { rows } = await sql<{ account: string; id: string; item: string }>`
    select account, id, item from devices`.execute(db);
  for (const { account, id, item } of rows) {
    const domain = (storedDevice.parse(JSON.parse(item)).domain ?? "")
      .normalize("NFKD")
      .replace(/\p{Mark}|\0/gu, "")
      .toLowerCase()
      .trim();
    if (domain === "" || noDomain.has(domain)) continue;
    await sql`update devices set "domainKey" = ${domain.replace(/\.$/, "")}
      where account = ${account} and id = ${id}`.execute(db);
  }
}

export function deviceDomains(
  text: RawBuilder<unknown>,
): { execute: (db: Db) => Promise<unknown> }[] {
  return [
    sql`alter table devices add column "domainKey" ${text} not null default ''`,
    { execute: copyDomains },
  ];
}
