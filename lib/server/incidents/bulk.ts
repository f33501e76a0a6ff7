// Changes to many incidents, as kinds of operation.
import { setDisposition } from "@/lib/db/incident-triage";
import { findIncidents } from "@/lib/db/incidents";
import type { Target } from "@/lib/db/operation-targets";
import type { IncidentRequest } from "@/lib/api/operations";
import type { Incident } from "@/lib/model/incident";
import type { Operation, OptionsOf } from "@/lib/model/operation";
import { idsByAccount } from "@/lib/server/connections/accounts";
import type { Plan } from "@/lib/server/operations/request";
import type { LocalWorker, Worker } from "@/lib/server/operations/worker";
import type { Context } from "@/lib/server/setup/context";
import type { Services } from "@/lib/server/setup/services";
import { assign, checkAssignee } from "./assignment";
import { sendStatus } from "./triage";

/** An incident that the mirror lacks stays a target: it may be new, and its receipt will tell. */
export async function planBulkChange(
  context: Context,
  { targets, reason, ...deed }: IncidentRequest,
): Promise<Plan> {
  const byAccount = await idsByAccount(context, targets);
  const labelled: Plan["targets"][number][] = [];
  for (const [account, ids] of byAccount) {
    const known = new Map(
      (await findIncidents(context.db, account, ids)).map((one) => [one.id, one]),
    );
    const labelOf = (one: Incident): string => [one.summary, ...one.hosts.slice(0, 1)].join(" · ");
    for (const id of ids) {
      const incident = known.get(id);
      labelled.push({ account, id, label: incident ? labelOf(incident) : id });
    }
  }
  if (deed.kind === "assign")
    await checkAssignee(context, deed.options.assignee, [...byAccount.keys()]);
  return { deed, reason, targets: labelled };
}

/** The poll brings every change, so confirming costs the upstream nothing. */
async function showing(
  { db }: Services,
  account: string,
  targets: Target[],
  test: (incident: Incident) => boolean,
): Promise<Set<string>> {
  const incidents = await findIncidents(
    db,
    account,
    targets.map(({ id }) => id),
  );
  return new Set(incidents.filter(test).map(({ id }) => id));
}

const confirmed = { outcome: "confirmed", detail: null } as const;

export function statusWorker(
  services: Services,
  operation: Operation,
  options: OptionsOf<"setStatus">,
): Worker {
  const change = { ...options, text: operation.reason, author: operation.requestedBy };
  return {
    batchSize: 1,
    async send(account, [{ id }]) {
      const shown = await sendStatus(services, { account, id }, change);
      return () => (shown ? confirmed : { outcome: "sent", detail: null });
    },
    async confirm(account, targets) {
      const ids = await showing(
        services,
        account,
        targets,
        ({ status }) => status === options.status,
      );
      for (const id of ids)
        await setDisposition(services.db, { account, id }, options.disposition ?? null);
      return ({ id }) => (ids.has(id) ? confirmed : undefined);
    },
  };
}

export function assignWorker(services: Services, { assignee }: OptionsOf<"assign">): LocalWorker {
  return {
    batchSize: 500,
    async apply(trx, account, targets) {
      const ids = targets.map(({ id }) => id);
      const done = new Set(await assign({ ...services, db: trx }, account, ids, assignee));
      return ({ id }) =>
        done.has(id) ? confirmed : { outcome: "failed", detail: "There is no such incident." };
    },
  };
}
