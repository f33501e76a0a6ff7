import { apiClient } from "@/testing/api-client";
import { writes } from "@/testing/operations";
import { expectAccessible } from "./axe";
import { expect, inPanel, northmill, ref, openAs, test } from "./fixtures";
import { details, field, link, ransomware, requestAs, targets } from "./operations-screen";
import { button, dialog, row, rows, timeline, toasts } from "./screen";

test("an analyst's isolation waits, and an admin approves it with a note", async ({
  page,
  start,
}) => {
  const parapet = await start({ incidents: [ransomware], at: inPanel("a") });
  await button(page, "Isolate…").click();
  await expect(dialog(page)).toContainText("This will wait for an admin.");
  await field(page, "Reason").fill("It is spreading");
  await button(page, "Isolate FIN-LT-014").click();
  await expect(timeline(page)).toContainText("Isolate FIN-LT-014 Waiting for approval");
  await expect(link(page, "Operations")).toBeVisible();
  await timeline(page).getByRole("link", { name: "Receipt" }).click();
  await expect(details(page)).toContainText("It is your own request, so you cannot approve it.");
  await expect(button(page, "Approve…")).toHaveCount(0);
  expect(await writes(parapet)).toEqual([]);

  await openAs(page, "admin", parapet.url);
  await link(page, "Operations 1 waiting for approval").click();
  await link(page, "1 waiting for approval").click();
  await row(page, "Isolate FIN-LT-014").click();
  await expect(details(page)).toContainText("It is spreading");
  await expectAccessible(page);
  await button(page, "Approve…").click();
  await apiClient(parapet, parapet.tokens.analyst)(`/accounts/${northmill}/incidents/a`, {
    method: "PATCH",
    body: { status: "closed", disposition: "falsePositive" },
  });
  await expect(dialog(page)).toContainText("Its incident has been closed as false positive.");
  await parapet.upstream.clearCalls();
  await expect(dialog(page)).toContainText(/This can be undone.*FIN-LT-014.*It is spreading/);
  await field(page, "Note").fill("It is a laptop");
  await expectAccessible(page);
  await button(page, "Approve and send").dblclick();

  await expect(targets(page)).toContainText("Confirmed");
  await expect(details(page)).toContainText(/Approvedadmin@corp.example.*It is a laptop/);
  await expect(link(page, /waiting for approval/)).toHaveCount(0);
  expect(await writes(parapet)).toMatchObject([{ body: { command: "isolate" } }]);
});

test("on a phone, a request is rejected and another cancelled, and the incident shows both", async ({
  page,
  start,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const parapet = await start({ incidents: [ransomware], as: "admin", at: "/operations/none" });
  await expect(page.getByRole("heading", { name: "There is no such operation" })).toBeVisible();

  const isolation = await requestAs(parapet, "analyst", { command: "isolate", entityId: "pc" });
  await page.goto(`${parapet.url}/operations/${isolation}`);
  await expect(button(page, "Approve…")).toBeInViewport({ ratio: 1 });
  await button(page, "Reject…").click();
  await field(page, "Note").fill("That is the payroll server");
  await expectAccessible(page);
  await button(page, "Reject the request").click();
  await expect(targets(page)).toContainText("Not sent");

  const release = await requestAs(parapet, "analyst", { command: "unIsolate", entityId: "pc" });
  await openAs(page, "analyst", `${parapet.url}/operations/${release}`);
  await button(page, "Cancel…").click();
  await expectAccessible(page);
  await button(page, "Cancel the operation").click();
  await expect(targets(page)).toContainText("Not sent");

  await targets(page).getByRole("link").click();
  await expect(timeline(page)).toContainText(/Rejected.*payroll server.*rejected by admin@/);
  await expect(timeline(page)).toContainText("End isolation on FIN-LT-014 Cancelled");
  expect(await writes(parapet)).toEqual([]);
});

test("a receipt opens on the targets that failed, and only those are retried", async ({
  page,
  start,
}) => {
  const incidents = [
    ...Array.from({ length: 55 }, (_, n) => ({ id: `noise-${n}`, summary: `Noise ${n}` })),
    { id: "locked", summary: "Locked" },
    { id: "lost", summary: "Lost" },
  ];
  const parapet = await start({ incidents });
  const { upstream } = parapet;
  await upstream.setFault("error", { method: "PATCH", path: "locked", status: 409 });
  await upstream.setFault("error", { method: "PATCH", path: "lost", status: 500 });
  await apiClient(parapet, parapet.tokens.analyst)("/operations", {
    body: {
      kind: "setStatus",
      options: { status: "closed", disposition: "falsePositive" },
      targets: incidents.map(({ id }) => ref(id)),
    },
  });
  await link(page, "Operations").click();
  await expect(page).toHaveURL(/operations$/);
  await expect(rows(page)).toContainText(/Partly failed.*1 failed, 1 unknown, 55 confirmed/);

  await rows(page).click();
  await expect(targets(page)).toHaveText([/Locked.*Failed.*409/]);
  await expectAccessible(page);
  await button(page, "Confirmed 55").click();
  await expect(targets(page)).toHaveCount(50);
  await button(page, "Next targets").click();
  await expect(targets(page)).toHaveCount(5);

  await upstream.clearFaults();
  await upstream.clearCalls();
  await button(page, "Retry failed…").click();
  await expectAccessible(page);
  await button(page, "Close 1 incident as false positive").click();
  await expect(toasts(page)).toContainText("Done");
  await expect(button(page, "Retry failed…")).toBeDisabled();
  await button(page, "Retry unchanged…").click();
  await expect(dialog(page)).toHaveAccessibleName("Retry 1 unchanged target?");
  await button(page, "Close 1 incident as false positive").click();
  await expect(button(page, "Superseded 1")).toBeVisible();
  await link(page, "The retry").click();
  await expect(link(page, "The original operation")).toBeVisible();
  await expect(targets(page)).toHaveText([/Lost.*Confirmed/]);
  expect(await writes(parapet)).toHaveLength(2);

  await link(page, /^Lost/).click();
  await expect(page).toHaveURL(`${parapet.url}/incidents/${northmill}/lost`);
  await expect(timeline(page)).toContainText("set the status to Closed False positive");
});
