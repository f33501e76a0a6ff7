import { z } from "zod";
import { call, type Call } from "./call-log";
import type { FaultName, FaultOptions } from "./faults";
import {
  actionSummary,
  commentSummary,
  incidentStatus,
  labelledIncident,
  recordRef,
  startedRansomware,
  type LabelledIncident,
  type StartedRansomware,
} from "./messages";
import { PostureControl } from "./posture-client";
import type { Quirks } from "./quirks";
import type { Fields } from "./transport";

export type { Call, FaultName, FaultOptions, Quirks };

export interface IncidentRef {
  account: string;
  id: string;
}

/** Sets up and inspects a running simulator. simulator/controls.md describes each route. */
export class SimulatorControl extends PostureControl {
  async addIncident(members?: Fields, options: { omit?: string[] } = {}): Promise<IncidentRef> {
    const [ref] = await this.ask("add-incidents", z.tuple([recordRef]), { members, ...options });
    return ref;
  }

  addIncidents(count: number, members?: Fields): Promise<IncidentRef[]> {
    return this.ask("add-incidents", z.array(recordRef), { count, members });
  }

  /** Oldest first. With `hold`, none is listed until it is released. */
  addAttacks(options: { account?: string; hold?: boolean } = {}): Promise<LabelledIncident[]> {
    return this.ask("add-attacks", z.array(labelledIncident), options);
  }

  startRansomware(
    options: { account?: string; seconds?: number } = {},
  ): Promise<StartedRansomware> {
    return this.ask("start-ransomware", startedRansomware, options);
  }

  releaseIncidents(
    ids: string[],
    options: { account?: string; late?: boolean } = {},
  ): Promise<void> {
    return this.tell("release-incidents", { ids, ...options });
  }

  changeIncident({ account, id }: IncidentRef, members: Fields): Promise<void> {
    return this.tell("change-incident", { account, id, members });
  }

  setStatus({ account, id }: IncidentRef, status: string): Promise<void> {
    return this.tell("set-status", { account, id, status });
  }

  statusOf({ account, id }: IncidentRef): Promise<string> {
    return this.ask("status-of", z.string(), { account, id });
  }

  addComment({ account, id }: IncidentRef, text: string, user?: string): Promise<void> {
    return this.tell("add-comment", { account, id, comment: text, user });
  }

  commentsOf({ account, id }: IncidentRef): Promise<z.infer<typeof commentSummary>[]> {
    return this.ask("comments-of", z.array(commentSummary), { account, id });
  }

  removeIncident({ account, id }: IncidentRef): Promise<void> {
    return this.tell("remove-incident", { account, id });
  }

  incidents(account?: string): Promise<z.infer<typeof incidentStatus>[]> {
    return this.ask("incidents", z.array(incidentStatus), { account });
  }

  /** The requested actions, without those done at the source. */
  actions(account?: string): Promise<z.infer<typeof actionSummary>[]> {
    return this.ask("actions", z.array(actionSummary), { account });
  }

  addAction(members: Fields): Promise<{ account: string; id: string }> {
    return this.ask("add-action", recordRef, { members });
  }

  finishAction(id: string, status: string, errorMessage?: string): Promise<void> {
    return this.tell("finish-action", { id, status, errorMessage });
  }

  expireTokens(): Promise<void> {
    return this.tell("expire-tokens");
  }

  setFault(name: FaultName, options: FaultOptions = {}): Promise<void> {
    return this.tell("set-fault", { name, ...options });
  }

  /** Also resets hanging calls, and lets delayed ones go on at once. */
  clearFaults(): Promise<void> {
    return this.tell("clear-faults");
  }

  setQuirks(quirks: Partial<Quirks>): Promise<void> {
    return this.tell("set-quirks", quirks);
  }

  calls(): Promise<Call[]> {
    return this.ask("calls", z.array(call));
  }

  clearCalls(): Promise<void> {
    return this.tell("clear-calls");
  }
}
