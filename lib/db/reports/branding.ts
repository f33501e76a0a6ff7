import { createHash } from "node:crypto";
import type { Db } from "@/lib/db/engine/database";
import type { Branding, Logo } from "@/lib/model/reports/branding";

export async function readBranding(db: Db): Promise<Branding> {
  const row = await db.selectFrom("branding").select(["name", "logoId"]).executeTakeFirst();
  return row ?? { name: null, logoId: null };
}

/** Leaves the other field alone, which someone else may be changing. */
export async function saveBranding(
  db: Db,
  change: Pick<Branding, "name"> | Pick<Branding, "logoId">,
): Promise<void> {
  await db
    .insertInto("branding")
    .values({ id: 1, ...change })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(change))
    .execute();
}

export async function readLogo(db: Db, id: string): Promise<Logo | undefined> {
  const row = await db.selectFrom("logos").selectAll().where("id", "=", id).executeTakeFirst();
  return row && { format: row.format, bytes: new Uint8Array(Buffer.from(row.base64, "base64")) };
}

/** Returns its id. */
export async function saveLogo(db: Db, { format, bytes }: Logo): Promise<string> {
  const id = createHash("sha256").update(bytes).digest("hex");
  await db
    .insertInto("logos")
    .values({ id, format, base64: Buffer.from(bytes).toString("base64") })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .execute();
  return id;
}
