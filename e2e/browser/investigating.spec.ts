import type { Page } from "@playwright/test";
import type { SimulatorControl } from "@/simulator/control/client";
import { mfaPassword as password } from "@/simulator/mfa/users";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { md5 } from "@/testing/operations";
import { expectAccessible } from "./axe";
import { openWhenRead, section } from "./devices-screen";
import { expect, harbour, inPanel, northmill, test } from "./fixtures";
import { button, panel, rows, timeline, title, toasts, fromIncidentMenu } from "./screen";
import { hold } from "./slow-link";

const login = "passwordless";
const onLaptop = { entities: { pc: { type: "endpoint", name: "FIN-LT-014" } } };
const ransomware = { id: "a", ...onLaptop, user: `CORP\\${login}`, threatDetails: { md5 } };
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

async function addLaptop(upstream: SimulatorControl, events = 1) {
  const laptop = await upstream.addDevice({ device_id: "pc", host_name: "FIN-LT-014" });
  await upstream.addPatch(laptop, { patch_name: "KB5034441", patch_criticality: 201 });
  await upstream.addEvent(laptop, 18, { id: "e-1", rule_name: "Shadow copies deleted" });
  if (events > 1) await upstream.addEvents(laptop, 1, events - 1);
}

async function grantAccess(parapet: RunningConsole) {
  const api = apiClient(parapet, parapet.tokens.admin);
  const grants = `/accounts/${northmill}/mfa/grants`;
  const body = { login, reason: "Lost phone", identityCheck: "callBack", acknowledge: true };
  const { id, activationCode, hours } = (await api(grants, { body })).json;
  const verificationCode = await parapet.upstream.verificationCode(login, activationCode, hours);
  await api(`${grants}/${id}/verify`, { body: { verificationCode, password } });
}

test("an incident's context arrives without moving or delaying it, and its counts lead to their lists", async ({
  page,
  start,
}) => {
  const parapet = await start({
    secondAccount: true,
    before: addLaptop,
    incidents: [
      { ...ransomware, summary: "Ransomware", events: ["e-1"], threatMetadata: [] },
      { summary: "Phishing", user: `${login}@corp.example` },
      { summary: "The same file", account: harbour, threatDetails: { md5 } },
    ],
  });
  await grantAccess(parapet);
  const release = await hold(page, "**/context");
  await openWhenRead(page, parapet, inPanel("a"));
  const context = section(page, "Context");

  await expect(timeline(page)).toContainText("Detected on FIN-LT-014");
  await expect(context).toContainText("Looking up its context");
  const before = await timeline(page).boundingBox();
  release();
  await expect(page.getByRole("group", { name: "Elsewhere" })).toContainText(
    /Forgot-token until .* 1 other incident/,
  );
  expect((await timeline(page).boundingBox())?.y).toBe(before?.y);
  await expect(context).toContainText(/1 critical patch missing.*KB5034441/);
  await expect(context).toContainText("From Parapet’s ledger. Your role may not see who");
  await expect(context.getByRole("link", { name: /^The same file/ })).toContainText("in Harbour");
  await expectAccessible(page);

  await link(page, "Full page").click();
  await expect(panel(page)).toBeHidden();
  await link(page, "1 device").click();
  await expect(rows(page)).toHaveText([/FIN-LT-014/]);
  await page.goBack();
  await link(page, "2 incidents").click();
  await expect(rows(page)).toHaveCount(2);
  await page.goBack();
  await page.getByRole("list", { name: "Its own events" }).getByRole("link").click();
  await expect(page).toHaveURL(/\/events\/.*e-1$/);
});

test("an incident is handed over as Markdown and on paper, with what could not be read", async ({
  page,
  context,
  start,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const summary = "![x](https://evil.example/a.png) <b>";
  const parapet = await start({ before: addLaptop, incidents: [{ ...ransomware, summary }] });
  await page.addInitScript(() => (window.print = () => void (document.title = "Printed")));
  await openWhenRead(page, parapet, inPanel("a"));

  await fromIncidentMenu(page, "Copy as Markdown");
  await expect(toasts(page)).toContainText("Copied: incident report");
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toContain(
    "# Incident report: !\\[x\\] (https[:]//evil[.]example/a[.]png) ‹b›\n",
  );
  expect(markdown).toContain(`<${parapet.url}/incidents/${northmill}/a>`);
  expect(markdown).toContain(`**MD5:** \`${md5}\``);
  expect(markdown).toContain(`[1 critical patch missing](${parapet.url}/patches/all?q=`);

  await page.route("**/context", (route) => route.abort());
  await page.reload();
  await expect(section(page, "Context")).toContainText("Could not load the context");
  await fromIncidentMenu(page, "Print");
  await expect(page).toHaveTitle("Printed");
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  const sheet = page.getByRole("article");
  await expect(sheet.getByRole("heading", { level: 1 })).toHaveText(`Incident report: ${summary}`);
  await expect(sheet).toContainText(/Context\s*Not known.*Timeline.*Detected/);
  await expect(sheet).toHaveCSS("color", "rgb(21, 25, 34)");
  await expect(page.getByRole("main")).toBeHidden();
  await expectAccessible(page);
  await page.emulateMedia({ media: "screen" });
  await expect(title(page)).toHaveText(summary);
});

test("a device's timeline takes in what happens, pages back, and keeps its filter in the URL", async ({
  page,
  start,
}) => {
  const parapet = await start({
    before: (upstream) => addLaptop(upstream, 24),
    incidents: [{ ...ransomware, summary: "Ransomware" }],
  });
  await openWhenRead(page, parapet, `/devices/${northmill}/pc`);
  const entries = timeline(page).getByRole("listitem");
  await expect(entries).toHaveCount(20);
  await button(page, "Show older").click();
  await expect(entries).toHaveCount(25);

  const targets = [{ account: northmill, id: "pc" }];
  const body = {
    kind: "reboot",
    targets,
    reason: "After the patch",
    options: { delayMinutes: 15 },
  };
  await apiClient(parapet, parapet.tokens.analyst)("/operations", { body });
  await expect(entries.first()).toContainText(/Reboot.*Waiting for approval.*After the patch/);
  await expect(entries).toHaveCount(26);
  await expectAccessible(page);

  await button(page, "Scans").click();
  await expect(section(page, "Timeline")).toContainText("No scans on record.");
  await button(page, "Incidents").click();
  await expect(page).toHaveURL(/timeline=incident/);
  await page.reload();
  await expect(entries).toHaveText([/Ransomware/]);
});
