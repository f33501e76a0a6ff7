import { writes } from "@/testing/operations";
import { expectAccessible } from "./axe";
import { expect, inPanel, test } from "./fixtures";
import { details, field, link, md5, ransomware } from "./operations-screen";
import { button, dialog, panel, row, timeline, toasts, fromIncidentMenu } from "./screen";

const onIncident = { incidents: [ransomware], at: inPanel("a") };

test("a recommended action warns, acts once on a double click, and is followed to its end", async ({
  page,
  start,
}) => {
  const parapet = await start(onIncident);
  const { upstream } = parapet;
  await upstream.setQuirks({ holdActions: true });

  await button(page, "Delete file…").click();
  await expect(dialog(page)).toContainText("This cannot be undone.");
  await expect(dialog(page)).toContainText(new RegExp(`FIN-LT-014.*${md5}`));
  await expect(dialog(page)).not.toContainText("wait for an admin");
  await field(page, "Reason").fill("Known ransomware");
  await expectAccessible(page);
  await button(page, "Delete file on FIN-LT-014").dblclick();

  const entry = timeline(page).getByRole("listitem").filter({ hasText: "Delete file" });
  // As a list, which waits for one entry: the action may be read before its receipt names it.
  await expect(entry).toHaveText([/In progress/]);
  await expect(entry).toContainText("Requested by analyst@corp.example");
  await expect(timeline(page)).toContainText("Known ransomware");
  const { id } = (await upstream.actions())[0]!;

  await upstream.finishAction(id, "queuedForReview");
  await expect(entry).toContainText("Unknown (queuedForReview)");
  await upstream.finishAction(id, "failed", "The file is locked");
  await expect(entry).toContainText("The file is locked");
  await entry.getByText("Details").click();
  await expect(entry.getByRole("list", { name: "History" })).toContainText(/In progress.*Failed/);
  expect(await writes(parapet)).toHaveLength(1);

  await entry.getByRole("link", { name: "Receipt" }).click();
  await expect(page.getByRole("region", { name: "The action at the vendor" })).toContainText(
    "locked",
  );
});

test("the form refuses bad parameters, keeps them, and acts once when an answer is lost", async ({
  page,
  start,
}) => {
  const parapet = await start({
    ...onIncident,
    before: async (upstream) => {
      await upstream.addDevice({ host_name: "FILES01", ip_address: "10.20.4.7" });
    },
  });
  await fromIncidentMenu(page, "New action…");
  const command = dialog(page).getByRole("combobox", { name: "Command" });

  await command.selectOption("Stop process");
  await field(page, "MD5").fill("abc");
  await button(page, "Stop process").click();
  await expect(field(page, "MD5")).toHaveAccessibleDescription(/is not an MD5 hash/);

  await command.selectOption("Block connection");
  await field(page, "Source address").fill("2001:db8::1");
  await field(page, "Source port").fill("70000");
  await button(page, "Block connection").click();
  await expect(field(page, "Source port")).toBeFocused();
  await expect(dialog(page).getByRole("alert")).toHaveText(
    "Source port is not a port from 1 to 65535.",
  );
  await expectAccessible(page);

  await command.selectOption("Block address");
  await field(page, "Address").fill("0.0.0.0");
  await expect(dialog(page)).toContainText("may take it to mean every address");
  await field(page, "Address").fill("10.20.4.7");
  await expect(dialog(page)).toContainText("10.20.4.7 is the address of your own FILES01");
  await field(page, "Address").fill("203[.]0[.]113[.]9");
  await field(page, "Reason").fill("Beacon");
  await expect(page.getByRole("region", { name: "What will be sent" })).toContainText(
    "203.0.113.9",
  );
  await page.route("**/incidents/a/actions", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(page, "Block address 203.0.113.9").click();
  await expect(dialog(page).getByRole("alert")).toContainText("Parapet cannot be reached");
  await expect(field(page, "Reason")).toHaveValue("Beacon");
  await button(page, "Block address 203.0.113.9").click();

  await expect(timeline(page)).toContainText("Block address 203.0.113.9 Performed");
  await expect(toasts(page)).toContainText("Done");
  expect(await writes(parapet)).toMatchObject([
    { body: { parameters: { address: "203.0.113.9" } } },
  ]);
});

test("an action that timed out is shown as unknown, and offers no retry", async ({
  page,
  start,
}) => {
  const parapet = await start({ ...onIncident, env: { PARAPET_UPSTREAM_TIMEOUT_MS: "1000" } });
  await parapet.upstream.setFault("hang", { method: "POST", path: "actions" });

  await button(page, "Delete file…").click();
  await button(page, "Delete file on FIN-LT-014").click();

  await expect(timeline(page)).toContainText("It may or may not have been done.");
  await expect(toasts(page)).toContainText("Outcome unknown");
  await toasts(page).getByRole("link", { name: "Receipt" }).click();
  await expect(page.getByRole("list", { name: "Targets" })).toContainText("Unknown");
  await expect(button(page, "Retry failed…")).toHaveCount(0);
  expect(await writes(parapet)).toHaveLength(1);
});

test("a viewer is told why they cannot act, and the stale notice clears by itself", async ({
  page,
  start,
}) => {
  const { upstream } = await start({ incidents: [ransomware], as: "viewer" });
  await upstream.setFault("down");
  await row(page, "Ransomware").click();
  await expect(button(page, "Isolate…")).toBeDisabled();
  await expect(panel(page)).toContainText("The Viewer role cannot request actions.");
  await expect(panel(page)).toContainText("This is a saved copy");

  await upstream.clearFaults();

  await expect(panel(page)).not.toContainText("This is a saved copy");
});

test("an address is blocked on the account, listed beside others' actions, and unblocked", async ({
  page,
  start,
}) => {
  const parapet = await start({
    as: "responder",
    at: "/operations/actions",
    before: (upstream) =>
      upstream.addAction({
        command: "blockAddress",
        parameters: { address: "198.51.100.7" },
        status: "performed",
      }),
  });
  await row(page, "198.51.100.7").click();
  await expect(details(page)).toContainText("None: it was on the whole account");
  await expectAccessible(page);

  await button(page, "New action…").click();
  await field(page, "Address").fill("2001:db8::7");
  await button(page, "Block address 2001:db8::7").click();
  await expect(toasts(page)).toContainText("Done");

  await link(page, "Blocked addresses").click();
  await expect(page).toHaveURL(/\/operations\/blocked-addresses$/);
  await row(page, "2001:db8::7").click();
  await expect(details(page)).toContainText("responder@corp.example");
  await button(page, "Unblock…").click();
  await button(page, "Unblock address 2001:db8::7").click();

  await expect(page.getByRole("heading", { name: "not listed as blocked" })).toBeVisible();
  await expect(page.getByText("1 blocked address")).toBeVisible();
  expect(await writes(parapet)).toMatchObject([
    { body: { command: "blockAddress" } },
    { body: { command: "unblockAddress", parameters: { address: "2001:db8::7" } } },
  ]);
});
