import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact, GivenFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import type { SecurityEvent } from "@/lib/model/events/event";
import { ConnectionSections } from "./connection-sections";
import { ProgramSections } from "./program-sections";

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
              <TextFact label="Attacker">The vendor does not give the address.</TextFact>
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
