import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { ruleOf } from "@/lib/model/commands";

const unknownEffect = "Parapet does not know this command, or how to undo it.";

export function CommandEffect({ command }: { command: string }): ReactNode {
  const rule = ruleOf(command);
  if (rule?.reversible) return <p className="text-muted">{rule.effect} This can be undone.</p>;
  return (
    <Notice tone="warning">
      <strong className="font-semibold">This cannot be undone.</strong>{" "}
      {rule?.effect ?? unknownEffect}
    </Notice>
  );
}
