import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Untrusted } from "@/components/ui/untrusted";
import type { CommandParameters } from "@/lib/model/action";
import { humanize } from "@/lib/model/words";

export function ParameterFacts({ parameters }: { parameters: CommandParameters }): ReactNode {
  return Object.entries(parameters).map(([name, value]) => (
    <Fact key={name} label={<Untrusted>{humanize(name)}</Untrusted>}>
      <span className="min-w-0 font-mono text-small/5">
        <LongText>{typeof value === "string" ? value : JSON.stringify(value)}</LongText>
      </span>
    </Fact>
  ));
}
