import { z } from "zod";
import { savedView, viewInput } from "@/lib/model/views/saved-view";
import { route } from "./route";

export const listViews = route({
  method: "GET",
  path: "/views",
  summary: "Your saved views, and the team's",
  permission: "signedIn",
  query: z.object({ list: z.string().optional().describe("Such as `incidents`") }),
  response: z.object({ items: z.array(savedView) }),
});

export const saveView = route({
  method: "POST",
  path: "/views",
  summary: "Save a view, replacing your own of the same name",
  permission: "signedIn",
  audit: "view.saved",
  body: viewInput,
  response: savedView,
  status: 201,
});

export const deleteView = route({
  method: "DELETE",
  path: "/views/{id}",
  summary: "Delete your own view or, as an admin, one of the team's",
  permission: "signedIn",
  audit: "view.deleted",
  response: savedView,
});
