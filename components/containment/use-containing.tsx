import { useState, type ReactNode } from "react";
import { useCan } from "@/lib/client/me";
import type { Incident } from "@/lib/model/incidents/incident";
import { ContainDialog } from "./contain-dialog";

interface Containing {
  /** Opens the dialog. Undefined for someone who may not contain. */
  ask: (() => void) | undefined;
  /** To be rendered. */
  dialog: ReactNode;
}

export function useContaining(incident: Incident): Containing {
  const [isAsking, setAsking] = useState(false);
  return {
    ask: useCan("operations:request") ? () => setAsking(true) : undefined,
    dialog: isAsking && <ContainDialog incident={incident} onClose={() => setAsking(false)} />,
  };
}
