import { inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { domainKey, domainsAgree } from "@/lib/model/investigation/name-matching";

function partsOf(hostName: string): { key: string; host: string; domain: string } {
  const key = keyOf(hostName);
  const [, host = key, domain = ""] = /^(?![\d.]+$)([^. ]+)\.(.*)$/.exec(key) ?? [];
  return { key, host, domain: domainKey(domain) };
}

/**
 * Maps each host name to a device id, if exactly one device in the account has that name.
 * `ws-1.corp.example` also matches WS-1, unless that is known to be in another domain.
 */
export async function deviceIdsByName(
  db: Db,
  account: string,
  hostNames: readonly string[],
): Promise<Map<string, string>> {
  const names = new Map(hostNames.map((name) => [name, partsOf(name)]));
  const keys = new Set([...names.values()].flatMap(({ key, host }) => [key, host]));
  const byKey = new Map<string, { id: string; domainKey: string }[]>();
  for (const batch of inBatches([...keys])) {
    const rows = await db
      .selectFrom("devices")
      .select(["id", "hostKey", "domainKey"])
      .where("account", "=", account)
      .where("hostKey", "in", batch)
      .execute();
    for (const row of rows) {
      const sameName = byKey.get(row.hostKey) ?? [];
      sameName.push(row);
      byKey.set(row.hostKey, sameName);
    }
  }
  return new Map(
    [...names].flatMap(([name, { key, host, domain }]) => {
      const [only, another] =
        byKey.get(key) ??
        byKey.get(host)?.filter((one) => domainsAgree(one.domainKey, domain)) ??
        [];
      return only && !another ? [[name, only.id] as const] : [];
    }),
  );
}
