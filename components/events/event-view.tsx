import { Fragment, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { HostFact } from "@/components/ui/host-fact";
import { RawRecord } from "@/components/ui/raw-record";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact, GivenFact, NameFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { getEvent } from "@/lib/api/events";
import { statusOf } from "@/lib/client/request";
import { keyOf } from "@/lib/client/stable-list";
import { useApiQuery } from "@/lib/client/use-api-query";
import { eventTitle, eventTypeLabels, type SecurityEvent } from "@/lib/model/events/event";
import { eventList } from "@/lib/model/events/event-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { formatCount } from "@/lib/model/text/words";
import { ActionBadge } from "./action-badge";
import { FileSection, MitreSection } from "./event-sections";
import { ShapeSections } from "./shape-sections";
import { SimilarEvents } from "./similar-events";

function Sections({
  event,
}: {
  event: SecurityEvent & { likelyDeviceId: string | null };
}): ReactNode {
  const { action, ran, reachedData, deviceAddress, likelyDeviceId, occurrences } = event;
  return (
    <>
      <RecordHeading title={<Untrusted>{eventTitle(event)}</Untrusted>}>
        <div className="flex flex-wrap gap-1.5">
          <ActionBadge action={action} />
          {ran && <Badge tone="danger">It ran</Badge>}
          {reachedData && <Badge tone="danger">Reached data</Badge>}
        </div>
      </RecordHeading>
      <Section title="Where and when">
        <Facts>
          <HostFact of={{ ...event, deviceId: event.deviceId ?? likelyDeviceId }} />
          {likelyDeviceId !== null && (
            <Fact label="Match">Likely, by its name. The event has no device id.</Fact>
          )}
          {deviceAddress !== null && <CodeFact label="Device IP">{deviceAddress}</CodeFact>}
          <GivenFact label="Device note">{event.description}</GivenFact>
          <NameFact label="User">{event.user}</NameFact>
          <Fact label="Time">
            <Time value={event.timestamp} as="exact" />
          </Fact>
          {occurrences !== null && <Fact label="Occurrences">{formatCount(occurrences)}</Fact>}
        </Facts>
      </Section>
      <ShapeSections event={event} />
      <FileSection event={event} />
      <MitreSection event={event} />
      <SimilarEvents event={event} />
    </>
  );
}

const absence = {
  title: "There is no such event",
  reason: "It may be older than Parapet keeps, or belong to an account that you cannot see.",
};

interface Props {
  record: RecordKey;
  controls: ReactNode;
}

/** An event, in the side panel or on a page of its own. */
export function EventView({ record: { account, id }, controls }: Props): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getEvent,
    { params: { account, id } },
    { follows: eventList.name },
  );
  return (
    <RecordFrame
      noun="event"
      item={statusOf(error) === 404 ? null : data}
      error={error}
      onRetry={refetch}
      absence={absence}
      caption={({ type }) => (
        <span className="truncate">
          {eventTypeLabels[type]}
          <AccountMention id={account} before=" · " />
        </span>
      )}
      controls={controls}
    >
      {(event) => (
        <Fragment key={keyOf(event)}>
          <Sections event={event} />
          <RawRecord noun="event" id={event.id} raw={event.raw} />
        </Fragment>
      )}
    </RecordFrame>
  );
}
