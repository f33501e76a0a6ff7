import { listViews, saveView } from "@/lib/api/views";
import { handle } from "@/lib/server/core/http/handle";
import { saveOwnView, viewsFor } from "@/lib/server/views/views";

export const GET = handle(listViews, async (context, { query }) => ({
  items: await viewsFor(context, query.list),
}));

export const POST = handle(saveView, (context, { body }) => saveOwnView(context, body));
