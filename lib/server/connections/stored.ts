import { z } from "zod";
import { fromJson } from "@/lib/db/columns";
import type { ConnectionRow } from "@/lib/db/connections";
import { addressOverrides, type Connection, type ConnectionSettings } from "@/lib/model/connection";
import type { Sealer } from "@/lib/server/setup/sealer";
import { hostRoot } from "@/lib/upstream/addresses";

const secrets = z.object({ accessId: z.string(), accessPassword: z.string(), apiKey: z.string() });

export function sealedRow(
  sealer: Sealer,
  connection: ConnectionSettings,
  row: Pick<ConnectionRow, "id" | "fromEnvironment" | "changedAt">,
): ConnectionRow {
  return {
    ...row,
    name: connection.name,
    url: hostRoot(connection.url),
    overrides: JSON.stringify(connection.overrides ?? {}),
    dialect: connection.dialect,
    accountId: connection.accountId,
    mfaResourceId: connection.mfaResourceId ?? null,
    sealedSecrets: sealer.seal(JSON.stringify(secrets.parse(connection)), row.id),
  };
}

export function openedRow(sealer: Sealer, row: ConnectionRow): ConnectionSettings {
  return {
    ...fromJson(secrets, sealer.open(row.sealedSecrets, row.id)),
    name: row.name,
    url: row.url,
    overrides: fromJson(addressOverrides, row.overrides),
    dialect: row.dialect,
    accountId: row.accountId,
    mfaResourceId: row.mfaResourceId ?? undefined,
  };
}

export function withoutSecrets(row: ConnectionRow): Connection {
  const { id, name, url, dialect, accountId } = row;
  return { id, name, url, dialect, accountId, fromEnvironment: row.fromEnvironment === 1 };
}
