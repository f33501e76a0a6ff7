import { sql } from "kysely";
import { expect } from "vitest";
import { commentSearch } from "@/lib/db/migrations/0026-comment-search";
import { DAY, HOUR } from "@/lib/model/time/time";
import { test } from "@/testing/in-process";
import { closeAll, later } from "@/testing/operations";
import { liveIncident } from "./detail";
import { changeIncident } from "./triage";

test("a comment is found by its words and by `comment:`, also after the incident changes", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({ id: "a", summary: "Beacon" });
  const other = await upstream.addIncident({ id: "b", summary: "Invoice macro" });
  await upstream.addComment(other, "Typed at the vendor");
  await parapet.pass();
  await liveIncident(parapet.as(), other);
  expect(await parapet.list({ q: "invoice" })).toMatchObject({ total: 1 });

  await changeIncident(parapet.as(), key, { comment: "Zoë opened the\ninvoice, 100% sure" });
  await changeIncident(parapet.as(), key, { status: "viewed", comment: "Ticket 4821" });
  expect(await parapet.list({ q: "invoice" })).toMatchObject({ total: 2 });
  await upstream.changeIncident(key, { summary: "Beacon again" });
  await parapet.pass(2 * HOUR);

  const expected = {
    "zoe again 4821": ["a"],
    '"opened the invoice"': ["a"],
    "comment:INVOICE": ["a"],
    'comment:"ticket 48"': ["a"],
    "comment:zoe*sure": ["a"],
    "comment:100%": ["a"],
    "comment:1%1": [],
    "comment:beacon": [],
    '"sure ticket"': [],
    "comment:none": ["b"],
    "-comment:ticket": ["b"],
    "comment:parapet": [],
    "comment:typed": [],
  };
  const found: Record<string, string[]> = {};
  for (const q of Object.keys(expected)) found[q] = await parapet.ids({ q });
  expect(found).toEqual(expected);
});

test("a comment is found if the vendor took it, whatever came of the call", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({ id: "a" });
  await parapet.pass();
  const close = (comment: string) =>
    changeIncident(parapet.as(), key, { status: "closed", comment });

  await upstream.setFault("error", { method: "PATCH", times: 1 });
  await expect(close("Refused remark")).rejects.toThrow();
  await upstream.setFault("errorAfterEffect", { method: "PATCH", times: 1 });
  await expect(close("Unanswered remark")).rejects.toThrow();
  await liveIncident(parapet.as(), key);

  expect(await parapet.ids({ q: "comment:unanswered" })).toEqual(["a"]);
  expect(await parapet.ids({ q: "comment:refused" })).toEqual([]);
});

test("the comment of a bulk close is found until its incidents' retention ends", async ({
  parapet,
  upstream,
}) => {
  const keys = await upstream.addIncidents(3);
  await parapet.pass();
  await later(parapet, await closeAll(parapet.as(), keys.slice(1)));
  expect(await parapet.ids({ q: "backup comment:agent" })).toHaveLength(2);

  await parapet.pass(402 * DAY);

  const kept = await parapet.services.db
    .selectFrom("incidentTriage")
    .select("commentText")
    .execute();
  expect(kept).toEqual([{ commentText: "" }]);
});

test("comments from before the upgrade are found", async ({ parapet, upstream }) => {
  const { db } = parapet.services;
  const single = await upstream.addIncident({ id: "single" });
  const bulk = await upstream.addIncident({ id: "bulk" });
  await upstream.addComment(single, "Typed at the vendor");
  await parapet.pass();
  await changeIncident(parapet.as(), single, { status: "viewed", comment: "Called Zoë" });
  await later(parapet, await closeAll(parapet.as(), [bulk]));
  await sql`drop index "commentedIncidents"`.execute(db);
  await sql`alter table "incidentTriage" drop column "commentText"`.execute(db);
  await db.updateTable("incidents").set({ searchText: "beacon" }).execute();

  for (const step of commentSearch(sql`text`)) await step.execute(db);

  expect(await parapet.ids({ q: "beacon zoe comment:called" })).toEqual(["single"]);
  expect(await parapet.ids({ q: "beacon backup comment:agent" })).toEqual(["bulk"]);
  expect(await parapet.ids({ q: "comment:parapet,typed" })).toEqual([]);
});
