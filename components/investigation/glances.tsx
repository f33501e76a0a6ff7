// A summary of the context, among the incident's own facts. Which rows there are follows from the
// incident alone, and each is one line high, so that nothing moves when the context arrives.
import type { ReactNode } from "react";
import { LastSeen } from "@/components/devices/last-seen";
import { ExploitedBadge } from "@/components/exploited/marks";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts } from "@/components/ui/facts";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import {
  countedLists,
  type IndicatorContext,
  type UserContext,
} from "@/lib/model/investigation/incident-context";
import { ForgotTokenBadge } from "./forgot-token-badge";
import { RiskInBrief } from "./risk-in-brief";
import { TallyLink } from "./tally-link";
import type { ContextReading } from "./use-incident-context";

interface GlanceProps {
  label: string;
  reading: ContextReading;
  /** Undefined until it is known. */
  children: ReactNode;
}

function Glance({ label, reading: { context, error }, children }: GlanceProps): ReactNode {
  const absent =
    context || error ? (
      <span className="text-warning">Not known</span>
    ) : (
      <span role="img" aria-label="Loading" className="inline-block h-2 w-32 rounded bg-hover" />
    );
  return (
    // With the context in a column of its own, there is no need for these.
    <div className="contents @4xl:hidden">
      <Fact label={label}>
        <span className="-m-0.5 h-6 truncate p-0.5 *:align-top">{children ?? absent}</span>
      </Fact>
    </div>
  );
}

interface DeviceProps {
  deviceId: string;
  reading: ContextReading;
}

export function DeviceGlance({ deviceId, reading }: DeviceProps): ReactNode {
  const found = reading.context?.devices.find(({ device }) => device.id === deviceId);
  return (
    <>
      <Glance label="Protection" reading={reading}>
        {found && (
          <>
            <DeviceState of="protection" value={found.device.protection} />
            <span className="text-muted"> · </span>
            <LastSeen lastSeen={found.device.lastSeen} prefix="Seen " />
          </>
        )}
      </Glance>
      <Glance label="Risk" reading={reading}>
        {found && <RiskInBrief of={found} />}
      </Glance>
      <Glance label="Patches" reading={reading}>
        {found && <TallyLink tally={found.criticalPatches} of={countedLists.criticalPatches} />}
        {found && found.exploitedPatches.total > 0 && (
          <>
            {" "}
            <ExploitedBadge exploited ransomware={found.ransomwarePatches.total > 0} />
          </>
        )}
      </Glance>
    </>
  );
}

function userLine({ forgotToken, otherIncidents }: UserContext): ReactNode {
  return (
    <>
      {forgotToken && <ForgotTokenBadge access={forgotToken} />}{" "}
      <TallyLink tally={otherIncidents} of={countedLists.otherIncidents} />
    </>
  );
}

function spreadLine({ incidents, devices }: IndicatorContext): ReactNode {
  return (
    <>
      <TallyLink tally={incidents} of={countedLists.incidents} />
      {" · "}
      <TallyLink tally={devices} of={countedLists.devices} />
    </>
  );
}

interface ThreatProps {
  incident: IncidentDetail;
  reading: ContextReading;
}

export function ThreatGlance({ incident, reading }: ThreatProps): ReactNode {
  const { users = [], indicators = [] } = reading.context ?? {};
  const kinds = new Set(
    [incident, ...incident.entities].flatMap((one) => one.threatDetails.map(({ kind }) => kind)),
  );
  const user = users.find(({ forgotToken }) => forgotToken) ?? users[0];
  const kind = (["hash", "address"] as const).find((one) => kinds.has(one));
  const [widest] = indicators
    .filter((indicator) => indicator.kind === kind)
    .toSorted((one, other) => other.devices.total - one.devices.total);
  const hasUser = incident.user !== null || kinds.has("user");
  if (!hasUser && !kind) return null;
  return (
    <div role="group" aria-label="Elsewhere" className="@4xl:hidden">
      <Facts>
        {hasUser && (
          <Glance label="Same user" reading={reading}>
            {user && userLine(user)}
          </Glance>
        )}
        {kind && (
          <Glance label={`Same ${kind}`} reading={reading}>
            {widest && spreadLine(widest)}
          </Glance>
        )}
      </Facts>
    </div>
  );
}
