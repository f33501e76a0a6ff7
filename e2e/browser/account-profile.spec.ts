import { apiClient } from "@/testing/api-client";
import { expectAccessible } from "./axe";
import { actOnAll, isolatedHosts, listed, named, openDevices } from "./device-dialogs";
import { expect, harbour, northmill, openAs, test } from "./fixtures";
import { button, dialog, field, row, toasts } from "./screen";

const profile = `/accounts/${northmill}/profile`;

test("an admin edits a profile while another does, and applies targets to all", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "admin",
    secondAccount: true,
    before: async (upstream) => void (await upstream.addDevice(named("TILL-1"))),
  });
  const api = apiClient(parapet, parapet.tokens.admin);
  await openDevices(page, parapet, "/settings/accounts");
  await page.getByRole("link", { name: "Northmill" }).click();

  for (const name of ["Mistake", "On call"]) {
    await button(page, "Add a contact").click();
    await field(page, "Name").last().fill(name);
  }
  await button(page, "Remove").first().click();
  await field(page, "E-mail").fill("oncall");
  await field(page, "Notes").fill("Ring first");
  await field(page, "Device search").fill("host:TILL-*");
  await expect(page.getByText("1 device matches now: TILL-1.")).toBeVisible();
  await field(page, "Time zone").fill("BST");
  await field(page, "Count only business hours toward the targets").check();
  await button(page, "Fri").click();
  await button(page, "Save").click();
  await expect(field(page, "E-mail")).toHaveAccessibleDescription("This is not an e-mail address.");
  await expect(field(page, "Time zone")).toHaveAccessibleDescription(/Use Europe\/London/);
  await expectAccessible(page);

  const [question] = await Promise.all([
    page.waitForEvent("dialog").then((asked) => asked.dismiss().then(() => asked.message())),
    page.getByRole("link", { name: "Accounts" }).last().click(),
  ]);
  expect(question).toBe("Discard your unsaved changes?");

  await field(page, "E-mail").fill("oncall@corp.example");
  await field(page, "Time zone").fill("Europe/London");
  const theirs = { notes: "Theirs", targets: { low: { closeMinutes: 90 } } };
  await api(profile, { method: "PATCH", body: theirs });
  await button(page, "Save").click();
  await expect(page.getByText("Nothing was saved: someone else changed the notes")).toBeVisible();
  await expect(field(page, "Low: close within")).toHaveValue("1 h 30 min");
  await button(page, "Save").click();
  await expect(toasts(page)).toContainText("The profile is saved");
  await expect(page.getByText("No unsaved change")).toBeVisible();
  expect((await api(profile)).json).toMatchObject({
    contacts: [{ name: "On call", email: "oncall@corp.example", phone: null }],
    notes: "Ring first",
    protectedDevices: "host:TILL-*",
    timeZone: "Europe/London",
    businessHours: { days: [1, 2, 3, 4], start: "09:00", end: "17:00" },
    targets: { low: { closeMinutes: 90 } },
  });

  await page.getByRole("link", { name: "Accounts" }).last().click();
  await button(page, "Apply targets…").click();
  await field(page, "Critical: acknowledge within").fill("5 min");
  await button(page, "All").click();
  await button(page, "Apply to 2 accounts").click();
  await expect(page.getByRole("cell", { name: "5 min / 4 h", exact: true })).toHaveCount(2);
});

test("the analyst and the approver see whom to call, and a protected device waits", async ({
  page,
  start,
}) => {
  const parapet = await start({
    secondAccount: true,
    before: async (upstream) => {
      await upstream.addDevice(named("TILL-1"));
      await upstream.addDevice(named("DESK-1", { account: harbour }));
    },
  });
  const patch = (path: string, body: object) =>
    apiClient(parapet, parapet.tokens.admin)(path, { method: "PATCH", body });
  await patch(profile, { protectedDevices: "TILL", contacts: [{ name: "Shop", phone: "555" }] });
  await patch(`/accounts/${harbour}/profile`, { notes: "<b>Closed</b> on Mondays" });
  const contacts = dialog(page).getByRole("region", { name: "Contacts and notes" });
  await openDevices(page, parapet);

  await page.route("**/account-profiles/contacts", (route) => route.abort(), { times: 1 });
  await actOnAll(page, "Isolate…");
  await expect(dialog(page)).toContainText("Could not load the contacts and notes.");
  await button(page, "Try again").click();
  await expect(contacts).toContainText(/Northmill.*Shop 555.*Harbour.*<b>Closed<\/b> on Mondays/);
  await expect(listed(page)).toHaveText([/TILL-1.*Protected/, /DESK-1/]);
  await field(page, "Reason").fill("It is spreading");
  await field(page, "Type 2 to confirm").fill("2");
  await dialog(page)
    .getByText(/^Isolate now the 1 device/)
    .click();
  await button(page, "Isolate 1 now, request 1").click();
  await expect.poll(() => isolatedHosts(parapet, harbour)).toEqual(["DESK-1"]);
  await expect(dialog(page)).toBeHidden();

  await openAs(page, "admin", `${parapet.url}/operations?q=state:awaitingApproval`);
  await row(page, "Isolate 1 device").click();
  await button(page, "Approve…").click();
  await expect(dialog(page)).toContainText("TILL-1: This is a protected device.");
  await expect(contacts).toContainText("Shop 555");
  expect(await isolatedHosts(parapet)).toEqual([]);
});
