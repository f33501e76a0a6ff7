import { Fragment, type ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { Findable } from "@/components/ui/findable";
import { Untrusted } from "@/components/ui/untrusted";
import type { ThreatField } from "@/lib/model/incidents/incident";
import { mitreNameIfId } from "@/lib/model/incidents/mitre";
import { reveal } from "@/lib/model/text/hidden-characters";
import { decodePowerShell } from "@/lib/model/incidents/powershell";

const monospaced = new Set<ThreatField["kind"]>(["hash", "path", "address"]);

export function ThreatFacts({ fields }: { fields: ThreatField[] }): ReactNode {
  return fields.map(({ label, value, kind }, index) => {
    const technique = kind === "text" ? mitreNameIfId(value) : null;
    const script = decodePowerShell(value);
    return (
      <Fragment key={index}>
        <Fact label={<Untrusted>{label}</Untrusted>}>
          <Findable
            label={reveal(label)}
            value={value}
            mono={monospaced.has(kind)}
            copyOnly={kind === "text"}
          >
            {technique && `${value} ${technique}`}
          </Findable>
        </Fact>
        {script !== null && (
          <Fact label="Decoded">
            <Findable label="the decoded command" value={script} mono copyOnly />
          </Fact>
        )}
      </Fragment>
    );
  });
}
