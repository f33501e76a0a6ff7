import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu } from "@/components/ui/menu";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import type { Incident } from "@/lib/model/incident";
import { AssigneeItems } from "./assignee-items";
import { useAssignment } from "./use-assignment";

export function AssignmentControls({ incident }: { incident: Incident }): ReactNode {
  const { obstacle, assign, takeObstacle, take } = useAssignment(incident);
  useHotkeys({ a: take });
  const trigger = (
    <Button aria-label="Assign to…" unavailable={obstacle} className="rounded-l-none px-1.5!">
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <div className="flex -space-x-px">
      <Button
        aria-keyshortcuts="a"
        unavailable={takeObstacle}
        className="rounded-r-none focus-visible:z-10"
        onClick={take}
      >
        Assign to me
        <KeyHint>a</KeyHint>
      </Button>
      <Menu trigger={trigger} align="end" disabled={Boolean(obstacle)}>
        <AssigneeItems incidents={[incident]} current={incident.assignee} onChoose={assign} />
      </Menu>
    </div>
  );
}
