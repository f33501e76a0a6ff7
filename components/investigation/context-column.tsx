import { Activity, Globe, Hash, Laptop, User } from "lucide-react";
import type { ReactNode } from "react";
import { LastSeen } from "@/components/devices/last-seen";
import { CellText } from "@/components/ui/cell-text";
import { DeviceState } from "@/components/ui/device-state";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import {
  contextNotes,
  countedLists,
  hasNothingToLookUp,
  omittedInWords,
  protectionIssues,
  unmatchedEventsInWords,
  type DeviceContext,
  type IncidentContext,
  type IndicatorContext,
  type UserContext,
} from "@/lib/model/investigation/incident-context";
import type { RecordKey } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import { ForgotTokenBadge } from "./forgot-token-badge";
import { Part, ReadAt } from "./part";
import { deviceLine, eventLine, incidentLine, RecordLines } from "./record-lines";
import { RiskInBrief } from "./risk-in-brief";
import { TallyLink } from "./tally-link";
import type { ContextReading } from "./use-incident-context";

const icons = { hash: Hash, address: Globe };

interface IndicatorPartProps {
  account: string;
  of: IndicatorContext;
}

function IndicatorPart({ account, of }: IndicatorPartProps): ReactNode {
  const { kind, value, twins, incidents, devices, events } = of;
  return (
    <Part icon={icons[kind]} title={value} kind={kind} restsOn={[devices]}>
      <Facts>
        {twins.map((twin) => (
          <Fact key={twin} label="Also covers">
            <span className="truncate leading-5">
              <CellText mono quiet>
                {twin}
              </CellText>
            </span>
          </Fact>
        ))}
        <Fact label="Seen in">
          <span>
            <TallyLink tally={incidents} of={countedLists.incidents} />
            <span className="text-muted">, counting this one · </span>
            <TallyLink tally={events} of={countedLists.events} />
          </span>
          <ReadAt of={events} />
        </Fact>
      </Facts>
      <RecordLines
        label={`Other incidents with this ${kind}`}
        home={account}
        lines={incidents.items.map(incidentLine)}
      />
      <Facts>
        <Fact label="Seen on">
          <TallyLink tally={devices} of={countedLists.devices} />
        </Fact>
      </Facts>
      <RecordLines
        label={`Other devices with this ${kind}`}
        home={account}
        lines={devices.items.map(deviceLine)}
      />
    </Part>
  );
}

interface UserPartProps {
  account: string;
  of: UserContext;
}

function Access({ account, of: { forgotToken } }: UserPartProps): ReactNode {
  if (!forgotToken) {
    return (
      <span className="text-muted">
        {contextNotes.noGrant}. {contextNotes.ledgerOnly}
      </span>
    );
  }
  const { ledger } = forgotToken;
  return (
    <div className="min-w-0">
      <ForgotTokenBadge access={forgotToken} />
      <p className="text-muted">
        {ledger ? (
          <>
            Granted by <Untrusted>{ledger.by}</Untrusted>, says{" "}
            <TextLink href={searchPath("/helpdesk/ledger", ledger.q, account)}>
              Parapet’s ledger
            </TextLink>
            .
          </>
        ) : (
          "From Parapet’s ledger. Your role may not see who granted it, or why."
        )}
      </p>
    </div>
  );
}

function UserPart({ account, of }: UserPartProps): ReactNode {
  const { name, otherIncidents } = of;
  return (
    <Part icon={User} title={name} kind="user" restsOn={[otherIncidents]}>
      <Facts>
        <Fact label="Forgot token">
          <Access account={account} of={of} />
        </Fact>
        <Fact label="Named in">
          <TallyLink tally={otherIncidents} of={countedLists.otherIncidents} />
          <ReadAt of={otherIncidents} />
        </Fact>
      </Facts>
      <RecordLines
        label="The user’s latest incidents"
        home={account}
        lines={otherIncidents.items.map(incidentLine)}
      />
    </Part>
  );
}

