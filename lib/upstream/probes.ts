// One harmless call to each service, because a good token proves little about any of them.
import type { ConnectionSettings } from "@/lib/model/connections/connection";
import { EndpointClient } from "./endpoint/client";
import { readLicences } from "./endpoint/deployment";
import { IncidentClient } from "./incidents/client";
import { MfaClient } from "./mfa/client";
import type { Transport } from "./transport";

/** Returns how many days back the upstream lists incidents. */
export async function probeIncidents(
  transport: Transport,
  { accountId, dialect }: Pick<ConnectionSettings, "accountId" | "dialect">,
): Promise<number | null> {
  const { incidents } = new IncidentClient(transport, accountId, dialect);
  await incidents.recent("created", 1);
  return incidents.windowDays;
}

export async function probeEndpoint(transport: Transport, account: string): Promise<void> {
  await readLicences(new EndpointClient(transport, account));
}

/** Asks for the policy of a user who does not exist, so that no attempt counts against anyone. */
export async function probeMfa(
  transport: Transport,
  account: string,
  resource: string,
): Promise<void> {
  await new MfaClient(transport, account, resource).policy({
    login: "parapet-doctor@parapet.invalid",
  });
}
