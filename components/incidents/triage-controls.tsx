import { ChevronDown } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button, buttonStyle } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useCan } from "@/lib/client/me";
import { selectedIncidentsPath } from "@/lib/client/paths";
import { searchForAlike } from "@/lib/model/alike";
import {
  incidentStatus,
  statusLabelOf,
  statusLabels,
  type IncidentDetail,
} from "@/lib/model/incident";
import { AssignmentControls } from "./assignment-controls";
import { useContaining } from "./contain/use-containing";
import { useClosing } from "./use-closing";
import { useIncidentChange } from "./use-incident-change";

const choices = incidentStatus.options.map((value) => ({ value, label: statusLabels[value] }));

interface Props {
  incident: IncidentDetail;
  onClosed: (() => void) | undefined;
}

export function TriageControls({ incident, onClosed }: Props): ReactNode {
  const { obstacle, change } = useIncidentChange(incident, "status");
  const closing = useClosing(incident, onClosed);
  const containing = useContaining(incident);
  const canChangeMany = useCan("operations:request");
  useHotkeys({ e: closing.ask, i: containing.ask });
  const trigger = (
    <Button unavailable={obstacle}>
      <span className="sr-only">Status:</span>
      <span className="max-w-48 truncate">
        <Untrusted>{statusLabelOf(incident)}</Untrusted>
      </span>
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <div className="flex flex-wrap gap-1.5">
      <Menu trigger={trigger} disabled={Boolean(obstacle)}>
        <MenuChoices
          choices={choices}
          chosen={incident.status}
          onChoose={(status) => (status === "closed" ? closing.ask() : change({ status }))}
        />
      </Menu>
      <AssignmentControls incident={incident} />
      {containing.ask && (
        <Button aria-keyshortcuts="i" onClick={containing.ask}>
          Contain…
          <KeyHint>i</KeyHint>
        </Button>
      )}
      <Button aria-keyshortcuts="e" unavailable={closing.obstacle} onClick={closing.ask}>
        Close
        <KeyHint>e</KeyHint>
      </Button>
      {canChangeMany && (
        <Link
          href={selectedIncidentsPath(incident.account, searchForAlike(incident))}
          prefetch={false}
          title="Lists the open incidents like this one, selected. Nothing is closed yet."
          className={buttonStyle()}
        >
          Close all like this
        </Link>
      )}
      {containing.dialog}
      {closing.dialog}
    </div>
  );
}
