import { expect } from "vitest";
import { editWatchlist } from "@/lib/api/watchlists/watchlists";
import type { Db } from "@/lib/db/engine/database";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import { hook, toldTo } from "@/testing/notifications";
import { md5 } from "@/testing/operations";
import { happened, noise, test as base } from "@/testing/rules";
import { typed, watch } from "@/testing/watchlists";
import { changeWatchlist, oneWatchlist } from "./changes";

const test = base.extend({ posture: true, env: secret });
const titlesIn = async (db: Db) =>
  (await db.selectFrom("notices").select("title").execute()).map(({ title }) => title);

test("new hits are one notice for each list and account, and those from the past are none", async ({
  parapet,
  upstream,
  receiver,
  analyst,
}) => {
  await parapet.connect(parapet.harbour);
  const pc = await upstream.addDevice();
  const found = { threatDetails: { md5 } };
  await noise(parapet, "past", found);
  await upstream.addEvent(pc, 1, { hash: md5 });
  await parapet.pass();
  await hook(parapet, receiver, { events: ["watchlistHit"] });
  const list = await watch(analyst, typed(`hash ${md5}`));
  await noise(parapet, "late", { ...found, ...happened(parapet, 2 * HOUR) });
  await parapet.pass();
  expect(receiver.received).toEqual([]);

  for (const id of ["a", "b", "c"]) await noise(parapet, id, found);
  await noise(parapet, "theirs", { ...found, account: parapet.harbour.accountId });
  await parapet.pass();
  expect(receiver.titles().sort()).toEqual([
    "A watchlist matched 1 incident",
    "A watchlist matched 3 incidents",
  ]);

  await noise(parapet, "d", found);
  await upstream.addEvent(pc, 1, { hash: md5 });
  await parapet.pass(15 * MINUTE);
  expect(receiver.received).toHaveLength(2);
  await parapet.pass(45 * MINUTE);
  expect(receiver.titles().slice(2)).toEqual(["A watchlist matched 1 incident and 1 event"]);
  expect(await oneWatchlist(analyst, list.id)).toMatchObject({
    newHits: 6,
    indicators: [{ type: "hash", value: md5 }],
  });
});

test("an old incident is news when it gains an indicator, and not when it had one and changes", async ({
  parapet,
  upstream,
  analyst,
}) => {
  const had = await noise(parapet, "had", { threatDetails: { md5 } });
  const gains = await noise(parapet, "gains", happened(parapet, 2 * DAY));
  await parapet.pass();
  await watch(analyst, typed(`hash ${md5}`));
  const change = async (key: typeof had, fields: object) => {
    parapet.advance(MINUTE);
    await upstream.changeIncident(key, { ...fields, lastUpdateTime: toIso(analyst.now()) });
    await parapet.pass();
  };

  await change(had, { occurrences: 9 });
  expect(await toldTo(parapet)).toEqual([]);
  await change(gains, { threatDetails: { md5 } });
  expect(await toldTo(parapet)).toEqual(["Watchlist “Loader” matched 1 incident"]);
});

test("a record that is read late is news only for an indicator that was on the list when it happened", async ({
  parapet,
  analyst,
}) => {
  await parapet.pass();
  const { id } = await watch(analyst, typed("domain old.example"));
  parapet.advance(3 * HOUR);
  const indicators = typed("domain old.example", "domain new.example");
  await changeWatchlist(analyst, id, editWatchlist.body.parse({ indicators }));
  for (const domain of ["old.example", "new.example"])
    await noise(parapet, domain, { threatDetails: { domain }, ...happened(parapet, 2 * HOUR) });
  await parapet.pass();

  expect(await toldTo(parapet)).toEqual(["Watchlist “Loader” matched 1 incident"]);
});

test("a restored database keeps watching, and does not announce what was waiting", async ({
  parapet,
  analyst,
}) => {
  await parapet.pass();
  const { id } = await watch(analyst, typed(`hash ${md5}`));
  for (const name of ["announced", "waiting"]) {
    await noise(parapet, name, { threatDetails: { md5 } });
    await parapet.pass();
  }
  const target = await emptyPlace(parapet);
  await target.restore(await backupOf(parapet));
  const copy = await target.open();
  parapet.advance(2 * HOUR);
  await copy.jobs.drain();

  expect((await titlesIn(copy.db)).filter((title) => title.includes("Loader"))).toHaveLength(1);
  expect(await oneWatchlist({ ...analyst, db: copy.db }, id)).toMatchObject({
    newHits: 2,
    indicators: [{ value: md5 }],
  });
});
