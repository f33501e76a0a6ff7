// A valid input for each route of sweeps and watchlists.
import { expect } from "vitest";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import type { Input } from "./records";

/** The CVE is that of the first account's missing patch, so the list has a hit. */
export async function watchlistInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const indicators = [{ type: "cve", value: "CVE-2099-7001" }];
  const list = { name: "Inside watchlist", indicators, accounts: [parapet.accounts[0].accountId] };
  async function added(name: string): Promise<Input> {
    const { status, json } = await admin("/watchlists", { body: { ...list, name } });
    expect(status).toBe(201);
    return { params: { id: json.id } };
  }
  const kept = await added("Inside watchlist, kept");
  return {
    "POST /indicators/extract": { body: "It calls relay[.]example" },
    // With no account named, an outsider is answered too, and must be shown no hit.
    "POST /indicators/sweep": { body: JSON.stringify({ indicators }) },
    "POST /watchlists": { body: list },
    "GET /watchlists/{id}": kept,
    "GET /watchlists/{id}/hits": kept,
    "GET /watchlists/{id}/summary": kept,
    "PATCH /watchlists/{id}": { ...kept, body: { name: "Inside watchlist, changed" } },
    "DELETE /watchlists/{id}": await added("Inside watchlist, spare"),
  };
}
