import { z } from "zod";
import { followAction } from "@/simulator/endpoint/commands";
import { Refusal } from "@/simulator/http/refusal";
import { finishAction } from "@/simulator/incidents/actions";
import { addAttacks, releaseIncidents } from "@/simulator/incidents/attacks/add";
import { startRansomware } from "@/simulator/incidents/attacks/ransomware";
import { addComment, changeIncident, findIncident } from "@/simulator/incidents/changes";
import type { Incident } from "@/simulator/incidents/records";
import { allTenants } from "@/simulator/provider/tree";
import type { State, Tenant } from "@/simulator/state";
import { consoleOperator, northmill } from "@/simulator/world/accounts";
import { addAction, addIncidents, withDerived } from "./added-records";
import { command, tenantOf, type ControlCommand } from "./command";
import { members, recordRef } from "./messages";

const incidentRef = recordRef.strict();
const accountFilter = z.strictObject({ account: z.string().optional() });

const newIncidents = z.strictObject({
  count: z.int().min(0).max(200_000).default(1),
  members: members.default({}),
  omit: z.array(z.string()).default([]),
});

const newAttacks = z.strictObject({
  account: z.string().default(northmill.accountId),
  hold: z.boolean().default(false),
});

const newRansomware = z.strictObject({
  account: z.string().default(northmill.accountId),
  seconds: z.number().min(0).max(3_600).default(30),
});

const release = z.strictObject({
  account: z.string().default(northmill.accountId),
  ids: z.array(z.string()),
  late: z.boolean().default(false),
});

const actionEnd = z.strictObject({
  id: z.string(),
  status: z.string(),
  errorMessage: z.string().optional(),
});

function located(state: State, ref: z.infer<typeof incidentRef>): [Tenant, Incident] {
  const tenant = tenantOf(state, ref.account);
  return [tenant, findIncident(tenant, ref.id)];
}

function chosen(state: State, account: string | undefined): Tenant[] {
  return account === undefined ? allTenants(state) : [tenantOf(state, account)];
}

function statusOf({ members: { status } }: Incident): string {
  return typeof status === "string" ? status : JSON.stringify(status);
}

export const incidentCommands: Record<string, ControlCommand> = {
  "add-incidents": command(newIncidents, addIncidents),

  "add-attacks": command(newAttacks, (state, { account, hold }) =>
    addAttacks(state, tenantOf(state, account), hold),
  ),

  "start-ransomware": command(newRansomware, (state, { account, seconds }) =>
    startRansomware(state, tenantOf(state, account), seconds * 1_000),
  ),

  "release-incidents": command(release, (state, { account, ids, late }) =>
    releaseIncidents(state, tenantOf(state, account), ids, late),
  ),

  "change-incident": command(incidentRef.extend({ members }), (state, input) =>
    changeIncident(...located(state, input), withDerived(input.members)),
  ),

  "set-status": command(incidentRef.extend({ status: z.string() }), (state, input) =>
    changeIncident(...located(state, input), { status: input.status, updatedBy: consoleOperator }),
  ),

  "status-of": command(incidentRef, (state, ref) => statusOf(located(state, ref)[1])),

  "add-comment": command(
    incidentRef.extend({ comment: z.string(), user: z.string().default(consoleOperator) }),
    (state, { comment, user, ...ref }) =>
      addComment(state, ...located(state, ref), { comment, user }),
  ),

  "comments-of": command(incidentRef, (state, ref) => located(state, ref)[1].comments),

  "remove-incident": command(incidentRef, (state, ref) => {
    const [tenant, incident] = located(state, ref);
    tenant.incidents.remove(incident);
  }),

  incidents: command(accountFilter, (state, filter) =>
    chosen(state, filter.account).flatMap(({ account, incidents }) =>
      incidents
        .all()
        .map((row) => ({ account: account.accountId, id: row.id, status: statusOf(row) })),
    ),
  ),

  actions: command(accountFilter, (state, filter) =>
    chosen(state, filter.account).flatMap(({ account, actions }) =>
      actions
        .all()
        .filter((row) => row.members.type !== "source")
        .map((row) => ({ ...row.members, account: account.accountId, id: row.id })),
    ),
  ),

  "add-action": command(z.strictObject({ members }), (state, input) =>
    addAction(state, input.members),
  ),

  "finish-action": command(actionEnd, (state, { id, ...end }) => {
    const tenant = allTenants(state).find(({ actions }) => actions.get(id));
    const action = tenant?.actions.get(id);
    if (!tenant || !action) throw new Refusal(404, "No such action.");
    finishAction(tenant, action, end);
    followAction(state, tenant, action);
  }),
};
