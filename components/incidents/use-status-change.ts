import { toast } from "sonner";
import { offerUndo } from "@/components/ui/undo";
import { updateIncident } from "@/lib/api/incidents";
import { useCan } from "@/lib/client/me";
import { reveal } from "@/lib/model/hidden-characters";
import {
  incidentStatus,
  statusLabels,
  type Incident,
  type IncidentStatus,
} from "@/lib/model/incident";
import { messageOf } from "@/lib/model/problem";
import { useIncidentWrite } from "./use-incident-write";

export const readOnlyReason = "Your role can read incidents, but not change or comment on them.";

interface StatusChange {
  /** Why the status cannot be changed now. */
  obstacle: string | false;
  closeObstacle: string | false;
  change: (status: IncidentStatus) => void;
  /** Calls `moveOn` at once: the outcome comes as a toast, however slow the upstream is. */
  close: (moveOn?: () => void) => void;
}

export function useStatusChange(incident: Incident): StatusChange {
  const { send, isBusy } = useIncidentWrite(updateIncident, incident, "status");
  const obstacle = useCan("incidents:triage")
    ? isBusy && "A change is being sent."
    : readOnlyReason;
  const closeObstacle = obstacle || (incident.status === "closed" && "It is closed already.");
  const params = { account: incident.account, id: incident.id };
  const name = reveal(incident.summary.slice(0, 100));
  const before = incidentStatus.safeParse(incident.status).data ?? "viewed";

  async function set(status: IncidentStatus, isUndo = false): Promise<void> {
    const label = statusLabels[status];
    try {
      if (!(await send({ params, body: { status } }))) {
        toast("Another change is still being sent", { description: name });
      } else if (isUndo) {
        toast(`Back to ${label}`, { description: name });
      } else {
        offerUndo(`Set to ${label}`, name, () => void set(before, true));
      }
    } catch (error) {
      toast.error(`Could not set to ${label}: ${name}`, {
        description: messageOf(error),
        duration: Infinity,
        action: { label: "Dismiss", onClick: () => undefined },
      });
    }
  }

  return {
    obstacle,
    closeObstacle,
    change: (status) => void set(status),
    close: (moveOn) => {
      if (closeObstacle) {
        toast(closeObstacle, { id: "obstacle" });
        return;
      }
      void set("closed");
      moveOn?.();
    },
  };
}
