import type { ReactNode } from "react";
import { ActionParameters } from "@/components/operations/step-list";
import { Badge } from "@/components/ui/badge";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { ruleOf } from "@/lib/model/commands";
import type { OfferedAction } from "@/lib/model/containment/containment";
import { specTitle } from "@/lib/model/operations/operation-titles";

const unrecommended = {
  incident: "Source of the inbound connection",
  case: "Outside address, with no recommendation",
};

interface Props {
  noun: keyof typeof unrecommended;
  actions: OfferedAction[];
  chosen: readonly OfferedAction[];
  /** Actions that are redundant because a ticked device is isolated anyway. */
  covered: OfferedAction[];
  onChange: (chosen: OfferedAction[]) => void;
}

export function ActionFields({ noun, actions, chosen, covered, onChange }: Props): ReactNode {
  if (actions.length === 0) return <p className="text-muted">It recommends nothing else.</p>;
  return actions.map((action, index) => {
    const { plan } = action;
    const title = <Untrusted>{specTitle({ kind: "action", options: plan }, 1)}</Untrusted>;
    if (covered.includes(action)) {
      return (
        <p key={index} className="py-0.5 pl-5.5 text-muted">
          {title}: done by isolating the device above.
        </p>
      );
    }
    return (
      <TickField
        key={index}
        checked={chosen.includes(action)}
        onChange={(isChosen) =>
          onChange(isChosen ? [...chosen, action] : chosen.filter((other) => other !== action))
        }
      >
        {title} <ActionParameters plan={plan} />{" "}
        {!plan.recommended && <Badge tone="neutral">{unrecommended[noun]}</Badge>}{" "}
        {action.byText && <Badge tone="warning">Tied only by text</Badge>}{" "}
        {!ruleOf(plan.command)?.reversible && <Badge tone="warning">Cannot be undone</Badge>}
      </TickField>
    );
  });
}
