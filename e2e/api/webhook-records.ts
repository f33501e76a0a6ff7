// A valid input for each route of the webhooks.
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { startReceiver } from "@/testing/receiver";
import type { Input } from "./records";

export async function webhookInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const { url } = await startReceiver();
  // The name of one that is for all accounts shows to anyone who may own a rule.
  const accounts = [parapet.accounts[0].accountId];
  const body = { name: "Inside task hook", format: "json", url, events: ["syncStopped"], accounts };
  const added = async () => ({ params: { id: (await admin("/webhooks", { body })).json.id } });
  const kept = await added();
  return {
    "POST /webhooks": { body },
    "PATCH /webhooks/{id}": { ...kept, body: { name: "Inside task channel" } },
    "POST /webhooks/{id}/test": kept,
    "DELETE /webhooks/{id}": await added(),
  };
}
