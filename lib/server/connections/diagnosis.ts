import { connectionRows } from "@/lib/db/connections";
import type { ConnectionSettings } from "@/lib/model/connection";
import { isProblem } from "@/lib/model/problem";
import { counted } from "@/lib/model/words";
import type { Services } from "@/lib/server/setup/services";
import { isUpstreamProblem, type Failure } from "@/lib/upstream/failure";
import { probeEndpoint, probeIncidents, probeMfa } from "@/lib/upstream/probes";
import { openedRow } from "./stored";

export interface Finding {
  check: string;
  result: "ok" | "skipped" | "failed";
  detail: string;
}

function remedy({ kind, status, gettingToken }: Failure): string {
  if (kind === "unreachable" || kind === "timeout" || kind === "cutOff") {
    return "Check the address, the firewall, and HTTPS_PROXY if this network needs one.";
  }
  if (kind === "unreadable")
    return "Check that the address is the regional API host, and any proxy.";
  if (kind === "serverError" || status === 429)
    return "The fault is the upstream's. Try again later.";
  if (status === 404) return "Check the address, the account id and, for MFA, the resource id.";
  return gettingToken
    ? "Check the access ID and password, and that API access is switched on for the account."
    : "Check the API key, the dialect and the account id, and that this service is licensed.";
}

async function finding(check: string, probe: () => Promise<string>): Promise<Finding> {
  try {
    return { check, result: "ok", detail: await probe() };
  } catch (error) {
    if (!isUpstreamProblem(error)) throw error;
    return { check, result: "failed", detail: `${error.message} ${remedy(error.failure)}` };
  }
}

/** Tests the token and each service apart, and changes nothing upstream. */
async function diagnose(
  { upstreams }: Services,
  connection: ConnectionSettings,
): Promise<Finding[]> {
  const { name, accountId, mfaResourceId } = connection;
  const transport = upstreams.transportFor(connection);
  const token = await finding(`${name}: token`, async () => {
    await transport.checkCredentials();
    return "The access ID and its password are accepted.";
  });
  if (token.result === "failed") return [token];

  const services = await Promise.all([
    finding(`${name}: incidents`, async () => {
      const days = await probeIncidents(transport, connection);
      return `Incidents are listed ${counted(days ?? 0, "day")} back.`;
    }),
    finding(`${name}: endpoint`, async () => {
      await probeEndpoint(transport, accountId);
      return "Licences can be read.";
    }),
    mfaResourceId
      ? finding(`${name}: MFA`, async () => {
          await probeMfa(transport, accountId, mfaResourceId);
          return "Policies can be checked.";
        })
      : ({
          check: `${name}: MFA`,
          result: "skipped",
          detail: "No MFA resource id is set.",
        } as const),
  ]);
  return [token, ...services];
}

/** The environment's connection is tested as it is set now, whatever the last start stored. */
export async function* diagnoseConnections(services: Services): AsyncGenerator<Finding> {
  const { db, sealer, settings } = services;
  const stored = (await connectionRows(db)).filter((row) => !row.fromEnvironment);
  if (settings.connection) yield* await diagnose(services, settings.connection);
  for (const row of stored) {
    try {
      yield* await diagnose(services, openedRow(sealer, row));
    } catch (error) {
      if (!isProblem(error)) throw error;
      yield { check: row.name, result: "failed", detail: error.message };
    }
  }
  if (!settings.connection && stored.length === 0) {
    const names =
      "PARAPET_ACCOUNT_ID, PARAPET_ACCESS_ID, PARAPET_ACCESS_PASSWORD and PARAPET_API_KEY";
    const detail = `No account is connected. Set PARAPET_UPSTREAM_URL, ${names}.`;
    yield { check: "Connection", result: "failed", detail };
  }
}
