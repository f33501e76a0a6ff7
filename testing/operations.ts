// Requests operations in process, as their routes do.
import { requestOperation } from "@/lib/api/operations";
import { actionRequest } from "@/lib/model/commands";
import type { RecordKey } from "@/lib/model/lists/list";
import { isOnDevices, type Operation } from "@/lib/model/operations/operation";
import { planOnAccount, planOnIncident } from "@/lib/server/actions/plans";
import type { Context } from "@/lib/server/core/context";
import { receipt, requestOnce } from "@/lib/server/core/operations/request";
import { planBlocks } from "@/lib/server/actions/blocks";
import { planOnDevices } from "@/lib/server/devices/plans";
import { planBulkChange } from "@/lib/server/incidents/bulk";
import type { InProcess } from "./in-process";

export const admin = { email: "admin@corp.example", role: "admin" } as const;
export const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";

/** Fields for an incident on the laptop `pc`, seen by the firewall `fw`. */
export const withEntities = {
  entities: {
    pc: {
      type: "endpoint",
      name: "FIN-LT-014",
      recommendedActions: [{ command: "isolate", parameters: {} }],
    },
    fw: { type: "appliance", name: "Edge" },
  },
};

/** Fields for an incident that shares nothing with another, and so joins no case. */
export const unlinked = { entities: {}, user: null, threatDetails: {}, threatMetadata: [] };

export function bulk(context: Context, request: object, idempotencyKey?: string) {
  const body = requestOperation.body.parse(request);
  return requestOnce(context, { params: {}, body, idempotencyKey }, () => {
    if (body.kind === "block") return planBlocks(context, body);
    return isOnDevices(body) ? planOnDevices(context, body) : planBulkChange(context, body);
  });
}

export function closeAll(context: Context, targets: RecordKey[], idempotencyKey?: string) {
  const options = { status: "closed", disposition: "falsePositive" };
  return bulk(
    context,
    { kind: "setStatus", targets, options, reason: "Backup agent" },
    idempotencyKey,
  );
}

/** On an incident, or on the account that is named. */
export function act(
  context: Context,
  on: RecordKey | string,
  request: object,
  idempotencyKey?: string,
) {
  const body = actionRequest.parse(request);
  return requestOnce(context, { params: { on }, body, idempotencyKey }, () =>
    typeof on === "string" ? planOnAccount(context, on, body) : planOnIncident(context, on, body),
  );
}

/** Lets time pass, and returns the operation as it then stands. */
export async function later(parapet: InProcess, { id }: Operation, milliseconds = 5_000) {
  await parapet.pass(milliseconds);
  return receipt(parapet.as(admin), id);
}

export const outcomes = ({ targets }: Operation) => targets.map(({ outcome }) => outcome);

export async function writes({ upstream }: Pick<InProcess, "upstream">) {
  return (await upstream.calls()).filter(
    ({ method, path }) => method !== "GET" && path !== "/oauth/token",
  );
}
