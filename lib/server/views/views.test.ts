import { expect } from "vitest";
import { viewInput } from "@/lib/model/views/saved-view";
import type { Context } from "@/lib/server/core/context";
import { test } from "@/testing/in-process";
import { admin } from "@/testing/operations";
import { deleteSavedView, saveOwnView, viewsFor } from "./views";

const save = (context: Context, view: object) =>
  saveOwnView(context, viewInput.parse({ list: "incidents", ...view }));
const names = async (context: Context) => (await viewsFor(context)).map(({ name }) => name);
const colleague = { email: "colleague@corp.example" };

test("my views are mine, the team's are everyone's, and saving a name again replaces it", async ({
  parapet,
}) => {
  await save(parapet.as(), { name: "Own", q: "score:9" });
  await save(parapet.as(), { name: "Team", shared: true, group: "rule", sort: "-timestamp" });
  await save(parapet.as(), { name: "Own", q: "score:10" });

  expect(await viewsFor(parapet.as())).toMatchObject([
    { name: "Own", q: "score:10" },
    { name: "Team", group: "rule" },
  ]);
  expect(await names(parapet.as(colleague))).toEqual(["Team"]);
  expect(await names(parapet.as({ ...colleague, role: "helpdesk" }))).toEqual([]);
});

test("a person limited to an account sees only the team's views of that account", async ({
  parapet,
}) => {
  await save(parapet.as(), { name: "Everywhere", shared: true });
  await save(parapet.as(), { name: "Here", shared: true, account: "ACC-1" });
  await save(parapet.as(), { name: "There", shared: true, account: "ACC-2" });

  expect(await names(parapet.as({ ...colleague, scope: ["ACC-1"] }))).toEqual(["Here"]);
});

test("a team view is deleted by its owner or an admin, and by nobody else", async ({ parapet }) => {
  const { id } = await save(parapet.as(), { name: "Team", shared: true });

  await expect(deleteSavedView(parapet.as(colleague), id)).rejects.toMatchObject({
    body: { status: 403 },
  });
  await deleteSavedView(parapet.as(admin), id);

  expect(await names(parapet.as())).toEqual([]);
});

test("a view that could not be opened is not saved, and a viewer cannot share", async ({
  parapet,
}) => {
  for (const [field, value] of [
    ["q", "sevrity:high"],
    ["sort", "size"],
    ["group", "status"],
    ["list", "audit"],
  ] as const) {
    await expect(save(parapet.as(), { name: "Bad", [field]: value })).rejects.toMatchObject({
      body: { field },
    });
  }
  await expect(
    save(parapet.as({ role: "viewer" }), { name: "Mine", shared: true }),
  ).rejects.toMatchObject({ body: { status: 403 } });
});
