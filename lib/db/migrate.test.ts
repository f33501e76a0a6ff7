import { expect, onTestFinished, test } from "vitest";
import { readSettings } from "@/lib/server/core/settings";
import { openStorage } from "@/lib/server/core/storage";
import { freshStorage } from "@/testing/storage";

async function emptyDatabase() {
  const storage = await freshStorage();
  onTestFinished(storage.remove);
  return async () => {
    const { db } = await openStorage(readSettings(storage.env), 1);
    onTestFinished(() => db.destroy());
    return db;
  };
}

test("opening a database again changes nothing", async () => {
  const open = await emptyDatabase();
  const first = await open();
  await first.updateTable("migrations").set({ appliedAt: 7 }).execute();

  const rows = await (
    await open()
  )
    .selectFrom("migrations")
    .select("appliedAt")
    .distinct()
    .execute();

  expect(rows).toEqual([{ appliedAt: 7 }]);
});

test("a database from a newer release is refused, untouched", async () => {
  const open = await emptyDatabase();
  const db = await open();
  await db.deleteFrom("migrations").execute();
  await db.insertInto("migrations").values({ name: "9999-future", appliedAt: 1 }).execute();

  await expect(open()).rejects.toThrow(
    'The database is from a newer release (it has "9999-future")',
  );
  expect(await db.selectFrom("migrations").select("name").execute()).toEqual([
    { name: "9999-future" },
  ]);
});
