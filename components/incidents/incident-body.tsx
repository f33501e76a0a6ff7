import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { IncidentDetail } from "@/lib/model/incident";
import { counted } from "@/lib/model/words";
import { EntityCard } from "./entity-card";
import { RawRecord } from "./raw-record";
import { ThreatFacts } from "./threat-facts";
import { Timeline } from "./timeline";
import type { IncidentReading } from "./use-incident";

interface Props {
  incident: IncidentDetail;
  reading: IncidentReading;
}

function StaleNotice({ incident, reading }: Props): ReactNode {
  return (
    <Notice tone="warning">
      <p className="font-medium">This is a saved copy, and may be out of date.</p>
      <Untrusted>{reading.failure}</Untrusted>{" "}
      {incident.readAt !== null && (
        <>
          Its comments were last read <Time value={incident.readAt} as="ago" />.{" "}
        </>
      )}
      <button type="button" className="font-medium underline" onClick={reading.readAgain}>
        {reading.isReading ? "Trying…" : "Try again"}
      </button>
    </Notice>
  );
}

export function IncidentBody({ incident, reading }: Props): ReactNode {
  const { description, entities, threatDetails, unreadable } = incident;
  return (
    <div
      role="group"
      aria-label="Details"
      tabIndex={0}
      className="relative min-h-0 flex-1 overflow-x-hidden overflow-y-auto -outline-offset-2"
    >
      <div className="space-y-3 px-5 py-3.5 empty:hidden">
        {reading.failure !== null && <StaleNotice incident={incident} reading={reading} />}
        {unreadable > 0 && (
          <Notice tone="warning">
            {counted(unreadable, "part")} of this incident could not be read. See the raw record.
          </Notice>
        )}
        {description && (
          <p>
            <LongText>{description}</LongText>
          </p>
        )}
        {entities.map((entity) => (
          <EntityCard key={entity.id} entity={entity} known={threatDetails} />
        ))}
      </div>
      <Section title="Threat">
        <Facts>
          <Fact label="Rule">
            <LongText>{incident.rule ?? ""}</LongText>
          </Fact>
          <Fact label="Type">
            <LongText>{incident.type ?? ""}</LongText>
          </Fact>
          {incident.user !== null &&
            !threatDetails.some(({ value }) => value === incident.user) && (
              <ThreatFacts fields={[{ label: "User", kind: "user", value: incident.user }]} />
            )}
          <ThreatFacts fields={threatDetails} />
        </Facts>
      </Section>
      <Section title="Timeline">
        <Timeline incident={incident} isReading={reading.isReading} />
      </Section>
      <div className="flex items-center gap-1 border-t px-5 py-2.5 text-muted">
        <span className="truncate font-mono text-small">
          <Untrusted>{incident.id}</Untrusted>
        </span>
        <CopyButton label="incident id" text={incident.id} />
        <RawRecord raw={incident.raw} />
      </div>
    </div>
  );
}
