import { useMe } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incidents/incident";
import { sayObstacle, useIncidentChange } from "./use-incident-change";

interface Assignment {
  obstacle: string | false;
  assign: (assignee: string | null) => void;
  takeObstacle: string | false;
  /** Assigns it to the person signed in. */
  take: () => void;
}

export function useAssignment(incident: Incident): Assignment {
  const { email } = useMe();
  const { obstacle, change } = useIncidentChange(incident, "assignee");
  const takeObstacle = obstacle || (incident.assignee === email && "It is yours already.");
  return {
    obstacle,
    assign: (assignee) => change({ assignee }),
    takeObstacle,
    take: () => (takeObstacle ? sayObstacle(takeObstacle) : change({ assignee: email })),
  };
}
