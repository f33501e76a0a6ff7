import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact, GivenFact, NameFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { VendorText } from "@/components/ui/vendor-text";
import type { EventDetails, SecurityEvent } from "@/lib/model/events/event";
import { reveal } from "@/lib/model/text/hidden-characters";
import { SECOND } from "@/lib/model/time/time";
import { formatAge } from "@/lib/model/time/time-format";

type Connection = Extract<EventDetails, { shape: "connection" }>;

function End({ side, end }: { side: string; end: Connection["local"] }): ReactNode {
  return (
    end && (
      <Section title={`${side} end`}>
        <Facts>
          <CodeFact label="Address">{end.address}</CodeFact>
          {end.port !== null && <Fact label="Port">{end.port}</Fact>}
          {end.mac !== null && <CodeFact label="MAC address">{end.mac}</CodeFact>}
        </Facts>
      </Section>
    )
  );
}

function ConnectionSections({ details }: { details: Connection }): ReactNode {
  return (
    <>
      <Section title="Connection">
        <Facts>
          <TextFact label="Direction">{details.direction}</TextFact>
          <TextFact label="Protocol">{details.protocol}</TextFact>
          <TextFact label="Rule">{details.rule}</TextFact>
        </Facts>
        {details.ruleObsolete && (
          <p className="text-muted">The rule has since been changed or removed.</p>
        )}
      </Section>
      {details.ruleDefinition.length > 0 && (
        <Section title="Rule definition">
          <Facts>
            {details.ruleDefinition.map(({ label, value }, index) => (
              <TextFact key={index} label={reveal(label)}>
                {value}
              </TextFact>
            ))}
          </Facts>
        </Section>
      )}
      <End side="Remote" end={details.remote} />
      <End side="Local" end={details.local} />
    </>
  );
}

interface ProgramSectionsProps {
  event: SecurityEvent;
  details: Extract<EventDetails, { shape: "program" }>;
}

/** Leaves out a section of which the upstream said nothing. */
function hasAny(...values: unknown[]): boolean {
  return values.some((value) => value !== null);
}

function ProgramSections({
  event: { ran, reachedData },
  details,
}: ProgramSectionsProps): ReactNode {
  const { shape, madeConnections, dwellSeconds, source, ...verdict } = details;
  return (
    <>
      {hasAny(ran, reachedData, madeConnections, dwellSeconds) && (
        <Section title="What it did">
          <Facts>
            <GivenFact label="Ran">{ran}</GivenFact>
            <GivenFact label="Reached data">{reachedData}</GivenFact>
            <GivenFact label="Connected out">{madeConnections}</GivenFact>
            {dwellSeconds !== null && (
              <Fact label="Dwell time">{formatAge(0, dwellSeconds * SECOND)}</Fact>
            )}
          </Facts>
        </Section>
      )}
      {hasAny(...Object.values(verdict)) && (
        <Section title="Verdict">
          <Facts>
            <GivenFact label="Classified as">{verdict.classification}</GivenFact>
            <GivenFact label="Reclassified as">{verdict.reclassifiedAs}</GivenFact>
            <GivenFact label="Likely malicious">{verdict.likelihood}</GivenFact>
            <GivenFact label="Policy rule">{verdict.policyRule}</GivenFact>
            <GivenFact label="Not analysed">{verdict.notAnalysedBecause}</GivenFact>
            <GivenFact label="Detected by">{verdict.technology}</GivenFact>
            <GivenFact label="Mode">{verdict.protectionMode}</GivenFact>
            <GivenFact label="Excluded">{verdict.excluded}</GivenFact>
          </Facts>
        </Section>
      )}
      {source && (
        <Section title="Where it came from">
          <Facts>
            <NameFact label="Machine">{source.machine}</NameFact>
            <CodeFact label="Address">{source.address}</CodeFact>
            <NameFact label="User">{source.user}</NameFact>
          </Facts>
        </Section>
      )}
    </>
  );
}

/** The sections that are specific to this type of event. */
export function ShapeSections({ event }: { event: SecurityEvent }): ReactNode {
  const { details } = event;
  switch (details.shape) {
    case "program":
      return <ProgramSections event={event} details={details} />;
    case "connection":
      return <ConnectionSections details={details} />;
    case "exploit":
      return (
        <Section title="Exploit">
          <Facts>
            <TextFact label="Technique">{details.technique}</TextFact>
            <GivenFact label="Device at risk">{details.atRisk}</GivenFact>
            <GivenFact label="Mode">{details.protectionMode}</GivenFact>
          </Facts>
        </Section>
      );
    case "antivirus":
      return (
        <Section title="Antivirus detection">
          <Facts>
            <TextFact label="Category">{details.category}</TextFact>
            <GivenFact label="Kind">{details.malwareType}</GivenFact>
            <GivenFact label="Detected by">{details.detectedBy}</GivenFact>
            <GivenFact label="Excluded">{details.excluded}</GivenFact>
          </Facts>
        </Section>
      );
    case "intrusion":
      return (
        <Section title="Intrusion attempt">
          <Facts>
            <TextFact label="Activity">{details.activity}</TextFact>
            {details.address === null ? (
              <Fact label="Attacker">
                <VendorText>The vendor does not give the address.</VendorText>
              </Fact>
            ) : (
              <CodeFact label="Attacker">{details.address}</CodeFact>
            )}
          </Facts>
        </Section>
      );
    case "peripheral":
      return (
        <Section title="Peripheral">
          <Facts>
            <TextFact label="Kind">{details.kind}</TextFact>
            <GivenFact label="Alias">{details.alias}</GivenFact>
            <CodeFact copyOnly label="Instance id">
              {details.instanceId}
            </CodeFact>
          </Facts>
        </Section>
      );
    case "indicator":
      return (
        <Section title="Indicator of attack">
          <Facts>
            <TextFact label="Risk">{details.risk}</TextFact>
            <TextFact label="Status">{details.status}</TextFact>
            <Fact label="Seen on device">
              <Time value={details.seenOnDevice} as="exact" />
            </Fact>
            {details.filed !== null && (
              <Fact label="Filed">
                <Time value={details.filed} as="exact" />
              </Fact>
            )}
          </Facts>
        </Section>
      );
    case "networkAttack":
      return (
        <Section title="Network attack">
          <Facts>
            <CodeFact label="Remote IP">{details.remoteAddress}</CodeFact>
            <CodeFact label="Local IP">{details.localAddress}</CodeFact>
          </Facts>
        </Section>
      );
  }
}
