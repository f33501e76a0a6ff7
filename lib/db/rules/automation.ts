import { logState } from "@/lib/db/activity/activity";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { upsert } from "@/lib/db/engine/bulk-writes";
import {
  automationSettings,
  defaultAutomation,
  type AutomationSettings,
} from "@/lib/model/rules/rule";

export async function readAutomation(db: Db): Promise<AutomationSettings & { since: number }> {
  const row = await db.selectFrom("automation").selectAll().executeTakeFirst();
  const settings = row ? fromJson(automationSettings, row.settings) : defaultAutomation;
  return { ...settings, since: row?.since ?? 0 };
}

/** Hold the operations' lock. Resuming passes over what is in the log by then. */
export async function updateAutomation(
  trx: Transaction,
  change: Partial<AutomationSettings>,
): Promise<void> {
  const { since, ...before } = await readAutomation(trx);
  const resumes = before.paused && change.paused === false;
  const row = {
    id: 1,
    settings: JSON.stringify({ ...before, ...change }),
    since: resumes ? (await logState(trx)).head : since,
  };
  await upsert(trx, "automation", [row], { key: ["id"] });
}
