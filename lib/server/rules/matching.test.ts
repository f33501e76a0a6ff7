import fc from "fast-check";
import { expect } from "vitest";
import { matchAmong } from "@/lib/db/rules/matching";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { parseSearch } from "@/lib/model/search/parse";
import { MINUTE } from "@/lib/model/time/time";
import { editProfile } from "@/lib/server/accounts/changes";
import { md5 } from "@/testing/operations";
import { noise, test } from "@/testing/rules";

const term = fc.constantFrom(
  ...["updater", "ransom", "up", '"ransom note"', "100%", "é", "pc-1", "203.0.113.9"],
  ...["severity:low,critical", "score:>4", "remediated:true", "status:new", "case:none"],
  ...["host:PC-1", "host:PC-*", "host:none", "device:*", "protected:true", "protected:false"],
  ...[`hash:${md5}`, "hash:none", "address:203.0.113.0/24", "assignee:none", "id:i1*"],
);

const { search } = fc.letrec<{ search: string }>((tie) => ({
  search: fc.oneof(
    { maxDepth: 3 },
    term,
    tie("search").map((inner) => `-(${inner})`),
    fc
      .tuple(tie("search"), fc.constantFrom(" ", " OR "), tie("search"))
      .map((parts) => `(${parts.join("")})`),
  ),
}));

test("a rule matches exactly the incidents that the list finds", async ({
  parapet,
  upstream,
  admin,
}) => {
  const { account, id: pc } = await upstream.addDevice({ host_name: "PC-1", type: 2 });
  await editProfile(admin, account, { protectedDevices: "host:PC-1" });
  const summaries = ["Updater", "Ransom note", "Café at 100%", "Ransom updater", "Set-up"];
  const entities = [{}, { [pc]: { type: "endpoint" } }, { x: { type: "endpoint", name: "PC-12" } }];
  const threatDetails = [{}, { md5 }, { srcAddr: "203.0.113.9" }, { srcAddr: "203.0.113.90" }];
  const ids = Array.from({ length: 20 }, (_, index) => `i${index}`);
  for (const [index, id] of ids.entries())
    await noise(parapet, id, {
      summary: summaries[index % 5],
      entities: entities[index % 3],
      threatDetails: threatDetails[index % 4],
      threatScore: index % 11,
      remediated: index % 7 < 3,
    });
  await parapet.pass(5 * MINUTE);
  const { db } = parapet.services;
  const now = parapet.services.now();

  const texts = fc.sample(search, { seed: 19, numRuns: 150 });
  const searches = texts.map((q) => parseSearch(q, incidentList, { now, me: "" }));
  const matches = await matchAmong(db, { account, ids, now }, searches);

  for (const [index, q] of texts.entries())
    expect([...matches[index]!].sort(), q).toEqual((await parapet.ids({ q })).sort());
  expect(new Set(matches.map((found) => found?.size)).size).toBeGreaterThan(10);
});
