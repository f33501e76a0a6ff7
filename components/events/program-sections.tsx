import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact, GivenFact, NameFact } from "@/components/ui/text-fact";
import type { EventDetails, SecurityEvent } from "@/lib/model/events/event";
import { SECOND } from "@/lib/model/time/time";
import { formatAge } from "@/lib/model/time/time-format";

interface Props {
  event: SecurityEvent;
  details: Extract<EventDetails, { shape: "program" }>;
}

/** Leaves out a section of which the upstream said nothing. */
function hasAny(...values: unknown[]): boolean {
  return values.some((value) => value !== null);
}

export function ProgramSections({ event: { ran, reachedData }, details }: Props): ReactNode {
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
