// A valid input for each route of the rules.
import { expect, vi } from "vitest";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { unlinked } from "@/testing/operations";
import type { Input } from "./records";

export async function ruleInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const account = parapet.accounts[0].accountId;
  const effect = {
    q: 'type:"Inside rule, everyday"',
    accounts: [account],
    action: { kind: "close", disposition: "falsePositive" },
  };
  const rule = { ...effect, name: "Inside automation", reason: "Inside reason" };
  async function added(name: string): Promise<Input> {
    const { status, json } = await admin("/rules", { body: { ...rule, name } });
    expect(status).toBe(201);
    return { params: { id: json.id } };
  }
  const kept = await added("Inside automation, kept");
  const { id } = await parapet.upstream.addIncident({
    ...unlinked,
    summary: "Only for insiders, and a hit",
    type: "Inside rule, everyday",
    threatScore: 2,
  });
  // Reading it stores it, so no poll has to be waited for.
  await admin(`/accounts/${account}/incidents/${id}`);
  const hits = `/rules/${kept.params?.id}/hits`;
  await vi.waitUntil(async () => (await admin(hits)).json.total > 0, 30_000);
  return {
    "POST /rules": { body: rule },
    "POST /rules/preview": { body: effect },
    "POST /rules/open-matches": { body: effect },
    "GET /rules/{id}": kept,
    "GET /rules/{id}/hits": kept,
    "GET /rules/{id}/undo": kept,
    "PATCH /rules/{id}": { ...kept, body: { reason: "Inside reason, changed" } },
    "DELETE /rules/{id}": await added("Inside automation, spare"),
    "PATCH /automation": { body: { devicesInAll: 24 } },
  };
}
