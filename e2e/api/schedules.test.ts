import { expect, onTestFinished, test } from "vitest";
import { apiClient } from "@/testing/api-client";
import { startConsole } from "@/testing/console";

test("a run that falls in a restart happens once, and another restart does not repeat it", async () => {
  const parapet = await startConsole({ before: (upstream) => upstream.addDevices(3) });
  onTestFinished(parapet.stop);
  const api = apiClient(parapet, parapet.tokens.admin);
  await expect
    .poll(async () => (await api("/devices")).json)
    .toMatchObject({ total: 3, incomplete: [] });
  const at = new Date(Date.now() + 5_000);
  const { json } = await api("/schedules", {
    body: { name: "Once", kind: "scan", q: "", at: at.toISOString(), timeZone: "UTC" },
  });
  const runs = async () => (await api(`/schedules/${json.id}`)).json.runs;

  await parapet.crash(() => expect.poll(() => Date.now()).toBeGreaterThan(at.getTime()));
  await expect.poll(runs).toMatchObject([{ outcome: "started", tasks: [{}] }]);
  await parapet.crash();

  expect((await api("/schedules")).json.items).toMatchObject([
    { nextRuns: [], runs: [{ outcome: "started" }] },
  ]);
  expect(await parapet.upstream.scans()).toHaveLength(1);
});