function DevicePart({ of }: { of: DeviceContext }): ReactNode {
  const {
    device,
    match,
    state,
    risk,
    criticalPatches,
    exploitedPatches,
    ransomwarePatches,
    events,
  } = of;
  const issues = protectionIssues(of);
  return (
    <Part
      icon={Laptop}
      title={device.hostName}
      kind="host"
      restsOn={[state, risk, criticalPatches, events]}
    >
      {match === "name" && <p className="text-muted">{contextNotes.likelyDevice}</p>}
      <Facts>
        <Fact label="Isolation">
          <span>
            <DeviceState of="isolation" value={device.isolation} />
            <span className="text-muted"> · </span>
            <LastSeen lastSeen={device.lastSeen} prefix="Seen " />
          </span>
          <ReadAt of={state} />
        </Fact>
        <Fact label="Protection">
          <span>
            <DeviceState of="protection" value={device.protection} />{" "}
            {issues && <Untrusted>{issues}</Untrusted>}
          </span>
        </Fact>
        <Fact label="Risk">
          <span>
            <RiskInBrief of={of} />
          </span>
          <ReadAt of={risk} />
        </Fact>
        <Fact label="Patches">
          <div className="min-w-0 flex-1">
            <p className="flex">
              <TallyLink tally={criticalPatches} of={countedLists.criticalPatches} />
              <ReadAt of={criticalPatches} />
            </p>
            {criticalPatches.items.map(({ id, name }) => (
              <p key={id} className="truncate text-muted">
                <Untrusted>{name}</Untrusted>
              </p>
            ))}
          </div>
        </Fact>
        <Fact label="Exploited">
          <div className="flex min-w-0 flex-1 flex-col items-start">
            <TallyLink tally={exploitedPatches} of={countedLists.exploitedPatches} />
            {ransomwarePatches.total > 0 && (
              <TallyLink tally={ransomwarePatches} of={countedLists.ransomwarePatches} />
            )}
          </div>
        </Fact>
        <Fact label="Within an hour">
          <TallyLink tally={events} of={countedLists.events} />
          <ReadAt of={events} />
        </Fact>
      </Facts>
      <RecordLines
        label="Events within an hour"
        home={device.account}
        lines={events.items.map(eventLine)}
      />
    </Part>
  );
}

function Parts({ account, context }: { account: string; context: IncidentContext }): ReactNode {
  const { devices, unmatchedEndpoints, namedEvents, users, indicators, omitted } = context;
  const { items: events, unmatched } = namedEvents;
  if (hasNothingToLookUp(context)) return <p className="text-muted">{contextNotes.nothing}</p>;
  return (
    <>
      {devices.map((one) => (
        <DevicePart key={one.device.id} of={one} />
      ))}
      {unmatchedEndpoints.names.length > 0 && (
        <Part
          icon={Laptop}
          title={unmatchedEndpoints.names.join(", ")}
          restsOn={[unmatchedEndpoints]}
        >
          <p className="text-muted">{contextNotes.noDevice}</p>
        </Part>
      )}
      {users.map((one) => (
        <UserPart key={one.name} account={account} of={one} />
      ))}
      {indicators.map((one) => (
        <IndicatorPart key={one.value} account={account} of={one} />
      ))}
      {events.length + unmatched.length > 0 && (
        <Part
          icon={Activity}
          title="Its own events"
          restsOn={unmatched.length > 0 ? [namedEvents] : []}
        >
          <RecordLines label="Its own events" home={account} lines={events.map(eventLine)} />
          {unmatched.length > 0 && (
            <details className="text-muted">
              <summary className="cursor-pointer py-0.5">
                {unmatchedEventsInWords(unmatched)}
              </summary>
              <p className="font-mono text-small/5">
                <LongText>{unmatched.join("\n")}</LongText>
              </p>
            </details>
          )}
        </Part>
      )}
      {omitted.length > 0 && <p className="text-warning">{omittedInWords(omitted)}</p>}
    </>
  );
}

interface Props {
  incident: RecordKey;
  reading: ContextReading;
}

/** What a responder would look up next. */
export function ContextColumn({ incident, reading }: Props): ReactNode {
  const { context, error, readAgain } = reading;
  return (
    <Section title="Context">
      {error && (
        <ReadFailure
          what={context ? "the latest context" : "the context"}
          reason={error.message}
          onRetry={readAgain}
        />
      )}
      {!context && !error && <Loading>Looking up its context…</Loading>}
      {context && <Parts account={incident.account} context={context} />}
    </Section>
  );
}
