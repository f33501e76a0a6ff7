import { randomUUID } from "node:crypto";
import { routes } from "@/lib/api/routes";
import { removeView, upsertView, viewsOfferedTo, type StoredView } from "@/lib/db/views/views";
import { groupFields, type ListDefinition } from "@/lib/model/lists/list";
import { can, covers, type Person } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import type { SavedView, ViewInput } from "@/lib/model/views/saved-view";
import { narrowed } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { readSearch } from "@/lib/server/core/lists/read-search";

const MAX_VIEWS = 200;

/** The list of that name, if the person may read it. */
function readableList(person: Person, name: string): ListDefinition | undefined {
  return [...routes.values()].find(
    ({ list, permission }) =>
      list?.name === name &&
      (permission === "signedIn" || permission === "public" || can(person, permission)),
  )?.list;
}

function shown(person: Person, { scope, ...view }: StoredView): SavedView {
  return { ...view, canDelete: view.owner === person.email || can(person, "views:manage") };
}

/** A view's name and search may mention any account that its owner could access. */
export async function viewsFor({ db, actor }: Context, list?: string): Promise<SavedView[]> {
  return (await viewsOfferedTo(db, actor.email))
    .filter((view) => view.list === (list ?? view.list) && readableList(actor, view.list))
    .filter((view) => covers(actor.scope, view.scope))
    .map((view) => shown(actor, view));
}

export async function saveOwnView(context: Context, input: ViewInput): Promise<SavedView> {
  const { db, actor } = context;
  const { name, q, sort, group, account, shared } = input;
  await context.note({ account: account ?? null, details: { name, list: input.list, q, shared } });
  const scope = narrowed(actor.scope, account);
  const list = readableList(actor, input.list);
  if (!list) throw invalid("list", "is not a list that you may read");
  if (shared && !can(actor, "views:share"))
    throw problem(403, "You may save views only for yourself.");
  await readSearch(context, list, q, scope);
  if (sort && !list.sorts.includes(sort.replace(/^-/, "")))
    throw invalid("sort", "is not one of this list's");
  if (group && !groupFields(list).includes(group))
    throw invalid("group", "is not one of this list's");
  // Saving replaces a view of the same name, which a narrow token must not do to one it cannot see.
  const namesake = (await viewsOfferedTo(db, actor.email)).find(
    (one) => one.owner === actor.email && one.list === list.name && one.name === name,
  );
  if (namesake && !covers(context.token?.accounts ?? "all", namesake.scope))
    throw problem(409, "This API token cannot replace the view of that name.", { field: "name" });
  const others = (await viewsFor(context, list.name)).filter(
    (one) => one.owner === actor.email && one.name !== name,
  );
  if (others.length >= MAX_VIEWS)
    throw problem(400, `The limit is ${MAX_VIEWS} views of a list. Delete one first.`);

  const view = { ...input, id: randomUUID(), owner: actor.email, scope };
  return shown(actor, { ...view, id: await upsertView(db, view) });
}

export async function deleteSavedView(context: Context, id: string): Promise<SavedView> {
  const view = (await viewsFor(context)).find((one) => one.id === id);
  if (!view) throw problem(404, "There is no such view.");
  await context.note({ account: view.account ?? null, details: { name: view.name, q: view.q } });
  if (!view.canDelete) throw problem(403, `Only ${view.owner} or an admin may delete this view.`);
  await removeView(context.db, id);
  return view;
}
