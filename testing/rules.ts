// Rules in process, with an admin, an analyst and incidents that happen at the test's own time.
import { listQuery } from "@/lib/api/list-route";
import { addRule, editRule, previewRule } from "@/lib/api/rules";
import type { ListPage, RecordKey } from "@/lib/model/lists/list";
import type { Hit } from "@/lib/model/rules/hit";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { changeRule, createRule } from "@/lib/server/rules/changes";
import { previewOf } from "@/lib/server/rules/preview";
import { listHits } from "@/lib/server/rules/reads";
import type { InProcess } from "./in-process";
import { test as base } from "./notifications";
import { unlinked } from "./operations";
import { enrolled } from "./people";

export const test = base.extend<{ admin: Context; analyst: Context }>({
  admin: ({ parapet }, use) => enrolled(parapet, "admin", "admin").then(use),
  analyst: ({ parapet }, use) => enrolled(parapet, "analyst", "analyst").then(use),
});

export const closing = { kind: "close", disposition: "falsePositive" };
export const containing = { q: "ransom", action: { kind: "contain" } };
const effect = { q: "updater", accounts: "all", action: closing };

/** By default it is on, and closes what says "updater". */
export function makeRule(context: Context, more: object = {}, idempotencyKey?: string) {
  const input = { name: "Printer noise", reason: "Ticket 88", mode: "on", ...effect, ...more };
  return createRule(context, addRule.body.parse(input), idempotencyKey);
}

export function edit(context: Context, { id }: { id: string }, change: object) {
  return changeRule(context, id, editRule.body.parse(change));
}

export function preview(context: Context, more: object = {}) {
  return previewOf(context, previewRule.body.parse({ ...effect, ...more }));
}

export async function hitsOf(context: Context, { id }: { id: string }) {
  const page = (await listHits(context, id, listQuery.parse({ limit: 500 }))) as ListPage<Hit>;
  return page.items;
}

/** By incident, each hit's outcome and guard. */
export async function outcomesOf(context: Context, rule: { id: string }) {
  const hits = await hitsOf(context, rule);
  return Object.fromEntries(
    hits.map(({ id, outcome, guard }) => [id, guard ? `${outcome} ${guard}` : outcome]),
  );
}

export function happened({ services }: InProcess, ago = 0) {
  const now = services.now();
  return { timestamp: toIso(now - ago), lastUpdateTime: toIso(now) };
}

export function noise(parapet: InProcess, id: string, more: object = {}) {
  const fields = { id, summary: "Updater", threatScore: 2, ...unlinked, ...happened(parapet) };
  return parapet.upstream.addIncident({ ...fields, ...more });
}

/** A critical incident on these devices, which were not stopped. */
export function attack(parapet: InProcess, id: string, on: RecordKey[], more: object = {}) {
  const entities = Object.fromEntries(on.map((device) => [device.id, { type: "endpoint" }]));
  const fields = { summary: "Ransom", threatScore: 10, remediated: false, account: on[0]?.account };
  return noise(parapet, id, { ...fields, entities, ...more });
}
