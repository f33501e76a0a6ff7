import { expect } from "vitest";
import { pruneShiftNotes } from "@/lib/db/overview/shift-notes";
import type { AccountScope } from "@/lib/model/people/people";
import { test } from "@/testing/in-process";
import { lastShiftNote, writeShiftNote } from "./shift-notes";

test("a shift note is seen only by those who reach all the accounts that it was written for", async ({
  parapet,
}) => {
  await parapet.connect(parapet.harbour);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const write = (text: string, accounts: AccountScope, scope: AccountScope = "all") => {
    parapet.advance(1_000);
    return writeShiftNote(parapet.as({ scope }), { text, accounts });
  };
  const seenBy = async (scope: AccountScope, only?: string) =>
    (await lastShiftNote(parapet.as({ scope }), only)).note?.text;

  expect(await write("North", "all", [north])).toMatchObject({ accounts: [north] });
  expect(await seenBy("all", harbour)).toBeUndefined();
  await write("Both", [north, harbour]);
  const { writtenAt } = await write("Everyone", "all");

  expect(await seenBy("all")).toBe("Everyone");
  expect(await seenBy([north, harbour])).toBe("Both");
  expect(await seenBy([north])).toBe("North");
  expect(await seenBy([harbour])).toBeUndefined();
  await expect(write("Theirs", [harbour], [north])).rejects.toThrow("that you may reach");

  await pruneShiftNotes(parapet.services.db, Date.parse(writtenAt));
  expect(await seenBy([north, harbour])).toBeUndefined();
  expect(await seenBy("all")).toBe("Everyone");
});
