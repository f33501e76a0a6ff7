import { useState, type ReactNode } from "react";
import type { Incident } from "@/lib/model/incident";
import { CloseDialog } from "./close-dialog";
import { sayObstacle, useIncidentChange } from "./use-incident-change";

interface Closing {
  obstacle: string | false;
  ask: () => void;
  /** To be rendered. */
  dialog: ReactNode;
}

/** Calls `moveOn` at once: the outcome comes as a toast, however slow the upstream is. */
export function useClosing(incident: Incident, moveOn: (() => void) | undefined): Closing {
  const status = useIncidentChange(incident, "status");
  const [isAsking, setAsking] = useState(false);
  const obstacle = status.obstacle || (incident.status === "closed" && "It is closed already.");
  return {
    obstacle,
    ask: () => (obstacle ? sayObstacle(obstacle) : setAsking(true)),
    dialog: isAsking && (
      <CloseDialog
        account={incident.account}
        summary={incident.summary}
        onCancel={() => setAsking(false)}
        onChoose={(disposition) => {
          setAsking(false);
          status.change({ status: "closed", disposition });
          moveOn?.();
        }}
      />
    ),
  };
}
