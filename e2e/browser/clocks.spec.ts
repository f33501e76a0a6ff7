import { MINUTE, toIso } from "@/lib/model/time/time";
import { expect, northmill, test } from "./fixtures";
import { button, choose, closeAs, exported, panel, row, rows, search } from "./screen";

test("an incident is listed as overdue until it is acknowledged, and then says who did what", async ({
  page,
  start,
}) => {
  const { upstream, url, tokens } = await start({
    incidents: [{ summary: "From before", threatScore: 10, timestamp: "2026-01-05T09:00:00Z" }],
  });
  const profile = await fetch(`${url}/api/v1/accounts/${northmill}/profile`, {
    method: "PATCH",
    headers: { Authorization: `Bearer ${tokens.admin}`, "Content-Type": "application/json" },
    body: JSON.stringify({ targets: { critical: { acknowledgeMinutes: 2 } } }),
  });
  expect(profile.status).toBe(200);
  await expect(row(page, "From before")).toBeVisible();
  await choose(page, "View: Open, worst first", "Overdue");
  await expect(rows(page)).toHaveCount(0);

  const timestamp = toIso(Date.now() - 2 * MINUTE + 7_000);
  await upstream.addIncident({ summary: "Ransomware", threatScore: 10, timestamp });

  await expect(row(page, "Ransomware")).toContainText(/\d s late/, { timeout: 20_000 });
  await row(page, "Ransomware").click();
  const clocks = panel(page).getByRole("list", { name: "Clocks" });
  await expect(clocks).toHaveText(/^Acknowledge by .* late$/);

  await button(page, "Assign to me").click();
  await expect(clocks).toHaveText(/^Acknowledged .* by analyst@corp.exampleClose by .* in 3 h$/);

  await closeAs(page, "True positive");
  await search(page, "closedBy:me");
  await expect(rows(page)).toHaveText([/Ransomware/]);
  await expect
    .poll(() => exported(page))
    .toMatchObject([{ closedBy: "analyst@corp.example", dueAt: "" }]);
});
