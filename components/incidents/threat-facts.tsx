import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { Findable } from "@/components/ui/findable";
import { Untrusted } from "@/components/ui/untrusted";
import { reveal } from "@/lib/model/hidden-characters";
import type { ThreatField } from "@/lib/model/incident";

const monospaced = new Set<ThreatField["kind"]>(["hash", "path", "address"]);

export function ThreatFacts({ fields }: { fields: ThreatField[] }): ReactNode {
  return fields.map(({ label, value, kind }, index) => (
    <Fact key={index} label={<Untrusted>{label}</Untrusted>}>
      <Findable
        label={reveal(label)}
        value={value}
        mono={monospaced.has(kind)}
        copyOnly={kind === "text"}
      />
    </Fact>
  ));
}
