import { addWatchlist, listWatchlists } from "@/lib/api/watchlists/watchlists";
import { handle, handleList } from "@/lib/server/core/http/handle";
import { createWatchlist, servedWatchlists } from "@/lib/server/watchlists/changes";

export const GET = handleList(listWatchlists, servedWatchlists);

export const POST = handle(addWatchlist, (context, { body }) => createWatchlist(context, body));
