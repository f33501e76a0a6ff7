import { useMe } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incidents/incident";
import { sayDisabledReason, useIncidentChange } from "./use-incident-change";

interface Assignment {
  disabledReason: string | false;
  assign: (assignee: string | null) => void;
  takeDisabledReason: string | false;
  /** Assigns it to the person signed in. */
  take: () => void;
}

export function useAssignment(incident: Incident): Assignment {
  const { email } = useMe();
  const { disabledReason, change } = useIncidentChange(incident, "assignee");
  const takeDisabledReason =
    disabledReason || (incident.assignee === email && "It is yours already.");
  return {
    disabledReason,
    assign: (assignee) => change({ assignee }),
    takeDisabledReason,
    take: () =>
      takeDisabledReason ? sayDisabledReason(takeDisabledReason) : change({ assignee: email }),
  };
}
