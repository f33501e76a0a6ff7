import { ChevronDown, Shield } from "lucide-react";
import type { ReactNode } from "react";
import { useContaining } from "@/components/containment/use-containing";
import { Button } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import {
  incidentStatus,
  statusLabelOf,
  statusLabels,
  type IncidentDetail,
} from "@/lib/model/incidents/incident";
import { useAssignment } from "./use-assignment";
import { useClosing } from "./use-closing";
import { useIncidentChange } from "./use-incident-change";

const choices = incidentStatus.options.map((value) => ({ value, label: statusLabels[value] }));

interface Props {
  incident: IncidentDetail;
  onClosed: (() => void) | undefined;
}

export function TriageControls({ incident, onClosed }: Props): ReactNode {
  const { disabledReason, change } = useIncidentChange(incident, "status");
  const closing = useClosing(incident, onClosed);
  const containing = useContaining(incident);
  const { takeDisabledReason, take } = useAssignment(incident);
  useHotkeys({ a: take, e: closing.ask, i: containing.ask });
  const trigger = (
    <Button unavailable={disabledReason}>
      <span className="sr-only">Status:</span>
      <span className="max-w-32 truncate">
        <Untrusted>{statusLabelOf(incident)}</Untrusted>
      </span>
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      {containing.ask && (
        <Button
          variant={incident.status === "closed" ? "plain" : "primary"}
          aria-keyshortcuts="i"
          onClick={containing.ask}
        >
          <Shield />
          Contain…
        </Button>
      )}
      <Menu trigger={trigger} disabled={Boolean(disabledReason)}>
        <MenuChoices
          choices={choices}
          chosen={incident.status}
          onChoose={(status) => (status === "closed" ? closing.ask() : change({ status }))}
        />
      </Menu>
      {/* A phone has no room for it, and the menu does the same. */}
      <Button
        aria-keyshortcuts="a"
        unavailable={takeDisabledReason}
        className="max-sm:hidden"
        onClick={take}
      >
        Assign to me
        <KeyHint>a</KeyHint>
      </Button>
      <Button aria-keyshortcuts="e" unavailable={closing.disabledReason} onClick={closing.ask}>
        Close
        <KeyHint>e</KeyHint>
      </Button>
      {containing.dialog}
      {closing.dialog}
    </>
  );
}
