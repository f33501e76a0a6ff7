import type { ReactNode } from "react";
import { ContextColumn } from "@/components/investigation/context-column";
import { ThreatGlance } from "@/components/investigation/glances";
import { useIncidentContext } from "@/components/investigation/use-incident-context";
import { useRequestDisabledReason } from "@/components/operations/use-request-action";
import { CaseLink } from "@/components/ui/case-link";
import { Columns } from "@/components/ui/columns";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { RawRecord } from "@/components/ui/raw-record";
import { StaleNotice } from "@/components/ui/stale-notice";
import { Time } from "@/components/ui/time";
import { listCases } from "@/lib/api/cases/case-list";
import { useListItem } from "@/lib/client/use-list-item";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { counted } from "@/lib/model/text/words";
import { EntityCard } from "./entity-card";
import { ListedOn } from "./listed-on";
import { ThreatFacts } from "./threat-facts";
import { Timeline } from "./timeline";
import type { IncidentReading } from "./use-incident";

function ItsCase(record: RecordKey): ReactNode {
  return <CaseLink {...record} title={useListItem(listCases, record).item?.title} />;
}

interface Props {
  incident: IncidentDetail;
  reading: IncidentReading;
}

export function IncidentBody({ incident, reading }: Props): ReactNode {
  const { description, entities, threatDetails, unreadable } = incident;
  const disabledReason = useRequestDisabledReason();
  const context = useIncidentContext(incident);
  return (
    <div
      role="group"
      aria-label="Details"
      tabIndex={0}
      className="relative min-h-0 flex-1 overflow-x-hidden overflow-y-auto -outline-offset-2"
    >
      <Columns
        className="min-h-full"
        aside={<ContextColumn incident={incident} reading={context} />}
      >
        <div className="space-y-3 px-5 py-3.5 empty:hidden">
          {incident.case !== null && <ItsCase account={incident.account} id={incident.case} />}
          <ListedOn watchlists={incident.watchlists} />
          {reading.failure !== null && (
            <StaleNotice list={incidentList} account={incident.account} reading={reading}>
              {incident.readAt !== null && (
                <>
                  Its comments were last read <Time value={incident.readAt} as="ago" />.{" "}
                </>
              )}
            </StaleNotice>
          )}
          {unreadable > 0 && (
            <Notice tone="warning">
              {counted(unreadable, "part")} of this incident could not be read. See the raw record.
            </Notice>
          )}
          {entities.map((entity) => (
            <EntityCard key={entity.id} entity={entity} incident={incident} context={context} />
          ))}
          {disabledReason && <p className="text-muted">{disabledReason}</p>}
        </div>
        <Section title="Threat">
          {description && (
            <p>
              <LongText>{description}</LongText>
            </p>
          )}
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
          <ThreatGlance incident={incident} reading={context} />
        </Section>
        <Section title="Timeline">
          <Timeline incident={incident} isReading={reading.isReading} />
        </Section>
        <RawRecord noun="incident" id={incident.id} raw={incident.raw} />
      </Columns>
    </div>
  );
}
