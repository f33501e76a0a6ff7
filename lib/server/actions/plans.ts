import { accountsIn } from "@/lib/db/connections/connections";
import {
  planAccountAction,
  planIncidentAction,
  type ActionPlan,
} from "@/lib/model/actions/action-plan";
import { commandsLacking, type ActionRequest } from "@/lib/model/commands";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import { actionSubject } from "@/lib/model/operations/operation-titles";
import { invalid } from "@/lib/model/problem";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import type { Plan } from "@/lib/server/core/operations/request";
import { findMirrored, liveIncident } from "@/lib/server/incidents/detail";

/** What the vendor itself recommends is sent as it came, in any dialect. */
async function asPlan(
  { db }: Pick<Context, "db">,
  targets: RecordKey[],
  options: ActionPlan,
  reason: string = "",
): Promise<Plan> {
  const { command, recommended } = options;
  const accounts = recommended
    ? []
    : await accountsIn(
        db,
        targets.map(({ account }) => account),
      );
  const lacking = accounts.find(({ dialect }) => commandsLacking(dialect).includes(command));
  if (lacking)
    throw invalid(
      "command",
      `the vendor of ${lacking.name} does not let a client request ${command}`,
    );
  return {
    spec: { kind: "action", options },
    reason,
    targets: targets.map(({ account, id }) => ({ account, id, label: actionSubject(options) })),
  };
}

/** The mirror will do if it is current, so that a response need not wait for a slow read. */
export async function incidentToActOn(
  context: Context,
  key: RecordKey,
  suffices: (stored: IncidentDetail) => boolean = () => true,
): Promise<IncidentDetail> {
  const stored = await findMirrored(context, key);
  return stored && !stored.stale && suffices(stored) ? stored : liveIncident(context, key);
}

export async function planOnIncident(
  context: Context,
  key: RecordKey,
  request: ActionRequest,
): Promise<Plan> {
  const incident = await incidentToActOn(context, key, ({ entities }) =>
    entities.some(({ id }) => id === request.entityId),
  );
  return asPlan(context, [key], planIncidentAction(incident, request), request.comment);
}

export function planOnAccount(
  context: Pick<Context, "db">,
  account: string,
  request: ActionRequest,
): Promise<Plan> {
  return asPlan(context, [{ account, id: account }], planAccountAction(request), request.comment);
}

export async function planOnAccounts(
  context: Context,
  accounts: readonly string[],
  request: ActionRequest,
): Promise<Plan> {
  const keys = [...new Set(accounts)].map((account) => ({ account, id: account }));
  await idsByAccount(context, keys);
  return asPlan(context, keys, planAccountAction(request), request.comment);
}
