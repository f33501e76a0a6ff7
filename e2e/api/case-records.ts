// A valid input for each route that reads or changes a case as a whole.
import { expect } from "vitest";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import type { Input } from "./records";

export async function caseInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = apiClient(parapet, parapet.tokens.admin);
  const account = parapet.accounts[0].accountId;
  async function incident(more: object = {}): Promise<string> {
    const fields = { summary: "Only for insiders, in a case", threatScore: 2, ...more };
    const { id } = await parapet.upstream.addIncident(fields);
    // Reading it stores it, so no poll has to be waited for.
    await admin(`/accounts/${account}/incidents/${id}`);
    return id;
  }
  async function made(...incidents: string[]): Promise<string> {
    const body = { incidents, title: "Inside case" };
    const { status, json } = await admin(`/accounts/${account}/cases`, { body });
    expect(status).toBe(201);
    return json.id;
  }
  const incidentId = await incident();
  const params = { account, id: await made(await incident(), incidentId) };
  const address = "198.51.100.201";
  const threatDetails = { srcAddr: address, dstAddr: "10.0.0.5" };
  const entities = { firewall: { type: "appliance" } };
  const contained = { account, id: await made(await incident({ threatDetails, entities })) };
  return {
    "POST /accounts/{account}/cases": {
      params: { account },
      body: { incidents: [await incident()] },
    },
    "GET /accounts/{account}/cases/{id}": { params },
    "GET /accounts/{account}/cases/{id}/traffic": { params },
    "PATCH /accounts/{account}/cases/{id}": { params, body: { comment: "Inside comment" } },
    "POST /accounts/{account}/cases/{id}/incidents": {
      params,
      body: { incidents: [await incident()] },
    },
    "DELETE /accounts/{account}/cases/{id}/incidents/{incidentId}": {
      params: { ...params, incidentId },
    },
    "GET /accounts/{account}/cases/{id}/containment": { params },
    "POST /accounts/{account}/cases/{id}/containment": {
      params: contained,
      body: {
        actions: [{ command: "blockAddress", parameters: { address } }],
        reason: "Inside reason",
      },
    },
    "GET /accounts/{account}/cases/{id}/steps": { params },
    "PATCH /accounts/{account}/cases/{id}/steps/{step}": {
      params: { ...params, step: "call" },
      body: { done: true },
    },
    "GET /accounts/{account}/cases/{id}/timeline": { params },
    "GET /accounts/{account}/cases/{id}/report": { params },
    "POST /accounts/{account}/cases/{id}/merge": {
      params,
      body: { case: await made(await incident()) },
    },
  };
}
