import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact, TextFact } from "@/components/ui/text-fact";
import type { EventDetails } from "@/lib/model/events/event";
import { reveal } from "@/lib/model/text/hidden-characters";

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

export function ConnectionSections({ details }: { details: Connection }): ReactNode {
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
