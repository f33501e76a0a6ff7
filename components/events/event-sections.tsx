import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact } from "@/components/ui/text-fact";
import { Untrusted } from "@/components/ui/untrusted";
import type { SecurityEvent } from "@/lib/model/events/event";

interface Props {
  event: SecurityEvent;
}

export function FileSection({ event: { path, hash, sha256 } }: Props): ReactNode {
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

export function MitreSection({ event: { mitre } }: Props): ReactNode {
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
