import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";
import { unlinked } from "@/testing/operations";
import { workbook } from "@/testing/workbook";

const MB = 1024 * 1024;
let parapet: RunningConsole;
let api: ReturnType<typeof apiClient>;

beforeAll(async () => {
  parapet = await startConsole();
  api = apiClient(parapet, parapet.tokens.analyst);
});
afterAll(() => parapet.stop());

/** Reading it stores it, so no poll has to be waited for. */
async function detect(threatDetails: Record<string, string>) {
  const { account, id } = await parapet.upstream.addIncident({ ...unlinked, threatDetails });
  await api(`/accounts/${account}/incidents/${id}`);
  return id;
}

test("a workbook's indicators are swept as they come, and then watched", async () => {
  const past = await detect({ url: "https://cdn.relay.example/a.bin" });
  await detect({ dstAddr: "10.9.8.7" });
  const file = workbook({
    Found: [["Value"], ["Relay[.]example"], ["198.51.100.0/25"], ["10.9.8.7"]],
  });

  const { items: indicators } = (await api("/indicators/extract", { body: file })).json;
  const swept = await api("/indicators/sweep", { body: { indicators } });
  const kept = await api("/watchlists", { body: { name: "Relay", indicators, accounts: "all" } });
  const arrived = await detect({ dstAddr: "198.51.100.77" });

  expect(swept.json).toMatchObject({
    items: [{ indicator: "relay.example", subject: { type: "incident", id: past } }],
    summary: { searched: 2, indicatorsHit: 1 },
  });
  expect(kept).toMatchObject({ status: 201, json: { indicatorCount: 2 } });
  const path = `/watchlists/${kept.json.id}`;
  await expect.poll(async () => (await api(path)).json.newHits).toBe(1);
  expect((await api(`${path}/hits?sort=indicator`)).json.items).toMatchObject([
    { indicator: "198.51.100.0/25", subject: { id: arrived } },
    { indicator: "relay.example", subject: { id: past } },
  ]);
});

test("a file that cannot be read is refused with the cause", async () => {
  expect((await api("/indicators/extract", { body: "%PDF-1.7" })).json).toMatchObject({
    status: 400,
    detail: "body: is a PDF, which cannot be read. Copy its text and paste that",
  });
});

test("a body of 10 MB is read to its end", async () => {
  const sweep = JSON.stringify({ indicators: [{ type: "domain", value: "last.example" }] });

  const extracted = await api("/indicators/extract", { body: "last[.]example".padStart(10 * MB) });
  const swept = await api("/indicators/sweep", { body: sweep.padStart(10 * MB) });

  expect(extracted.json.items).toMatchObject([{ value: "last.example" }]);
  expect(swept.json.summary.searched).toBe(1);
});

test.for(["/indicators/extract", "/indicators/sweep", "/watchlists"])(
  "%s refuses a body past 10 MB before it has been sent",
  async (path) => {
    const headers = {
      Authorization: `Bearer ${parapet.tokens.analyst}`,
      "Content-Length": 10 * MB + 1,
    };
    const sending = request(`${parapet.url}/api/v1${path}`, { method: "POST", headers });
    sending.write("{");

    const [response] = await once(sending, "response");
    const answer = JSON.parse(Buffer.concat(await response.toArray()).toString());
    sending.destroy();

    expect(answer).toMatchObject({ status: 413, detail: "The body is past the limit of 10 MB." });
  },
);
