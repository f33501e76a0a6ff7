// One record of each kind in the first account, and a valid input for each route that needs one.
import { expect } from "vitest";
import type { Route } from "@/lib/api/route";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";

interface Input {
  params?: Record<string, string>;
  body?: object;
}

export async function recordsIn(parapet: RunningConsole) {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const [first] = parapet.accounts;
  const incident = await parapet.upstream.addIncident({
    summary: "Only for insiders",
    rule: "Inside rule",
  });
  const incidentPath = `/accounts/${incident.account}/incidents/${incident.id}`;
  expect(
    (await admin(`${incidentPath}/comments`, { body: { text: "Inside comment" } })).status,
  ).toBe(200);

  const onIncident = { params: { ...incident } };
  const inputs: Record<string, Input> = {
    "GET /accounts/{account}/incidents/{id}": onIncident,
    "PATCH /accounts/{account}/incidents/{id}": { ...onIncident, body: { status: "viewed" } },
    "POST /accounts/{account}/incidents/{id}/comments": { ...onIncident, body: { text: "Noted" } },
    "POST /connections": {
      body: {
        name: "Third",
        url: parapet.upstreamUrl,
        accountId: "ACC-3",
        accessId: first.accessId,
        accessPassword: first.accessPassword,
        apiKey: first.apiKey,
      },
    },
  };

  function inputFor({ method, path, body }: Route): Input {
    const input = inputs[`${method} ${path}`];
    if (!input && (body || path.includes("{")))
      throw new Error(`Add an input for ${method} ${path}`);
    return input ?? {};
  }

  return {
    account: first.accountId,
    /** Text that only someone who may reach the account can have seen. */
    markers: [incident.id, first.name, "Only for insiders", "Inside rule", "Inside comment"],
    inputFor,
    namesAccount: (route: Route) => Object.keys(inputFor(route)).length > 0,
  };
}

export type Records = Awaited<ReturnType<typeof recordsIn>>;
