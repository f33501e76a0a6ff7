import type { Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import { startMailServer } from "@/testing/mail-server";
import { section } from "./devices-screen";
import { expect, openAs, test } from "./fixtures";
import { confirm } from "./people-screen";
import { button, field, mainAlert, toasts } from "./screen";

async function draft(page: Page, url: string, action: string) {
  await page.goto(`${url}/rules/new?q=Beacon&name=${action}`);
  await field(page, "Why").fill("Nobody is awake");
  await button(page, action).click();
}

async function switchOn(page: Page) {
  await button(page, "Save and switch on").click();
  await page.waitForURL(/\/rules\/(?!new)/);
  return new URL(page.url()).pathname;
}

test("a rule says when it is stopped, has ended, or waits for a second admin", async ({
  page,
  start,
}) => {
  const smtp = await startMailServer();
  const parapet = await start({ at: "/rules", env: smtp.env });
  const { url } = parapet;
  const api = apiClient(parapet, parapet.tokens.admin);
  const main = page.getByRole("main");
  const patch = async (path: string, data: object) =>
    expect(
      await page.request.patch(`${url}/api/v1${path}`, { headers: { Origin: url }, data }),
    ).toBeOK();
  await api("/webhooks", { body: { name: "On call", format: "email", to: ["desk@corp.example"] } });

  await test.step("an assign rule stops when its owner is disabled", async () => {
    await draft(page, url, "Assign");
    await field(page, "To").selectOption("admin@corp.example");
    const path = await switchOn(page);
    await expect(main).toContainText("Assign it to admin@corp.example");
    await page.goto("about:blank");
    const people: { id: string; role: string }[] = (await api("/people")).json.items;
    await api(`/people/${people.find(({ role }) => role === "analyst")?.id}/disable`, {
      method: "POST",
    });
    await parapet.upstream.addIncident({ summary: "Beacon", timestamp: new Date().toISOString() });
    await openAs(page, "admin", url + path);
    await expect(main).toContainText(/It is stopped\..*analyst@corp\.example/);
  });

  await test.step("a notify rule needs a destination, and ends", async () => {
    await draft(page, url, "Notify");
    await expect(field(page, "Destination")).toBeVisible();
    await button(page, "Save and switch on").click();
    await expect(mainAlert(page)).toHaveText("Choose a destination.");
    await field(page, "Destination").selectOption("On call (E-mail)");
    const path = await switchOn(page);
    await expect(main).toContainText("Notify On call");
    // An end in the past is refused, as this one is if the request is slow.
    await expect(() =>
      patch(path, { expiresAt: new Date(Date.now() + 500).toISOString() }),
    ).toPass();
    await expect.poll(async () => (await api(path)).json.ended).toBe(true);
    await page.reload();
    await expect(main).toContainText("To run it again, give it a later end.");
  });

  await test.step("a contain rule only observes until a second admin approves", async () => {
    await parapet.enrol("second@corp.example", "admin");
    await patch("/security", { twoPersonRule: true });
    await draft(page, url, "Contain");
    const path = await switchOn(page);
    await expect(toasts(page)).toContainText("Until it is approved, the rule is observing.");
    await expect(main).toContainText(/Once a second admin approves.*Mode\s*On/);

    await openAs(page, "second", url);
    await section(page, "Needs you")
      .getByRole("link", { name: "Let the rule “Contain” contain" })
      .click();
    await button(page, "Approve").click();
    await confirm(page, "Approve");
    await expect.poll(async () => (await api(path)).json.mode).toBe("on");
  });
  await smtp.close();
});
