import { deleteWatchlist, editWatchlist, getWatchlist } from "@/lib/api/watchlists/watchlists";
import { handle } from "@/lib/server/core/http/handle";
import { changeWatchlist, dropWatchlist, oneWatchlist } from "@/lib/server/watchlists/changes";

export const GET = handle(getWatchlist, (context, { params }) => oneWatchlist(context, params.id));

export const PATCH = handle(editWatchlist, (context, { params, body }) =>
  changeWatchlist(context, params.id, body),
);

export const DELETE = handle(deleteWatchlist, (context, { params }) =>
  dropWatchlist(context, params.id),
);
