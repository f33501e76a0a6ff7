// A device is read without the reason for its isolation, so a screen that forgets to ask shows none.
import { latestIsolations, type Isolation } from "@/lib/db/devices/isolations";
import { fromJson } from "@/lib/db/engine/columns";
import { rulesOfOperations } from "@/lib/db/rules/rules";
import type { Device } from "@/lib/model/devices/device";
import { accountScope, can, covers, type AccountScope } from "@/lib/model/people/people";
import type { Context } from "@/lib/server/core/context";

/** A reason may mention any account of its operation, so its readers need access to them all. */
export function reasonFor(readers: AccountScope, { accounts, reason }: Isolation): string | null {
  return covers(readers, fromJson(accountScope, accounts)) ? reason : null;
}

/** Adds the reason and the rule of each isolation whose receipt this person may read. */
export async function withReasons<Shown extends Device>(
  { db, actor }: Pick<Context, "db" | "actor">,
  devices: Shown[],
): Promise<Shown[]> {
  if (!can(actor, "operations:read")) return devices;
  const isolated = devices.filter(({ isolationRecord }) => isolationRecord !== null);
  const byAccount = new Map<string, Map<string, Isolation>>();
  for (const account of new Set(isolated.map((device) => device.account))) {
    const ids = isolated.filter((device) => device.account === account).map(({ id }) => id);
    byAccount.set(account, await latestIsolations(db, account, ids));
  }
  const operationIds = isolated.flatMap(
    ({ isolationRecord }) => isolationRecord?.operationId ?? [],
  );
  const rules = await rulesOfOperations(db, actor.scope, operationIds);
  return devices.map((device) => {
    const record = device.isolationRecord;
    const isolation = byAccount.get(device.account)?.get(device.id);
    if (!record || isolation?.operationId !== record.operationId) return device;
    const reason = reasonFor(actor.scope, isolation);
    const rule = rules.get(record.operationId);
    return { ...device, isolationRecord: { ...record, reason, rule } };
  });
}
