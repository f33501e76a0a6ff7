import { vi } from "vitest";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import type { Input } from "./records";

export async function reportInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const account = parapet.accounts[0].accountId;
  const contacts = [{ name: "Inside", email: "inside@north.example", receivesReports: true }];
  await admin(`/accounts/${account}/profile`, { method: "PATCH", body: { contacts } });
  const made = async (month: string) => {
    const { id } = (await admin(`/accounts/${account}/reports`, { body: { month } })).json;
    const state = async () => (await admin(`/accounts/${account}/reports/${id}`)).json.state;
    await vi.waitUntil(async () => (await state()) === "ready", 30_000);
    return { params: { account, id } };
  };
  const [report, spare] = [await made("2026-01"), await made("2026-02")];
  return {
    "POST /accounts/{account}/reports": { params: { account }, body: { month: "2026-03" } },
    "POST /reports": { body: { month: "2026-01", accounts: [account] } },
    "GET /accounts/{account}/reports/{id}": report,
    "GET /accounts/{account}/reports/{id}/pdf": report,
    "POST /accounts/{account}/reports/{id}/retry": report,
    "POST /accounts/{account}/reports/{id}/send": { ...report, body: {} },
    "DELETE /accounts/{account}/reports/{id}": spare,
    "POST /reports/send/preview": { body: { reports: [report.params] } },
    "POST /reports/send": { body: { reports: [report.params] } },
  };
}
