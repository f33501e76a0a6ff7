import { apiClient } from "@/testing/api-client";
import { infected } from "@/testing/containment";
import { expectAccessible } from "./axe";
import { openWhenRead } from "./devices-screen";
import { expect, northmill, test } from "./fixtures";
import { details, field, link } from "./operations-screen";
import { button, dialog, row, timeline } from "./screen";

test("a rule isolates a laptop and asks about a server, is taken back, and is paused", async ({
  page,
  start,
}) => {
  const ids: Record<string, string> = {};
  const parapet = await start({
    as: "admin",
    before: async (upstream) => {
      ids.laptop = (await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 })).id;
      ids.server = (await upstream.addDevice({ host_name: "SRV-FILE-01", type: 3 })).id;
      ids.later = (await upstream.addDevice({ host_name: "SRV-FILE-02", type: 3 })).id;
    },
  });
  const api = apiClient(parapet, parapet.tokens.admin);
  const named = "the rule “Night watch”";

  await openWhenRead(page, parapet, `/settings/accounts/${northmill}`);
  await page.getByLabel("Let rules isolate workstations and laptops").check();
  await button(page, "Save").click();
  await expect(page.getByText("The profile is saved")).toBeVisible();

  await link(page, "Rules").click();
  await expect(link(page, /^Set up…/)).toHaveCount(3);
  const rule = { name: "Night watch", q: "Ransomware", accounts: "all", reason: "Nobody is awake" };
  const { json } = await api("/rules", { body: { ...rule, action: { kind: "contain" } } });
  await page.goto(`${parapet.url}/rules/${json.id}`);
  await button(page, "On").click();
  await button(page, "Switch on").click();
  await expect(button(page, "On")).toHaveAttribute("aria-pressed", "true");

  const now = { timestamp: new Date().toISOString() };
  await parapet.upstream.addIncident(infected(ids.laptop ?? "", "FIN-LT-014", now));
  await parapet.upstream.addIncident(infected(ids.server ?? "", "SRV-FILE-01", now));
  await expect
    .poll(async () => (await api(`/rules/${json.id}/hits?q=outcome:done,waiting`)).json.total)
    .toBe(2);
  await page.reload();
  await expect(row(page, "SRV-FILE-01")).toContainText("Waiting");
  await expect(row(page, "FIN-LT-014")).toContainText("Done");
  await row(page, "FIN-LT-014").click();
  await link(page, "Open the receipt").click();
  await expect(page.getByRole("region", { name: "Record" })).toContainText(
    "The rule “Night watch”",
  );
  await details(page).getByRole("link", { name: "Ransomware" }).click();
  await timeline(page).getByRole("link", { name: named, exact: true }).click();

  await button(page, "Take back…").click();
  await expect(dialog(page)).toContainText("1 device is still isolated.");
  await expectAccessible(page);
  await button(page, "Review and release…").click();
  await field(page, "Reason").fill("It was an exercise");
  await button(page, "Release 1 device").click();
  await expect
    .poll(async () => (await api("/operations?q=kind:release")).json.items)
    .toMatchObject([
      {
        requestedBy: "admin@corp.example",
        state: "finished",
        targets: [{ label: "FIN-LT-014" }],
      },
    ]);

  // The request grows while an admin is reading it.
  await row(page, "SRV-FILE-01").click();
  await link(page, "Open the receipt").click();
  await button(page, "Approve…").click();
  await parapet.upstream.addIncident(infected(ids.later ?? "", "SRV-FILE-02", now));
  await expect(page.getByRole("main", { includeHidden: true })).toContainText("SRV-FILE-02");
  await expect(dialog(page)).not.toContainText("SRV-FILE-02");
  await button(page, "Approve and send").click();
  await expect(dialog(page).getByRole("alert")).toContainText("Nothing was sent");
  await expect(dialog(page)).toContainText("SRV-FILE-01, SRV-FILE-02");
  await button(page, "Approve and send").click();
  await expect(dialog(page)).toBeHidden();

  await link(page, "Rules").click();
  await button(page, "Pause all rules").click();
  await link(page, "Events").click();
  await expect(page.getByRole("banner")).toContainText("All rules are paused.");
  await link(page, "See the rules").click();
  await expectAccessible(page);
  await button(page, "Resume…").click();
  await button(page, "Resume all rules").click();
  await expect(page.getByRole("banner")).not.toContainText("paused");
});
