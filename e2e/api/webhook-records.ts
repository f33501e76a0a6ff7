// A valid input for each route of the webhooks.
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { startReceiver } from "@/testing/receiver";
import type { Input } from "./records";

export async function webhookInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const { url } = await startReceiver();
  const body = { name: "Inside task hook", format: "json", url, events: ["syncStopped"] };
  const added = async () => ({ params: { id: (await admin("/webhooks", { body })).json.id } });
  const kept = await added();
  return {
    "POST /webhooks": { body },
    "PATCH /webhooks/{id}": { ...kept, body: { name: "Inside task channel" } },
    "POST /webhooks/{id}/test": kept,
    "DELETE /webhooks/{id}": await added(),
  };
}
