import { Activity, Laptop } from "lucide-react";
import type { ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { ReadFailure } from "@/components/ui/read-failure";
import {
  contextNotes,
  hasNothingToLookUp,
  omittedInWords,
  unmatchedEventsInWords,
  type IncidentContext,
} from "@/lib/model/investigation/incident-context";
import type { RecordKey } from "@/lib/model/lists/list";
import { DevicePart } from "./device-part";
import { IndicatorPart } from "./indicator-part";
import { Part } from "./part";
import { eventLine, RecordLines } from "./record-lines";
import type { ContextReading } from "./use-incident-context";
import { UserPart } from "./user-part";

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
