import type { Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import { unlinked } from "@/testing/operations";
import { startReceiver } from "@/testing/receiver";
import { expectAccessible } from "./axe";
import { expect, northmill, test } from "./fixtures";
import { button, dialog, exported, facet, row, rows } from "./screen";

/** A headless browser has no screen to show notifications on, so this stands in for the system's. */
function catchNotifications() {
  class Caught extends EventTarget {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(title: string) {
      super();
      Object.assign(window, { latest: this });
      console.info(`Shown: ${title}`);
    }
    close() {}
  }
  Object.assign(window, { Notification: Caught });
  Object.defineProperty(document, "visibilityState", { value: "hidden" });
}

const field = (page: Page, name: string) => dialog(page).getByLabel(name, { exact: true });

test("an admin adds a webhook and opts in, and a critical incident reaches both, once", async ({
  page,
  context,
  start,
}) => {
  const receiver = await startReceiver();
  const shown: string[] = [];
  await context.addInitScript(catchNotifications);
  context.on("console", (line) => shown.push(...(line.text().match(/(?<=^Shown: ).*/) ?? [])));
  const { upstream, url } = await start({
    as: "admin",
    secondAccount: true,
    incidents: [{ summary: "Backlog", threatScore: 10 }],
    at: "/settings/notifications",
  });
  await expect(page).toHaveTitle("(1) Notifications · Parapet");

  await button(page, "Add destination").click();
  await field(page, "Name").fill("On call");
  await field(page, "Format").selectOption("Signed JSON");
  await field(page, "Address").fill("not an address");
  await dialog(page).getByLabel("All accounts").uncheck();
  await dialog(page).getByLabel("Northmill").check();
  await button(page, "Save destination").click();
  await expect(field(page, "Address")).toHaveAccessibleDescription(/starts with https/);
  await expectAccessible(page);
  await field(page, "Address").fill(receiver.url);
  await button(page, "Save destination").click();
  await expect(dialog(page).getByRole("code")).toHaveText(/^[\w-]{43}$/);
  await button(page, "Done").click();

  const card = page.getByRole("region", { name: "On call" });
  await button(page, "Send a test").click();
  await expect(card).toContainText("Delivered");
  await expect(card).toContainText(`Signed JSON to ${receiver.host}`);
  const isTickedAtOnce = (box: HTMLInputElement) => (box.click(), box.checked);
  expect(await page.getByLabel("Show browser notifications").evaluate(isTickedAtOnce)).toBe(true);
  await expect.poll(() => shown).toEqual(["Notifications are on"]);
  await expectAccessible(page);

  const other = await context.newPage();
  await other.goto(`${url}/audit`);
  const { id } = await upstream.addIncident({
    summary: "Ransomware",
    threatScore: 10,
    ...unlinked,
  });
  for (const tab of [page, other]) await expect(tab).toHaveTitle(/^\(2\) /);
  const announced = "Critical incident: Ransomware";
  await expect.poll(receiver.titles).toEqual(["A test from Parapet", announced]);
  await expect.poll(() => shown).toContain(announced);

  await button(page, "Delete").click();
  await expectAccessible(page);
  await button(page, "Delete destination").click();
  await expect(page.getByText("No destinations yet")).toBeVisible();
  await page.evaluate("latest.dispatchEvent(new Event('click'))");
  await expect(page).toHaveURL(`${url}/incidents/${northmill}/${id}`);
  await expect(page).toHaveTitle("(2) Incident · Parapet");

  // The other tab takes over, and repeats nothing.
  await page.close();
  await upstream.addIncident({ summary: "Worm", threatScore: 9, ...unlinked });
  await expect.poll(() => shown.slice(1)).toEqual([announced, "Critical incident: Worm"]);
  receiver.close();
});

test("the audit says who did what, why and with what outcome", async ({ page, start }) => {
  const parapet = await start({
    as: "admin",
    incidents: [{ id: "7", summary: "Odd login" }],
    at: "/settings",
  });
  const as = (role: "admin" | "analyst" | "viewer") => apiClient(parapet, parapet.tokens[role]);
  const close = { method: "PATCH", body: { status: "closed", comment: "<b>Owner</b> confirmed" } };
  for (const role of ["viewer", "analyst"] as const)
    await as(role)(`/accounts/${northmill}/incidents/7`, close);
  await as("admin")(`/accounts/${northmill}/risk-settings`, {
    method: "PATCH",
    body: { items: [{ factor: "antiTamperDisabled", enabled: false }] },
  });
  const panel = page.getByRole("region", { name: "Audit record", exact: true });

  await page.getByRole("link", { name: "Audit" }).click();
  await expect(row(page, "Sign-in")).toContainText("admin@corp.example");
  await row(page, "Risk settings changed").click();
  await expect(panel.getByRole("table", { name: "Changes" }).getByRole("cell")).toHaveText([
    "Yes",
    "No",
  ]);
  await page.keyboard.press("j");
  await expect(panel.getByRole("region", { name: "Reason" })).toContainText(
    "<b>Owner</b> confirmed",
  );
  await expect(panel).toContainText("Odd login");
  await expect(panel.getByRole("link", { name: "Open the incident" })).toHaveAttribute(
    "href",
    `/incidents/${northmill}/7`,
  );
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await facet(page, "Outcome").click();
  await page.getByRole("menuitemcheckbox", { name: "Refused" }).click();
  await page.keyboard.press("Escape");
  await expect(rows(page)).toHaveCount(1);
  expect(await exported(page)).toMatchObject([
    {
      actor: "viewer@corp.example",
      event: "incident.updated",
      address: "127.0.0.1",
      outcome: "refused",
    },
  ]);
});
