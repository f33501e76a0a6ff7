import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { incidentStatus, statusLabels, type Incident } from "@/lib/model/incident";
import { labelOf } from "@/lib/model/words";
import { useStatusChange } from "./use-status-change";

const choices = incidentStatus.options.map((value) => ({ value, label: statusLabels[value] }));

interface Props {
  incident: Incident;
  onClosed: (() => void) | undefined;
}

export function StatusControls({ incident, onClosed }: Props): ReactNode {
  const { obstacle, closeObstacle, change, close } = useStatusChange(incident);
  useHotkeys({ e: () => close(onClosed) });
  const trigger = (
    <Button unavailable={obstacle}>
      <span className="sr-only">Status:</span>
      <span className="max-w-48 truncate">
        <Untrusted>{labelOf(statusLabels, incident.status)}</Untrusted>
      </span>
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <div className="flex flex-wrap gap-2">
      <Menu trigger={trigger} disabled={Boolean(obstacle)}>
        <MenuChoices choices={choices} chosen={incident.status} onChoose={change} />
      </Menu>
      <Button
        aria-keyshortcuts="e"
        unavailable={closeObstacle}
        // The second half of a double click would land on the next incident's button.
        onClick={({ detail }) => {
          if (detail < 2) close(onClosed);
        }}
      >
        Close
        <KeyHint>e</KeyHint>
      </Button>
    </div>
  );
}
