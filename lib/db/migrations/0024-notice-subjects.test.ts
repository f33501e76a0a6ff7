import { expect, test } from "vitest";
import { migrate } from "@/lib/db/migrate";
import { noticesFor } from "@/lib/db/notifications/notices";
import { storedWebhooks } from "@/lib/db/notifications/webhooks";
import { noticeEvent } from "@/lib/model/notifications/notice";
import { insertRow, releasedDatabase } from "@/testing/released-database";

test("an upgrade gives stored notices their subjects, and a webhook no new event", async () => {
  const db = await releasedDatabase();
  const stored = [
    ["incident:north:a:7", "north", "/incidents/north/a%3A7"],
    ["isolation:north:pc-12:1700000000000", "north", "/devices/north/pc-12"],
    ["request:op-1", "north", "/operations/op-1"],
    ["sync:north:1700000000000", "north", "/devices"],
    ["change:c-1", "", "/settings/people"],
    ["run:s-1:r-2", "", "/tasks/schedules#s-1"],
  ];
  for (const [index, [key, account, path]] of stored.entries()) {
    const words = { event: "syncStopped", title: "", text: "", accountNames: "" };
    const scope = JSON.stringify(account ? [account] : "all");
    await insertRow(db, "notices", { key, at: index + 1, account, scope, path, ...words });
  }
  const settings = {
    name: "SIEM",
    format: "json",
    host: "siem",
    events: ["criticalIncident"],
    accounts: "all",
  };
  await insertRow(db, "webhooks", {
    id: "1",
    settings: JSON.stringify(settings),
    sealedSecrets: "",
    progress: '{"doneThrough":0,"window":{"start":0,"messages":0},"delivery":null}',
    lastResult: "null",
  });

  await migrate(db, 2);

  const notices = await noticesFor(db, { accounts: "all", events: noticeEvent.options }, 0);
  expect(notices.map(({ subject }) => subject)).toEqual([
    { type: "incident", account: "north", id: "a:7" },
    { type: "device", account: "north", id: "pc-12" },
    { type: "operation", account: "north", id: "op-1" },
    { type: "account", account: "north", id: "north" },
    { type: "peopleChange", account: null, id: "c-1" },
    { type: "schedule", account: null, id: "s-1" },
  ]);
  expect(await storedWebhooks(db)).toMatchObject([{ settings, lastLoss: null }]);
});
