import { z } from "zod";
import type { AccountRow, ConnectionRow } from "@/lib/db/connections/connections";
import { fromJson } from "@/lib/db/engine/columns";
import {
  hostRoot,
  addressOverrides,
  type Connection,
  type ConnectionSettings,
} from "@/lib/model/connections/connection";
import type { SecretCipher } from "@/lib/server/core/secret-cipher";

export const CONNECTIONS_LOCK = "connections";

const secrets = z.object({ accessId: z.string(), accessPassword: z.string(), apiKey: z.string() });

export function encryptedRow(
  cipher: SecretCipher,
  connection: ConnectionSettings,
  row: Pick<ConnectionRow, "id" | "fromEnvironment" | "changedAt" | "provider">,
): ConnectionRow {
  return {
    id: row.id,
    fromEnvironment: row.fromEnvironment,
    changedAt: row.changedAt,
    provider: row.provider,
    trouble: null,
    name: connection.name,
    url: hostRoot(connection.url),
    overrides: JSON.stringify(connection.overrides ?? {}),
    dialect: connection.dialect,
    endpointPath: connection.endpointPath ?? "standard",
    accountId: connection.accountId,
    sealedSecrets: cipher.seal(JSON.stringify(secrets.parse(connection)), row.id),
  };
}

export function withoutSecrets(
  row: ConnectionRow,
): Omit<ConnectionSettings, keyof z.infer<typeof secrets>> {
  const { name, url, dialect, endpointPath, accountId } = row;
  return {
    name,
    url,
    dialect,
    endpointPath,
    accountId,
    overrides: fromJson(addressOverrides, row.overrides),
  };
}

export function decryptedRow(cipher: SecretCipher, row: ConnectionRow): ConnectionSettings {
  return { ...withoutSecrets(row), ...fromJson(secrets, cipher.open(row.sealedSecrets, row.id)) };
}

export function describedRow(row: ConnectionRow, accounts: readonly AccountRow[]): Connection {
  const { id, name, url, dialect, endpointPath, accountId, trouble } = row;
  return {
    ...{ id, name, url, dialect, endpointPath, accountId, trouble },
    fromEnvironment: row.fromEnvironment === 1,
    provider: row.provider === 1,
    accounts: accounts.map((account) => ({
      id: account.id,
      name: account.name,
      managed: account.id !== accountId,
      enabled: account.enabled === 1,
      incidents: account.incidents === 1,
      endpoint: account.endpoint === 1,
      mfaResourceId: account.mfaResourceId,
    })),
  };
}

export const flagOf = (on: boolean): 0 | 1 => (on ? 1 : 0);

/** An account as it begins: switched on, with every service. */
export function newAccount(id: string): Omit<AccountRow, "name" | "connectionId"> {
  return { id, enabled: 1, incidents: 1, endpoint: 1, mfaResourceId: null };
}
