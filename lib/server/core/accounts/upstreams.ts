import {
  accountsIn,
  connectionRows,
  type AccountRow,
  type ConnectionRow,
} from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import type { ConnectionSettings } from "@/lib/model/connections/connection";
import type { SecretCipher } from "@/lib/server/core/secret-cipher";
import { EndpointClient } from "@/lib/upstream/endpoint/client";
import { TaskClient } from "@/lib/upstream/endpoint/task-client";
import { Network } from "@/lib/upstream/exchange";
import { ActionClient } from "@/lib/upstream/incidents/action-client";
import { IncidentClient } from "@/lib/upstream/incidents/client";
import { MfaClient } from "@/lib/upstream/mfa/client";
import { readAudience } from "@/lib/upstream/platform";
import { Transport, type TransportOptions } from "@/lib/upstream/transport";
import { noSuchAccount } from "./accounts";
import { CallCounter, type KeyCalls } from "./call-counter";
import { decryptedRow } from "./stored-connection";

interface Clients {
  /** The operator that the upstream names for all that Parapet sends. */
  accessId: string;
  transport: Transport;
  incidents: IncidentClient;
  actions: ActionClient;
  endpoint: EndpointClient;
  tasks: TaskClient;
  calls: KeyCalls;
}

/** The upstream, as one account sees it. */
export interface AccountUpstream extends Clients {
  /** Null if the account has no MFA resource id. */
  mfa: MfaClient | null;
  account: AccountRow;
  connection: Pick<ConnectionRow, "id" | "accountId" | "provider">;
}

/** Keeps one transport, and so one token, per account. A hung account does not block the others. */
export class Upstreams {
  private readonly network = new Network();
  private readonly calls: CallCounter;
  private readonly kept = new Map<string, { version: string; clients: Clients }>();

  constructor(
    private readonly parts: { db: Db; cipher: SecretCipher } & Pick<
      TransportOptions,
      "now" | "timeoutMs" | "sleep" | "observe"
    >,
  ) {
    this.calls = new CallCounter(parts.db, parts.now);
  }

  /** Undefined if the account has no connection. It may be switched off. */
  async find(id: string): Promise<AccountUpstream | undefined> {
    const { db } = this.parts;
    const [account] = await accountsIn(db, [id]);
    const [connection] = account?.connectionId
      ? await connectionRows(db, account.connectionId)
      : [];
    if (!account || !connection) return undefined;
    const clients = this.clientsFor(connection, id);
    const { mfaResourceId: resource } = account;
    const mfa = resource === null ? null : new MfaClient(clients.transport, id, resource);
    const { accountId, provider } = connection;
    return { ...clients, mfa, account, connection: { id: connection.id, accountId, provider } };
  }

  async of(account: string): Promise<AccountUpstream> {
    const upstream = await this.find(account);
    if (!upstream?.account.enabled) throw noSuchAccount(account);
    return upstream;
  }

  transportFor(connection: ConnectionSettings, audience?: () => Promise<string>): Transport {
    const { now, timeoutMs, sleep, observe } = this.parts;
    const countCall = this.calls.forKey(connection.apiKey).count;
    return new Transport(connection, {
      network: this.network,
      now,
      timeoutMs,
      sleep,
      countCall,
      observe,
      audience,
    });
  }

  /** Also ends the calls that are in progress. */
  async close(): Promise<void> {
    await this.network.close();
    await this.calls.flush();
  }

  private clientsFor(row: ConnectionRow, account: string): Clients {
    // Encrypting the secrets again gives a different ciphertext, so this changes with every edit.
    const version = row.sealedSecrets;
    const kept = this.kept.get(account);
    if (kept?.version === version) return kept.clients;

    const connection = decryptedRow(this.parts.cipher, row);
    const provider =
      account === row.accountId ? undefined : this.clientsFor(row, row.accountId).transport;
    const transport = this.transportFor(
      connection,
      provider && (() => readAudience(provider, account)),
    );
    const incidents = new IncidentClient(transport, account, connection.dialect);
    const endpoint = new EndpointClient(transport, account);
    const clients = {
      accessId: connection.accessId,
      transport,
      incidents,
      actions: new ActionClient(incidents),
      endpoint,
      tasks: new TaskClient(endpoint),
      calls: this.calls.forKey(connection.apiKey),
    };
    this.kept.set(account, { version, clients });
    return clients;
  }
}
