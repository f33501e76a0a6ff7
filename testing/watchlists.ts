// Sweeps and watchlists in process, as their routes do.
import { listQuery } from "@/lib/api/list-route";
import { addWatchlist, sweep } from "@/lib/api/watchlists/watchlists";
import { parseInput } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { createWatchlist } from "@/lib/server/watchlists/changes";
import { sweepFor } from "@/lib/server/watchlists/hits";

export const typed = (...pairs: string[]) =>
  pairs.map((pair) => ({ type: pair.split(" ")[0], value: pair.split(" ")[1] }));

export async function swept(
  context: Context,
  indicators: object[],
  query: object = {},
  more: object = {},
) {
  const body = parseInput(sweep.body, { indicators, ...more }, "body");
  const input = {
    params: {},
    body,
    query: listQuery.parse({ limit: 500, ...query }),
    idempotencyKey: undefined,
  };
  return (await sweepFor(context, input)) as Exclude<
    Awaited<ReturnType<typeof sweepFor>>,
    Response
  >;
}

export const watch = (context: Context, indicators: object[], more: object = {}) =>
  createWatchlist(
    context,
    addWatchlist.body.parse({ name: "Loader", accounts: "all", indicators, ...more }),
  );
