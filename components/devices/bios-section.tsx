import type { ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { ReadFailure } from "@/components/ui/read-failure";
import { CodeFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import type { LiveReading } from "./use-device";

function Bios({ bios, biosError, isReading, readAgain }: LiveReading): ReactNode {
  if (bios === null) {
    return isReading ? (
      <Loading>Reading the BIOS…</Loading>
    ) : (
      <ReadFailure what="the BIOS" reason={biosError} onRetry={readAgain} />
    );
  }
  if (bios.length === 0) return <p className="text-muted">The device reports no BIOS.</p>;
  return bios.map((record, index) => (
    <Facts key={index}>
      <TextFact label="Name">{record.name}</TextFact>
      <TextFact label="Manufacturer">{record.manufacturer}</TextFact>
      <TextFact label="Version">{record.version}</TextFact>
      <CodeFact copyOnly label="Serial number">
        {record.serialNumber}
      </CodeFact>
      <Fact label="Released">
        <Time value={record.releaseDate} as="date" isDay />
      </Fact>
    </Facts>
  ));
}

export function BiosSection({ live }: { live: LiveReading }): ReactNode {
  return (
    <Section title="BIOS">
      <Bios {...live} />
    </Section>
  );
}
