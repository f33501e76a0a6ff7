import { clsx } from "clsx";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Untrusted } from "@/components/ui/untrusted";
import { reveal } from "@/lib/model/hidden-characters";
import type { ThreatField } from "@/lib/model/incident";

const monospaced = new Set<ThreatField["kind"]>(["hash", "path", "address"]);

export function ThreatFacts({ fields }: { fields: ThreatField[] }): ReactNode {
  return fields.map(({ label, value, kind }, index) => (
    <Fact key={index} label={<Untrusted>{label}</Untrusted>}>
      <span className={clsx("min-w-0", monospaced.has(kind) && "font-mono text-small/5")}>
        <LongText>{value}</LongText>
      </span>
      {value !== "" && <CopyButton label={reveal(label)} text={value} />}
    </Fact>
  ));
}
