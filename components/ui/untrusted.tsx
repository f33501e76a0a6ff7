import type { ReactNode } from "react";
import { textRuns } from "@/lib/model/text/hidden-characters";

export function Missing(): ReactNode {
  return (
    <span role="img" aria-label="Not given" className="font-normal text-muted">
      —
    </span>
  );
}

/** Text that an attacker may have chosen. It cannot reverse its own direction or its neighbours'. */
export function Untrusted({ children }: { children: string | null }): ReactNode {
  if (!children) return <Missing />;
  return (
    <bdi dir="ltr">
      {textRuns(children).map(({ text, revealed }, index) =>
        revealed ? (
          <mark
            key={index}
            title="A hidden character"
            className="rounded-sm bg-warning-soft font-mono text-warning"
          >
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </bdi>
  );
}
