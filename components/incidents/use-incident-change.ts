import { toast } from "sonner";
import { offerUndo } from "@/components/ui/undo";
import { updateIncident } from "@/lib/api/incidents";
import { useCan, useInAccount } from "@/lib/client/me";
import { newKey } from "@/lib/client/use-request-operation";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { statusLabels, type Incident } from "@/lib/model/incidents/incident";
import { keyOf } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import { reveal } from "@/lib/model/text/hidden-characters";
import { reverseOf, triageTitle, type Triage } from "./triage";
import { useIncidentWrite } from "./use-incident-write";

export const readOnlyReason = "Your role can read incidents, but not change or comment on them.";

/** For a keyboard shortcut, which has no disabled button to explain why it did nothing. */
export function sayDisabledReason(disabledReason: string): void {
  toast(disabledReason, { id: "disabled-reason" });
}

interface IncidentChange {
  /** Why it cannot be changed now. */
  disabledReason: string | false;
  change: (change: Triage) => void;
  /** Says that a change was made, and offers to take it back. */
  announce: (change: Triage, changed: Incident) => void;
}

/** An undo brings an earlier state back under a new revision, which the undo before it must send. */
const restoredAs = new Map<string, number>();

export function useIncidentChange(
  incident: Incident,
  purpose: "status" | "assignee",
): IncidentChange {
  const { send, isBusy } = useIncidentWrite(updateIncident, incident, purpose);
  const canTriage = useCan("incidents:triage");
  const withVendor = useVendorName();
  const params = { account: incident.account, id: incident.id };
  const name = reveal(incident.summary.slice(0, 100)) + useInAccount(incident.account);

  async function write(
    body: Triage & { revision?: number },
    onDone: (changed: Incident) => void,
  ): Promise<void> {
    try {
      const changed = await send({ params, body, idempotencyKey: newKey() });
      if (changed) onDone(changed);
      else toast("Another change is still being sent", { description: name });
    } catch (error) {
      const attempt = "status" in body ? `set to ${statusLabels[body.status]}` : "assign";
      toast.error(`Could not ${"revision" in body ? "undo" : attempt}: ${name}`, {
        description: withVendor(messageOf(error), [incident.account]),
        duration: Infinity,
        action: { label: "Dismiss", onClick: () => undefined },
      });
    }
  }

  function announceUndone(back: Triage): void {
    const title = "status" in back ? `Back to ${statusLabels[back.status]}` : triageTitle(back);
    toast(title, { description: name });
  }

  function announce(change: Triage, changed: Incident): void {
    const stateOf = ({ revision }: Incident): string => `${keyOf(params)} ${revision}`;
    const back = reverseOf(change, incident);
    function undo(): void {
      const revision = restoredAs.get(stateOf(changed)) ?? changed.revision;
      void write({ ...back, revision }, (restored) => {
        restoredAs.set(stateOf(incident), restored.revision);
        announceUndone(back);
      });
    }
    offerUndo(triageTitle(change), name, undo);
  }

  return {
    disabledReason: canTriage ? isBusy && "A change is being sent." : readOnlyReason,
    change: (change) => void write(change, (changed) => announce(change, changed)),
    announce,
  };
}
