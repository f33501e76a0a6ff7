// Tests of the connections that Parapet has, for Settings and for `parapet doctor`.
import { accountsIn, connectionRows, type ConnectionRow } from "@/lib/db/connections/connections";
import {
  checkLabels,
  type ConnectionChange,
  type ConnectionSettings,
  type Diagnosis,
  type CheckResult,
} from "@/lib/model/connections/connection";
import { isProblem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import { endpointAddress } from "@/lib/upstream/addresses";
import { withChange } from "./changes";
import { existingConnection } from "./connections";
import { diagnose } from "./diagnosis";

async function settingsOf(
  { db, cipher }: Services,
  row: ConnectionRow,
  change: ConnectionChange,
): Promise<ConnectionSettings> {
  const [account] = await accountsIn(db, [row.accountId]);
  return { ...withChange(cipher, row, change), mfaResourceId: account?.mfaResourceId ?? undefined };
}

export async function testSettings(
  context: Context,
  settings: Omit<ConnectionSettings, "name">,
): Promise<Diagnosis> {
  await context.note({ details: { url: settings.url, accountId: settings.accountId } });
  const diagnosis = await diagnose(context, settings);
  await context.note({
    details: Object.fromEntries(diagnosis.findings.map(({ check, result }) => [check, result])),
  });
  return diagnosis;
}

/** As it would be after the change, which is not saved. */
export async function testStored(
  context: Context,
  id: string,
  change: ConnectionChange,
): Promise<Diagnosis> {
  return testSettings(
    context,
    await settingsOf(context, await existingConnection(context.db, id), change),
  );
}

export type Line = Pick<CheckResult, "result" | "detail"> & { check: string };

function corrections(
  settings: ConnectionSettings,
  found: Diagnosis,
  fromEnvironment: boolean,
): Line[] {
  const { name, dialect, endpointPath = "standard" } = settings;
  const wrong = (what: string, right: string, variable: string): Line => ({
    check: `${name}: ${what}`,
    result: "failed",
    detail: `The results below are for ${right}. ${fromEnvironment ? `Set ${variable}.` : "Change it in Settings."}`,
  });
  const address = endpointAddress(settings.url, found.endpointPath);
  return [
    ...(found.dialect === dialect
      ? []
      : [
          wrong(
            "dialect",
            `the ${found.dialect} dialect`,
            `PARAPET_UPSTREAM_DIALECT=${found.dialect}`,
          ),
        ]),
    ...(found.endpointPath === endpointPath
      ? []
      : [
          wrong(
            "endpoint path",
            `the ${found.endpointPath} path`,
            `PARAPET_ENDPOINT_URL=${address}`,
          ),
        ]),
  ];
}

async function linesFor(
  services: Services,
  settings: ConnectionSettings,
  fromEnvironment: boolean,
): Promise<Line[]> {
  const { name, accountId } = settings;
  const found = await diagnose(services, settings);
  const [account] = await accountsIn(services.db, [accountId]);
  const lines = found.findings.map(({ check, result, detail, cause }): Line => {
    const unused =
      (check === "incidents" || check === "endpoint") &&
      (account?.[check] === 0 || (check === "endpoint" && found.managedAccounts !== null));
    return {
      check: `${name}: ${checkLabels[check]}`,
      result: unused && cause === "notLicensed" ? "skipped" : result,
      detail,
    };
  });
  if (found.managedAccounts !== null) {
    lines.push({
      check: `${name}: accounts`,
      result: "ok",
      detail: `It manages ${counted(found.managedAccounts, "account")} directly.`,
    });
  }
  return [...corrections(settings, found, fromEnvironment), ...lines];
}

/** The environment's connection is tested as it is set now, whatever the last start stored. */
export async function* checkConnections(services: Services): AsyncGenerator<Line> {
  const { connection } = services.settings;
  const stored = (await connectionRows(services.db)).filter((row) => !row.fromEnvironment);
  if (connection) yield* await linesFor(services, connection, true);
  for (const row of stored) {
    try {
      yield* await linesFor(services, await settingsOf(services, row, {}), false);
    } catch (error) {
      if (!isProblem(error)) throw error;
      yield { check: row.name, result: "failed", detail: error.message };
    }
  }
  if (!connection && stored.length === 0) {
    const names =
      "PARAPET_ACCOUNT_ID, PARAPET_ACCESS_ID, PARAPET_ACCESS_PASSWORD and PARAPET_API_KEY";
    const detail = `No account is connected. Add one in Settings, or set PARAPET_UPSTREAM_URL, ${names}.`;
    yield { check: "Connection", result: "failed", detail };
  }
}
