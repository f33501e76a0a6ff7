import type { ActionPlan } from "@/lib/model/actions/action-plan";
import { dialects } from "@/lib/upstream/dialects";
import { unreadableResponse } from "@/lib/upstream/failure";
import { readRecord, type WireRecord } from "@/lib/upstream/pages";
import type { IncidentClient } from "./client";
import { Collection } from "./collection";
import { sign, type SignedComment } from "./signature";

/** The response actions of one account. */
export class ActionClient {
  readonly ofAccount: Collection;

  constructor(private readonly client: IncidentClient) {
    this.ofAccount = this.collection(["actions"]);
  }

  ofIncident(incidentId: string): Collection {
    const collection = this.collection(["incidents", incidentId, "actions"]);
    collection.windowDays = this.ofAccount.windowDays;
    return collection;
  }

  async get(incidentId: string, id: string): Promise<WireRecord> {
    const path = ["incidents", incidentId, "actions", id];
    const record = readRecord(await this.client.call({ method: "GET", path }));
    if (record?.id !== id) throw unreadableResponse("the action that was asked for");
    return { id, raw: { incidentId, ...record.raw } };
  }

  /** Undefined if the upstream accepted it without saying which action it has become. */
  async start(plan: ActionPlan, comment: SignedComment): Promise<WireRecord | undefined> {
    const { incidentId, parameters, recommended } = plan;
    const command =
      (!recommended && dialects[this.client.dialect].commands[plan.command]) || plan.command;
    const body = { command, parameters, entityId: plan.entityId ?? undefined };
    const json = await this.client.call(
      incidentId === null
        ? { method: "POST", path: ["actions"], body }
        : {
            method: "POST",
            path: ["incidents", incidentId, "actions"],
            body: { ...body, comment: sign(comment) },
          },
    );
    const record = readRecord(json);
    return record && { id: record.id, raw: { ...body, incidentId, ...record.raw } };
  }

  private collection(path: string[]): Collection {
    return new Collection(
      (query) => this.client.call({ method: "GET", path, query }),
      "creationTime",
    );
  }
}
