import { apiClient } from "@/testing/api-client";
import { infected } from "@/testing/containment";
import { expectAccessible } from "./axe";
import { openWhenRead } from "./devices-screen";
import { expect, harbour, inPanel, northmill, ref, signIn, test } from "./fixtures";
import { details, link } from "./operations-screen";
import {
  button,
  closeAs,
  dialog,
  field,
  fromIncidentMenu,
  mainAlert,
  row,
  timeline,
  toasts,
} from "./screen";

const md5 = "0cc175b9c0f1b6a831c399e269772661";
const noise = { summary: "Updater", rule: "Unsigned", threatScore: 2, threatDetails: { md5 } };
const now = () => ({ timestamp: new Date().toISOString() });

test("one rule ends a false positive, and another contains an attack and is taken back", async ({
  page,
  start,
}) => {
  test.slow();
  const ids: Record<string, string> = {};
  const parapet = await start({
    secondAccount: true,
    at: inPanel("real"),
    incidents: [
      { ...noise, id: "real" },
      { ...noise, id: "a" },
      { ...noise, id: "b" },
      { ...noise, id: "critical", threatScore: 10 },
      { ...noise, id: "abroad", account: harbour },
    ],
    before: async (upstream) => {
      ids.laptop = (await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 })).id;
      ids.server = (await upstream.addDevice({ host_name: "SRV-FILE-01", type: 3 })).id;
      ids.later = (await upstream.addDevice({ host_name: "SRV-FILE-02", type: 3 })).id;
    },
  });
  const api = apiClient(parapet, parapet.tokens.admin);
  const { upstream, url } = parapet;
  const named = "the rule “Night watch”";

  await test.step("an analyst makes a rule of the false positive, which closes the next one", async () => {
    await closeAs(page, "True positive");
    await expect(toasts(page)).toContainText("Closed");
    await page.goto(url + inPanel("a"));
    await fromIncidentMenu(page, "Close all like this, and from now on…");

    const search = field(page, "When an incident matches");
    const total = (name: string) => page.getByRole("group", { name, exact: true });
    const switchOn = button(page, "Save and switch on");
    await expect(search).toHaveValue(`rule:Unsigned hash:${md5}`);
    await expect(page.getByRole("checkbox", { name: "Harbour" })).not.toBeChecked();
    await expect(button(page, "Contain")).toBeDisabled();
    await expect(total("Closed")).toContainText("3of 4 matches");
    await expect(total("Hidden a real threat")).toContainText("1of 1 that people judged");
    await expect(switchOn).toBeDisabled();
    await expectAccessible(page);

    const acknowledgement = page.getByRole("checkbox", { name: "I have checked it" });
    await acknowledgement.check();
    await search.fill("severity:dire");
    await search.press("Enter");
    await expect(mainAlert(page)).toContainText("dire");
    await expect(total("Closed")).toBeHidden();
    await expect(switchOn).toBeDisabled();

    await search.fill("rule:Unsigned Updater");
    await search.press("Enter");
    await expect(acknowledgement).not.toBeChecked();
    await acknowledgement.check();
    await switchOn.click();
    await expect(mainAlert(page)).toHaveText("The reason is empty.");
    await field(page, "Why").fill("Its maker will sign it in February.");
    await expect(
      page.getByRole("checkbox", { name: "Also close the 2 that are open now" }),
    ).toBeChecked();
    await switchOn.click();
    await dialog(page).getByRole("button", { name: "Close 2 incidents as false positive" }).click();
    await expect(toasts(page)).toContainText("2 confirmed");
    await expect(page).toHaveURL(/\/rules\/[\da-f-]+$/);

    await upstream.addIncident({ ...noise, id: "next" });
    await expect.poll(() => upstream.statusOf(ref("next"))).toBe("closed");
    const open = (await upstream.incidents()).filter(({ status }) => status !== "closed");
    expect(open.map(({ id }) => id).sort()).toEqual(["abroad", "critical"]);
  });

  await test.step("someone else renames the rule while it is being edited", async () => {
    const { pathname } = new URL(page.url());
    await page.goto(`${url}${pathname}/edit`);
    await field(page, "Why").fill("Ticket 88102.");
    const rule = `${url}/api/v1${pathname}`;
    const data = { name: "Print agent", acknowledge: true };
    await expect(await page.request.patch(rule, { headers: { Origin: url }, data })).toBeOK();
    await page.getByRole("checkbox", { name: "I have checked it" }).check();
    await button(page, "Save and keep on").click();
    await expect(mainAlert(page)).toContainText("someone changed this rule");
    await expect(field(page, "Name")).toHaveValue("Print agent");
    await field(page, "Name").press("Enter");
    await expect(page).toHaveURL(url + pathname);
    expect(await (await page.request.get(rule)).json()).toMatchObject({
      name: "Print agent",
      reason: "Ticket 88102.",
      mode: "on",
    });
  });

  await test.step("an admin’s rule isolates a laptop, and asks about a server", async () => {
    await page.goto("about:blank");
    await signIn(page, url, "admin");
    await openWhenRead(page, parapet, `/settings/accounts/${northmill}`);
    await page.getByLabel("Let rules isolate workstations and laptops").check();
    await button(page, "Save").click();
    await expect(page.getByText("The profile is saved")).toBeVisible();

    await link(page, "Rules").click();
    await page.getByText("Starting points").click();
    await expect(link(page, /^Set up…/)).toHaveCount(3);
    const rule = {
      name: "Night watch",
      q: "Ransomware",
      accounts: "all",
      reason: "Nobody is awake",
    };
    const { json } = await api("/rules", { body: { ...rule, action: { kind: "contain" } } });
    await page.goto(`${url}/rules/${json.id}`);
    await button(page, "On").click();
    await button(page, "Switch on").click();
    await expect(button(page, "On")).toHaveAttribute("aria-pressed", "true");

    await upstream.addIncident(infected(ids.laptop ?? "", "FIN-LT-014", now()));
    await upstream.addIncident(infected(ids.server ?? "", "SRV-FILE-01", now()));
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
  });

  await test.step("its work is taken back", async () => {
    await button(page, "Take back…").click();
    await expect(dialog(page)).toContainText("1 device is still isolated.");
    await expectAccessible(page);
    await button(page, "Review and release…").click();
    await dialog(page).getByRole("textbox", { name: "Reason" }).fill("It was an exercise");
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
  });

  await test.step("its request grows while the admin is reading it", async () => {
    await row(page, "SRV-FILE-01").click();
    await link(page, "Open the receipt").click();
    await button(page, "Approve…").click();
    await upstream.addIncident(infected(ids.later ?? "", "SRV-FILE-02", now()));
    await expect(page.getByRole("main", { includeHidden: true })).toContainText("SRV-FILE-02");
    await expect(dialog(page)).not.toContainText("SRV-FILE-02");
    await button(page, "Approve and send").click();
    await expect(dialog(page).getByRole("alert")).toContainText("Nothing was sent");
    await expect(dialog(page)).toContainText("SRV-FILE-01, SRV-FILE-02");
    await button(page, "Approve and send").click();
    await expect(dialog(page)).toBeHidden();
  });

  await test.step("all rules are paused, and resumed", async () => {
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
});
