import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { Findable } from "@/components/ui/findable";
import { Untrusted } from "@/components/ui/untrusted";
import type { CommandParameters } from "@/lib/model/actions/action";
import { humanize } from "@/lib/model/text/words";

export function ParameterFacts({ parameters }: { parameters: CommandParameters }): ReactNode {
  return Object.entries(parameters).map(([name, value]) => (
    <Fact key={name} label={<Untrusted>{humanize(name)}</Untrusted>}>
      <Findable
        mono
        label={humanize(name)}
        value={typeof value === "string" ? value : JSON.stringify(value)}
        copyOnly={typeof value !== "string"}
      />
    </Fact>
  ));
}
