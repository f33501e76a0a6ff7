import { createHash } from "node:crypto";
import { callsToday, countCall } from "@/lib/db/call-counts";
import { connectionRows } from "@/lib/db/connections";
import type { Db } from "@/lib/db/engines";
import type { ConnectionSettings } from "@/lib/model/connection";
import type { Clock } from "@/lib/model/time";
import type { Sealer } from "@/lib/server/setup/sealer";
import { EndpointClient } from "@/lib/upstream/endpoint/client";
import { TaskClient } from "@/lib/upstream/endpoint/task-client";
import { Network } from "@/lib/upstream/exchange";
import { ActionClient } from "@/lib/upstream/incidents/action-client";
import { IncidentClient } from "@/lib/upstream/incidents/client";
import { MfaClient } from "@/lib/upstream/mfa/client";
import { Transport } from "@/lib/upstream/transport";
import { noSuchAccount } from "./accounts";
import { openedRow } from "./stored";

/** The upstream, as one account sees it. */
export interface AccountUpstream {
  /** The operator that the upstream names for all that Parapet sends. */
  accessId: string;
  incidents: IncidentClient;
  actions: ActionClient;
  endpoint: EndpointClient;
  tasks: TaskClient;
  /** Null if the account has no MFA resource id. */
  mfa: MfaClient | null;
  callsToday: () => Promise<number>;
}

const digestOf = (apiKey: string): string => createHash("sha256").update(apiKey).digest("hex");

/** Keeps one transport, and so one token, for each connection. */
export class Upstreams {
  private readonly network = new Network();
  private readonly kept = new Map<string, { changedAt: number; upstream: AccountUpstream }>();

  constructor(private readonly parts: { db: Db; sealer: Sealer; now: Clock; timeoutMs: number }) {}

  /** Undefined if the account has no connection. */
  async find(account: string): Promise<AccountUpstream | undefined> {
    const { db, sealer, now } = this.parts;
    const [row] = await connectionRows(db, account);
    if (!row) return undefined;
    const kept = this.kept.get(account);
    if (kept?.changedAt === row.changedAt) return kept.upstream;

    const connection = openedRow(sealer, row);
    const transport = this.transportFor(connection);
    const incidents = new IncidentClient(transport, account, connection.dialect);
    const endpoint = new EndpointClient(transport, account);
    const upstream = {
      accessId: connection.accessId,
      incidents,
      actions: new ActionClient(incidents),
      endpoint,
      tasks: new TaskClient(endpoint),
      mfa: row.mfaResourceId === null ? null : new MfaClient(transport, account, row.mfaResourceId),
      callsToday: () => callsToday(db, digestOf(connection.apiKey), now()),
    };
    this.kept.set(account, { changedAt: row.changedAt, upstream });
    return upstream;
  }

  async of(account: string): Promise<AccountUpstream> {
    const upstream = await this.find(account);
    if (!upstream) throw noSuchAccount(account);
    return upstream;
  }

  transportFor(connection: ConnectionSettings): Transport {
    const { db, now, timeoutMs } = this.parts;
    const keyDigest = digestOf(connection.apiKey);
    return new Transport(connection, {
      network: this.network,
      now,
      timeoutMs,
      countCall: () => countCall(db, keyDigest, now()),
    });
  }

  /** Also ends the calls that are under way. */
  close(): Promise<void> {
    return this.network.close();
  }
}
