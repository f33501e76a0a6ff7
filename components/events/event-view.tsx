import { Search } from "lucide-react";
import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { buttonStyle } from "@/components/ui/button";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { HostFact } from "@/components/ui/host-fact";
import { RawRecord } from "@/components/ui/raw-record";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact, GivenFact, NameFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { getEvent } from "@/lib/api/events";
import { statusOf } from "@/lib/client/request";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { eventTitle, eventTypeLabels, type SecurityEvent } from "@/lib/model/events/event";
import { eventList } from "@/lib/model/events/event-list";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { formatCount } from "@/lib/model/text/words";
import { ActionBadge } from "./action-badge";
import { ShapeSections } from "./shape-sections";

function SimilarEvents({ event }: { event: SecurityEvent }): ReactNode {
  const inForce = useAccount();
  // A threat is the same in any account. A host's name is not.
  const host = event.deviceId
    ? { field: "device", value: event.deviceId }
    : { field: "host", value: event.hostName };
  const searches = [
    { label: "hash", field: "hash", value: event.hash ?? event.sha256, account: inForce },
    { label: "host", ...host, account: event.account },
    { label: "name", field: "name", value: event.name, account: inForce },
  ].flatMap(({ label, field, value, account }) =>
    value === null
      ? []
      : { label, href: searchPath("/events", `${field}:${quote(value)}`, account) },
  );
  if (searches.length === 0) return null;
  return (
    <Section title="Find more">
      <div className="flex flex-wrap gap-2">
        {searches.map(({ label, href }) => (
          <Link key={label} href={href} prefetch={false} className={buttonStyle()}>
            <Search className="text-muted" />
            Same {label}
          </Link>
        ))}
      </div>
    </Section>
  );
}

interface FileSectionProps {
  event: SecurityEvent;
}

function FileSection({ event: { path, hash, sha256 } }: FileSectionProps): ReactNode {
  if ((path ?? hash ?? sha256) === null) return null;
  const isUrl = /^h(tt|xx)ps?:\/\//i.test(path ?? "");
  return (
    <Section title={isUrl ? "Web address" : "File"}>
      <Facts>
        {path !== null && <CodeFact label={isUrl ? "URL" : "Path"}>{path}</CodeFact>}
        {hash !== null && <CodeFact label="Hash">{hash}</CodeFact>}
        {sha256 !== null && <CodeFact label="SHA-256">{sha256}</CodeFact>}
      </Facts>
    </Section>
  );
}

type MitreEntry = SecurityEvent["mitre"][number]["tactic"];

function MitreFact({ label, entry }: { label: string; entry: MitreEntry }): ReactNode {
  return (
    entry && (
      <Fact label={label}>
        <span>
          <span className="mr-1 font-mono text-small text-muted">
            <Untrusted>{entry.id}</Untrusted>
          </span>{" "}
          {entry.name !== null && <Untrusted>{entry.name}</Untrusted>}
        </span>
      </Fact>
    )
  );
}

function MitreSection({ event: { mitre } }: FileSectionProps): ReactNode {
  if (mitre.length === 0) return null;
  return (
    <Section title="MITRE ATT&CK">
      {mitre.map(({ tactic, technique }, index) => (
        <Facts key={index}>
          <MitreFact label="Tactic" entry={tactic} />
          <MitreFact label="Technique" entry={technique} />
        </Facts>
      ))}
    </Section>
  );
}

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
