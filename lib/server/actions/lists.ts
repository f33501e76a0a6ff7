import type { ListQuery } from "@/lib/api/list-route";
import { actionSource } from "@/lib/db/actions/actions";
import { blockedAddressSource } from "@/lib/db/actions/blocked-addresses";
import type { Action } from "@/lib/model/actions/action";
import type { BlockedAddress } from "@/lib/model/actions/blocked-address";
import type { ListPage } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { listPage } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { resourceCoverage } from "@/lib/server/core/sync/freshness";
import { orFailure } from "@/lib/upstream/failure";
import { mirroredActions } from "./mirror";
import { readLatestActions } from "./reads";

export const servedActions: ServedList<Action> = {
  source: actionSource,
  coverage: resourceCoverage(mirroredActions),
  csv: [
    "account",
    "id",
    "timestamp",
    "command",
    "parameters",
    "status",
    "error",
    "incidentId",
    "entityId",
    "atSource",
    "initiatedBy",
    "responder",
  ],
};

export const servedBlockedAddresses: ServedList<BlockedAddress> = {
  source: blockedAddressSource,
  coverage: servedActions.coverage,
  csv: ["account", "address", "state", "since", "blockedBy", "atSource", "incidentId", "actionId"],
};

export async function accountActions(
  context: Context,
  account: string,
  query: Omit<ListQuery, "account" | "format">,
): Promise<ListPage<Action>> {
  const failure =
    query.cursor === undefined
      ? (await orFailure(readLatestActions(context, account))).failure
      : null;
  const page = await listPage(context, servedActions, { ...query, account });
  return {
    ...page,
    incomplete: failure === null ? page.incomplete : [{ account, reason: failure }],
  };
}
