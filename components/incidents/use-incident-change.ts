import { toast } from "sonner";
import { offerUndo } from "@/components/ui/undo";
import { updateIncident } from "@/lib/api/incidents";
import { useCan, useInAccount } from "@/lib/client/me";
import { reveal } from "@/lib/model/hidden-characters";
import { statusLabels, type Incident } from "@/lib/model/incident";
import { messageOf } from "@/lib/model/problem";
import { reverseOf, triageTitle, type Triage } from "@/lib/model/triage";
import { useIncidentWrite } from "./use-incident-write";

export const readOnlyReason = "Your role can read incidents, but not change or comment on them.";

/** For a key, which has no button to say why it did nothing. */
export function sayObstacle(obstacle: string): void {
  toast(obstacle, { id: "obstacle" });
}

interface IncidentChange {
  /** Why it cannot be changed now. */
  obstacle: string | false;
  change: (change: Triage) => void;
  /** Says that a change was made, and offers to take it back. */
  announce: (change: Triage) => void;
}

export function useIncidentChange(incident: Incident, deed: "status" | "assignee"): IncidentChange {
  const { send, isBusy } = useIncidentWrite(updateIncident, incident, deed);
  const canTriage = useCan("incidents:triage");
  const params = { account: incident.account, id: incident.id };
  const name = reveal(incident.summary.slice(0, 100)) + useInAccount(incident.account);

  async function write(body: Triage, onDone: (change: Triage) => void): Promise<void> {
    try {
      if (await send({ params, body })) onDone(body);
      else toast("Another change is still being sent", { description: name });
    } catch (error) {
      const attempt = "status" in body ? `set to ${statusLabels[body.status]}` : "assign";
      toast.error(`Could not ${attempt}: ${name}`, {
        description: messageOf(error),
        duration: Infinity,
        action: { label: "Dismiss", onClick: () => undefined },
      });
    }
  }

  function announceUndone(back: Triage): void {
    const title = "status" in back ? `Back to ${statusLabels[back.status]}` : triageTitle(back);
    toast(title, { description: name });
  }

  function announce(change: Triage): void {
    const undo = (): void => void write(reverseOf(change, incident), announceUndone);
    offerUndo(triageTitle(change), name, undo);
  }

  return {
    obstacle: canTriage ? isBusy && "A change is being sent." : readOnlyReason,
    change: (change) => void write(change, announce),
    announce,
  };
}
